//! Plays two settings against each other, each opening once from either side.

use std::{
    fmt,
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
    str::FromStr,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use parlor_games::{AnyGame, Dice, Start, Stream, Table};
use parlor_protocol::{Action, Level, Play, Seat, Value, Variant, onitama::Size};

use crate::{Budget, Engine, Question, cores, dispatch::has_one_start, in_parallel};

/// A game that lasts this many plies is scored as a draw.
const LONGEST: u32 = 400;

/// One side of a contest.
#[derive(Debug, Clone)]
pub enum Setting {
    Level(Level),
    Search(Budget),
    /// A program, with its arguments, that answers positions as `analyse` does.
    Outside(Vec<String>),
}

impl FromStr for Setting {
    type Err = anyhow::Error;

    fn from_str(s: &str) -> Result<Self> {
        if let Some(command) = s.strip_prefix("cmd:") {
            return Ok(Self::Outside(
                command.split_whitespace().map(str::to_owned).collect(),
            ));
        }
        if !s.contains('=') {
            return Ok(Self::Level(s.parse()?));
        }
        let mut budget = Budget::default();
        for part in s.split(',') {
            match part.split_once('=') {
                Some(("movetime", ms)) => budget.time = Some(Duration::from_millis(ms.parse()?)),
                Some(("depth", turns)) => budget.depth = Some(turns.parse()?),
                Some(("nodes", nodes)) => budget.nodes = Some(nodes.parse()?),
                Some(("threads", threads)) => {
                    budget.helpers = usize::from(threads.parse::<u8>()?).clamp(1, cores()) - 1;
                }
                _ => bail!("{part:?} is not movetime=MS, depth=N, nodes=N or threads=N"),
            }
        }
        if budget.time.is_none() && budget.depth.is_none() && budget.nodes.is_none() {
            bail!("a search needs a movetime, a depth or nodes");
        }
        Ok(Self::Search(budget))
    }
}

/// A running outside program. It is ended when dropped.
struct External(Child, BufReader<ChildStdout>);

impl External {
    fn start(words: &[String]) -> Result<Self> {
        let (program, arguments) = words.split_first().context("cmd: names no program")?;
        let mut command = Command::new(program);
        let spawned = command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let mut child = spawned.with_context(|| format!("cannot start {program}"))?;
        let answers = BufReader::new(child.stdout.take().context("the program has no output")?);
        Ok(Self(child, answers))
    }

    fn ask(&mut self, game: &AnyGame) -> Result<Action> {
        let position = game.position();
        writeln!(
            self.0.stdin.as_mut().context("the program has no input")?,
            "{position}"
        )?;
        let mut line = String::new();
        self.1.read_line(&mut line)?;
        let text = line
            .split('\t')
            .nth(2)
            .with_context(|| format!("no action in {line:?} for {position}"))?;
        let action = game
            .read(&Play::text(text))
            .and_then(|action| game.play(action).map(|_| action));
        action.with_context(|| format!("the program answered {text:?} for {position}"))
    }
}

impl Drop for External {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Contest {
    pub variant: Variant,
    pub size: Option<Size>,
    pub settings: [Setting; 2],
    pub pairs: u32,
    pub seed: u64,
    /// How many games run at once.
    pub jobs: usize,
}

/// The first setting's results, pair by pair, in half points: 0 for a loss, 1 for a draw, 2 for a win.
#[derive(Debug, Clone)]
pub struct Score(Vec<[u8; 2]>);

impl Score {
    pub fn losses(&self) -> usize {
        self.count(0)
    }

    pub fn wins(&self) -> usize {
        self.count(2)
    }

    fn count(&self, half_points: u8) -> usize {
        self.0
            .iter()
            .flatten()
            .filter(|&&result| result == half_points)
            .count()
    }

    fn shares(&self) -> impl Iterator<Item = f64> {
        self.0
            .iter()
            .map(|[first, second]| f64::from(first + second) / 4.0)
    }

    /// The share of the points, from 0 to 1.
    pub fn share(&self) -> f64 {
        self.shares().sum::<f64>() / self.0.len() as f64
    }

    /// Half the 95% interval. The two games of a pair share an opening, so pairs are the samples.
    fn margin(&self) -> f64 {
        let (mean, pairs) = (self.share(), self.0.len() as f64);
        let variance = self
            .shares()
            .map(|share| (share - mean).powi(2))
            .sum::<f64>()
            / (pairs - 1.0).max(1.0);
        1.96 * (variance / pairs).sqrt()
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (share, margin) = (100.0 * self.share(), 100.0 * self.margin());
        write!(
            f,
            "{share:.1}% +/- {margin:.1} (+{} ={} -{})",
            self.wins(),
            self.count(1),
            self.losses()
        )
    }
}

impl Contest {
    /// Calls `progress` after each pair.
    pub fn run(&self, engine: &Engine, progress: impl Fn() + Sync) -> Result<Score> {
        let seeds: Vec<u64> = (0..self.pairs)
            .map(|pair| self.seed.wrapping_shl(32) | u64::from(pair))
            .collect();
        let pairs = in_parallel(&seeds, self.jobs, |&seed| {
            let opening = self.opening(engine, seed)?;
            let start = |setting: &Setting| match setting {
                Setting::Outside(words) => External::start(words).map(Some),
                _ => Ok(None),
            };
            let mut externals = [start(&self.settings[0])?, start(&self.settings[1])?];
            let mut play = |seat| self.game(engine, opening, seed, seat, &mut externals);
            let results = [play(Seat::One)?, play(Seat::Two)?];
            progress();
            Ok(results)
        });
        pairs.into_iter().collect::<Result<_>>().map(Score)
    }

    /// A deal, or else two random plies that do not yet decide a solved game.
    fn opening(&self, engine: &Engine, seed: u64) -> Result<AnyGame> {
        let start = AnyGame::new(Start {
            size: self.size,
            ..Start::new(self.variant, seed)
        })?;
        let random_plies = if has_one_start(self.variant) { 2 } else { 0 };
        let mut dice = Dice::new(seed, Stream::Rolls);
        loop {
            let mut game = start;
            for _ in 0..random_plies {
                game = game.play(
                    dice.pick(&game.actions())
                        .context("the opening ended the game")?,
                )?;
            }
            let question = Question::new(game);
            if !question.is_solved()
                || engine.analyse(&question, &Budget::depth(1)).value == Value::Draw
            {
                return Ok(game);
            }
        }
    }

    /// One game with the first setting in `seat`.
    fn game(
        &self,
        engine: &Engine,
        opening: AnyGame,
        seed: u64,
        seat: Seat,
        externals: &mut [Option<External>; 2],
    ) -> Result<u8> {
        let mut table = Table::new(opening, true);
        // Each side has an engine of its own, or one would learn from the other's thinking.
        let searchers = [engine.fork(), engine.fork()];
        // Asking at each ply would have games with different deals evict each other's tables.
        let mut has_asked = false;
        while table.outcome().is_none() && table.ply() < LONGEST {
            let side = usize::from(table.game().turn() != seat);
            let question = Question::at(&table, table.ply());
            let mut dice = Dice::new(seed, Stream::Computer(2 * table.ply() + seat as u32));
            if !has_asked && let Some(ending) = question.ending() {
                engine.tables().load(ending);
                has_asked = true;
            }
            let action = match (&self.settings[side], &mut externals[side]) {
                (Setting::Level(level), _) => {
                    engine.choose(*level, &question, &Budget::default(), &mut dice)
                }
                (Setting::Search(budget), _) if question.is_solved() => {
                    engine.analyse(&question, budget).best
                }
                (Setting::Search(budget), _) => searchers[side].analyse(&question, budget).best,
                (Setting::Outside(_), external) => external
                    .as_mut()
                    .map(|it| it.ask(table.game()))
                    .transpose()?,
            };
            table.play(action.context("a player had no action")?)?;
        }
        Ok(table
            .outcome()
            .and_then(|outcome| outcome.winner)
            .map_or(1, |winner| if winner == seat { 2 } else { 0 }))
    }
}
