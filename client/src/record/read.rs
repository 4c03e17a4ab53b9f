//! Reads an exported game. Whether its actions are legal is for a server to say.

use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use parlor_protocol::{MAX_PLIES, Outcome, Reason, Seat, Setup, text};

use super::{start, tags::Tags};
use crate::text_file::{ILLEGIBLE, is_legible};

/// The latest version of the format that can be read.
const NEWEST_FORMAT: u32 = 1;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Saved {
    pub setup: Setup,
    pub players: [Option<String>; 2],
    /// Each with the number of its line.
    pub actions: Vec<(usize, String)>,
    pub plies: Option<usize>,
    pub result: Option<Outcome>,
}

impl FromStr for Saved {
    type Err = anyhow::Error;

    fn from_str(file: &str) -> Result<Self> {
        let mut scanner = Scanner::default();
        for (line, text) in (1..).zip(file.lines()) {
            scanner.scan(line, text)?;
        }
        if let Some(line) = scanner.open_comment {
            bail!("line {line}: this comment is never closed with }}");
        }
        let tags = scanner.tags;
        if let Some(format) = tags.get::<u32>("Parlor")? {
            ensure!(
                format <= NEWEST_FORMAT,
                "the file has format {format}, from a newer Parlor; upgrade to read it"
            );
        }
        Ok(Self {
            setup: start::setup(&tags)?,
            players: [tags.get("Player1")?, tags.get("Player2")?],
            actions: scanner.actions,
            plies: tags.get("PlyCount")?,
            result: outcome(&tags)?,
        })
    }
}

/// Sorts a file's text into tags, actions and comments.
#[derive(Default)]
struct Scanner {
    tags: Tags,
    actions: Vec<(usize, String)>,
    /// The line of a `{` that has not been closed yet.
    open_comment: Option<usize>,
}

impl Scanner {
    fn scan(&mut self, line: usize, mut rest: &str) -> Result<()> {
        let mut words = String::new();
        while let Some(next) = rest.chars().next() {
            rest = &rest[next.len_utf8()..];
            match next {
                '}' if self.open_comment.is_some() => self.open_comment = None,
                _ if self.open_comment.is_some() => {}
                '{' => self.open_comment = Some(line),
                ';' | '#' | '%' => break,
                '/' if rest.starts_with('/') => break,
                '[' => rest = self.tags.take(line, rest)?,
                // The end-of-file mark of old Windows tools.
                '\u{1a}' => {}
                other => words.push(other),
            }
        }
        ensure!(is_legible(&words), "line {line}: {ILLEGIBLE}");
        if let Some(action) = action(&words) {
            self.actions.push((line, action));
        }
        ensure!(
            self.actions.len() <= MAX_PLIES as usize,
            "line {line}: a game has at most {MAX_PLIES} actions"
        );
        Ok(())
    }
}

/// An action without its number; `None` for a line with only a number or a score.
fn action(text: &str) -> Option<String> {
    let line = text::normalise(text);
    let action = match line.split_once(['.', ')']) {
        Some((number, action)) if number.trim().parse::<u32>().is_ok() => {
            action.trim_start_matches(['.', ' '])
        }
        Some(_) | None => &line,
    };
    let is_action = !["", "*", "1-0", "0-1", "1/2-1/2", "0-0"].contains(&action);
    is_action.then(|| action.to_owned())
}

enum Score {
    Won(Seat),
    NoWinner,
    Unfinished,
}

fn score(value: &str) -> Result<Score> {
    let score = text::normalise(value).replace(['–', '—'], "-");
    Ok(match score.as_str() {
        "1-0" => Score::Won(Seat::One),
        "0-1" => Score::Won(Seat::Two),
        "1/2-1/2" | "½-½" | "0-0" => Score::NoWinner,
        "*" => Score::Unfinished,
        _ => bail!("{} is not 1-0, 0-1, 1/2-1/2, 0-0 or *", text::quote(value)),
    })
}

fn outcome(tags: &Tags) -> Result<Option<Outcome>> {
    let score = tags.read("Result", score)?;
    let reason = tags.get::<Reason>("Reason")?;
    let winner = match score {
        Some(Score::Won(seat)) => Some(seat),
        Some(Score::NoWinner) => None,
        Some(Score::Unfinished) | None => return Ok(None),
    };
    Ok(reason.map(|reason| Outcome { winner, reason }))
}
