//! The daily Tribe maps. Only a person's first try at each counts, and they must see no other run before it is over.

use std::rc::Rc;

use parlor_protocol::{Code, Name, PeopleEvent, Refusal, Seat};
use tokio::sync::{Mutex, MutexGuard};

use super::{room::Room, runner::Runner};
use crate::{
    hub::time::today,
    rating::Board,
    session::Session,
    store::{Rows, Store},
};

pub struct Tries {
    store: Rc<Store>,
    runner: Rc<Runner>,
    lock: Mutex<()>,
}

/// A try that is being begun.
pub struct Try<'a> {
    name: Name,
    map: Board,
    /// A first try holds the lock until it is stored, or two connections could each make one.
    lock: Option<MutexGuard<'a, ()>>,
}

impl Try<'_> {
    pub fn is_first(&self) -> bool {
        self.lock.is_some()
    }

    /// What stores it.
    pub fn rows(&self) -> Rows {
        let (map, name) = (self.map, self.name.clone());
        Box::new(move |db| db.add_try(map, &name))
    }
}

impl Tries {
    pub fn new(store: Rc<Store>, runner: Rc<Runner>) -> Self {
        let lock = Mutex::new(());
        Self {
            store,
            runner,
            lock,
        }
    }

    pub async fn begin(&self, name: &Name, map: Board) -> Result<Try<'_>, Refusal> {
        let lock = self.lock.lock().await;
        Ok(Try {
            name: name.clone(),
            map,
            lock: (!self.has_tried(name, map).await?).then_some(lock),
        })
    }

    /// Before a further try shows anything, the first stops counting if it is unfinished. The caller may hold the lock
    /// of `except`, which it sees to itself.
    pub async fn unrank_first(
        &self,
        session: &Session,
        further: &Try<'_>,
        except: Option<&Room>,
    ) -> Result<(), Refusal> {
        if further.is_first() {
            return Ok(());
        }
        let first = self.ranked_run(&further.name, further.map).await?;
        let Some(first) = first.filter(|it| except.is_none_or(|except| except.id() != it.id()))
        else {
            return Ok(());
        };
        if self
            .runner
            .impose(&first, |referee| referee.unrank())
            .await?
        {
            let notice = format!(
                "You have begun today's map again, so your first run, {}, no longer counts.",
                first.id()
            );
            session.push(PeopleEvent::Notice(notice.into()));
        }
        Ok(())
    }

    /// Keeps another's run of today's map from all who could still be ranked on it, guests among them.
    pub async fn check_viewer(&self, viewer: &Name, room: &Room) -> Result<(), Refusal> {
        let map = room.state().header().daily_board();
        let is_theirs = room.state().holder(Seat::One) == Some(viewer);
        let is_todays = |map: &Board| matches!(map, Board::Day(day, _) if *day == today());
        let Some(map) = map.filter(|map| is_todays(map) && !is_theirs) else {
            return Ok(());
        };
        if self.has_tried(viewer, map).await? && self.ranked_run(viewer, map).await?.is_none() {
            return Ok(());
        }
        let message = "others' runs of today's map are shown once your own is over, or tomorrow";
        Err(Code::NotAllowed.because(message))
    }

    async fn has_tried(&self, name: &Name, map: Board) -> Result<bool, Refusal> {
        let name = name.clone();
        Ok(self.store.read(move |db| db.has_tried(map, &name)).await?)
    }

    /// This person's first try, while it is unfinished and still counts.
    pub async fn ranked_run(&self, name: &Name, map: Board) -> Result<Option<Rc<Room>>, Refusal> {
        let name = name.clone();
        for id in self
            .store
            .read(move |db| db.unfinished_daily_runs(&name, map))
            .await?
        {
            let room = self.runner.room(id).await?;
            if room.state().is_ranked_run() {
                return Ok(Some(room));
            }
        }
        Ok(None)
    }
}
