//! Saved games: text in the manner of PGN. Parlor's own export has tags and then one action a line; players'
//! lists of moves are read and written too. A tournament's crosstable is written as CSV.

#![warn(missing_docs)]

mod list;
mod moves;
mod read;
mod scan;
mod start;
mod tags;
mod tournament;

use std::fmt::Display;

pub use list::{rewrite_words, write_line, write_list};
use parlor_protocol::{
    Record, onitama,
    tribe::{Foe, Item, Monster, Scenario},
};
use parlor_words::date;
pub use read::{Place, SavedGame, Variation, read, read_one};
pub use tournament::TournamentFile;

/// The format's version, which is the value of the `Parlor` tag.
const FORMAT: u32 = 1;

/// The whole file.
pub fn write(record: &Record) -> String {
    write_with(record, &[])
}

/// The same, with further tags.
fn write_with(record: &Record, further: &[(&str, &str)]) -> String {
    let mut tags = Tags::default();
    tags.add("Parlor", FORMAT);
    for (name, value) in further {
        tags.add(name, value);
    }
    tags.add("Game", record.variant.game());
    tags.add("Variant", record.variant);
    tags.add("Match", record.id);
    tags.add("Date", date(record.created));
    for (seat, name) in (1..).zip(&record.players) {
        tags.add(&format!("Player{seat}"), name);
    }
    if let Some(clock) = record.clock {
        tags.add("Clock", clock);
    }
    if let Some(start) = &record.start {
        tags.add_start(start.as_str());
        tags.add("Repetition", if record.repetition { "on" } else { "off" });
    }
    if let Some(scenario) = &record.scenario {
        tags.add_scenario(scenario);
    }
    tags.add("PlyCount", record.actions.len());
    tags.add("Result", record.result.map_or("*", |result| result.score()));
    if let Some(result) = record.result {
        tags.add("Reason", result.reason);
    }

    let mut text = tags.0 + "\n";
    for (ply, action) in (1..).zip(&record.actions) {
        text += &format!("{ply}. {action}\n");
    }
    text
}

#[derive(Default)]
struct Tags(String);

impl Tags {
    fn add(&mut self, name: &str, value: impl Display) {
        let escaped = value.to_string().replace('\\', "\\\\").replace('"', "\\\"");
        self.0 += &format!("[{name} \"{escaped}\"]\n");
    }

    fn add_start(&mut self, start: &str) {
        self.add("Position", start);
        // Only case tells a master from a monk, and a file may lose its case.
        if let Ok(position) = start.parse::<onitama::Position>() {
            let masters = position.sides.iter().filter_map(|side| side.master);
            self.add("Masters", spaced(masters));
        }
    }

    fn add_scenario(&mut self, scenario: &Scenario) {
        for monster in Monster::ALL {
            let cell = scenario.map.caves[monster];
            let lair = scenario.lairs[monster];
            let health = lair
                .strength
                .map_or("-".into(), |health| health.to_string());
            let facts = format!(
                "{cell} health {health} drops {} hint {}",
                lair.drops, lair.hint
            );
            self.add(&format!("Cave{monster}"), facts);
        }
        self.add("Spring", scenario.map.spring);
        if let Some(cell) = scenario.map.merchant {
            self.add("Merchant", cell);
        }
        let Some(chart) = &scenario.chart else {
            return self.add("Elixirs", spaced(&scenario.heals));
        };
        for monster in Monster::ALL {
            let Foe { moves, loot } = chart.foes[monster];
            let moves = moves.map(|it| it.to_string()).join(", ");
            let loot = loot.map_or("-", Item::as_str);
            self.add(&format!("Monster{monster}"), format!("{moves}; {loot}"));
        }
        self.add("Prices", spaced(chart.prices));
        self.add("Par", chart.par);
    }
}

fn spaced(items: impl IntoIterator<Item = impl ToString>) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    words.join(" ")
}
