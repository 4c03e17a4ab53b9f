//! `parlor-engine analyse`: positions in, values and best actions out.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use encoding_rs_io::DecodeReaderBytes;
use parlor_games::AnyGame;
use parlor_protocol::text;

use super::{Choice, show_progress};
use crate::{Budget, Engine, Question, cores, home};

/// In bytes. The longest position has fewer than 300.
const LONGEST_LINE: usize = 65_536;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    choice: Choice,
    /// Milliseconds for each position
    #[arg(
        long,
        value_name = "MS",
        default_value_t = 1000,
        conflicts_with = "depth"
    )]
    movetime: u64,
    /// Search every line this many turns, however long it takes
    #[arg(long, value_parser = value_parser!(u8).range(1..=100))]
    depth: Option<u8>,
    /// Threads to search with, up to one for each core
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u8).range(1..))]
    threads: u8,
    /// Report each search's depth and speed on standard error
    #[arg(long)]
    stats: bool,
}

impl Options {
    /// A bad line is reported and skipped, and makes the run fail at its end.
    pub fn run(&self, out: &mut impl Write) -> Result<()> {
        let variant = self.choice.variant();
        let budget = self.budget();
        let engine = Engine::new(home());
        let mut input = BufReader::new(DecodeReaderBytes::new(io::stdin().lock()));
        let mut unread = 0;
        for number in 1u64.. {
            let mut line = Vec::new();
            let mut limited = input.by_ref().take(LONGEST_LINE as u64 + 1);
            if limited.read_until(b'\n', &mut line)? == 0 {
                break;
            }
            if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
                eprintln!("line {number}: a line has at most {LONGEST_LINE} bytes");
                unread += 1;
                input.skip_until(b'\n')?;
                continue;
            }
            let line = text::squeeze(&String::from_utf8_lossy(&line));
            if line.is_empty() {
                continue;
            }
            match AnyGame::parse(variant, &line) {
                Ok(game) => self.answer(&engine, &Question::new(game), &budget, out)?,
                Err(error) => {
                    eprintln!("line {number}: {error}");
                    unread += 1;
                }
            }
        }
        if unread > 0 {
            bail!("{unread} of the lines held no position");
        }
        Ok(())
    }

    fn budget(&self) -> Budget {
        let threads = usize::from(self.threads).min(cores());
        if threads < self.threads.into() {
            eprintln!("using --threads {threads}, one for each core");
        }
        let limit = match self.depth {
            Some(depth) => Budget::depth(depth),
            None => Budget::time(Duration::from_millis(self.movetime)),
        };
        Budget {
            helpers: threads - 1,
            ..limit
        }
    }

    fn answer(
        &self,
        engine: &Engine,
        question: &Question,
        budget: &Budget,
        out: &mut impl Write,
    ) -> Result<()> {
        if question.is_solved() {
            engine.solution(&|percent| {
                show_progress(format_args!("solving Six Men's Morris: {percent}%"));
            });
        }
        if let Some(ending) = question.ending() {
            engine.tables().load(ending);
        }
        let started = Instant::now();
        let verdict = engine.analyse(question, budget);
        let position = question.game.position();
        let best = verdict.best.map_or("-".into(), |action| action.to_string());
        writeln!(out, "{position}\t{}\t{best}", verdict.value)?;
        out.flush()?;
        if self.stats {
            let time = started.elapsed();
            eprintln!(
                "depth {}, {} nodes in {time:.3?}",
                verdict.depth, verdict.nodes
            );
        }
        Ok(())
    }
}
