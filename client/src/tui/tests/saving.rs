//! Studies on the full screen, the questions before work is lost, and getting on alone.

use crossterm::event::{Event as Input, KeyCode, KeyEvent, KeyModifiers};
use parlor_protocol::{
    Code, Level, Setup, StudyRequest, Variant, Who,
    onitama::Cards,
    study::{Draft, Pick, Source},
};

use super::rig::Rig;
use crate::{
    net::NetError,
    tui::pages::{Effect, Intent, Location, Route},
};

const MOVES: &str = "{First.} 1. a b! (1... c {Or so.} 2. d (2. e?)) 2. f";

fn pasted(text: &str) -> Rig {
    let mut rig = Rig::new(Location::Local);
    rig.act(Route::board(Variant::Six)).keys("=");
    rig.input(Input::Paste(text.into())).settle().keys("=");
    rig
}

#[test]
fn a_study_is_edited_saved_and_opened_again_as_it_was_left() {
    let mut rig = pasted(MOVES);
    rig.shows("First.").keys("../").shows("Or so.");
    rig.keys("; {Yes}").key(KeyCode::Enter).keys("*5*m");
    let edited = "1. a c!?* (1… b! 2. f)";
    rig.shows(edited).keys("+Corners").key(KeyCode::Enter);
    rig.shows("Saved in My studies")
        .key(KeyCode::Esc)
        .key(KeyCode::Esc);
    rig.press("My studies").shows("private").press("Corners");
    rig.shows(edited)
        .shows("2. d (2. e?)")
        .keys("..")
        .shows("Or so. (Yes)");

    rig.keys("z").shows("Delete this move").keys("y");
    rig.shows("1. a b! 2. f").shows("Corners (changed)");
}

#[test]
fn leaving_asks_only_if_work_would_be_lost() {
    let mut rig = pasted(MOVES);
    rig.keys("..").key(KeyCode::Esc).lacks("discard");
    rig.keys("p")
        .key(KeyCode::Esc)
        .shows("discard your changes?");
    rig.key(KeyCode::Enter).shows("1. p");

    rig.press("Set up")
        .press("Clear")
        .key(KeyCode::Esc)
        .shows("discard your changes?");
    rig.press("Yes")
        .shows("1. p")
        .key(KeyCode::Esc)
        .press("Yes");
    assert_eq!(*rig.app.route(), Route::Home);
}

#[test]
fn a_study_that_was_saved_elsewhere_meanwhile_is_not_overwritten_unasked() {
    let mut rig = pasted(MOVES);
    rig.keys("+Corners").key(KeyCode::Enter);
    rig.act(Route::Studies { deleting: false }).press("Corners");
    let Route::Analysis(opening) = rig.app.route() else {
        panic!("{}", rig.text())
    };
    let Source::Study(id) = opening.source else {
        panic!("{opening:?}")
    };
    let renamed = Draft {
        source: Source::Study(id),
        title: Some("Edges".into()),
        replaces: Some(id),
        rev: None,
    };
    rig.act(Route::Settings)
        .act(Intent::send(StudyRequest::Save(renamed.into())))
        .key(KeyCode::Esc);
    rig.keys("+")
        .key(KeyCode::Enter)
        .shows("saved again")
        .press("Keep both");
    rig.act(Route::Studies { deleting: true })
        .shows("Corners (copy)")
        .press("Edges")
        .keys("y");
    rig.shows("Corners").lacks("Edges");
}

#[test]
fn the_next_mistake_is_ones_own_and_is_counted() {
    let mut rig = pasted("[White \"bob\"]\n[Black \"ada\"]\n1. a n 2. b o 3. d e 4. f g 5. h k");
    rig.press("Review")
        .until(|rig| !rig.text().contains("Review 0%") && !rig.text().contains("% ─"));
    for _ in 0..3 {
        rig.keys("]")
            .shows("Mistake ")
            .keys("y")
            .shows("ada played")
            .press("Show me");
    }
}

#[test]
fn the_next_level_is_played_with_the_cards_that_were_chosen() {
    let mut rig = Rig::new(Location::Local);
    let cards = Cards::read_list("fox,dog,ox,kirin,tiger")
        .ok()
        .map(Cards::InOrder);
    let setup = Setup::new(Variant::Path).seated([Who::Me, Who::Computer(Level::Random)]);
    rig.start(Setup {
        cards: cards.clone(),
        ..setup
    });
    let state = rig.app.model().matches().next().unwrap().state();
    assert_eq!(state.against(Level::Easy).cards, cards);
}

#[test]
fn a_win_offers_the_next_level_and_my_record_shows_levels_and_puzzles() {
    let mut rig = Rig::new(Location::Local);
    let position = Some("..X../...../..Y../...../..... 1 tiger,horse mantis,ox dragon".into());
    let setup = Setup::new(Variant::Deck).seated([Who::Me, Who::Computer(Level::Random)]);
    rig.start(Setup { position, ..setup });
    rig.keys("2c5c3")
        .press("[Play easy]")
        .shows("easy")
        .press("[Resign]")
        .keys("y");
    rig.act(Route::Puzzle(Pick::Daily(Variant::Six)))
        .until_it_shows("Your turn");
    rig.keys("!")
        .key(KeyCode::Enter)
        .until_it_shows("This is the solution");
    let me = rig.app.model().me().clone();
    rig.act(Route::profile(&me)).lacks("Nothing ranked");
    rig.shows("easy    +0 =0 -1")
        .shows("Six Men's Morris puzzles")
        .shows("1000 ████");
}

#[test]
fn neither_ctrl_c_in_a_dialog_nor_a_last_disconnection_loses_unsaved_work() {
    let ctrl_c = || Input::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL));
    let mut rig = pasted(MOVES);
    rig.keys("..p;").input(ctrl_c()).shows("Quit, and discard");
    rig.key(KeyCode::Enter).shows("2. f (2. p)");
    rig.app
        .disconnected(&NetError::Refused(Code::Banned.because("goodbye")));
    let effects = rig.app.take_effects();
    assert!(matches!(&effects[0], Effect::SaveText { text, .. } if text.contains("(2. p)")));
}
