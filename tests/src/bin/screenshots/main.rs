//! Plays the real client in a pseudo-terminal, and writes its screens as SVG to the folder given, or to
//! `docs/screens`.

mod svg;

use std::{fs, path::PathBuf, time::Duration};

use anyhow::Result;
use parlor_tests::{JsonClient, Server, Terminal, User};
use serde_json::json;
use vt100::Screen;

const SIZE: (u16, u16) = (120, 40);
/// How long a picture of a move in motion shows, and one at rest.
const GLIMPSE: Duration = Duration::from_millis(35);
const LOOK: Duration = Duration::from_millis(800);

type Frames = Vec<(Screen, Duration)>;

fn open(user: &User, arguments: &[&str], theme: &str) -> Terminal {
    let variables = [("COLORTERM", "truecolor"), ("PARLOR_THEME", theme)];
    Terminal::open_with(user, arguments, SIZE, &variables)
}

fn still(terminal: &mut Terminal) -> Frames {
    terminal.record();
    vec![(terminal.screen().clone(), LOOK)]
}

/// Adds what the terminal shows from now until it stands still.
fn record(frames: &mut Frames, terminal: &mut Terminal) {
    frames.extend(
        terminal
            .record()
            .into_iter()
            .map(|screen| (screen, GLIMPSE)),
    );
    frames.push((terminal.screen().clone(), LOOK));
}

/// Ada plays Bob with a clock, and Cy watches.
fn onitama(server: &Server, [ada, bob, cy]: &[User; 3]) -> Frames {
    let (mut opponent, mut watcher) = (bob.pipe(server), cy.pipe(server));
    let id = opponent.create(json!({"game": "onitama", "seats": ["me", "open"], "clock": "5+3"}));
    let arguments = ["join", &server.address, id.as_str().unwrap_or_default()];
    let mut terminal = open(ada, &arguments, "dark");
    terminal.wait_for("bob is to move");
    watcher.on(&id, "watch");
    opponent.ask(json!({"cmd": "chat", "match": id, "text": "Good luck!"}));
    let mut frames = still(terminal.wait_for("Good luck!"));
    let turns = [
        ("crab b5 b4", ["1b1", "c2"]),
        ("horse c5 c4", ["1c2", "c3"]),
        ("mantis b4 a3", ["1c3", "c4"]),
    ];
    for (theirs, ours) in turns {
        opponent.play(&id, theirs);
        record(&mut frames, &mut terminal);
        for keys in ours {
            record(&mut frames, terminal.press(keys));
        }
    }
    frames.push((terminal.wait_for("You win").screen().clone(), 3 * LOOK));
    frames
}

fn main() -> Result<()> {
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/screens");
    let folder = std::env::args_os()
        .nth(1)
        .map_or(usual.into(), PathBuf::from);
    fs::create_dir_all(&folder)?;
    let write = |name: &str, frames: Frames| -> Result<()> {
        let file = folder.join(format!("{name}.svg"));
        Ok(fs::write(file, svg::film(&frames)?)?)
    };
    let server = Server::start(&["--in-memory"]);
    let users = ["ada", "bob", "cy"].map(User::new);
    let ada = &users[0];

    write(
        "home",
        still(open(ada, &[], "dark").wait_for("Play a friend")),
    )?;
    write("onitama", onitama(&server, &users))?;
    let mut morris = open(ada, &["play", "morris", "--variant", "nine"], "light");
    morris
        .wait_for("put a man")
        .press("d6f4d2b4d3d1d5d7b2f6e4c3f2");
    write("morris", still(&mut morris))?;
    let expedition = ["play", "tribe", "--variant", "expedition", "--seed", "3"];
    let mut tribe = open(ada, &expedition, "dark");
    tribe.wait_for("Health").press("dssss13111d12");
    write("tribe", still(&mut tribe))
}
