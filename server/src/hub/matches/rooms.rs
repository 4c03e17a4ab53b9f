//! The matches in memory. The others are loaded when they are wanted.

use std::{cell::RefCell, mem, rc::Rc, time::Duration};

use parlor_protocol::{Code, Id, Name, Refusal};
use rustc_hash::FxHashMap;
use tokio::{
    sync::{Mutex, Notify},
    task::spawn_blocking,
};

use super::room::{Context, Room};
use crate::{
    hub::time::RECONNECTING,
    matches::Match,
    rating::{BestRuns, Board},
    session::Session,
    store::{Key, Store, StoreError, StoredMatch},
};

/// An unfinished match leaves memory after this long with nobody in it.
const DESERTED: Duration = Duration::from_secs(60);
/// A finished match leaves memory after this long without a change, whoever is still there.
const LONG_OVER: Duration = Duration::from_secs(600);
/// A log of more bytes than this is replayed on another thread.
const LONG_LOG: usize = 16 * 1024;

pub struct Rooms {
    context: Rc<Context>,
    store: Rc<Store>,
    loaded: RefCell<FxHashMap<Id, Rc<Room>>>,
    /// Those who want a match that is being loaded queue here, so that it is loaded once.
    loading: RefCell<FxHashMap<Id, Rc<Mutex<()>>>>,
    /// Who is to hear of a match's end, which may come after it has left memory and returned.
    waiters: RefCell<FxHashMap<Id, Rc<Notify>>>,
}

impl Rooms {
    pub fn new(context: Rc<Context>, store: Rc<Store>) -> Self {
        Self {
            context,
            store,
            loaded: RefCell::default(),
            loading: RefCell::default(),
            waiters: RefCell::default(),
        }
    }

    pub fn get(&self, id: Id) -> Option<Rc<Room>> {
        self.loaded.borrow().get(&id).cloned()
    }

    pub fn all(&self) -> Vec<Rc<Room>> {
        self.loaded.borrow().values().cloned().collect()
    }

    pub fn count(&self, test: impl Fn(&Room) -> bool) -> usize {
        let loaded = self.loaded.borrow();
        loaded.values().filter(|room| test(room)).count()
    }

    pub fn insert(&self, key: Key, state: Match) -> Rc<Room> {
        let room = Rc::new(Room::new(key, state, self.context.clone()));
        self.loaded.borrow_mut().insert(room.id(), room.clone());
        room
    }

    /// Brings a match in from the store.
    pub async fn load(&self, id: Id) -> Result<Rc<Room>, Refusal> {
        let queue = self.loading.borrow_mut().entry(id).or_default().clone();
        let turn = queue.lock().await;
        let room = match self.get(id) {
            Some(room) => Ok(room),
            None => self.read(id).await,
        };
        drop(turn);
        drop(queue);
        let is_wanted = |queue: &Rc<Mutex<()>>| Rc::strong_count(queue) > 1;
        let mut loading = self.loading.borrow_mut();
        loading.retain(|_, queue| is_wanted(queue));
        room
    }

    /// A person's row on a leaderboard. A run's ending can do without it, if it cannot be read.
    pub async fn best_run(&self, (board, person): (Board, Name)) -> BestRuns {
        let best = self.store.read(move |db| {
            let wider = board.wider().map(|it| db.best_run(it, &person));
            Ok(BestRuns {
                own: db.best_run(board, &person)?,
                wider: wider.transpose()?.flatten(),
            })
        });
        best.await.unwrap_or_default()
    }

    /// Returns once the matches that are being brought in now have come.
    pub async fn finish_loading(&self) {
        let queues: Vec<_> = self.loading.borrow().values().cloned().collect();
        for queue in queues {
            drop(queue.lock().await);
        }
    }

    async fn read(&self, id: Id) -> Result<Rc<Room>, Refusal> {
        let Some(mut stored) = self.store.read(move |db| db.load_match(id)).await? else {
            return Err(Code::NoSuchMatch.because(format!("there is no match {id} on this server")));
        };
        let (key, chat) = (stored.key, mem::take(&mut stored.chat));
        let now = self.context.time.now();
        let uptime = self.context.time.uptime_at(now);
        let mut state = if stored.log_bytes() > LONG_LOG {
            let replayed = spawn_blocking(move || stored.replay(now, uptime)).await;
            replayed.map_err(|error| StoreError::Failed(error.to_string()))??
        } else {
            stored.replay(now, uptime)?
        };
        if let Some(run) = Board::at_end_of(&state) {
            state.set_best(self.best_run(run).await);
        }
        if state.header().info.is_over_days() {
            self.read_ratings(state.playing().cloned().collect())
                .await?;
        }
        // A new match is in the store a moment before it is here.
        Ok(self.get(id).unwrap_or_else(|| {
            let room = self.insert(key, state);
            room.chat().replace(chat);
            room
        }))
    }

