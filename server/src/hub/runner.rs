//! The way of a change to a match: commit, apply, publish. Also what a match then does by itself: its
//! computers play, and its clocks run out.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use parlor_protocol::{Action, Code, Id, Refusal};
use tokio::{task::spawn_local, time::sleep};

use super::{
    computer,
    listings::Listings,
    room::{Context, Room},
    rooms::Rooms,
    time::unix_time,
};
use crate::{
    matches::{Change, Entry, Match, Referee},
    pool::Pool,
    session::{Frame, Session},
    store::{Key, MatchSummary, Rows, Store, Write},
    task::Task,
};

/// How soon a change is tried again after the store failed.
const RETRY: Duration = Duration::from_secs(1);

pub struct Runner {
    context: Rc<Context>,
    store: Rc<Store>,
    pool: Rc<Pool>,
    rooms: Rc<Rooms>,
    listings: Rc<Listings>,
}

/// Rows that are stored together.
fn join(first: Option<Rows>, second: Rows) -> Rows {
    match first {
        None => second,
        Some(first) => Box::new(move |db| first(db).and_then(|()| second(db))),
    }
}

impl Runner {
    pub fn new(
        context: Rc<Context>,
        store: Rc<Store>,
        pool: Rc<Pool>,
        rooms: Rc<Rooms>,
        listings: Rc<Listings>,
    ) -> Self {
        Self {
            context,
            store,
            pool,
            rooms,
            listings,
        }
    }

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
        self.refresh(&room, self.now());
        Ok(room)
    }

    /// Takes up a match that has just been stored.
    pub fn start(&self, key: Key, state: Match) -> Rc<Room> {
        self.rooms.insert(key, state)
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
        mut rows: Option<Rows>,
        origin: Option<&Rc<Session>>,
    ) -> Result<Frame, Refusal> {
        let undecided = |illegal| Code::IllegalMove.because(illegal);
        let key = room.key();
        let mut reseated = false;
        if room.state().alters_standing(&entry.change) {
            let before = room.state();
            let mut after = before.clone();
            after.apply(entry, self.now()).map_err(undecided)?;
            reseated = after.seats() != before.seats();
            let [before, after] =
                [&*before, &after].map(|state| MatchSummary::of(state, unix_time()));
            let update: Rows = Box::new(move |db| db.update_summary(key, &before, &after));
            rows = Some(join(rows, update));
        }
        let write = Write {
            entry: Some((key, entry)),
            rows,
        };
        self.store.write(write).await?;

        let (now, was_finished) = (self.now(), room.is_finished());
        room.apply(entry, now).map_err(undecided)?;
        tracing::trace!(key, change = ?entry.change);
        if reseated {
            room.regroup();
        }
        // Whoever takes a seat is in the match by the time that the others hear of it.
        let has_newcomer = origin.is_some_and(|session| {
            !room.audience().contains(session) && self.rooms.admit(session, room)
        });
        let except = origin.map(|session| &**session);
        let reply = if reseated || has_newcomer || matches!(entry.change, Change::Rematch(_)) {
            room.publish_snapshot(except)
        } else {
            room.publish_update(now, except)
        };
        self.refresh(room, now);
        if room.is_finished() && !was_finished {
            self.wind_up(room);
        }
        Ok(reply)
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
            if room.judge(|referee| referee.forfeit()).is_some() {
                let runner = self.clone();
                spawn_local(async move { runner.impose(&room, |referee| referee.forfeit()).await });
            }
        }
        for room in self.rooms.evict() {
            self.listings.remove(&room);
        }
    }

    fn wind_up(&self, room: &Room) {
        for session in room.audience().members() {
            self.rooms.note_finished(&session, room);
        }
        let held = room.held_chat().release();
        if !held.is_empty() {
            let players = room.audience().players();
            // A task of its own, so that the last move's reply goes out first.
            spawn_local(async move {
                for message in held {
                    players.iter().for_each(|it| it.push(message.clone()));
                }
            });
        }
    }

    /// Starts the job that the match needs now, and so cancels one that is out of date.
    fn schedule(self: &Rc<Self>, room: &Rc<Room>, now: Instant) {
        let (level, left) = {
            let state = room.state();
            (state.computer_due(), state.time_left(now))
        };
        if (level.is_none() && left.is_none()) || room.is_paused() {
            return room.replace_job(None);
        }
        if room.has_current_job() {
            return;
        }
        let (runner, held, version) = (self.clone(), room.clone(), room.version());
        room.replace_job(Some(Task::spawn(async move {
            let mut action = None;
            match level {
                Some(level) => action = computer::choose(&runner.pool, &held, level, left).await,
                None => sleep(left.unwrap_or_default()).await,
            }
            // This task may be cancelled at any await, and a commit must not be.
            spawn_local(runner.conclude(held, version, action));
        })));
    }

    /// Ends a job that began at `version`: a flag falls, or the computer plays.
    async fn conclude(self: Rc<Self>, room: Rc<Room>, version: u64, action: Option<Action>) {
        let is_current = || room.version() == version;
        let decide = |referee: Referee<'_>| {
            let change = referee.flag().or(action.map(Change::Play));
            change.filter(|_| is_current())
        };
        if self.impose(&room, decide).await.is_err() {
            sleep(RETRY).await;
        }
        if is_current() {
            room.replace_job(None);
            self.schedule(&room, self.now());
        }
    }
}
