//! Leaderboards, profiles and the latest results.

use std::rc::Rc;

use parlor_protocol::{
    Code, Name, PeopleEvent, Refusal,
    club::{Played, Ranking},
};

use super::Moderation;
use crate::{
    hub::{time::today, tournaments::hide_words},
    store::{Db, Store},
};

const RESULTS_LISTED: usize = 20;

pub struct Profiles {
    pub store: Rc<Store>,
    pub moderation: Rc<Moderation>,
}

impl Profiles {
    pub async fn latest_results(&self) -> Result<Vec<Played>, Refusal> {
        Ok(self
            .store
            .read(|db| db.latest_results(RESULTS_LISTED))
            .await?)
    }

    pub async fn leaderboard(&self, ranking: Ranking) -> Result<PeopleEvent, Refusal> {
        let rows = self.store.read(move |db| db.leaderboard(ranking, today()));
        Ok(PeopleEvent::Leaderboard(rows.await?))
    }

    /// By default the viewer's own.
    pub async fn profile(
        &self,
        viewer: &Name,
        name: Option<Name>,
        before: Option<u64>,
    ) -> Result<PeopleEvent, Refusal> {
        let (name, viewer) = (name.unwrap_or_else(|| viewer.clone()), viewer.clone());
        let unknown = Code::NotFound.because(format!("nobody called {name} has been here"));
        let query = move |db: &Db| db.profile(&name, &viewer, before, today());
        let mut profile = self.store.read(query).await?.ok_or(unknown)?;
        for trophy in &mut profile.trophies {
            hide_words(&self.moderation, &mut trophy.tournament);
        }
        Ok(PeopleEvent::Profile(Box::new(profile)))
    }
}
