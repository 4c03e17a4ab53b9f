//! The larger Morris board's coordinates, and the choice of cards and odds.

use crossterm::event::KeyCode;
use parlor_protocol::{Setup, Variant, Who, morris::Naming};

use super::rig::Rig;
use crate::tui::pages::{FormKind, Intent, Location, Route, Setting};

#[test]
fn lasker_is_typed_and_told_in_coordinates_and_a_slip_puts_no_man() {
    let mut rig = Rig::alone(Variant::Lasker, |setup| setup);
    rig.keys("d6f4")
        .shows("1. d6")
        .shows("or choose one to move");
    rig.keys("d6a1").shows("d6 cannot reach a1");
    assert_eq!(rig.keys("d5").shows("2. d6-d5").last().unwrap(), "move e h");
    rig.keys(",").shows("After 1… f4");
}

#[test]
fn letters_are_a_setting() {
    let mut rig = Rig::new(Location::Local);
    rig.act(Intent::Set(Setting::Points(Naming::Letters)));
    rig.start(Setup::new(Variant::Twelve).seated([Who::Me; 2]));
    assert_eq!(rig.keys("en").shows("1. e ").last().unwrap(), "put n");
}

#[test]
fn the_form_sends_the_cards_and_the_odds_that_were_chosen() {
    let mut rig = Rig::new(Location::Local);
    rig.act(Route::Form(FormKind::Keyboard))
        .press("Onitama")
        .press("choose…");
    rig.keys("o").shows("name five cards, not 0");
    for card in ["frog", "eel", "crane", "boar"] {
        rig.press(card);
    }
    rig.key(KeyCode::Right).key(KeyCode::Enter).keys("o");
    rig.shows("frog eel crane boar cobra")
        .press("5+3")
        .press("the same");
    rig.key(KeyCode::Right).key(KeyCode::Enter);
    let state = rig.playing().state();
    assert!(
        state
            .now
            .view
            .position()
            .ends_with("1 eel,frog boar,crane cobra")
    );
    assert_eq!(state.info.clock, "5+3/1+1".parse().ok());
}
