//! The analysis board, a review and a puzzle, in a real terminal with no network.

use parlor_tests::{JsonClient, Server, Terminal, User};
use serde_json::json;

use super::SMALL;
use crate::text;

#[test]
fn a_pasted_position_shows_every_value_and_branches() {
    let ada = User::new("ada");
    let mut terminal = Terminal::open(&ada, &[], SMALL);
    terminal.click("Analysis board").wait_for("Values, proven");
    terminal
        .press("\x1b[200~##..@@.......... 1 4 4\x1b[201~")
        .wait_for("win in")
        .press("c")
        .wait_for("a mill");
    terminal
        .press("e")
        .wait_for("1. c×e")
        .press(",f")
        .wait_for("(1. ×f)");
    terminal.click("[Main line]").wait_for("a mill");
}

#[test]
fn one_of_a_files_games_is_reviewed_and_its_mistake_is_tried_again() {
    let ada = User::new("ada");
    let game = "[Event \"Cup\"]\n[White \"ada\"]\n[Black \"bob\"]\n[Game \"onitama\"]\n\
        [Position \"xxXxx/...../..y../...../..Y.. 1 crab,horse mantis,ox dragon\"]\n1. Crab c5c4 Ox c3c4\n";
    let file = format!("[Event \"Warm-up\"]\n1. d6 f4\n\n{game}");
    std::fs::write(ada.home.path().join("games.txt"), file).unwrap();
    let mut terminal = Terminal::open(&ada, &["replay", "games.txt"], SMALL);
    terminal
        .click("ada - bob  0-1  Cup")
        .wait_for("The start")
        .press(".")
        .wait_for("After 1");
    terminal
        .click("[Review]")
        .wait_for("c5-c4??")
        .wait_for("100%");
    terminal
        .press("]")
        .wait_for("Blunder: crab c5-c4 (loss in 1). Better: ");
    terminal
        .press("y")
        .wait_for("Find a better move")
        .press("1c5c4")
        .wait_for("There is better");
    terminal
        .press("y")
        .wait_for("Find a better move")
        .press("1a5a4")
        .wait_for("Good move!");
    terminal
        .click("Esc back")
        .wait_for("After 1")
        .click("Esc back")
        .wait_for("2 games");
    terminal.click("Esc back");
    assert!(terminal.ends_cleanly());
}

#[test]
fn the_daily_puzzle_is_solved_by_keyboard() {
    // The day's puzzle is the same everywhere, so another server tells its solution.
    let (server, bob) = (Server::start(&["--in-memory"]), User::new("bob"));
    let mut pipe = bob.pipe(&server);
    let puzzle = pipe.ask(json!({"cmd": "puzzle", "game": "morris", "daily": true}));
    let shown = pipe.ask(json!({"cmd": "puzzle_solution", "puzzle": puzzle["puzzle"]}));

    let ada = User::new("ada");
    let mut terminal = Terminal::open(&ada, &[], SMALL);
    terminal
        .click("Puzzles")
        .click("Today's puzzle")
        .wait_for("to win in 4 turns");
    let mut seat = &puzzle["seat"];
    for ply in shown["plies"].as_array().unwrap() {
        if *seat == puzzle["seat"] {
            let points: String = text(&ply["action"]).split(' ').skip(1).collect();
            terminal.press(&points);
        }
        seat = &ply["view"]["turn"];
    }
    terminal.wait_for("Solved!").wait_for(" +");
    terminal.press("\r").wait_for("Your turn");
}
