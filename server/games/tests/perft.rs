//! Move generation against figures that were worked out elsewhere.

use parlor_games::AnyGame;
use parlor_protocol::{ParseError, Seat, Variant, onitama::Card};

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split('\t').collect())
}

/// Checks the counts that `wanted` picks, and says how many those were.
fn check(wanted: impl Fn(u64) -> bool) -> Result<usize, ParseError> {
    let mut checked = 0;
    for row in rows(include_str!("data/perft.tsv")) {
        let game = AnyGame::parse(Variant::parse(row[0].parse()?, Some(row[1]))?, row[2])?;
        for (depth, leaves) in (1..).zip(row[3].split(' ').flat_map(str::parse)) {
            if wanted(leaves) {
                assert_eq!(game.perft(depth), leaves, "{} at depth {depth}", row[2]);
                checked += 1;
            }
        }
    }
    Ok(checked)
}

const DEEP: u64 = 10_000_000;

#[test]
fn shallow_counts_match() {
    assert_eq!(check(|leaves| leaves < DEEP), Ok(72));
}

#[test]
#[ignore = "counts three billion leaves"]
fn deep_counts_match() {
    assert_eq!(check(|leaves| leaves >= DEEP), Ok(7));
}

#[test]
fn cards_match_the_printed_ones() {
    let printed: Vec<String> = rows(include_str!("data/onitama-cards.tsv"))
        .map(|row| row.join(" "))
        .collect();
    let ours = Card::ALL.map(|card| {
        let steps: Vec<String> = card
            .steps(Seat::Two)
            .map(|(row, column)| format!("{row},{column}"))
            .collect();
        format!(
            "{card} {} {}",
            ["blue", "red"][card.starter()],
            steps.join(" ")
        )
    });
    assert_eq!(printed, ours);
}
