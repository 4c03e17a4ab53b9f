//! What the server has said that we wait for, and what waits for us.

use parlor_protocol::{Challenge, Id, club::Terms};

use super::news::News;

#[derive(Default)]
struct Facts {
    seek: Option<Terms>,
    /// Oldest first.
    challenges: Vec<Challenge>,
}

#[derive(Default)]
pub struct Pending {
    told: Facts,
    /// What the last connection knew, until a new one has been told all that stands.
    earlier: Option<Facts>,
}

impl Pending {
    fn shown(&self) -> &Facts {
        self.earlier.as_ref().unwrap_or(&self.told)
    }

    pub fn seek(&self) -> Option<Terms> {
        self.shown().seek
    }

    /// Each person's latest.
    pub fn challenges(&self) -> impl Iterator<Item = &Challenge> {
        let all = &self.shown().challenges;
        let is_latest = |&one: &&Challenge| all.iter().rfind(|it| it.from == one.from) == Some(one);
        all.iter().filter(is_latest)
    }

    pub fn set_seek(&mut self, terms: Option<Terms>) {
        self.told.seek = terms;
        // A wait that ends on a new connection has ended in a game, which speaks for itself.
        if let Some(earlier) = &mut self.earlier {
            earlier.seek = terms;
        }
    }

    pub fn add_challenge(&mut self, challenge: &Challenge) -> Option<News> {
        let is_known = self.shown().challenges.contains(challenge);
        self.end_challenge(challenge.id);
        self.told.challenges.push(challenge.clone());
        (!is_known).then(|| News::Challenged(challenge.clone()))
    }

    pub fn end_challenge(&mut self, id: Id) {
        self.told.challenges.retain(|challenge| challenge.id != id);
    }

    pub fn note_new_connection(&mut self) {
        let told = std::mem::take(&mut self.told);
        self.earlier.get_or_insert(told);
    }

    pub fn note_ready(&mut self) -> Option<News> {
        let earlier = self.earlier.take()?;
        (earlier.seek.is_some() && self.told.seek.is_none()).then_some(News::WaitEnded)
    }
}
