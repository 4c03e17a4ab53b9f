//! `parlor-engine puzzles`.

use std::{collections::HashSet, io::Write};

use anyhow::{Context, Result, bail};
use parlor_games::{Dice, Stream};
use parlor_protocol::Variant;

use crate::{Budget, Engine, cores, home, in_parallel};

/// So many repeats in a row show that the game has few puzzles left to give.
const MOST_REPEATS: u32 = 1000;

/// Prints `count` different puzzles. They are made on all cores, which changes neither them nor their order.
pub fn print(variant: Variant, count: u32, seed: u64, out: &mut impl Write) -> Result<()> {
    let engine = Engine::new(home());
    let make = |&seed: &u64| engine.make_puzzle(variant, seed, None, &Budget::default());
    let mut dice = Dice::new(seed, Stream::Layout);
    let mut printed = HashSet::new();
    let mut repeats = 0;
    while printed.len() < count as usize {
        let batch = (count as usize - printed.len()).min(16 * cores());
        let seeds: Vec<u64> = (0..batch).map(|_| dice.below(usize::MAX) as u64).collect();
        for puzzle in in_parallel(&seeds, cores(), make) {
            let puzzle = puzzle.context("this game has no puzzles")?;
            if printed.insert(puzzle.game) {
                let position = puzzle.game.position();
                writeln!(out, "{position}\t{}\t{}", puzzle.value(), puzzle.answer)?;
                repeats = 0;
            } else if repeats == MOST_REPEATS {
                bail!("found only {} different puzzles", printed.len());
            } else {
                repeats += 1;
            }
        }
    }
    Ok(())
}
