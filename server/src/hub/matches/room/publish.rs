//! A room as events, and telling them to those who are in it.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use parlor_protocol::{Event, MatchEvent, MatchState, Roster, Seat};

use super::state::Room;
use crate::{
    rate::Rate,
    session::{Session, SharedEvent},
};

/// How many spectators a roster names.
const NAMED_WATCHERS: usize = 10;
/// After a burst of arrivals and departures, they are told at most this often, and otherwise by the sweep.
const PRESENCE_GAP: Duration = Duration::from_millis(500);
pub(super) const PRESENCE_BURST: u32 = 32;

/// What the audience knows of the roster, and how soon it may be told again.
pub struct Told {
    rate: Cell<Rate>,
    /// The roster has changed in a way that was not worth a push of its own.
    stale: Cell<bool>,
    claimable: Cell<bool>,
}

impl Told {
    pub fn new(now: Instant) -> Self {
        Self {
            rate: Cell::new(Rate::new(PRESENCE_GAP, PRESENCE_BURST, now.into())),
            stale: Cell::new(false),
            claimable: Cell::new(false),
        }
    }

    pub fn mark_stale(&self) {
        self.stale.set(true);
    }

    /// Counts a push, unless there have been too many.
    fn allows_push(&self, now: Instant) -> bool {
        let mut rate = self.rate.get();
        let is_allowed = rate.book(now.into()).is_zero();
        if is_allowed {
            self.rate.set(rate);
        }
        is_allowed
    }
}

impl Room {
    fn is_claimable(&self) -> bool {
        self.judge(|referee| referee.is_claimable())
    }

    fn roster(&self) -> Roster {
        let state = self.state();
        let seats = state.seats();
        let watchers = self.audience.spectators(NAMED_WATCHERS);
        Roster {
            seats: seats.to_vec(),
            connected: seats.iter().map(|who| self.is_connected(who)).collect(),
            spectators: self.audience.spectator_count() as u32,
            watchers: watchers.iter().map(|it| it.name().clone()).collect(),
            claimable: self.is_claimable(),
            next: state.next(),
            unseated: state.unseated(),
            lapse: state.lapse(),
            lenders: Seat::ALL.map(|seat| state.lender(seat).cloned()),
            ratings: self.ratings(),
            claimable_in_ms: self.judge(|referee| referee.claimable_in_ms()),
            round_trips_ms: self.players.round_trips_ms(),
        }
    }

    /// The players' ratings before the game. One that has ended never shows later ones.
    pub fn ratings(&self) -> [Option<i32>; 2] {
        match self.state().ratings() {
            Some(ratings) => ratings.before,
            None if self.is_finished() => [None; 2],
            None => self.players.ratings(),
        }
    }

    /// A crowd is first handed what it is still owed, so this can be sent to any one of them.
    pub fn snapshot(&self) -> Event {
        self.audience.settle();
        MatchEvent::Snapshot(self.whole_state().into()).into()
    }

    pub fn whole_state(&self) -> MatchState {
        let state = self.state();
        MatchState {
            info: state.header().info.clone(),
            cards: state.header().cards.clone(),
            roster: self.roster(),
            now: state.update(self.context.time.now()),
            actions: state.table().actions().collect(),
            offer: state.offer().cloned(),
        }
    }

    /// Pushes an event to everyone in the match but `except`, and returns it as that one's reply.
    pub fn publish(&self, event: impl Into<Event>, except: Option<&Session>) -> SharedEvent {
        let event = SharedEvent::from(event.into());
        self.audience.tell(&event, except, &self.context.crowds);
        event
    }

    /// The same for what the players get only once the game is over.
    pub fn publish_to_spectators(&self, event: Event, except: &Session) -> SharedEvent {
        let event = SharedEvent::from(event);
        self.audience
            .tell_spectators(&event, Some(except), &self.context.crowds);
        event
    }

    pub fn publish_update(&self, now: Instant, except: Option<&Session>) -> SharedEvent {
        let update = self.state().update(now);
        self.publish(MatchEvent::Update(update), except)
    }

    pub fn publish_snapshot(&self, except: Option<&Session>) -> SharedEvent {
        self.publish(self.snapshot(), except)
    }

    /// Tells the others that this connection has come or gone.
    pub fn publish_presence(&self, session: &Session) {
        // Telling a crowd of each newcomer would cost the square of its size.
        let is_one_of_many = self.audience.has_crowd() && !self.state().is_seated(session.name());
        if is_one_of_many || !self.told.allows_push(self.context.time.now()) {
            return self.told.mark_stale();
        }
        self.publish_roster(Some(session));
    }

    /// Tells everyone what a running clock shows, which they cannot work out after it has stood still.
    pub fn publish_clocks(&self) {
        let now = self.context.time.now();
        if self.state().time_left(now).is_some() {
            self.publish_update(now, None);
        }
    }

    /// Pushes the roster if it has changed since it was last told.
    pub fn publish_stale_roster(&self) {
        if self.told.stale.get() || self.is_claimable() != self.told.claimable.get() {
            self.publish_roster(None);
        }
    }

    fn publish_roster(&self, except: Option<&Session>) {
        let roster = self.roster();
        self.told.stale.set(false);
        self.told.claimable.set(roster.claimable);
        self.publish(MatchEvent::Roster(self.id(), roster.into()), except);
    }
}
