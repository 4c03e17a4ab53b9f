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
    let later = rows(include_str!("data/variant-perft.tsv"));
    for row in rows(include_str!("data/perft.tsv")).chain(later) {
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
    assert_eq!(check(|leaves| leaves < DEEP), Ok(140));
}

#[test]
#[ignore = "counts three billion leaves"]
fn deep_counts_match() {
    assert_eq!(check(|leaves| leaves >= DEEP), Ok(7));
}

#[test]
fn cards_match_the_printed_ones() {
    let printed = |table| rows(table).map(|row| row.join(" ")).collect::<Vec<_>>();
    let describe = |card: Card| {
        let steps: Vec<String> = card
            .steps(Seat::Two)
            .map(|(row, column)| format!("{row},{column}"))
            .collect();
        format!(
            "{card} {} {}",
            ["blue", "red"][card.starter()],
            steps.join(" ")
        )
    };
    let (path, base): (Vec<Card>, Vec<Card>) = Card::ALL.iter().partition(|it| it.is_of_path());
    for (cards, table) in [
        (base, include_str!("data/onitama-cards.tsv")),
        (path, include_str!("data/onitama-path-cards.tsv")),
    ] {
        assert_eq!(
            printed(table),
            Vec::from_iter(cards.into_iter().map(describe))
        );
    }
    assert!(Card::ALL.map(Card::as_str).is_sorted());
}
