use std::{
    cell::{Cell, Ref, RefCell},
    rc::Rc,
    time::{Duration, Instant},
};

use parlor_games::Illegal;
use parlor_protocol::{
    Event, Id, Listing, MatchState, Name, Occupant, Offer, OfferKind, Roster, Seat,
    family::{
        AnyEvent, Family,
        details::{self, Details},
    },
};
use tokio::sync::{Mutex, MutexGuard, Notify};

use super::{audience::Audience, held_chat::HeldChat, profiles::Profiles, spectators::Crowds};
use crate::{hub::{people::{Adjustment, Ratings}, time::GameTime}, matches::{Entry, Match, Referee}, rate::Rate, session::{Frame, Session}, store::Key, task::Task};

/// How many spectators a roster names.
const NAMED_WATCHERS: usize = 10;
/// After a burst of arrivals and departures, they are told at most this often, and otherwise by the sweep.
const PRESENCE_GAP: Duration = Duration::from_millis(500);
const PRESENCE_BURST: u32 = 32;

/// What all rooms share.
pub struct Context {
    pub time: Rc<GameTime>,
    pub ratings: Rc<Ratings>,
    /// How long a player may be away before the other can claim the win.
    pub patience: Duration,
    pub crowds: Crowds,
}

/// The computer's thinking or the clock's alarm.
struct Job {
    /// The room's version when it began.
    version: u64,
    _task: Task,
}

/// A match in memory, with those who are in it.
pub struct Room {
    key: Key,
    id: Id,
    context: Rc<Context>,
    state: RefCell<Match>,
    gate: Mutex<()>,
    /// Counts the changes since loading. Work that began before one is out of date.
    version: Cell<u64>,
    job: RefCell<Option<Job>>,
    audience: Audience,
    held_chat: HeldChat,
    profiles: Profiles,
    presence_rate: Cell<Rate>,
    /// The roster has changed in a way that was not worth a push of its own.
    roster_stale: Cell<bool>,
    /// Whether the last roster said that the win can be claimed.
    told_claimable: Cell<bool>,
    told_details: RefCell<Details>,
    last_used: Cell<Instant>,
    at_end: RefCell<Option<Rc<Notify>>>,
}

impl Room {
    /// The clock on turn starts now.
    pub fn new(key: Key, mut state: Match, context: Rc<Context>) -> Self {
        let (id, now) = (state.id(), context.time.now());
        state.restart_clock(now);
        let room = Self {
            key,
            id,
            context,
            state: RefCell::new(state),
            gate: Mutex::new(()),
            version: Cell::new(0),
            job: RefCell::default(),
            audience: Audience::new(id),
            held_chat: HeldChat::default(),
            profiles: Profiles::default(),
            presence_rate: Cell::new(Rate::new(PRESENCE_GAP, PRESENCE_BURST, now.into())),
            roster_stale: Cell::new(false),
            told_claimable: Cell::new(false),
            told_details: RefCell::default(),
            last_used: Cell::new(now),
            at_end: RefCell::default(),
        };
        room.note_presence();
        room
    }

    pub fn key(&self) -> Key {
        self.key
    }

    pub fn id(&self) -> Id {
        self.id
    }

