//! The way of a change to a match: commit, apply, publish. Also what a match then does by itself: its
//! computers play, and its clocks run out.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use parlor_protocol::{Id, LobbyEvent, Name, Refusal};
use tokio::{
    task::{spawn_local, yield_now},
    time::sleep,
};

use super::{
    chat, commentary, computer, deadlines,
    effects::{self, Effects, undecided},
    room::{Context, Room},
    rooms::Rooms,
};
use crate::{
    hub::{
        ids::Ids,
        lobby::{Listings, Seeks},
        people::{Contest, Notice, Notifier, Occasion, People, Rights},
    },
    matches::{Change, Entry, Match, Referee},
    pool::Pool,
    session::{Session, SharedEvent},
    store::{Key, Renaming, Rows, Store, Write},
    task::Task,
};

/// How soon a change is tried again after the store failed.
const RETRY: Duration = Duration::from_secs(1);

/// It has no state of its own: these are the parts that a change to a match reaches.
pub struct Runner {
    pub context: Rc<Context>,
    pub store: Rc<Store>,
    pub pool: Rc<Pool>,
    pub ids: Rc<Ids>,
    pub rooms: Rc<Rooms>,
    pub listings: Rc<Listings>,
    pub seeks: Rc<Seeks>,
    pub people: Rc<People>,
    pub rights: Rc<Rights>,
    pub notifier: Rc<Notifier>,
}

/// Rows that are stored together.
fn join(first: Option<Rows>, second: Rows) -> Rows {
    match first {
        None => second,
        Some(first) => Box::new(move |db| first(db).and_then(|()| second(db))),
    }
}

fn log_result(state: &Match) {
    let Some(result) = state.result() else { return };
    let (id, variant) = (state.id(), state.header().info.variant);
    let ([first, second], reason) = (state.both_seats(), result.reason);
    match (state.seats().len(), result.winner) {
        (1, _) => tracing::info!("match {id} ({variant}): {first}, {reason}"),
        (_, Some(seat)) => {
            let (winner, loser) = (&state.both_seats()[seat], &state.both_seats()[!seat]);
            tracing::info!("match {id} ({variant}): {winner} beat {loser}, {reason}");
        }
        (_, None) => tracing::info!("match {id} ({variant}): {first} and {second}, {reason}"),
    }
}

impl Runner {
    pub fn now(&self) -> Instant {
        self.context.time.now()
    }

    /// How long a player may be away before the other can claim the win.
    pub fn patience(&self) -> Duration {
        self.context.patience
    }

    /// The match with this id, from memory or else from the store.
    pub async fn room(self: &Rc<Self>, id: Id) -> Result<Rc<Room>, Refusal> {
        if let Some(room) = self.rooms.get(id) {
            return Ok(room);
        }
        let room = Box::pin(self.rooms.load(id)).await?;
        self.take_up(&room);
        Ok(room)
    }

    /// Sets a match going that has come from the store.
    pub fn take_up(self: &Rc<Self>, room: &Rc<Room>) {
        self.update_contest(room);
        self.refresh(room, self.now());
    }

    /// Tells everyone of a name that has changed in the store. The caller holds the room's lock.
    pub fn rename(self: &Rc<Self>, room: &Rc<Room>, renaming: &Renaming) {
        room.rename(renaming);
        self.take_up(room);
        room.publish_snapshot(None);
    }

    /// Takes up a match that has just been stored.
    pub fn start(&self, key: Key, state: Match) -> Rc<Room> {
        let room = self.rooms.insert(key, state);
        self.update_contest(&room);
        // A tournament tells of its round itself.
        if room.state().header().info.tournament.is_none() {
            self.begin_turn(&room);
        }
        room
    }

    /// The game has begun, or the turn has passed. In a game over days, that is news for someone who may be far away.
    fn begin_turn(&self, room: &Room) {
        let state = room.state();
        if state.header().info.is_over_days()
            && let Some(player) = state.awaited()
            && let Some(opponent) = state.people().find(|&it| it != player).cloned()
        {
            let notice = Notice::new(&state, Occasion::Turn { opponent });
            self.notifier.tell(player, notice);
        }
    }

