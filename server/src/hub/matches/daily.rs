//! The daily Tribe map. Only a person's first try at it counts, and they must see no other run before it is over.

use std::rc::Rc;

use parlor_protocol::{Code, Name, PeopleEvent, Refusal, Seat};
use tokio::sync::{Mutex, MutexGuard};

use super::{room::Room, runner::Runner};
use crate::{
    hub::time::today,
    matches::{Change, Referee},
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
    day: u64,
    /// A first try holds the lock until it is stored, or two connections could each make one.
    lock: Option<MutexGuard<'a, ()>>,
}

impl Try<'_> {
    pub fn is_first(&self) -> bool {
        self.lock.is_some()
    }

    /// What stores it.
    pub fn rows(&self) -> Rows {
        let (day, name) = (self.day, self.name.clone());
        Box::new(move |db| db.add_try(day, &name))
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

    pub async fn begin(&self, name: &Name, day: u64) -> Result<Try<'_>, Refusal> {
        let lock = self.lock.lock().await;
        Ok(Try {
            name: name.clone(),
            day,
            lock: (!self.has_tried(name, day).await?).then_some(lock),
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
        let first = self.ranked_run(&further.name, further.day).await?;
        let Some(first) = first.filter(|it| except.is_none_or(|except| except.id() != it.id()))
        else {
            return Ok(());
        };
        let unrank = |Referee { state, .. }: Referee<'_>| {
            let change = Change::Practise(state.both_seats().clone());
            state.is_ranked_run().then_some(change)
        };
        if self.runner.impose(&first, unrank).await? {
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
        let day = room.state().header().daily.map(|daily| daily.day);
        let is_theirs = room.state().holder(Seat::One) == Some(viewer);
        let Some(day) = day.filter(|&day| day == today() && !is_theirs) else {
            return Ok(());
        };
        if self.has_tried(viewer, day).await? && self.ranked_run(viewer, day).await?.is_none() {
            return Ok(());
        }
        let message = "others' runs of today's map are shown once your own is over, or tomorrow";
        Err(Code::NotAllowed.because(message))
    }

    async fn has_tried(&self, name: &Name, day: u64) -> Result<bool, Refusal> {
        let name = name.clone();
        Ok(self.store.read(move |db| db.has_tried(day, &name)).await?)
    }

    /// This person's first try, while it is unfinished and still counts.
    async fn ranked_run(&self, name: &Name, day: u64) -> Result<Option<Rc<Room>>, Refusal> {
        let name = name.clone();
        for id in self
            .store
            .read(move |db| db.unfinished_daily_runs(&name, day))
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
