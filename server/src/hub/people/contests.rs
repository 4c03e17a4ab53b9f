//! Who is playing a person with a clock, or in a tournament. The coach keeps quiet for them.

use std::{cell::RefCell, collections::HashMap};

use parlor_protocol::{Name, Variant};

use crate::{matches::Match, store::Key};

/// A game in which nobody may have the engine's help.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Contest {
    variant: Variant,
    players: Vec<Name>,
}

impl Contest {
    pub fn of(state: &Match) -> Option<Self> {
        let info = &state.header().info;
        let players = match info.tournament {
            Some(_) => state.people().cloned().collect(),
            None => info.clock.and(state.rivals())?.map(Name::clone).into(),
        };
        let variant = info.variant;
        state.due().map(|_| Self { variant, players })
    }
}

#[derive(Default)]
pub struct Contests {
    by_match: RefCell<HashMap<Key, Contest>>,
    /// How many each person is in, by variant.
    counts: RefCell<HashMap<Name, Vec<(Variant, u32)>>>,
}

impl Contests {
    pub fn variants_of(&self, name: &Name) -> Vec<Variant> {
        let counts = self.counts.borrow();
        let theirs = counts.get(name).into_iter().flatten();
        theirs.map(|&(variant, _)| variant).collect()
    }

    /// Notes what a match is now, and returns those whose variants have changed.
    pub fn set(&self, key: Key, contest: Option<Contest>) -> Vec<Name> {
        let mut by_match = self.by_match.borrow_mut();
        let mut changed = contest.as_ref().map_or(Vec::new(), |it| self.begin(it));
        let before = match contest {
            Some(contest) => by_match.insert(key, contest),
            None => by_match.remove(&key),
        };
        changed.extend(before.iter().flat_map(|it| self.end(it)));
        changed
    }

    /// Returns those who were in none of this variant until now.
    fn begin(&self, contest: &Contest) -> Vec<Name> {
        let (mut counts, mut changed) = (self.counts.borrow_mut(), Vec::new());
        for name in &contest.players {
            let theirs = counts.entry(name.clone()).or_default();
            if let Some(row) = theirs.iter_mut().find(|row| row.0 == contest.variant) {
                row.1 += 1;
            } else {
                theirs.push((contest.variant, 1));
                changed.push(name.clone());
            }
        }
        changed
    }

    /// Returns those who are now in none of this variant.
    fn end(&self, contest: &Contest) -> Vec<Name> {
        let (mut counts, mut changed) = (self.counts.borrow_mut(), Vec::new());
        for name in &contest.players {
            let Some(theirs) = counts.get_mut(name) else {
                continue;
            };
            let rows = theirs.iter_mut().filter(|row| row.0 == contest.variant);
            rows.for_each(|row| row.1 -= 1);
            if theirs.extract_if(.., |row| row.1 == 0).count() > 0 {
                changed.push(name.clone());
            }
            if theirs.is_empty() {
                counts.remove(name);
            }
        }
        changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::name;

    #[test]
    fn a_variant_is_closed_until_a_persons_last_contest_in_it_ends() {
        let contests = Contests::default();
        let [with_bob, with_cy] = ["bob", "cy"].map(|other| Contest {
            variant: Variant::Nine,
            players: vec![name("ada"), name(other)],
        });
        assert_eq!(
            contests.set(1, Some(with_bob.clone())),
            [name("ada"), name("bob")]
        );
        assert_eq!(contests.set(1, Some(with_bob)), []);
        assert_eq!(contests.set(2, Some(with_cy)), [name("cy")]);
        assert_eq!(contests.set(1, None), [name("bob")]);
        assert_eq!(contests.variants_of(&name("ada")), [Variant::Nine]);
        assert_eq!(contests.set(2, None), [name("ada"), name("cy")]);
        assert_eq!(contests.variants_of(&name("ada")), []);
    }
}
