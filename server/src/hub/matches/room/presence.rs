//! Who is in a room, and what follows from that: absences, pauses and the players' delays.

use std::rc::Rc;

use parlor_protocol::{MatchEvent, Occupant, OfferKind, Seat};

use super::state::Room;
use crate::{matches::GameRatings, rating::BestRuns, session::Session};

impl Room {
    /// Adds a connection without a word to anyone, and says whether it is new here.
    pub fn admit(&self, session: &Rc<Session>) -> bool {
        let is_seated = self.state().is_seated(session.name());
        let is_new = self.audience.add(session, is_seated);
        if is_new {
            self.note_presence();
            if !self.chat().lines().is_empty() {
                session.matches().owe_chat(self.id());
            }
        }
        is_new
    }

    /// Takes a connection out, and says whether it was here. Nobody is told, unless its person's offer of a
    /// rematch goes with them.
    pub fn dismiss(&self, session: &Session) -> bool {
        let was_here = self.audience.remove(session);
        self.note_presence();
        let has_lapsed = self.state().offer().is_some_and(|offer| {
            offer.kind == OfferKind::Rematch && !self.audience.has_person(&offer.from)
        });
        if has_lapsed {
            self.set_offer(None);
            self.publish(MatchEvent::Offer(self.id(), None), None);
        }
        was_here
    }

    /// After a change of who plays or of whether the match is over, with the ratings that it has settled.
    pub fn regroup(&self, ratings: Option<GameRatings>) {
        self.audience.regroup(|name| self.state().is_seated(name));
        if let Some(ratings) = ratings {
            self.state.borrow_mut().set_ratings(ratings);
        }
        self.note_presence();
    }

    pub fn set_best(&self, best: BestRuns) {
        self.state.borrow_mut().set_best(best);
    }

    /// Whether a player's delay matters to another, or costs time.
    fn does_delay_matter(&self) -> bool {
        let state = self.state();
        let matters = state.is_between_people() || state.header().info.is_timed();
        matters && state.due().is_some() && !state.header().info.is_over_days()
    }

    /// Has the players' round trips measured, if they matter.
    fn measure_players(&self) {
        if self.does_delay_matter() {
            self.audience.players().iter().for_each(|it| it.measure());
        }
    }

    /// Keeps them fresh where they cost time. Elsewhere they are only shown, and the heartbeat's pings will do.
    pub fn remeasure_players(&self) {
        if self.state().header().info.is_timed() {
            self.measure_players();
        }
    }

    /// Takes in what has been measured of the players' connections.
    pub fn note_round_trips(&self) {
        if self.update_round_trips() && self.does_delay_matter() {
            self.told.mark_stale();
        }
    }

    /// Says whether the change is worth telling.
    fn update_round_trips(&self) -> bool {
        let mut state = self.state.borrow_mut();
        let round_trips = Seat::ALL.map(|seat| {
            let name = state.both_seats()[seat].person()?;
            self.audience.round_trip_of(name)
        });
        for seat in Seat::ALL {
            state.allow_for(seat, round_trips[seat].unwrap_or_default());
        }
        self.players.note_round_trips(round_trips)
    }

    pub(super) fn is_connected(&self, occupant: &Occupant) -> bool {
        match occupant {
            Occupant::Open => false,
            Occupant::Person(name) => self.audience.has_player(name),
            Occupant::Computer(_) => true,
        }
    }

    /// Brings all that depends on who is here up to date.
    pub(super) fn note_presence(&self) {
        let (now, paused) = (self.context.time.now(), self.should_pause());
        let is_present = |name: &_| self.audience.has_player(name);
        self.state.borrow_mut().note_absences(is_present, now);
        self.state.borrow_mut().set_paused(paused, now);
        self.players
            .note_ratings(&self.state(), &self.context.ratings);
        self.update_round_trips();
        self.measure_players();
    }

    /// Computers play for an audience, and a private game against the clock waits for its one person. A
    /// tournament waits for nobody.
    fn should_pause(&self) -> bool {
        let state = self.state();
        let info = &state.header().info;
        let is_solitary = info.private && info.is_timed() && state.rivals().is_none();
        self.audience.is_empty()
            && info.tournament.is_none()
            && (state.is_between_computers() || is_solitary)
    }
}
