//! Play from an ending table, under the `repetition` option that the table knows nothing of.

use parlor_games::{Dice, NO_PROGRESS};

use crate::{
    eval::Searchable,
    search::History,
    solver::{Dtm, Probe},
};

/// A table's choice.
pub struct Found<M> {
    pub turn: M,
    pub dtm: Dtm,
    /// Whether `no_progress` cannot come before the result.
    pub is_sure: bool,
}

/// The best turn, if the table has every turn's value.
pub fn look_up<S: Searchable>(
    table: &dyn Probe<S>,
    game: &S,
    history: &History,
    dice: &mut Dice,
) -> Option<Found<S::Move>> {
    let mut rated = table.rate_turns(game)?;
    for (turn, dtm) in &mut rated {
        let next = game.make(*turn);
        let stalls = history.after(S::is_quiet(*turn)).quiet_turns >= Some(NO_PROGRESS);
        let is_third = |game: &S| history.occurrences(game.key()) >= 2;
        let may_repeat = || next.moves().into_iter().any(|it| is_third(&next.make(it)));
        let goes_on = next.outcome().is_none();
        if goes_on && (stalls || is_third(&next) || (dtm.is_win() && may_repeat())) {
            *dtm = Dtm::DRAW;
        }
    }
    let (turn, dtm) = table.choose(game, rated, dice)?;
    let after = history.after(S::is_quiet(turn));
    let is_sure = dtm
        .turns()
        .is_none_or(|turns| after.leaves_time_for(turns - 1));
    Some(Found { turn, dtm, is_sure })
}
