//! The engine from outside. These are one program, so that they share the tables that they build.
#![cfg(test)]

mod cli;
mod endings;
mod expedition;
mod explore;
mod puzzles;
mod review;
mod strength;

use std::sync::LazyLock;

use parlor_engine::{Budget, Engine};
use parlor_games::AnyGame;
use parlor_protocol::{Value, Variant};

static ENGINE: LazyLock<Engine> = LazyLock::new(|| Engine::new(None));

fn rows(variant: Variant, table: &'static str) -> impl Iterator<Item = (AnyGame, Value)> {
    table.lines().skip(1).map(move |line| {
        let (position, value) = line.split_once('\t').unwrap();
        (
            AnyGame::parse(variant, position).unwrap(),
            value.parse().unwrap(),
        )
    })
}

fn six_rows() -> impl Iterator<Item = (AnyGame, Value)> {
    rows(Variant::Six, include_str!("../data/morris-values.tsv"))
}

fn nine_rows() -> impl Iterator<Item = (AnyGame, Value)> {
    rows(Variant::Nine, include_str!("../data/nine-values.tsv"))
}

fn onitama_rows() -> impl Iterator<Item = (AnyGame, Value)> {
    rows(Variant::Deck, include_str!("../data/onitama-values.tsv"))
}

fn nodes(nodes: u64) -> Budget {
    Budget {
        nodes: Some(nodes),
        ..Budget::default()
    }
}

fn cancelled() -> Budget {
    Budget {
        cancel: std::sync::Arc::new(true.into()),
        ..Budget::default()
    }
}

/// What the action that led to `next` is worth to its player, if `next` has this value.
fn before(next: &AnyGame, value: Value) -> Value {
    match value {
        _ if next.is_mid_turn() => value,
        Value::Win(turns) => Value::Loss(turns + 1),
        Value::Loss(turns) => Value::Win(turns + 1),
        other => -other,
    }
}

/// Greater is better.
fn merit(value: Value) -> i32 {
    match value {
        Value::Win(turns) => 100_000 - i32::from(turns),
        Value::Loss(turns) => i32::from(turns) - 100_000,
        Value::Draw => 0,
        Value::Eval(score) => score.into(),
    }
}
