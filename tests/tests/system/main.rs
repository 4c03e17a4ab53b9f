//! Parlor as a whole: the real programs, over real sockets. They share one binary so that it links once.
#![cfg(test)]
#![cfg(unix)]

mod bad_input;
mod club;
mod coach;
mod commands;
mod commentary;
mod damage;
mod days;
mod devices;
mod discovery;
mod endings;
mod expedition;
mod fairness;
mod identity;
mod internet;
mod invitations;
mod kills;
mod limits;
mod links;
mod namespaces;
mod people;
mod plain;
mod playing;
mod records;
mod release;
mod running;
mod screen;
mod seasons;
mod simulation;
mod storage;
mod studies;
mod study;
mod tournaments;
mod transcript;
mod upgrade;
mod web;

use parlor_games::Dice;
use parlor_tests::{Pipe, Server, User};
use serde_json::{Value, json};

/// A game of Six Men's Morris that player 1 wins, as each ply's seat and answer.
const MORRIS_GAME: [(usize, &str); 23] = [
    (0, "a"),
    (1, "k"),
    (0, "b"),
    (1, "l"),
    (0, "c"),
    (0, "k"),
    (1, "k"),
    (0, "g"),
    (1, "p"),
    (0, "n"),
    (0, "k"),
    (1, "k"),
    (0, "d"),
    (1, "i"),
    (0, "b e"),
    (1, "p o"),
    (0, "e b"),
    (0, "k"),
    (1, "o p"),
    (0, "b e"),
    (1, "p o"),
    (0, "e b"),
    (0, "l"),
];

/// People who are connected, and stay so while this lives.
struct Party<const N: usize> {
    users: [User; N],
    pipes: [Pipe; N],
}

fn party<const N: usize>(server: &Server, names: [&str; N]) -> Party<N> {
    let users = names.map(User::new);
    Party {
        pipes: users.each_ref().map(|user| user.pipe(server)),
        users,
    }
}

/// A match with these two in seats 1 and 2.
fn begin(first: &mut Pipe, second: &mut Pipe, fields: Value) -> Value {
    let id = first.create(fields);
    second.on(&id, "join");
    id
}

fn random_move(state: &Value, dice: &mut Dice) -> Value {
    let legal = state["legal"].as_array().unwrap();
    json!({"cmd": "move", "match": state["match"], "rev": state["rev"], "move": legal[dice.below(legal.len())]})
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// The block of code in a page of the docs that is in this language and has this word in it.
fn listing<'a>(page: &'a str, language: &str, word: &str) -> &'a str {
    let mut blocks = page.split("```").filter_map(|it| it.strip_prefix(language));
    blocks.find(|block| block.contains(word)).unwrap()
}

fn last_word(line: &str) -> String {
    line.split_whitespace().last().unwrap().to_owned()
}

fn column(rows: &Value, field: &str) -> Value {
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| row[field].clone())
        .collect()
}

/// For a test that this machine cannot run. In CI, that is a failure.
fn skip(why: &str) {
    assert!(std::env::var_os("CI").is_none(), "cannot run: {why}");
    eprintln!("skipped: {why}");
}

/// Makes the command that runs the pipe's bot of the docs as some user. `None` where there is no Python, outside CI.
fn documented_bot() -> Option<impl Fn(&User) -> std::process::Command> {
    use std::{env, process::Command};
    if let Err(error) = Command::new("python3").arg("--version").output() {
        skip(&format!("python3 cannot be run ({error})"));
        return None;
    }
    let source = listing(
        include_str!("../../../docs/bots.md"),
        "python",
        "subprocess",
    );
    let mut folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap()).collect();
    folders.insert(0, parlor_tests::binary("parlor").parent().unwrap().into());
    let path = env::join_paths(folders).unwrap();
    Some(move |user: &User| {
        let mut command = Command::new("python3");
        command
            .args(["-c", source])
            .env("PATH", &path)
            .env("PARLOR_HOME", user.home.path());
        command
    })
}
