//! The daily Tribe maps. Only a person's first try at each counts, and they must see no other run before it is over.
//! Nor may anyone have a copy of an expedition that can still count for them, since the engine would solve it.

use std::rc::Rc;

use parlor_engine::expedition::survey;
use parlor_protocol::{Code, Name, PeopleEvent, Refusal, Seat, tribe::Scenario};
use tokio::sync::{Mutex, MutexGuard};

use super::{room::Room, runner::Runner};
use crate::{
    hub::time::today,
    matches::{Daily, Header},
    rating::Board,
    session::Session,
    store::{Rows, Store},
    worker,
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

    /// Keeps another's run of a daily map from all who could still be ranked on it, guests among them.
    pub async fn check_viewer(&self, viewer: &Name, room: &Room) -> Result<(), Refusal> {
        let map = room.state().header().daily_board();
        let is_theirs = room.state().holder(Seat::One) == Some(viewer);
        match map {
            Some(map) if !is_theirs && self.can_be_ranked(viewer, map).await? => {
                let message = "others' runs of a daily map are shown once your own is over";
                Err(Code::NotAllowed.because(message))
            }
            Some(_) | None => Ok(()),
        }
    }

    /// Refuses a copy of an expedition that this person is playing for a leaderboard.
    pub async fn check_copy(&self, name: &Name, copy: &Header) -> Result<(), Refusal> {
        let Some(map) = copy.expedition() else {
            return Ok(());
        };
        let is_original =
            |it: &Header| it.id != copy.id && it.expedition().is_some_and(|it| is_alike(it, map));
        match self.find_ranked_run(name, is_original).await? {
            Some(run) => Err(Code::NotAllowed.because(format!(
                "this is the map of your run {}, which counts; finish that first, or give it up",
                run.id()
            ))),
            None => Ok(()),
        }
    }

    /// Checks a run from a file. An expedition on today's map is one more run of that map, whose day this returns.
    pub async fn admit_file(&self, name: &Name, copy: &Header) -> Result<Option<Daily>, Refusal> {
        let Some(map) = copy.expedition() else {
            return Ok(None);
        };
        self.check_copy(name, copy).await?;
        let today = self.runner.ids.today();
        let todays = worker::answer(move || Ok(survey(today.layout_seed))).await?;
        if !is_alike(&todays, map) {
            return Ok(None);
        }
        let board = Board::Day(today.day, copy.info.variant);
        if self.can_be_ranked(name, board).await? {
            let message = "this is today's expedition, which opens once your own try is over";
            return Err(Code::NotAllowed.because(message));
        }
        Ok(Some(today))
    }

    /// A try that was begun before midnight still counts after it.
    async fn can_be_ranked(&self, name: &Name, map: Board) -> Result<bool, Refusal> {
        let is_todays = matches!(map, Board::Day(day, _) if day == today());
        Ok((is_todays && !self.has_tried(name, map).await?)
            || self.ranked_run(name, map).await?.is_some())
    }

    async fn has_tried(&self, name: &Name, map: Board) -> Result<bool, Refusal> {
        let name = name.clone();
        Ok(self.store.read(move |db| db.has_tried(map, &name)).await?)
    }

    /// This person's first try, while it is unfinished and still counts.
    pub async fn ranked_run(&self, name: &Name, map: Board) -> Result<Option<Rc<Room>>, Refusal> {
        self.find_ranked_run(name, |it| it.daily_board() == Some(map))
            .await
    }

    async fn find_ranked_run(
        &self,
        name: &Name,
        is_wanted: impl Fn(&Header) -> bool,
    ) -> Result<Option<Rc<Room>>, Refusal> {
        let name = name.clone();
        let headers = self.store.read(move |db| db.unfinished_headers(&name));
        for header in headers.await? {
            if header.ranked && is_wanted(&header) {
                let room = self.runner.room(header.id).await?;
                if room.state().is_ranked_run() {
                    return Ok(Some(room));
                }
            }
        }
        Ok(None)
    }
}

/// Whether two expeditions have one desert, or mostly the same monsters, as a file still has after a small change.
fn is_alike(one: &Scenario, other: &Scenario) -> bool {
    let [ours, theirs] = [one, other].map(|it| it.chart.iter().flat_map(|chart| chart.foes));
    let same = ours.zip(theirs).filter(|(a, b)| a.moves == b.moves);
    one.map == other.map || 2 * same.count() > one.lairs.len()
}
