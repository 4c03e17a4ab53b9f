//! The `parlor-engine` command.

mod analyse;
mod puzzles;
mod solve;

use std::{
    io::{self, IsTerminal, Write},
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use anyhow::Result;
use clap::{Args, CommandFactory, Parser, Subcommand, error::ErrorKind, value_parser};
use parlor_games::{AnyGame, Start};
use parlor_protocol::{Game, Variant, onitama::Size};

use crate::{
    Engine,
    arena::{Contest, Setting},
    cores,
    dispatch::is_searchable,
    expedition::Depth,
    home,
    tune::tune,
};

const EXAMPLES: &str = "\
Examples:
  parlor-engine perft onitama 6
  echo '................ 1 6 6' | parlor-engine analyse morris
  parlor-engine solve morris --variant nine
  parlor-engine puzzles morris --variant nine --count 5
  parlor-engine match onitama --variant deck hard medium
  parlor-engine match onitama movetime=100 'cmd:./other-engine --fast'";

/// Perft, analysis, ending tables, puzzles and engine matches for Morris and Onitama.
#[derive(Parser)]
#[command(name = "parlor-engine", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Args)]
struct Choice {
    /// morris or onitama
    game: Game,
    /// six, nine, twelve or lasker; classic, deck or path
    #[arg(long)]
    variant: Option<String>,
}

/// Ends the program as clap's own errors do.
fn wrong_usage(message: impl std::fmt::Display) -> ! {
    Cli::command()
        .error(ErrorKind::InvalidValue, message)
        .exit()
}

impl Choice {
    fn variant(&self) -> Variant {
        if !is_searchable(self.game) {
            wrong_usage("the engine searches morris and onitama; tribe has hidden dice");
        }
        Variant::parse(self.game, self.variant.as_deref())
            .unwrap_or_else(|error| wrong_usage(error))
    }
}

#[derive(Subcommand)]
enum Command {
    /// Count the leaves of the game tree at each depth
    Perft {
        #[command(flatten)]
        choice: Choice,
        /// Where to start, in notation [default: the variant's start]
        #[arg(long)]
        position: Option<String>,
        #[arg(value_parser = value_parser!(u32).range(..=64))]
        depth: u32,
    },
    /// Read one position a line, and print it with its value and best action
    Analyse(analyse::Options),
    /// Play two settings against each other, and print the first one's score
    Match {
        #[command(flatten)]
        choice: Choice,
        /// A level; movetime=MS, depth=N or nodes=N, with optional threads=N after a comma; or cmd:PROGRAM ARGS
        first: Setting,
        /// The other side, in the same form
        second: Setting,
        /// Rounded up to whole pairs
        #[arg(long, default_value_t = 200, value_parser = value_parser!(u32).range(1..=1_000_000))]
        games: u32,
        /// Onitama's board size
        #[arg(long)]
        size: Option<Size>,
        #[command(flatten)]
        batch: Batch,
    },
    /// Make puzzles, and print each with its value and its one right action
    Puzzles {
        #[command(flatten)]
        choice: Choice,
        #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(..=1_000_000))]
        count: u32,
        /// The same seed gives the same puzzles
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Build a game's table afresh: all of Six Men's Morris, or the endings of the others
    Solve(solve::Options),
    /// Fit the evaluation to self-play, and print the new weights
    Tune {
        #[command(flatten)]
        choice: Choice,
        #[arg(long, default_value_t = 20_000)]
        games: u32,
        /// Positions searched for each turn
        #[arg(long, default_value_t = 2000)]
        nodes: u64,
        #[command(flatten)]
        batch: Batch,
    },
    /// Play Tribe's expeditions in three ways, and print how often each wins
    Expeditions {
        #[arg(long, default_value_t = 1000, value_parser = value_parser!(u32).range(1..=1_000_000))]
        maps: u32,
        #[command(flatten)]
        batch: Batch,
    },
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
struct Batch {
    /// Picks the openings, or the first map
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Games at once
    #[arg(long, default_value_t = cores())]
    jobs: usize,
}

/// Rewrites one line on standard error, if a person is looking at it.
fn show_progress(text: std::fmt::Arguments<'_>) {
    if io::stderr().is_terminal() {
        eprint!("{:<40}\r", text.to_string());
    }
}

impl Cli {
    pub fn run(self) -> Result<()> {
        let mut out = io::stdout().lock();
        match self.command {
            Command::Perft {
                choice,
                position,
                depth,
            } => {
                let game = AnyGame::new(Start {
                    position: position.as_deref(),
                    ..Start::new(choice.variant(), 0)
                })?;
                for depth in 1..=depth {
                    writeln!(out, "{depth} {}", game.perft(depth))?;
                }
            }
            Command::Analyse(options) => options.run(&mut out)?,
            Command::Match {
                choice,
                first,
                second,
                games,
                size,
                batch: Batch { seed, jobs },
            } => {
                let (pairs, played) = (games.div_ceil(2), AtomicU32::new(0));
                let contest = Contest {
                    variant: choice.variant(),
                    size,
                    settings: [first, second],
                    pairs,
                    seed,
                    jobs,
                };
                let progress = || {
                    show_progress(format_args!(
                        "{} of {pairs} pairs",
                        played.fetch_add(1, Relaxed) + 1
                    ))
                };
                writeln!(out, "{}", contest.run(&Engine::new(home()), progress)?)?;
            }
            Command::Puzzles {
                choice,
                count,
                seed,
            } => puzzles::print(choice.variant(), count, seed, &mut out)?,
            Command::Solve(options) => options.run(&mut out)?,
            Command::Tune {
                choice,
                games,
                nodes,
                batch,
            } => {
                writeln!(
                    out,
                    "{:?}",
                    tune(choice.variant(), games, nodes, batch.seed, batch.jobs)?
                )?;
            }
            Command::Expeditions { maps, batch } => {
                let seeds = batch.seed..batch.seed.saturating_add(maps.into());
                write!(out, "{}", Depth::measure(seeds, batch.jobs))?;
            }
            Command::Completions { shell } => {
                clap_complete::generate(shell, &mut Self::command(), "parlor-engine", &mut out);
            }
        }
        Ok(())
    }
}
