//! Reads an exported game. Whether its actions are legal is for a server to say.

use std::{collections::HashMap, str::FromStr};

use anyhow::{Context, Result, anyhow, bail, ensure};
use parlor_protocol::{
    MAX_PLIES, Outcome, Reason, Seat, Setup, Variant, Who,
    onitama::Square,
    text,
    tribe::{Cell, Lair, Map, Monster, Scenario},
};

use super::FORMAT;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Saved {
    pub setup: Setup,
    pub players: [Option<String>; 2],
    /// Each with the number of its line.
    pub actions: Vec<(usize, String)>,
    pub plies: Option<usize>,
    pub result: Option<Outcome>,
}

/// By name in lower case: the line and the value.
#[derive(Default)]
struct Tags(HashMap<String, (usize, String)>);

impl Tags {
    fn read<T>(&self, name: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        let found = self.0.get(&name.to_lowercase());
        found
            .map(|(line, value)| parse(value).with_context(|| format!("line {line}: tag {name}")))
            .transpose()
    }

    fn get<T: FromStr<Err: std::error::Error + Send + Sync + 'static>>(
        &self,
        name: &str,
    ) -> Result<Option<T>> {
        self.read(name, |value| Ok(value.trim().parse()?))
    }

    /// Takes a tag from the front of a line, given what follows its `[`, and returns the rest of the line.
    fn take<'a>(&mut self, line: usize, rest: &'a str) -> Result<&'a str> {
        let malformed = || anyhow!("line {line}: a tag is written [Name \"value\"]");
        let opens = rest.find(['"', '“', '”']).ok_or_else(malformed)?;
        let (name, mut chars) = (text::normalise(&rest[..opens]), rest[opens..].chars());
        let curly = chars.next() != Some('"');
        let mut value = String::new();
        loop {
            match chars.next().ok_or_else(malformed)? {
                '\\' => value.extend(chars.next()),
                '"' => break,
                '”' if curly => break,
                other => value.push(other),
            }
        }
        if let Some((first, _)) = self.0.insert(name.clone(), (line, value)) {
            bail!(
                "line {line}: the tag {} is on line {first} too; a file holds one game",
                text::quote(&name)
            );
        }
        chars
            .as_str()
            .trim_start()
            .strip_prefix(']')
            .ok_or_else(malformed)
    }

    fn scenario(&self) -> Result<Scenario> {
        let missing = |name: &str| format!("a Tribe run needs the tag {name}");
        let (mut caves, mut lairs) = ([Cell::START; 7], [Lair::default(); 7]);
        for monster in Monster::ALL {
            let name = format!("Cave{monster}");
            (caves[monster], lairs[monster]) =
                self.read(&name, cave)?.with_context(|| missing(&name))?;
        }
        let map = Map {
            caves,
            spring: self.get("Spring")?.with_context(|| missing("Spring"))?,
            merchant: self.get("Merchant")?,
        };
        let heals = self.read("Elixirs", |value| {
            Ok(value
                .split_whitespace()
                .map(str::parse::<u8>)
                .collect::<Result<_, _>>()?)
        })?;
        Ok(Scenario {
            map,
            lairs,
            heals: heals.unwrap_or_default(),
        })
    }

    fn position(&self) -> Result<Option<String>> {
        let (position, masters) = (
            self.get::<String>("Position")?,
            self.get::<String>("Masters")?,
        );
        let (Some(position), Some(masters)) = (&position, masters) else {
            return Ok(position);
        };
        let (position, masters) = (text::normalise(position), text::normalise(&masters));
        let (rows, rest) = position.split_once(' ').unwrap_or((&position, ""));
        let restore = |(rank, row): (usize, &str)| -> String {
            let is_master = |file: usize| {
                masters
                    .split(' ')
                    .any(|name| name == Square::new(file as u8, rank as u8).to_string())
            };
            row.chars()
                .enumerate()
                .map(|(file, piece)| {
                    if is_master(file) {
                        piece.to_ascii_uppercase()
                    } else {
                        piece
                    }
                })
                .collect()
        };
        let mut rows: Vec<String> = rows.rsplit('/').enumerate().map(restore).collect();
        rows.reverse();
        Ok(Some(format!("{} {rest}", rows.join("/"))))
    }

    fn result(&self) -> Result<Option<Outcome>> {
        let winner = self.read("Result", |score| {
            match text::normalise(score).replace(['–', '—'], "-").as_str() {
                "1-0" => Ok(Some(Some(Seat::One))),
                "0-1" => Ok(Some(Some(Seat::Two))),
                "1/2-1/2" | "½-½" | "0-0" => Ok(Some(None)),
                "*" => Ok(None),
                _ => bail!("{} is not 1-0, 0-1, 1/2-1/2, 0-0 or *", text::quote(score)),
            }
        })?;
        Ok(winner
            .flatten()
            .zip(self.get::<Reason>("Reason")?)
            .map(|(winner, reason)| Outcome { winner, reason }))
    }
}

