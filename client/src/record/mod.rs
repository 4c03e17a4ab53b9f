//! Exported games: text in the manner of PGN, with tags and then one action a line.

mod read;
mod replay;
mod start;
mod tags;

use std::fmt::Write;

use parlor_protocol::{Record, onitama, tribe::Monster};
pub use read::Saved;
pub use replay::{Replay, replay};

const FORMAT: u32 = 1;

/// The day in UTC, as `2026.12.25`.
pub fn date(unix_time: u64) -> String {
    let time = i64::try_from(unix_time)
        .ok()
        .and_then(|seconds| jiff::Timestamp::from_second(seconds).ok());
    time.map_or("????.??.??".into(), |time| {
        time.strftime("%Y.%m.%d").to_string()
    })
}

fn spaced(items: impl IntoIterator<Item = impl ToString>) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn write(record: &Record) -> String {
    let mut text = String::new();
    let mut tag = |name: &str, value: &dyn std::fmt::Display| {
        let _ = writeln!(
            text,
            "[{name} \"{}\"]",
            value.to_string().replace('\\', "\\\\").replace('"', "\\\"")
        );
    };
    tag("Parlor", &FORMAT);
    tag("Game", &record.variant.game());
    tag("Variant", &record.variant);
    tag("Match", &record.id);
    tag("Date", &date(record.created));
    (1..)
        .zip(&record.players)
        .for_each(|(seat, name)| tag(&format!("Player{seat}"), name));
    record.clock.iter().for_each(|clock| tag("Clock", clock));
    if let Some(start) = &record.start {
        tag("Position", start);
        // Only case tells a master from a monk, and a file may lose its case.
        if let Ok(position) = start.as_str().parse::<onitama::Position>() {
            tag(
                "Masters",
                &spaced(position.sides.iter().filter_map(|side| side.master)),
            );
        }
        tag("Repetition", &if record.repetition { "on" } else { "off" });
    }
    if let Some(run) = &record.scenario {
        for monster in Monster::ALL {
            let (cell, lair) = (run.map.caves[monster], run.lairs[monster]);
            let health = lair
                .strength
                .map_or("-".into(), |health| health.to_string());
            tag(
                &format!("Cave{monster}"),
                &format!(
                    "{cell} health {health} drops {} hint {}",
                    lair.drops, lair.hint
                ),
            );
        }
        tag("Spring", &run.map.spring);
        run.map
            .merchant
            .iter()
            .for_each(|cell| tag("Merchant", cell));
        tag("Elixirs", &spaced(&run.heals));
    }
    tag("PlyCount", &record.actions.len());
    tag(
        "Result",
        &record.result.map_or("*", |result| result.score()),
    );
    record
        .result
        .iter()
        .for_each(|result| tag("Reason", &result.reason));
    text.push('\n');
    text.extend(
        (1..)
            .zip(&record.actions)
            .map(|(ply, action)| format!("{ply}. {action}\n")),
    );
    text
}
