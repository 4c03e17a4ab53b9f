//! Which palette a terminal gets.

use parlor_tests::{Terminal, User};
use vt100::Color;

use super::SMALL;

const ASKED: [(&str, &str); 2] = [("COLORTERM", "truecolor"), ("PARLOR_THEME", "")];

fn is_light(terminal: &Terminal) -> bool {
    let page = terminal.screen().cell(1, 0).unwrap().bgcolor();
    matches!(page, Color::Rgb(200.., 200.., 200..))
}

#[test]
fn the_palette_follows_the_terminals_background_unless_a_setting_says_otherwise() {
    let ada = User::new("ada");
    let white_terminal = || {
        let mut terminal = Terminal::open_with(&ada, &[], SMALL, &ASKED);
        let colours = "\x1b]10;rgb:0000/0000/0000\x07\x1b]11;rgb:ffff/ffff/ffff\x07\x1b[?62c";
        terminal
            .wait_for_bytes("\x1b[c")
            .press(colours)
            .wait_for("q quit");
        terminal
    };
    let mut terminal = white_terminal();
    assert!(is_light(&terminal));
    terminal.click("Settings").click("[dark]");
    terminal.wait_until("a dark page", |terminal| !is_light(terminal));
    assert!(terminal.press("\x03").ends_cleanly());
    assert!(!is_light(&white_terminal()));
}

#[test]
fn a_terminal_gets_only_the_colours_that_it_has() {
    let ada = User::new("ada");
    let colours = |variables: &[(&str, &str)]| {
        let mut terminal = Terminal::open_with(&ada, &["play", "tribe"], SMALL, variables);
        let screen = terminal.wait_for("Esc back").screen();
        let cells =
            (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)));
        Vec::from_iter(cells.flat_map(|cell| [cell.fgcolor(), cell.bgcolor()]))
    };
    let is_basic = |colour: &Color| matches!(colour, Color::Default | Color::Idx(..16));
    assert!(colours(&[]).iter().all(is_basic));
    let indexed = colours(&[("TERM", "xterm-256color")]);
    assert!(!indexed.iter().all(is_basic));
    assert!(
        !indexed
            .iter()
            .any(|colour| matches!(colour, Color::Rgb(..)))
    );
    let none = colours(&[("COLORTERM", "truecolor"), ("NO_COLOR", "1")]);
    assert!(none.iter().all(|&colour| colour == Color::Default));
}