fn cave(value: &str) -> Result<(Cell, Lair)> {
    let value = text::normalise(value);
    let [cell, "health", health, "drops", drops, "hint", hint] =
        value.split(' ').collect::<Vec<_>>()[..]
    else {
        bail!("a cave is written like \"4,1 health 40 drops 2,3 hint -\"");
    };
    let strength = (health != "-").then(|| health.parse()).transpose()?;
    Ok((
        cell.parse()?,
        Lair {
            strength,
            drops: drops.parse()?,
            hint: hint.parse()?,
        },
    ))
}

/// An action without its number; `None` for a line with only a number or a score.
fn action(text: &str) -> Option<String> {
    let line = text::normalise(text);
    let numbered = line
        .split_once(['.', ')'])
        .filter(|(number, _)| number.trim().parse::<u32>().is_ok());
    let action = numbered.map_or(line.as_str(), |(_, action)| {
        action.trim_start_matches(['.', ' '])
    });
    (!["", "*", "1-0", "0-1", "1/2-1/2", "0-0"].contains(&action)).then(|| action.to_owned())
}

impl FromStr for Saved {
    type Err = anyhow::Error;

    fn from_str(file: &str) -> Result<Self> {
        let (mut tags, mut actions, mut open_comment) = (Tags::default(), Vec::new(), None);
        for (line, mut rest) in (1..).zip(file.lines()) {
            let mut words = String::new();
            while let Some(next) = rest.chars().next() {
                rest = &rest[next.len_utf8()..];
                match next {
                    '}' if open_comment.is_some() => open_comment = None,
                    _ if open_comment.is_some() => {}
                    '{' => open_comment = Some(line),
                    ';' | '#' | '%' => break,
                    '/' if rest.starts_with('/') => break,
                    '[' => rest = tags.take(line, rest)?,
                    // The end-of-file mark of old Windows tools.
                    '\u{1a}' => {}
                    other => words.push(other),
                }
            }
            actions.extend(action(&words).map(|action| (line, action)));
            ensure!(
                actions.len() <= MAX_PLIES as usize,
                "line {line}: a game has at most {MAX_PLIES} actions"
            );
        }
        if let Some(line) = open_comment {
            bail!("line {line}: this comment is never closed with }}");
        }
        let format = tags.get::<u32>("Parlor")?.unwrap_or(FORMAT);
        ensure!(
            format <= FORMAT,
            "the file has format {format}, from a newer Parlor; upgrade to read it"
        );
        let game = tags
            .get("Game")?
            .context("this is not an exported game: it has no [Game \"...\"] tag")?;
        let variant = tags
            .read("Variant", |name| Ok(Variant::parse(game, Some(name))?))?
            .unwrap_or(game.variants()[0]);
        let repetition = tags.read("Repetition", |value| {
            match text::normalise(value).as_str() {
                "on" => Ok(true),
                "off" => Ok(false),
                _ => bail!("{} is not on or off", text::quote(value)),
            }
        })?;
        let scenario = (game.seats() == 1).then(|| tags.scenario()).transpose()?;
        let position = tags.position()?;
        ensure!(
            position.is_some() || variant != Variant::Deck,
            "a dealt game needs the tag Position"
        );
        ensure!(
            position.as_ref().is_none_or(|text| text.len() < 1000),
            "the tag Position is too long to be a position"
        );
        Ok(Self {
            setup: Setup {
                position,
                repetition,
                scenario,
                private: true,
                ..Setup::new(variant).seated([Who::Me; 2])
            },
            players: [tags.get("Player1")?, tags.get("Player2")?],
            actions,
            plies: tags.get("PlyCount")?,
            result: tags.result()?,
        })
    }
}
