//! What is stored beside an entry that changes who plays in a match, or whether it is over.

use std::time::Instant;

use parlor_games::Illegal;

use super::{ids::Ids, time::unix_time};
use crate::{
    matches::{Entry, Match},
    rating::{RatedGame, Score},
    store::{Key, MatchSummary, Rows},
};

pub struct Consequences {
    pub rows: Rows,
    /// The game that this entry settles in the ratings.
    pub rated: Option<RatedGame>,
    pub changes_seats: bool,
}

impl Consequences {
    pub fn of(
        entry: &Entry,
        key: Key,
        before: &Match,
        ids: &Ids,
        now: Instant,
    ) -> Result<Self, Illegal> {
        let mut after = before.clone();
        after.apply(entry, now)?;
        let date = unix_time();
        let score = Score::between(before, &after, date);
        let rated = match &score {
            Some(Score::Game(rated)) => Some(rated.clone()),
            Some(Score::Run(_)) | None => None,
        };
        let changes_seats = after.seats() != before.seats();

        // A game that has ended stays on its players' records, though its match goes on.
        let is_reopened = before.result().is_some() && after.result().is_none();
        let copy = (is_reopened && before.people().next().is_some()).then(|| {
            let (key, id) = ids.new_match(before.header().info.private);
            (key, before.copy(id))
        });
        let [before, after] = [before, &after].map(|state| MatchSummary::of(state, date));
        let rows: Rows = Box::new(move |db| {
            if let Some((copy, (header, entries))) = &copy {
                db.keep_copy(key, *copy, header, entries, &before)?;
            }
            db.update_summary(key, &before, &after)?;
            score.iter().try_for_each(|score| db.add_score(score))
        });
        Ok(Self {
            rows,
            rated,
            changes_seats,
        })
    }
}
