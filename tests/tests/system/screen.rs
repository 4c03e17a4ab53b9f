//! The full screen in a real pseudo-terminal, against a real server.

mod colours;
mod inviting;
mod study;
mod terminal;

use parlor_tests::{JsonClient, Server, Terminal, User};
use serde_json::json;

use crate::{MORRIS_GAME, Party, party, text};

const SMALL: (u16, u16) = (80, 24);
const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";

#[test]
fn a_friend_is_invited_and_morris_is_played_to_its_end_by_keyboard() {
    let [ada, bob] = ["ada", "bob"].map(User::new);
    let mut first = Terminal::open(&ada, &[], SMALL);
    first
        .wait_for("Play a friend")
        .press(&format!("{DOWN}{DOWN}{DOWN}\r\r"))
        .wait_for("Your friend types")
        .wait_for("Waiting for");
    let screen = first.text();
    let command: Vec<&str> = screen
        .split_once("parlor ")
        .unwrap()
        .1
        .split(' ')
        .take(3)
        .collect();
    let mut sides = [first, Terminal::open(&bob, &command, (120, 40))];
    for (ply, (seat, answer)) in MORRIS_GAME.into_iter().enumerate() {
        let keys = answer.replace(' ', "");
        let terminal = sides[seat].wait_for("Your turn").press(&keys);
        if let Some(&(next, _)) = MORRIS_GAME.get(ply + 1) {
            terminal.wait_for(if next == seat {
                "a mill!"
            } else {
                "is to move"
            });
        }
    }
    let [mut first, mut second] = sides;
    second.wait_for("ada wins. bob has fewer than three men.");
    assert!(second.bells >= 9);
    first.wait_for("You win!").press("\t\r");
    second
        .wait_for("ada offers a rematch")
        .press("y")
        .wait_for("Your turn");
    first
        .wait_for("bob is to move")
        .press("\x03")
        .wait_for("Stop the server?")
        .press("y");
    assert!(first.ends_cleanly());
    second
        .wait_for("the host has stopped; your games are saved")
        .signal("TERM");
    assert!(second.ends_cleanly());
}

/// Player 1's master walks down the middle and takes the other.
const ONITAMA: &str = "...../...../..X../...../x.Y.y 1 crab,horse mantis,rooster dragon";

#[test]
fn onitama_is_played_to_its_end_by_mouse_and_by_keyboard() {
    let (server, ada) = (Server::start(&["--in-memory"]), User::new("ada"));
    let arguments = [
        "play",
        "onitama",
        "--server",
        &server.address,
        "--p2",
        "me",
        "--position",
        ONITAMA,
    ];

    let mut terminal = Terminal::open(&ada, &arguments, SMALL);
    // A square is 6 by 3, and its file's letter stands under it.
    let (x, y) = terminal.wait_for("Player 1: choose").find("c     d     e");
    let square = |right: u16, down: u16| (x + 6 * right, y - 8 + 3 * down);
    terminal
        .click_at(square(0, 0))
        .click_at(square(0, 1))
        .wait_for("both cards reach c2")
        .click("[horse]");
    terminal
        .wait_for("Player 2: choose")
        .click("2 rooster")
        .click_at(square(2, 2))
        .click_at(square(1, 2));
    terminal
        .wait_for("rooster e1-d1")
        .click_at(square(0, 1))
        .click_at(square(0, 2));
    terminal
        .wait_for("Player 1 wins by capturing the master.")
        .click("back")
        .click("quit");
    assert!(terminal.ends_cleanly());

    let mut terminal = Terminal::open(&ada, &arguments, SMALL);
    terminal.wait_for("Player 1: choose").press(&format!(
        "2{DOWN}{DOWN}{DOWN}\r{DOWN}\r{DOWN}{RIGHT}{RIGHT}\r\x1b[D\r"
    ));
    terminal
        .wait_for("rooster e1-d1")
        .press(&format!("\x1b[D{UP}\r{DOWN}\r"))
        .wait_for("capturing the master.");
}

#[test]
fn a_run_is_won_by_keyboard_while_the_terminal_shrinks_and_grows() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut pilot],
        users: [ada],
    } = party(&server, ["ada"]);
    let id = pilot.create(json!({"game": "tribe", "seed": 2, "seats": ["best"], "pace_ms": 0}));
    pilot.push(|event| event["result"].is_object());
    let actions = pilot.on(&id, "watch")["actions"].clone();
    let keys: Vec<char> = actions
        .as_array()
        .unwrap()
        .iter()
        .map(|action| {
            text(action)
                .parse::<parlor_protocol::tribe::Action>()
                .unwrap()
                .key()
        })
        .collect();

    let mut terminal = Terminal::open(
        &ada,
        &["play", "tribe", "--seed", "2", "--server", &server.address],
        SMALL,
    );
    terminal
        .wait_for("Health")
        .resize((1, 1))
        .resize((60, 24))
        .wait_for("Too small")
        .resize(SMALL);
    for (ply, key) in keys.into_iter().enumerate() {
        terminal
            .wait_for(&format!("actions: {ply}"))
            .press(&if key == 'd' {
                RIGHT.into()
            } else {
                key.to_string()
            });
    }
    terminal
        .wait_for("You win! The artifact is found")
        .press("\x03");
    assert!(terminal.ends_cleanly());
}

