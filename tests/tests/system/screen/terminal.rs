//! What a terminal can do to the full screen: close, suspend it, and send unusual keys.

use parlor_tests::{Terminal, User};

use super::SMALL;

const FOOTER: &str = "q quit";

#[test]
fn closing_the_terminal_ends_the_program_though_no_sighup_comes() {
    let ada = User::new("ada");
    let mut terminal = Terminal::shell(&ada, r#"trap '' HUP; "$0"; exit $?"#, SMALL);
    terminal.wait_for(FOOTER);
    assert!(terminal.close());
}

#[test]
fn closing_the_terminal_in_a_game_is_a_clean_end_and_the_game_is_kept() {
    let ada = User::new("ada");
    let mut terminal = Terminal::open(&ada, &["play", "morris"], SMALL);
    terminal
        .wait_for("Player 1: put")
        .press("a")
        .wait_for("1. a");
    assert!(terminal.close());
    Terminal::open(&ada, &[], SMALL).wait_for("Morris, your turn");
}

#[test]
fn sighup_gives_the_terminal_back() {
    let ada = User::new("ada");
    let mut terminal = Terminal::open(&ada, &[], SMALL);
    terminal.wait_for(FOOTER).signal("HUP");
    assert!(terminal.ends_cleanly());
}

#[test]
fn ctrl_z_suspends_and_fg_draws_the_whole_screen_again() {
    let ada = User::new("ada");
    let script = r#"set -m; "$0" play morris; echo "in the shell"; read line; fg"#;
    let mut terminal = Terminal::shell(&ada, script, SMALL);
    terminal
        .wait_for("Player 1: put")
        .press("a")
        .wait_for("1. a")
        .press("\x1a")
        .wait_for("in the shell");
    let screen = terminal.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    terminal
        .press("echoed")
        .wait_for("echoed")
        .press("\r")
        .wait_for("1. a")
        .press("b")
        .wait_for("1. a         b");
    assert!(terminal.screen().alternate_screen() && terminal.screen().bracketed_paste());
    assert!(terminal.press("\x03").ends_cleanly());
}

#[test]
fn a_backspace_sent_as_0x08_deletes_a_letter_and_goes_back() {
    let ada = User::new("ada");
    Terminal::open(&ada, &[], SMALL)
        .click("Name: ada")
        .wait_for("What should others call you?")
        .press("idx\x08a\r")
        .wait_for("Name: ida")
        .click("Join a server")
        .wait_for("Choose a server")
        .press("\x08")
        .wait_for("Name: ida");
}
