use std::{
    cell::{Cell, Ref, RefCell},
    rc::Rc,
    time::{Duration, Instant},
};

use parlor_games::Illegal;
use parlor_protocol::{Id, Name, Offer, Seat};
use tokio::sync::{Mutex, MutexGuard};

use super::{
    audience::Audience, chat_log::ChatLog, job::Job, player_info::PlayerInfo, publish::Told,
    spectators::Crowds,
};
use crate::{
    hub::{matches::commentary::Commentator, people::Ratings, time::GameTime},
    matches::{Entry, Match, Referee},
    store::{Key, Renaming},
};

/// What all rooms share.
pub struct Context {
    pub time: Rc<GameTime>,
    pub ratings: Rc<Ratings>,
    /// How long a player may be away before the other can claim the win.
    pub patience: Duration,
    pub crowds: Crowds,
}

/// A match in memory, with those who are in it.
pub struct Room {
    key: Key,
    id: Id,
    pub(super) context: Rc<Context>,
    pub(super) state: RefCell<Match>,
    lock: Mutex<()>,
    job: Job,
    commentator: Option<Box<Commentator>>,
    pub(super) audience: Audience,
    chat: ChatLog,
    pub(super) players: PlayerInfo,
    pub(super) told: Told,
    last_used: Cell<Instant>,
    last_changed: Cell<Instant>,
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
            commentator: state.header().info.commentary.then(Box::default),
            state: RefCell::new(state),
            lock: Mutex::new(()),
            job: Job::default(),
            audience: Audience::new(id),
            chat: ChatLog::default(),
            players: PlayerInfo::default(),
            told: Told::new(now),
            last_used: Cell::new(now),
            last_changed: Cell::new(now),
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

    pub fn job(&self) -> &Job {
        &self.job
    }

    /// `None` for a match without commentary.
    pub fn commentator(&self) -> Option<&Commentator> {
        self.commentator.as_deref()
    }

    pub fn audience(&self) -> &Audience {
        &self.audience
    }

    pub fn chat(&self) -> &ChatLog {
        &self.chat
    }

    pub fn is_finished(&self) -> bool {
        self.state().result().is_some()
    }

    pub fn is_paused(&self) -> bool {
        self.state().is_paused()
    }

    /// Whether there is anything to watch: the player on turn is here, and the last move was not long ago.
    pub fn is_lively(&self) -> bool {
        const STALLED: Duration = Duration::from_secs(60);
        let state = self.state();
        let is_here = |seat: Seat| self.is_connected(&state.both_seats()[seat]);
        state.due().is_some_and(is_here)
            && self.context.time.now() < self.last_changed.get() + STALLED
    }

    pub fn last_used(&self) -> Instant {
        self.last_used.get()
    }

    pub fn touch(&self, now: Instant) {
        self.last_used.set(now);
    }

    /// To be held from deciding a change until it is published, so that a match commits one change at a time.
    pub async fn lock(&self) -> MutexGuard<'_, ()> {
        self.lock.lock().await
    }

    /// Makes a change that has been committed.
    pub fn apply(&self, entry: &Entry, now: Instant) -> Result<(), Illegal> {
        self.state.borrow_mut().apply(entry, now)?;
        self.job.note_change();
        self.last_changed.set(now);
        Ok(())
    }

    /// The caller holds the lock.
    pub fn rename(&self, renaming: &Renaming) {
        self.state.borrow_mut().rename(renaming);
    }

    /// What someone who is erased has said goes with them.
    pub fn rename_in_chat(&self, renaming: &Renaming) {
        self.chat().rename(renaming);
    }

    pub fn set_offer(&self, offer: Option<Offer>) {
        self.state.borrow_mut().set_offer(offer);
    }

    /// Counts an offer or a change of seat against this person's allowance.
    pub fn count_request(&self, who: &Name) {
        self.state.borrow_mut().count_request(who);
    }
}