    /// A game has begun for these people, who so no longer wait for a quick match. One over days is no reason to
    /// stop looking for a game to play now.
    pub fn end_waits<'a>(&self, room: &Room, starters: impl IntoIterator<Item = &'a Name>) {
        if room.state().header().info.is_over_days() {
            return;
        }
        for name in starters {
            if self.seeks.end(name) {
                self.listings.touch();
            }
        }
    }

    /// Nobody misses the start of a game against a person: not with their connections elsewhere, nor while one of
    /// those shows their wait for a quick match.
    fn fetch_starters(&self, room: &Room, starters: &[Name]) {
        let may_miss =
            |name: &&Name| !room.audience().has_person(name) || self.seeks.of(name).is_some();
        if room.state().is_between_people() {
            for name in starters.iter().filter(may_miss) {
                for session in self.people.sessions_of(name) {
                    self.rooms.admit(&session, room);
                }
            }
        }
    }

    /// Tells the person who was challenged, if the match no longer waits for their answer.
    fn end_challenge(&self, room: &Room, challenged: &Name) {
        if room.state().challenged().is_none() {
            self.people
                .tell(challenged, LobbyEvent::ChallengeEnded(room.id()));
        }
    }

    fn update_contest(&self, room: &Room) {
        let contest = Contest::of(&room.state());
        self.rights.set_contest(room.id(), contest);
    }

    /// Brings the lobby and the match's job in line with its state and its audience.
    pub fn refresh(self: &Rc<Self>, room: &Rc<Room>, now: Instant) {
        room.touch(now);
        self.listings.update(room);
        self.schedule(room, now);
    }

    /// Commits an entry together with `rows`, applies it, and tells everyone. It returns the reply for
    /// `origin`. The caller holds the room's lock.
    pub async fn record(
        self: &Rc<Self>,
        room: &Rc<Room>,
        entry: &Entry,
        rows: Option<Rows>,
        origin: Option<&Rc<Session>>,
    ) -> Result<SharedEvent, Refusal> {
        let (was_finished, was_due) = (room.is_finished(), room.state().due());
        let rows = match deadlines::rows_after(room, entry, &self.context.time)? {
            Some(deadline) => Some(join(rows, deadline)),
            None => rows,
        };
        let effects = if room.state().has_effects(&entry.change) {
            Some(Box::pin(self.commit_with_effects(room, entry, rows)).await?)
        } else {
            self.commit(room, entry, rows).await?;
            None
        };

        if let Some(run) = effects.as_ref().and_then(|it| it.ended_run.clone()) {
            room.set_best(Box::pin(self.rooms.best_run(run)).await);
        }

        let now = self.now();
        room.apply(entry, now).map_err(undecided)?;
        tracing::trace!(key = room.key(), change = ?entry.change);
        if let Some(effects) = &effects {
            room.regroup(effects.ratings);
            self.update_contest(room);
        }
        // Whoever takes a seat is in the match by the time that the others hear of it.
        let has_newcomer = origin.is_some_and(|session| {
            !room.audience().contains(session) && self.rooms.admit(session, room)
        });
        let keeps_place = effects.is_none() && !has_newcomer;
        let reseating = effects.as_ref().filter(|it| it.changes_seats);
        if let Some(effects) = reseating {
            self.fetch_starters(room, &effects.starters);
        }
        let changes_roster = has_newcomer
            || reseating.is_some()
            || effects.as_ref().is_some_and(|it| it.rated.is_some())
            || matches!(entry.change, Change::Rematch(_) | Change::Lapse(_))
            || (room.state().has_absentee() && room.state().is_between_people());
        let except = origin.map(|session| &**session);
        let reply = if changes_roster {
            room.publish_snapshot(except)
        } else {
            room.publish_update(now, except)
        };
        if let Some(effects) = reseating {
            self.end_waits(room, &effects.starters);
        }
        if let Some(challenged) = effects.as_ref().and_then(|it| it.challenged.as_ref()) {
            self.end_challenge(room, challenged);
        }
        if keeps_place {
            room.touch(now);
            self.listings.update_in_place(room);
            self.schedule(room, now);
        } else {
            self.refresh(room, now);
        }
        if room.is_finished() && !was_finished {
            self.finish(room);
        }
        if room.state().due() != was_due {
            self.begin_turn(room);
        }
        Ok(reply)
    }

    async fn commit(&self, room: &Room, entry: &Entry, rows: Option<Rows>) -> Result<(), Refusal> {
        let entry = Some((room.key(), entry));
        let written = self.store.write(Write { entry, rows }).await;
        // Nobody pays for the time until the disk works again.
        Ok(written.inspect_err(|_| self.context.time.hold(true))?)
    }

    /// Commits an entry that changes who plays, or whether the match is over, with all that follows from that.
    async fn commit_with_effects(
        &self,
        room: &Room,
        entry: &Entry,
        rows: Option<Rows>,
    ) -> Result<Effects, Refusal> {
        let ratings = &self.context.ratings;
        let (effects, more) =
            effects::foresee(room, entry, &self.ids, ratings, &self.store).await?;
        if let Err(refusal) = self.commit(room, entry, Some(join(rows, more))).await {
            let players = effects.rated.iter().flat_map(|rated| &rated.players);
            players.for_each(|player| ratings.retain(|name| name != player));
            return Err(refusal);
        }
        Ok(effects)
    }

    /// Makes a change that no player asked for, if `decide` still wants one when the match's turn comes. It says
    /// whether there was one.
    pub async fn impose(
        self: &Rc<Self>,
        room: &Rc<Room>,
        decide: impl FnOnce(Referee<'_>) -> Option<Change>,
    ) -> Result<bool, Refusal> {
        let _lock = room.lock().await;
        let now = self.now();
        let Some(change) = room.judge_at(now, decide) else {
            return Ok(false);
        };
        let entry = room.state().entry(change, now);
        self.record(room, &entry, None, None).await?;
        Ok(true)
    }

    /// Looks for absent players, and lets idle matches leave memory.
    pub fn sweep(self: &Rc<Self>) {
        for room in self.rooms.all() {
            room.publish_stale_roster();
            room.remeasure_players();
            if room.judge(|referee| referee.forfeit()).is_some() {
                let runner = self.clone();
                spawn_local(async move { runner.impose(&room, |referee| referee.forfeit()).await });
            }
        }
        for room in self.rooms.evict() {
            self.listings.remove(&room);
        }
    }

    fn finish(&self, room: &Room) {
        log_result(&room.state());
        for session in room.audience().members() {
            self.rooms.note_finished(&session, room);
        }
        self.rooms.wake_waiter(room.id());
        chat::release_held_back(room, &self.rights);
    }

    /// Starts the job that the match needs now, and so cancels one that is out of date.
    fn schedule(self: &Rc<Self>, room: &Rc<Room>, now: Instant) {
        commentary::follow(self, room);
        let (level, left) = {
            let state = room.state();
            // A deadline in days is left to `deadlines`, so that the match can leave memory.
            let is_timed = state.header().info.is_timed();
            (
                state.computer_due(),
                state.time_left(now).filter(|_| is_timed),
            )
        };
        if (level.is_none() && left.is_none()) || room.is_paused() {
            return room.job().replace(None);
        }
        if room.job().is_current() {
            return;
        }
        let (runner, held, version) = (self.clone(), room.clone(), room.job().version());
        room.job().replace(Some(Task::spawn(async move {
            let mut choice = None;
            match level {
                Some(level) => choice = computer::choose(&runner, &held, level, left).await,
                None => {
                    sleep(left.unwrap_or_default()).await;
                    // A move that has arrived in time, and is still to be read, goes first.
                    yield_now().await;
                }
            }
            // This task may be cancelled at any await, and a commit must not be.
            spawn_local(runner.conclude(held, version, choice));
        })));
    }

    /// Ends a job that began at `version`: a flag falls, or the computer plays.
    async fn conclude(self: Rc<Self>, room: Rc<Room>, version: u64, choice: Option<Change>) {
        let is_current = || room.job().version() == version;
        let decide = |referee: Referee<'_>| {
            let change = match choice {
                Some(ending @ Change::End(_)) => Some(ending),
                play => referee.flag().or(play),
            };
            change.filter(|_| is_current())
        };
        if self.impose(&room, decide).await.is_err() {
            sleep(RETRY).await;
        }
        if is_current() {
            room.job().replace(None);
            self.schedule(&room, self.now());
        }
    }
}
