use std::rc::Rc;

use parlor_engine::expedition::survey;
use parlor_protocol::{Code, Id, Refusal};

use super::deadlines;
use crate::{
    hub::{
        ids::Ids,
        time::{GameTime, unix_time},
    },
    matches::{Fresh, Header, Match},
    store::{Db, Key, MatchSummary, StoreError},
    worker,
};

/// A match that is decided but not yet stored.
pub struct Draft {
    pub key: Key,
    pub state: Match,
    time: Rc<GameTime>,
}

impl Draft {
    /// `header` is handed the match's id and dice.
    pub fn new(
        ids: &Ids,
        private: bool,
        time: &Rc<GameTime>,
        header: impl FnOnce(Fresh) -> Result<Header, Refusal>,
    ) -> Result<Self, Refusal> {
        let (key, id) = ids.new_match(private);
        let header = header(Fresh {
            id,
            seed: rand::random(),
            today: ids.today(),
            created: unix_time(),
        })?;
        let (state, time) = (begin(header, time)?, time.clone());
        Ok(Self { key, state, time })
    }

    /// Gives an expedition its map and its par, which are stored with it.
    pub async fn surveyed(self) -> Result<Self, Refusal> {
        let Some(seed) = self.state.header().unsurveyed() else {
            return Ok(self);
        };
        let map = worker::answer(move || Ok(survey(seed))).await?;
        self.with(|header| header.scenario = Some(map))
    }

    /// The same with a change to its header.
    pub fn with(mut self, change: impl FnOnce(&mut Header)) -> Result<Self, Refusal> {
        let mut header = self.state.header().clone();
        change(&mut header);
        self.state = begin(header, &self.time)?;
        Ok(self)
    }

    pub fn id(&self) -> Id {
        self.state.id()
    }

    /// What stores it.
    pub fn rows(&self) -> impl Fn(&Db) -> Result<(), StoreError> + Send + use<> {
        let (key, header) = (self.key, self.state.header().clone());
        let summary = MatchSummary::of(&self.state, unix_time());
        let deadline = deadlines::rows(key, &self.state, &self.time);
        move |db| {
            db.insert_match(key, &header, &summary)?;
            deadline.iter().try_for_each(|rows| rows(db))
        }
    }
}

fn begin(header: Header, time: &GameTime) -> Result<Match, Refusal> {
    Match::replay(header, &[], time.now()).map_err(|illegal| Code::BadRequest.because(illegal))
}
