//! Play from an ending table, under the `repetition` option that the table knows nothing of.

use parlor_games::{Dice, NO_PROGRESS};

use crate::{
    eval::Searchable,
    search::History,
    solver::{Dtm, Probe},
};

/// A turn, and what a table says that it is worth to the mover.
pub struct Found<M> {
    pub turn: M,
    pub dtm: Dtm,
    /// Whether `no_progress` cannot come before the result.
    pub is_sure: bool,
}

impl<M: Copy> Found<M> {
    fn new<S: Searchable<Move = M>>(turn: M, dtm: Dtm, history: &History) -> Self {
        let after = history.after(S::is_quiet(turn));
        let is_sure = dtm
            .turns()
            .is_none_or(|turns| after.leaves_time_for(turns - 1));
        Self { turn, dtm, is_sure }
    }
}

/// A turn's value, if the table has it. It is a draw if it ends the game as one, or lets the loser's reply do so
/// by repetition.
pub fn rate<S: Searchable>(
    table: &dyn Probe<S>,
    game: &S,
    turn: S::Move,
    history: &History,
) -> Option<Found<S::Move>> {
    let next = game.make(turn);
    let dtm = table.probe(&next)?.before();
    let stalls = history.after(S::is_quiet(turn)).quiet_turns >= Some(NO_PROGRESS);
    let is_third = |game: &S| history.occurrences(game.key()) >= 2;
    let may_repeat = || next.moves().into_iter().any(|it| is_third(&next.make(it)));
    let goes_on = next.outcome().is_none();
    let draws = goes_on && (stalls || is_third(&next) || (dtm.is_win() && may_repeat()));
    let dtm = if draws { Dtm::DRAW } else { dtm };
    Some(Found::new::<S>(turn, dtm, history))
}

/// The best turn, if the table has every turn's value.
pub fn look_up<S: Searchable>(
    table: &dyn Probe<S>,
    game: &S,
    history: &History,
    dice: &mut Dice,
) -> Option<Found<S::Move>> {
    let with_value = |turn| Some((turn, rate(table, game, turn, history)?.dtm));
    let rated: Option<Vec<_>> = game.moves().into_iter().map(with_value).collect();
    let (turn, dtm) = table.choose(game, rated?, dice)?;
    Some(Found::new::<S>(turn, dtm, history))
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use parlor_games::{Stream, morris::Morris};
    use parlor_protocol::{Value, morris::Shape};

    use super::*;
    use crate::solver::Solution;

    static TABLE: LazyLock<Solution> = LazyLock::new(|| Solution::obtain(None, &|_| {}));

    /// A win that starts with no mill, and its turns.
    fn won() -> (Morris, u16) {
        let rows = include_str!("../tests/data/morris-values.tsv")
            .lines()
            .skip(1);
        let mut wins = rows.filter_map(|row| {
            let (position, turns) = row.split_once(" 0 0\twin ")?;
            let game = Morris::parse(Shape::Six, &format!("{position} 0 0")).ok()?;
            let is_quiet = game.moves().into_iter().all(Morris::is_quiet);
            Some((game, turns.parse().ok()?)).filter(|&(_, turns)| is_quiet && turns > 10)
        });
        wins.next().unwrap()
    }

    fn choice(keys: Vec<u64>, quiet: u8) -> Found<<Morris as Searchable>::Move> {
        let (quiet_turns, mut dice) = (Some(quiet), Dice::new(0, Stream::Rolls));
        look_up(&*TABLE, &won().0, &History { keys, quiet_turns }, &mut dice).unwrap()
    }

    #[test]
    fn a_win_is_sure_only_while_it_fits_before_no_progress() {
        let turns = won().1;
        let last_chance = NO_PROGRESS - turns as u8;
        let found = choice(Vec::new(), last_chance);
        assert_eq!(
            (found.dtm.value(), found.is_sure),
            (Value::Win(turns), true)
        );
        assert!(!choice(Vec::new(), last_chance + 1).is_sure);
        assert_eq!(choice(Vec::new(), NO_PROGRESS - 1).dtm, Dtm::DRAW);
    }

    #[test]
    fn a_winner_keeps_away_from_a_third_repetition_and_not_from_a_second() {
        let usual = choice(Vec::new(), 0).turn;
        let next = won().0.make(usual);
        for repeated in [next, next.make(next.moves()[0])] {
            assert_eq!(choice(vec![repeated.key()], 0).turn, usual);
            let found = choice(vec![repeated.key(); 2], 0);
            assert!(found.turn != usual || found.dtm == Dtm::DRAW);
        }
    }
}