#[test]
fn a_taken_name_and_a_password_are_asked_for_and_a_kick_leads_home() {
    let server = Server::start(&["--password", "sesame"]);
    User::new("ada").says(&["pipe", &server.address, "--password", "sesame"], "");
    let other = User::new("ada");
    let mut terminal = Terminal::open(&other, &["join", &server.address], SMALL);
    terminal
        .wait_for("needs a password")
        .press("sesame\r")
        .wait_for("someone else's")
        .press("ida\r")
        .wait_for("ida (you)");
    server.admin(&["kick", "ida"]);
    terminal
        .wait_for("has disconnected you")
        .press("\r")
        .wait_for("Host a server")
        .press("q");
    assert!(terminal.ends_cleanly());
}

#[test]
fn plain_mode_hides_a_password_and_shows_what_is_typed_after_it() {
    let (server, ada) = (Server::start(&["--password", "sesame"]), User::new("ada"));
    let mut terminal = Terminal::open(&ada, &["join", &server.address, "--plain"], SMALL);
    terminal
        .wait_for("Password:")
        .press("sesame\r")
        .wait_for("lobby>")
        .press("top morris\r");
    assert!(
        !terminal
            .wait_for("lobby> top morris")
            .text()
            .contains("sesame")
    );
}

#[test]
fn a_game_opened_from_my_record_cannot_be_rewound() {
    let ada = User::new("ada");
    let arguments = ["play", "onitama", "--position", ONITAMA];
    let mut terminal = Terminal::open(&ada, &arguments, SMALL);
    terminal
        .wait_for("Player 1: choose")
        .press(&format!("1{DOWN}{DOWN}{DOWN}\r{DOWN}\r"))
        .wait_for("Player 2: choose")
        .click("[Resign]")
        .click("Yes")
        .wait_for("Player 1 wins.")
        .wait_for("[Undo] [Reset]")
        .click("back")
        .click("My record")
        .click("ada v ada")
        .wait_for("Player 1 wins.")
        .wait_for("Esc back");
    let screen = terminal.press("z,").wait_for("The start").text();
    assert!(!screen.contains("Undo"), "{screen}");
    terminal
        .click("back")
        .click("ada v ada")
        .wait_for("Player 1 wins.");
}

#[test]
fn reset_asks_before_it_discards_moves() {
    let ada = User::new("ada");
    let mut terminal = Terminal::open(&ada, &["play", "morris"], SMALL);
    let question = "The moves played so far are discarded.";
    terminal
        .wait_for("Player 1: put")
        .press("a")
        .wait_for("1. a")
        .click("[Reset]")
        .wait_for(question)
        .press("nb")
        .wait_for("1. a         b")
        .click("[Reset]")
        .wait_for(question)
        .press("y")
        .wait_until("both hands full", |terminal| {
            terminal.text().matches("6 to put").count() == 2
        })
        .press("c")
        .wait_for("1. c");
}

#[test]
fn a_game_is_saved_before_its_end_and_opened_from_the_menu() {
    let ada = User::new("ada");
    let mut terminal = Terminal::open(&ada, &["play", "morris"], SMALL);
    terminal
        .wait_for("Player 1: put")
        .press("ab")
        .wait_for("1. a         b");
    terminal.click("[Save]").wait_for("Saved as").click("back");
    terminal
        .click("Open a saved game")
        .click("Type a file")
        .wait_for("drop the file");
    terminal
        .press("nothing.txt\r")
        .wait_for("cannot open nothing.txt")
        .press("\r");
    terminal.click("morris-").wait_for("The start");
    terminal.click("back").wait_for("Host a server");
}

#[test]
fn starting_goes_straight_to_a_running_clock_or_pauses_it() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut first, mut second],
        users: [ada, _],
    } = party(&server, ["ada", "bob"]);
    let id = first.create(json!({"game": "morris", "clock": "5+0"}));
    second.on(&id, "join");
    Terminal::open(&ada, &["join", &server.address], SMALL).wait_for("Your turn: put");

    let mut terminal = Terminal::open(&ada, &["play", "morris", "--clock", "5"], SMALL);
    assert!(
        terminal
            .wait_for("Player 1: put")
            .press("\x03")
            .ends_cleanly()
    );
    Terminal::open(&ada, &[], SMALL).wait_for("Morris, paused");
}
