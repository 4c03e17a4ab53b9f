//! The ratings of those who are online, so that showing one needs no trip to the store.

use std::{cell::RefCell, collections::HashMap};

use parlor_protocol::{Game, Name, Seat};

use crate::{
    matches::GameRatings,
    rating::{RatedGame, Rating},
    store::{Store, StoreError},
};

#[derive(Default)]
pub struct Ratings {
    known: RefCell<HashMap<Name, Vec<(Game, Rating)>>>,
}

fn shown(rating: Rating) -> i32 {
    rating.rating.round() as i32
}

impl Ratings {
    pub fn get(&self, name: &Name, game: Game) -> Option<i32> {
        self.exact(name, game).map(shown)
    }

    fn exact(&self, name: &Name, game: Game) -> Option<Rating> {
        let known = self.known.borrow();
        let row = known.get(name)?.iter().find(|row| row.0 == game)?;
        Some(row.1)
    }

    /// Takes in what the store has, unless what is here may be newer.
    pub fn add(&self, name: &Name, ratings: Vec<(Game, Rating)>) {
        let mut known = self.known.borrow_mut();
        known.entry(name.clone()).or_insert(ratings);
    }

    /// Forgets everyone who fails the test.
    pub fn retain(&self, test: impl Fn(&Name) -> bool) {
        self.known.borrow_mut().retain(|name, _| test(name));
    }

    /// Works out what the store will for a game that is about to be written.
    pub async fn rate(&self, store: &Store, rated: &RatedGame) -> Result<GameRatings, StoreError> {
        while let Some(name) = self.first_unknown(&rated.players) {
            let wanted = name.clone();
            self.add(name, store.read(move |db| db.ratings_of(&wanted)).await?);
        }
        let players = rated.players.each_ref();
        let before = rated.or_first(players.map(|name| self.exact(name, rated.game)));
        let after = rated.rate(before.map(Some));
        let mut known = self.known.borrow_mut();
        for seat in Seat::ALL {
            let theirs = known.entry(players[seat].clone()).or_default();
            theirs.retain(|row| row.0 != rated.game);
            theirs.push((rated.game, after[seat]));
        }
        Ok(GameRatings {
            before: before.map(shown).map(Some),
            changes: Some(Seat::ALL.map(|seat| shown(after[seat]) - shown(before[seat]))),
        })
    }

    fn first_unknown<'a>(&self, names: &'a [Name]) -> Option<&'a Name> {
        let known = self.known.borrow();
        names.iter().find(|name| !known.contains_key(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{hub::testing::store, rating::Score, session::testing::name, store::Write};

    #[tokio::test]
    async fn it_keeps_step_with_the_store_whoever_was_forgotten_meanwhile() {
        let (ratings, store) = (Ratings::default(), store());
        let mut changes = Vec::new();
        for winner in [Some(Seat::One), None, Some(Seat::Two)] {
            let rated = RatedGame {
                game: Game::Morris,
                players: ["ada", "bob"].map(name),
                winner,
                private: false,
                ended: 0,
            };
            ratings.retain(|who| *who == name("ada"));
            changes.push(ratings.rate(&store, &rated).await.unwrap().changes);
            let rows = Write::rows(move |db| db.add_score(&Score::Game(rated.clone())));
            store.write(rows).await.unwrap();
        }
        assert_eq!(changes[0], Some([162, -162]));
        for who in ["ada", "bob"] {
            let stored = store.read(move |db| db.ratings_of(&name(who))).await;
            let stored = shown(stored.unwrap()[0].1);
            assert_eq!(ratings.get(&name(who), Game::Morris), Some(stored));
        }
    }
}
