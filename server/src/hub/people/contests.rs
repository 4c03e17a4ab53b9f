//! Who is playing a person, or in a tournament. The engine gives them no help with those games.

use std::{cell::RefCell, collections::HashMap};

use parlor_protocol::{Id, Name, Variant};

use crate::matches::Match;

/// A game in which nobody may have the engine's help.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Contest {
    pub id: Id,
    pub variant: Variant,
    /// Whether the coach is shut for the whole variant. A game that may last for weeks shuts it only for its
    /// own position.
    pub closes_variant: bool,
    pub players: Vec<Name>,
}

impl Contest {
    pub fn of(state: &Match) -> Option<Self> {
        let info = &state.header().info;
        let players = match info.tournament {
            Some(_) => state.people().cloned().collect(),
            None => state.rivals()?.map(Name::clone).into(),
        };
        state.due().map(|_| Self {
            id: state.id(),
            variant: info.variant,
            closes_variant: info.is_timed() || (info.tournament.is_some() && !info.is_over_days()),
            players,
        })
    }
}

/// The variants that these contests close, each once.
pub fn closed_variants(contests: &[Contest]) -> Vec<Variant> {
    let mut closed = Vec::new();
    for contest in contests {
        if contest.closes_variant && !closed.contains(&contest.variant) {
            closed.push(contest.variant);
        }
    }
    closed
}

/// A contest stays here while its match is out of memory.
#[derive(Default)]
pub struct Contests {
    by_match: RefCell<HashMap<Id, Contest>>,
    by_person: RefCell<HashMap<Name, Vec<Id>>>,
}

impl Contests {
    pub fn of(&self, name: &Name) -> Vec<Contest> {
        let (by_match, by_person) = (self.by_match.borrow(), self.by_person.borrow());
        let ids = by_person.get(name).into_iter().flatten();
        ids.filter_map(|id| by_match.get(id)).cloned().collect()
    }

    /// Notes what a match is now, and returns those whose closed variants have changed.
    pub fn set(&self, id: Id, contest: Option<Contest>) -> Vec<Name> {
        let before = self.by_match.borrow().get(&id).cloned();
        if before == contest {
            return Vec::new();
        }
        let closed = |name| closed_variants(&self.of(name));
        let players = before.iter().chain(&contest).flat_map(|it| &it.players);
        let were_closed: Vec<_> = players.map(|name| (name, closed(name))).collect();
        before.iter().for_each(|it| self.remove(it));
        contest.iter().for_each(|it| self.insert(it));
        let changed = were_closed
            .into_iter()
            .filter(|(name, was)| closed(name) != *was);
        changed.map(|(name, _)| name.clone()).collect()
    }

    fn insert(&self, contest: &Contest) {
        let mut by_person = self.by_person.borrow_mut();
        for name in &contest.players {
            by_person.entry(name.clone()).or_default().push(contest.id);
        }
        self.by_match
            .borrow_mut()
            .insert(contest.id, contest.clone());
    }

    fn remove(&self, contest: &Contest) {
        let mut by_person = self.by_person.borrow_mut();
        for name in &contest.players {
            let mut ids = by_person.remove(name).unwrap_or_default();
            ids.retain(|&id| id != contest.id);
            if !ids.is_empty() {
                by_person.insert(name.clone(), ids);
            }
        }
        self.by_match.borrow_mut().remove(&contest.id);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::name;

    #[test]
    fn a_variant_is_closed_until_a_persons_last_timed_contest_in_it_ends() {
        let contests = Contests::default();
        let id = |number| Id::from_number(number, 4);
        let begin = |number, other, closes_variant| {
            let contest = Contest {
                id: id(number),
                variant: Variant::Nine,
                closes_variant,
                players: vec![name("ada"), name(other)],
            };
            contests.set(id(number), Some(contest))
        };
        assert_eq!(begin(1, "bob", true), [name("ada"), name("bob")]);
        assert_eq!(begin(1, "bob", true), []);
        assert_eq!(begin(2, "cy", true), [name("cy")]);
        assert_eq!(begin(3, "dee", false), []);
        assert_eq!(contests.set(id(1), None), [name("bob")]);
        assert_eq!(contests.set(id(2), None), [name("ada"), name("cy")]);
        assert_eq!(contests.of(&name("ada")).len(), 1);
    }
}
