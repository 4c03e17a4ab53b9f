//! What follows from an entry that changes who plays in a match, or whether it is over.

use parlor_games::Illegal;
use parlor_protocol::{Code, Name, Refusal};

use super::room::Room;
use crate::{
    hub::{ids::Ids, people::Ratings, time::unix_time},
    matches::{Entry, GameRatings, Header},
    rating::{Board, RatedGame, Score},
    store::{MatchSummary, Rows, Store},
};

pub struct Effects {
    /// The game that the entry settles in the ratings.
    pub rated: Option<RatedGame>,
    /// The ratings that the match shows from now on.
    pub ratings: Option<GameRatings>,
    pub changes_seats: bool,
    /// The leaderboard and the player of the run that it ends.
    pub ended_run: Option<(Board, Name)>,
    /// Those for whom a game begins with it.
    pub starters: Vec<Name>,
    /// Whose answer to a challenge was awaited before it.
    pub challenged: Option<Name>,
}

/// For an entry that was not decided for the state that it is applied to.
pub fn undecided(illegal: Illegal) -> Refusal {
    Code::IllegalMove.because(illegal)
}

/// Also returns the rows to be stored with the entry. The caller holds the room's lock.
pub async fn foresee(
    room: &Room,
    entry: &Entry,
    ids: &Ids,
    known: &Ratings,
    store: &Store,
) -> Result<(Effects, Rows), Refusal> {
    let (key, date) = (room.key(), unix_time());
    let mut next = room.state().clone();
    // Only the clocks depend on the moment, and nothing here reads them.
    next.apply(entry, room.last_used()).map_err(undecided)?;
    let before = MatchSummary::of(&room.state(), date);
    let after = MatchSummary::of(&next, date);

    // A game that has ended stays on its players' records as a copy, though its match goes on.
    let mut copy = None;
    if before.is_recorded() && next.result().is_none() {
        let bytes = store.read(move |db| db.own_log_bytes(key)).await?;
        let (key, id) = ids.new_match(next.header().info.private);
        let header = Header {
            id,
            ..next.header().clone()
        };
        copy = Some((key, header, bytes));
    }

    let score = Score::between(&room.state(), &next, date);
    let rated = match &score {
        Some(Score::Game(rated)) => Some(rated.clone()),
        Some(Score::Run(_)) | None => None,
    };
    let ends_casual_game =
        next.result().is_some() && next.rivals().is_some() && next.ratings().is_none();
    let ratings = match &rated {
        Some(rated) => Some(known.rate(store, rated).await?),
        None => {
            let (before, changes) = (room.ratings(), None);
            (ends_casual_game && before != [None; 2]).then_some(GameRatings { before, changes })
        }
    };

    let state = room.state();
    let is_starter = |name: &&Name| !state.playing().any(|it| it == *name);
    let effects = Effects {
        rated,
        ratings,
        challenged: state.challenged().cloned(),
        ended_run: Board::at_end_of(&next),
        changes_seats: next.seats() != state.seats(),
        starters: next.playing().filter(is_starter).cloned().collect(),
    };
    let has_ended = state.result().is_none() && next.result().is_some();
    let misses_the_end = |name: &&Name| has_ended && !room.audience().has_player(name);
    let absent: Vec<Name> = next.people().filter(misses_the_end).cloned().collect();
    let rows: Rows = Box::new(move |db| {
        if let Some((copy, header, bytes)) = &copy {
            db.keep_copy(key, *copy, header, *bytes, &before)?;
        }
        db.update_summary(key, &before, &after)?;
        absent
            .iter()
            .try_for_each(|name| db.add_untold(name, key))?;
        ratings
            .iter()
            .try_for_each(|ratings| db.add_game_ratings(key, ratings))?;
        score.iter().try_for_each(|score| db.add_score(score))
    });
    Ok((effects, rows))
}
