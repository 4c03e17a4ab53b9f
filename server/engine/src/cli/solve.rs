//! `parlor-engine solve`: builds a table afresh, and reports on it.

use std::{
    io::Write,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use clap::Args;
use parlor_games::{AnyGame, Start};
use parlor_protocol::{Game, Variant};

use super::{Choice, show_progress, wrong_usage};
use crate::{
    Engine,
    dispatch::{has_one_start, searchable},
    home,
    solver::{Ending, EndingTable, Solution, Tabled},
};

#[derive(Args)]
pub struct Options {
    /// morris or onitama
    #[arg(default_value = "morris")]
    game: Game,
    /// six, nine or lasker; classic or deck
    #[arg(long)]
    variant: Option<String>,
    /// In Onitama, any position with the five cards to solve for
    #[arg(long)]
    position: Option<String>,
}

impl Options {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let (game, variant) = (self.game, self.variant);
        let variant = Choice { game, variant }.variant();
        if self.position.is_none() && !has_one_start(variant) {
            wrong_usage("each deal has a table of its own, so give a --position with its cards");
        }
        let game = AnyGame::new(Start {
            position: self.position.as_deref(),
            ..Start::new(variant, 0)
        })?;
        if variant == Variant::Six {
            return solve_six(out);
        }
        let ending = searchable!(&game, game => game.ending(), _ => None);
        let (ending, _) = ending.context("there are no ending tables for Twelve Men's Morris, larger Onitama boards or the cards of Sensei's Path")?;
        solve_ending(ending, out)
    }
}

fn solve_six(out: &mut impl Write) -> Result<()> {
    let started = Instant::now();
    let solution = Solution::obtain(None, &|percent| show_progress(format_args!("{percent}%")));
    report(out, started.elapsed(), solution.size())?;
    Ok(writeln!(out, "moving phase: {}", solution.census())?)
}

fn solve_ending(ending: Ending, out: &mut impl Write) -> Result<()> {
    let engine = Engine::new(home());
    let path = engine.tables().path(ending);
    let path = path.context("there is no home folder to keep the table in; set PARLOR_HOME")?;
    let progress = |share: f32| show_progress(format_args!("{:.0}%", 100.0 * share));
    let built = engine.tables().rebuild(ending, &progress);
    let (table, time) = built.with_context(|| format!("cannot write {}", path.display()))?;
    report(out, time, table.bytes().len())?;
    writeln!(out, "{ending} are in {}", path.display())?;
    match table {
        EndingTable::Nine(table) => {
            writeln!(out, "mover\tother\twins\tdraws\tlosses\tlongest win")?;
            for tally in table.tallies() {
                writeln!(out, "{tally}")?;
            }
        }
        EndingTable::Onitama(table) => {
            if let Some(census) = table.census {
                writeln!(out, "{census}")?;
            }
        }
    }
    Ok(())
}

fn report(out: &mut impl Write, time: Duration, size: usize) -> Result<()> {
    let seconds = time.as_secs_f64();
    Ok(writeln!(out, "solved in {seconds:.2} s, {size} bytes")?)
}
