//! What `?` shows.

use parlor_protocol::morris::Naming;

use parlor_protocol::Variant;

use super::intent::Intent;
use crate::{
    model::KnownMatch,
    tui::{boards::board, widgets::Dialog},
    words,
};

const PAGES: &[&str] = &[
    "Three games: Morris and Onitama for two, and Save the Tribe for one.",
    "In a game, ? shows its rules. Every game is saved as you play.",
    "",
    "arrows, Tab   move            Enter, click   choose",
    "Esc           go back         Ctrl-C         quit",
];

const TWO_PLAYERS: &[&str] = &[
    "Tab  the buttons      z  undo        !  hint      =  evaluation",
    ", .  step back, on    Home, End  first, live   /  chat   #  report",
    "y n  answer an offer  Esc  deselect, or go back       :  type a move",
    ">    the next game that waits for you",
    "Move out of turn to set a premove. HvR is human v robot, and so on.",
];

const ALONE: &[&str] = &[
    "Tab  the buttons      , .  step back, on      Home, End  first, live",
    "/    chat             Esc  stop walking, or go back         #  report",
];

/// The keys of the menus.
pub fn general() -> Dialog<Intent> {
    Dialog::message("Parlor", PAGES)
}

/// The rules of a match's game, and its keys.
pub fn for_match(known: &KnownMatch) -> Dialog<Intent> {
    let state = known.state();
    let mut lines = Vec::new();
    for &rule in words::rules(state.info.variant) {
        lines.push(rule);
        // An expedition's rules fill the smallest screen.
        lines.extend((state.info.variant != Variant::Expedition).then_some(""));
    }
    lines.push(board(&state.now.view).keys(Naming::default()).help);
    lines.extend(if state.roster.seats.len() == 1 {
        ALONE
    } else {
        TWO_PLAYERS
    });
    Dialog::message(state.info.variant.title(), lines)
}
