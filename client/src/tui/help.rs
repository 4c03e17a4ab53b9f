use parlor_protocol::{Game, Variant};

use super::dialog::Dialog;
use crate::words;

const PAGES: &[&str] = &[
    "Three games: Morris and Onitama for two, and Save the Tribe for one.",
    "In a game, ? shows its rules. Every game is saved as you play.",
    "",
    "arrows, Tab   move            Enter, click   choose",
    "Esc           go back         Ctrl-C         quit",
];

const MATCH: &[&str] = &[
    "Tab  the buttons      z  undo        !  hint      =  evaluation",
    ", .  step back, on    Home, End  first, live position",
    "/    chat             y  accept      Esc  deselect, or go back",
];

/// The rules and keys of a game, or with `None` those of the menus.
pub fn dialog(variant: Option<Variant>) -> Dialog {
    let Some(variant) = variant else {
        return Dialog::message("Parlor", PAGES);
    };
    let keys = match variant.game() {
        Game::Morris => "Click a point, type its letter, or use the arrows and Enter.",
        Game::Onitama => "Click, or use the arrows and Enter.  1 2  choose a card    v  flip",
        Game::Tribe => "W A S D, the arrows or a click move you.  1 2 3  fight and buy",
    };
    let rules = words::rules(variant).iter().flat_map(|&rule| [rule, ""]);
    Dialog::message(
        variant.title(),
        rules.chain([keys]).chain(MATCH.iter().copied()),
    )
}