    pub fn state(&self) -> Ref<'_, Match> {
        self.state.borrow()
    }

    /// Asks the referee about the match as it is now.
    pub fn judge<T>(&self, ask: impl FnOnce(Referee<'_>) -> T) -> T {
        self.judge_at(self.context.time.now(), ask)
    }

    pub fn judge_at<T>(&self, now: Instant, ask: impl FnOnce(Referee<'_>) -> T) -> T {
        ask(Referee {
            state: &self.state(),
            now,
            patience: self.context.patience,
        })
    }

    pub fn version(&self) -> u64 {
        self.version.get()
    }

    pub fn audience(&self) -> &Audience {
        &self.audience
    }

    pub fn held_chat(&self) -> &HeldChat {
        &self.held_chat
    }

    pub fn is_finished(&self) -> bool {
        self.state().result().is_some()
    }

    pub fn is_paused(&self) -> bool {
        self.state().is_paused()
    }

    /// Computers play for an audience, and a private game against the clock waits for its one person. A
    /// tournament waits for nobody.
    fn should_pause(&self) -> bool {
        let state = self.state();
        let info = &state.header().info;
        let is_solitary = info.private && info.clock.is_some() && state.rivals().is_none();
        self.audience.is_empty()
            && info.tournament.is_none()
            && (state.is_between_computers() || is_solitary)
    }

    pub fn last_used(&self) -> Instant {
        self.last_used.get()
    }

    pub fn touch(&self, now: Instant) {
        self.last_used.set(now);
    }

    /// To be held from deciding a change until it is published, so that a match commits one change at a time.
    pub async fn lock(&self) -> MutexGuard<'_, ()> {
        self.gate.lock().await
    }

    /// Makes a change that has been committed.
    pub fn apply(&self, entry: &Entry, now: Instant) -> Result<(), Illegal> {
        self.state.borrow_mut().apply(entry, now)?;
        self.version.update(|version| version + 1);
        if self.is_finished()
            && let Some(waiter) = self.at_end.take()
        {
            waiter.notify_one();
        }
        Ok(())
    }

    pub fn set_offer(&self, offer: Option<Offer>) {
        self.state.borrow_mut().set_offer(offer);
    }

    /// Counts an offer or a change of seat against this person's allowance.
    pub fn count_request(&self, who: &Name) {
        self.state.borrow_mut().count_request(who);
    }

    /// Has `waiter` notified when the match ends.
    pub fn notify_at_end(&self, waiter: Rc<Notify>) {
        self.at_end.replace(Some(waiter));
    }

    /// Whether its job began at the present version.
    pub fn has_current_job(&self) -> bool {
        let job = self.job.borrow();
        job.as_ref()
            .is_some_and(|job| job.version == self.version())
    }

    /// Cancels the job that it had.
    pub fn replace_job(&self, task: Option<Task>) {
        let version = self.version();
        self.job.replace(task.map(|_task| Job { version, _task }));
    }

    /// Adds a connection without a word to anyone, and says whether it is new here.
    pub fn admit(&self, session: &Rc<Session>) -> bool {
        let is_seated = self.state().is_seated(session.name());
        let is_new = self.audience.add(session, is_seated);
        if is_new {
            self.note_presence();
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
            self.publish(&Event::Offer(self.id, None), None);
        }
        was_here
    }

    /// After a change of who plays or of whether the match is over, with what that did to the ratings.
    pub fn regroup(&self, adjustment: Option<Adjustment>) {
        self.audience.regroup(|name| self.state().is_seated(name));
        self.profiles.note_adjustment(adjustment);
        self.note_presence();
    }

    /// Whether a player's delay matters to another, or costs time.
    fn does_delay_matter(&self) -> bool {
        let state = self.state();
        let matters = state.is_between_people() || state.header().info.clock.is_some();
        matters && state.due().is_some()
    }

    /// Has the players' round trips measured, if they matter.
    fn measure_players(&self) {
        if self.does_delay_matter() {
            self.audience.players().iter().for_each(|it| it.measure());
        }
    }

    /// Keeps them fresh where they cost time. Elsewhere they are only shown, and the heartbeat's pings will do.
    pub fn remeasure_players(&self) {
        if self.state().header().info.clock.is_some() {
            self.measure_players();
        }
    }

    /// Takes in what has been measured of the players' connections.
    pub fn note_round_trips(&self) {
        if self.update_round_trips() && self.does_delay_matter() {
            self.roster_stale.set(true);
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
        self.profiles.note_round_trips(round_trips)
    }

    fn is_connected(&self, occupant: &Occupant) -> bool {
        match occupant {
            Occupant::Open => false,
            Occupant::Person(name) => self.audience.has_player(name),
            Occupant::Computer(_) => true,
        }
    }

    /// Brings all that depends on who is here up to date.
    fn note_presence(&self) {
        let (now, paused) = (self.context.time.now(), self.should_pause());
        let is_present = |name: &_| self.audience.has_player(name);
        self.state.borrow_mut().note_absences(is_present, now);
        self.state.borrow_mut().set_paused(paused, now);
        self.profiles
            .note_ratings(&self.state(), &self.context.ratings);
        self.update_round_trips();
        self.measure_players();
    }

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
        }
    }

    fn details(&self) -> Details {
        let mut details = self.judge(|referee| referee.details());
        self.profiles.describe(&mut details);
        details
    }

    fn snapshot(&self) -> Event {
        let state = self.state();
        Event::Snapshot(Box::new(MatchState {
            info: state.header().info.clone(),
            roster: self.roster(),
            now: state.update(self.context.time.now()),
            actions: state.table().actions().collect(),
            offer: state.offer().cloned(),
        }))
    }

    /// Pushes the details to one connection, and returns the snapshot that it must be sent next.
    pub fn snapshot_for(&self, session: &Session) -> Event {
        self.audience.settle();
        if session.speaks(Family::Details) {
            session.push(details::Event::Match(self.id, self.details()));
        }
        self.snapshot()
    }

    pub fn listing(&self) -> Listing {
        let state = self.state();
        Listing {
            id: self.id,
            variant: state.header().info.variant,
            seats: state.seats().to_vec(),
            clock: state.header().info.clock,
            ply: state.table().ply(),
            spectators: self.audience.spectator_count() as u32,
        }
    }

    /// Pushes an event to everyone in the match but `except`, and returns it as that one's reply.
    pub fn publish(&self, event: &Event, except: Option<&Session>) -> Frame {
        let frame = Frame::from(event);
        self.audience.tell(&frame, except, &self.context.crowds);
        frame
    }

    pub fn publish_update(&self, now: Instant, except: Option<&Session>) -> Frame {
        self.publish_changed_details();
        let update = self.state().update(now);
        self.publish(&Event::Update(update), except)
    }

    pub fn publish_snapshot(&self, except: Option<&Session>) -> Frame {
        if self.audience.wants_details() {
            self.publish_details(self.details());
        }
        self.publish(&self.snapshot(), except)
    }

    /// Tells the others that this connection has come or gone.
    pub fn publish_presence(&self, session: &Session) {
        // Telling a crowd of each newcomer would cost the square of its size.
        let is_one_of_many = self.audience.has_crowd() && !self.state().is_seated(session.name());
        let (mut rate, now) = (self.presence_rate.get(), self.context.time.now().into());
        if is_one_of_many || !rate.wait(now).is_zero() {
            return self.roster_stale.set(true);
        }
        rate.count(now);
        self.presence_rate.set(rate);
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
        if self.roster_stale.get() || self.is_claimable() != self.told_claimable.get() {
            self.publish_roster(None);
        }
    }

    fn publish_roster(&self, except: Option<&Session>) {
        let roster = self.roster();
        self.roster_stale.set(false);
        self.told_claimable.set(roster.claimable);
        self.publish_changed_details();
        self.publish(&Event::Roster(self.id, roster), except);
    }

    fn publish_changed_details(&self) {
        if self.audience.wants_details() {
            let details = self.details();
            if details != *self.told_details.borrow() {
                self.publish_details(details);
            }
        }
    }

    fn publish_details(&self, details: Details) {
        self.told_details.replace(details.clone());
        let event = AnyEvent::from(details::Event::Match(self.id, details));
        let frame = Frame::from(&event);
        self.audience.tell_speakers(Family::Details, &frame);
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::{Command, Level, Who};

    use super::*;
    use crate::{hub::testing::{rooms, seated_match, waiting_match}, matches::Decision, session::testing::{Client, name}};

    fn carry_out(room: &Room, who: &str, command: &Command) {
        let decided = room.judge(|referee| referee.decide(&name(who), command));
        let Ok(Decision::Record(entry)) = decided else {
            panic!("{command:?} came to {decided:?}");
        };
        room.apply(&entry, room.last_used()).unwrap();
        room.regroup(None);
    }

    /// A game that has begun, with ada and bob in it.
    fn game() -> (Rc<Room>, [Client; 2]) {
        let room = rooms().insert(1, waiting_match(1));
        let players = ["ada", "bob"].map(Client::released);
        assert!(players.iter().all(|player| room.admit(player)));
        carry_out(&room, "bob", &Command::Join);
        (room, players)
    }

    #[test]
    fn computers_play_only_while_someone_watches() {
        let computers = seated_match(1, [Who::Computer(Level::Easy); 2]);
        let (room, cy) = (rooms().insert(1, computers), Client::remote("cy"));
        assert!(room.is_paused());
        room.admit(&cy);
        assert!(!room.is_paused());
        room.dismiss(&cy);
        assert!(room.is_paused());
    }

    #[test]
    fn an_offer_of_a_rematch_leaves_with_its_makers_last_connection() {
        let ((room, [ada, bob]), adas_phone) = (game(), Client::released("ada"));
        room.admit(&adas_phone);
        carry_out(&room, "ada", &Command::Resign);
        let propose = Command::Propose(OfferKind::Rematch);
        let decided = room.judge(|referee| referee.decide(ada.name(), &propose));
        let Ok(Decision::Offer(offer)) = decided else {
            panic!("{decided:?}");
        };
        room.set_offer(offer);
        bob.events();

        room.dismiss(&ada);
        assert!(room.state().offer().is_some() && bob.events().is_empty());
        room.dismiss(&adas_phone);
        assert!(room.state().offer().is_none());
        assert_eq!(bob.events(), [Event::Offer(room.id(), None).into()]);
    }

    #[tokio::test(start_paused = true)]
    async fn after_a_burst_of_arrivals_the_roster_waits_for_the_sweep() {
        let ((room, [ada, _bob]), cy) = (game(), Client::released("cy"));
        room.admit(&cy);
        ada.events();
        (0..2 * PRESENCE_BURST).for_each(|_| room.publish_presence(&cy));
        assert_eq!(ada.events().len(), PRESENCE_BURST as usize);

        room.publish_stale_roster();
        room.publish_stale_roster();
        let [AnyEvent::Core(Event::Roster(_, roster))] = &ada.events()[..] else {
            panic!("not exactly one roster");
        };
        assert_eq!(roster.watchers, [name("cy")]);
    }

    #[tokio::test(start_paused = true)]
    async fn details_are_told_with_an_update_only_when_they_have_changed() {
        let ((room, [_ada, bob]), cy) = (game(), Client::remote("cy"));
        room.admit(&cy);
        let is_told_details = || {
            room.publish_update(room.last_used(), None);
            matches!(cy.events()[..], [AnyEvent::Details(_), AnyEvent::Core(_)])
        };
        assert!(is_told_details() && !is_told_details());
        room.dismiss(&bob);
        assert!(is_told_details() && !is_told_details());
    }
}
