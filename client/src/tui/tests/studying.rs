//! The analysis board, the ways to bring a position to it, and a review that loses its connection.

use crossterm::event::{Event as Input, KeyCode};
use parlor_protocol::{Request, Setup, StudyRequest, Variant, study::Pick};

use super::rig::Rig;
use crate::{
    net::Incoming,
    tui::pages::{Effect, Location, Route},
};

fn board(variant: Variant) -> Rig {
    let mut rig = Rig::new(Location::Local);
    rig.act(Route::board(variant)).keys("=");
    rig
}

fn paste<'a>(rig: &'a mut Rig, text: &str) -> &'a mut Rig {
    rig.input(Input::Paste(text.into())).settle()
}

#[test]
fn lines_branch_and_are_deleted_and_leave_no_saved_game() {
    let mut rig = board(Variant::Six);
    rig.keys("abc").shows("1. a b 2. c");
    rig.keys(",,").keys("de").shows("1. a b (1… d 2. e) 2. c");
    rig.keys(",z").shows("1. a b 2. c").lacks("(");
    rig.keys("f").keys("0./").shows("[Main line]");
    rig.key(KeyCode::Esc).press("Yes");
    assert_eq!(*rig.app.route(), Route::Home);
    assert!(rig.app.model().my_matches().is_empty());
}

#[test]
fn a_pasted_game_opens_and_a_wrong_one_names_its_line() {
    let mut rig = board(Variant::Classic);
    paste(&mut rig, "1. d6 f4\r2. d6").shows("line 2: \"put d6\": d6 is taken");
    assert_eq!(rig.text().matches("Sorry").count(), 1);
    paste(&mut rig, "1. d6 f4\r2. d2")
        .shows("Nine Men's Morris")
        .shows("1. d6 f4 2. d2");
    rig.keys("=.z").shows("Only your own variations");
}

#[test]
fn a_position_is_set_up_with_its_cards_and_a_faulty_one_is_kept_to_mend() {
    let mut rig = board(Variant::Classic);
    rig.press("Set up")
        .press("Clear")
        .press("Analyse")
        .shows("there is no master");
    rig.click("c5 c5 c5 c3 c3 c3 crab")
        .press("tiger")
        .press("Analyse");
    rig.until_it_shows("win in 1")
        .shows("tiger c5×c3")
        .shows("W1");
    rig.keys("!").shows("wins by capturing the master");
}

#[test]
fn a_review_that_a_lost_connection_has_cut_off_goes_on() {
    let mut rig = board(Variant::Nine);
    rig.keys("a7a4");
    for key in [KeyCode::Tab, KeyCode::Tab, KeyCode::Enter] {
        rig.input(Input::Key(key.into()));
    }
    let lost = rig.app.take_effects();
    assert!(matches!(
        lost[..],
        [Effect::Send(Request::Study(StudyRequest::Review(_)))]
    ));
    rig.shows("Review 0%").app.receive(&Incoming::Up);
    rig.settle().until_it_shows("Review ─");
}

#[test]
fn a_solution_is_shown_only_after_a_question() {
    let mut rig = Rig::new(Location::Local);
    rig.act(Route::Puzzle(Pick::Daily(Variant::Six)))
        .until_it_shows("Your turn");
    rig.keys("=")
        .until_it_shows("With a hint")
        .press("Solution");
    rig.shows("costs rating").key(KeyCode::Esc);
    rig.lacks("This is the solution")
        .keys("!")
        .shows("costs rating");
    rig.key(KeyCode::Enter)
        .until_it_shows("This is the solution");
}

#[test]
fn a_slower_win_is_no_failure() {
    let position = Some("..X../...../..Y../...../..... 2 cobra,mantis crane,elephant tiger".into());
    let mut rig = Rig::alone(Variant::Classic, |setup| Setup { position, ..setup });
    rig.keys("1c3b2").press("[Resign]").keys("y");
    rig.act(Route::Puzzle(Pick::Missed(Variant::Classic)))
        .until_it_shows("Your turn");
    let rating = |rig: &mut Rig| {
        let text = rig.text();
        text.split_once("Your rating")
            .unwrap()
            .1
            .lines()
            .next()
            .map(str::to_owned)
    };
    let before = rating(&mut rig);
    assert_eq!(rating(rig.keys("1c3b2").shows("That wins too")), before);
    assert_ne!(
        rating(rig.keys("2c3b4").shows("is met by cobra c5×b4, which wins")),
        before
    );
    rig.shows("[Try again]").key(KeyCode::Enter);
    rig.lacks("[Try again]")
        .keys("1c3b2")
        .shows("That wins too");
}
