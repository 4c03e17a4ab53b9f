//! How an exported game begins, from its tags.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use parlor_protocol::{
    Game, MAX_PLIES, Setup, Variant, Who,
    onitama::Square,
    text,
    tribe::{Cell, Lair, Map, Monster, Scenario},
};

use super::tags::Tags;

/// No position is anywhere near this many bytes.
const LONGEST_POSITION: usize = 1000;

/// A private match with the reader in every seat.
pub fn setup(tags: &Tags) -> Result<Setup> {
    let game: Game = tags
        .get("Game")?
        .context("this is not an exported game: it has no [Game \"...\"] tag")?;
    let variant = tags.read("Variant", |name| Ok(Variant::parse(game, Some(name))?))?;
    let variant = variant.unwrap_or(game.variants()[0]);
    let repetition = tags.read("Repetition", switch)?;
    let position = position(tags)?;
    let scenario = match game {
        Game::Morris => None,
        Game::Onitama => {
            let is_dealt = variant == Variant::Deck;
            ensure!(
                position.is_some() || !is_dealt,
                "a dealt game needs the tag Position"
            );
            None
        }
        Game::Tribe => Some(scenario(tags)?),
    };
    Ok(Setup {
        position,
        repetition,
        scenario,
        private: true,
        ..Setup::new(variant).seated([Who::Me; 2])
    })
}

fn switch(value: &str) -> Result<bool> {
    match text::normalise(value).as_str() {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => bail!("{} is not on or off", text::quote(value)),
    }
}

fn position(tags: &Tags) -> Result<Option<String>> {
    let position = tags.read("Position", |value| {
        let position = text::squeeze(value);
        ensure!(
            position.len() < LONGEST_POSITION,
            "it is too long to be a position"
        );
        Ok(position)
    })?;
    let masters = tags.get::<String>("Masters")?;
    Ok(match (position, masters) {
        (Some(position), Some(masters)) => Some(restore_masters(&position, &masters)),
        (position, _) => position,
    })
}

/// Gives an Onitama position its case back: the pieces on these squares are the masters.
fn restore_masters(position: &str, masters: &str) -> String {
    let masters = text::normalise(masters);
    let masters: HashSet<&str> = masters.split(' ').collect();
    let position = position.to_lowercase();
    let (board, rest) = position.split_once(' ').unwrap_or((&position, ""));
    let mut rows = Vec::new();
    for (rank, row) in board.rsplit('/').enumerate() {
        let restore = |(file, piece): (usize, char)| {
            let square = Square::new(file as u8, rank as u8).to_string();
            if masters.contains(square.as_str()) {
                piece.to_ascii_uppercase()
            } else {
                piece
            }
        };
        rows.push(row.chars().enumerate().map(restore).collect::<String>());
    }
    rows.reverse();
    format!("{} {rest}", rows.join("/"))
}

fn scenario(tags: &Tags) -> Result<Scenario> {
    let missing = |name: &str| format!("a Tribe run needs the tag {name}");
    let mut caves = [Cell::START; 7];
    let mut lairs = [Lair::default(); 7];
    for monster in Monster::ALL {
        let name = format!("Cave{monster}");
        (caves[monster], lairs[monster]) =
            tags.read(&name, cave)?.with_context(|| missing(&name))?;
    }
    let map = Map {
        caves,
        spring: tags.get("Spring")?.with_context(|| missing("Spring"))?,
        merchant: tags.get("Merchant")?,
    };
    let heals = tags.read("Elixirs", heals)?.unwrap_or_default();
    Ok(Scenario { map, lairs, heals })
}

fn heals(value: &str) -> Result<Vec<u8>> {
    let rolls = value.split_whitespace().map(str::parse);
    let heals = rolls.collect::<Result<Vec<u8>, _>>()?;
    ensure!(
        heals.len() <= MAX_PLIES as usize,
        "there are more rolls than a run can have actions"
    );
    Ok(heals)
}

fn cave(value: &str) -> Result<(Cell, Lair)> {
    let value = text::normalise(value);
    let words: Vec<&str> = value.split(' ').collect();
    let [cell, "health", health, "drops", drops, "hint", hint] = words[..] else {
        bail!("a cave is written like \"4,1 health 40 drops 2,3 hint -\"");
    };
    let lair = Lair {
        strength: (health != "-").then(|| health.parse()).transpose()?,
        drops: drops.parse()?,
        hint: hint.parse()?,
    };
    Ok((cell.parse()?, lair))
}