    /// Those of people who are offline are otherwise not known.
    async fn read_ratings(&self, people: Vec<Name>) -> Result<(), StoreError> {
        for name in people {
            let person = name.clone();
            let ratings = self.store.read(move |db| db.ratings_of(&person)).await?;
            self.context.ratings.add(&name, ratings);
        }
        Ok(())
    }

    /// The same at once, for a server that is starting.
    pub fn restore(&self, mut stored: StoredMatch) -> Result<Rc<Room>, StoreError> {
        let (key, chat) = (stored.key, mem::take(&mut stored.chat));
        let now = self.context.time.now();
        let mut state = stored.replay(now, self.context.time.uptime_at(now))?;
        state.await_player(RECONNECTING, now);
        let room = self.insert(key, state);
        room.chat().replace(chat);
        Ok(room)
    }

    /// Has `waiter` notified when this match ends.
    pub fn notify_at_end(&self, id: Id, waiter: Rc<Notify>) {
        self.waiters.borrow_mut().insert(id, waiter);
    }

    pub fn has_waiter(&self, id: Id) -> bool {
        self.waiters.borrow().contains_key(&id)
    }

    /// For a match that has just ended.
    pub fn wake_waiter(&self, id: Id) {
        if let Some(waiter) = self.waiters.borrow_mut().remove(&id) {
            waiter.notify_one();
        }
    }

    /// Adds a connection to a match without a word to anyone, and says whether it is new there.
    pub fn admit(&self, session: &Rc<Session>, room: &Room) -> bool {
        let is_new = room.admit(session);
        if is_new && room.is_finished() {
            self.note_finished(session, room);
        }
        is_new
    }

    /// A connection keeps only its latest finished matches. An older one is of no more interest, so nobody is told.
    pub fn note_finished(&self, session: &Session, room: &Room) {
        let oldest = session.matches().finish(room.id());
        if let Some(oldest) = oldest.and_then(|id| self.get(id))
            && oldest.is_finished()
        {
            oldest.dismiss(session);
        }
    }

    /// Drops the matches that nobody needs, and returns them. One that any task still holds stays.
    pub fn evict(&self) -> Vec<Rc<Room>> {
        let now = self.context.time.now();
        let is_unwanted = |room: &Room| {
            let idle = now - room.last_used();
            match (room.is_finished(), room.audience().is_empty()) {
                (true, true) => true,
                (true, false) => idle >= LONG_OVER,
                (false, true) => idle >= DESERTED,
                (false, false) => false,
            }
        };
        let mut loaded = self.loaded.borrow_mut();
        let evicted = loaded.extract_if(|_, room| Rc::strong_count(room) == 1 && is_unwanted(room));
        let evicted: Vec<Rc<Room>> = evicted.map(|(_, room)| room).collect();
        evicted.iter().for_each(|room| room.audience().dismiss());
        evicted
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::advance;

    use super::*;
    use crate::{
        hub::testing::{rooms, waiting_match},
        session::testing::Client,
    };

    #[tokio::test(start_paused = true)]
    async fn a_match_leaves_memory_once_it_has_been_deserted_for_a_minute() {
        let (rooms, ada) = (rooms(), Client::remote("ada"));
        let [deserted, attended, held] = [1, 2, 3].map(|key| rooms.insert(key, waiting_match(key)));
        rooms.admit(&ada, &attended);
        let id = deserted.id();
        drop((deserted, attended));
        assert!(rooms.evict().is_empty());

        for _ in 0..DESERTED.as_secs() * 4 {
            advance(Duration::from_millis(250)).await;
            rooms.context.time.now();
        }
        let evicted: Vec<Id> = rooms.evict().iter().map(|room| room.id()).collect();
        assert_eq!(evicted, [id]);
        assert!(rooms.get(held.id()).is_some());
    }
}
