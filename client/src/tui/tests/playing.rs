//! What keys and clicks do in a match.

use crossterm::event::{Event as Input, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use parlor_protocol::{Access, Coach, Command, PeopleEvent, Request, Setup, Variant, Who};

use super::rig::{Rig, step};
use crate::{
    net::Incoming,
    tui::{
        pages::{Intent, Location, Route, Setting},
        widgets::{Theme, ink},
    },
};

#[test]
fn onitama_choices_turn_green_red_and_blue_in_either_order() {
    let mut rig = Rig::alone(Variant::Classic, |setup| Setup {
        position: Some("..X../...../..x../...../..Y.. 1 crab,horse mantis,rooster dragon".into()),
        ..setup
    });
    let theme = Theme::new(false, true);
    let fills = &theme.highlights;
    let reached = |rig: &Rig| {
        ["a3", "c2", "c4", "d3", "e3"].map(|square| rig.colour_of(square) == fills.reachable)
    };
    assert_eq!(rig.click("a1").colour_of("a1"), fills.danger);
    assert_eq!(rig.click("c3").colour_of("c3"), fills.selected);
    assert_eq!(reached(&rig), [true; 5]);
    assert_eq!(rig.click("dragon").colour_of("dragon"), ink(theme.alert));
    assert_eq!(rig.click("crab").colour_of("crab"), ink(theme.selected));
    assert_eq!(reached(&rig), [true, true, false, false, true]);
    assert_eq!(reached(rig.click("crab c3")), [false; 5]);

    assert!(rig.click("c3 c2").text().contains("both cards reach c2"));
    assert_eq!(rig.click("horse").last().as_deref(), Some("horse c3 c2"));
    assert_eq!(rig.click("c1 b2").last().as_deref(), Some("mantis c1 b2"));
    assert_eq!(
        rig.click("crab c2 e2").last().as_deref(),
        Some("crab c2 e2")
    );
}

#[test]
fn key_releases_and_pastes_play_nothing() {
    let mut rig = Rig::alone(Variant::Six, |setup| setup);
    let release = KeyEvent::new_with_kind(
        KeyCode::Char('a'),
        KeyModifiers::NONE,
        KeyEventKind::Release,
    );
    assert_eq!(
        rig.input(Input::Key(release))
            .input(Input::Paste("abc\n".into()))
            .settle()
            .last(),
        None
    );
    rig.key(KeyCode::Esc)
        .keys("/")
        .input(Input::Paste("one\r\u{1b}[2Jtwo".into()));
    assert!(
        rig.input(Input::Key(KeyCode::Enter.into()))
            .settle()
            .text()
            .contains("ada: one [2Jtwo")
    );
}

#[test]
fn the_bell_rings_for_your_turn_against_a_person_unless_it_is_off() {
    let (mut rig, id) = Rig::shared(Variant::Six);
    let at_start = rig.bells;
    rig.keys("a").other(0, step(id, "b"));
    rig.act(Intent::Set(Setting::Bell(false)))
        .keys("c")
        .other(0, step(id, "d"));
    assert_eq!(rig.bells, at_start + 1);
    assert_eq!(Rig::alone(Variant::Six, |setup| setup).keys("abc").bells, 0);
}

#[test]
fn the_tv_moves_on_when_its_match_ends_and_an_idle_screen_needs_no_redraw() {
    let mut rig = Rig::new(Location::Remote("club".into()));
    let mut begin = || {
        rig.other(
            0,
            Request::create(Setup::new(Variant::Six).seated([Who::Me; 2])),
        )
        .match_id()
        .unwrap()
    };
    let (watched, next) = (begin(), begin());
    rig.other(1, Request::watch(watched));
    assert_eq!(rig.act(Route::Tv).playing().id(), watched);
    // It wakes only to leave a board on which nobody has moved for a minute.
    let stalled = rig.app.next_change();
    assert_eq!(rig.wait(59_000).app.next_change(), stalled);
    rig.other(0, Request::command(watched, Command::Resign));
    let due = rig.app.next_change().unwrap();
    rig.app.tick(due);
    assert_eq!(rig.settle().playing().id(), next);
}

/// The labels of the match's buttons that can be pressed.
fn offered(rig: &Rig) -> Vec<&'static str> {
    let text = rig.text();
    let mut labels = vec!["HvH", "Undo", "Reset", "Hint", "Resign", "Draw", "Eval"];
    labels.retain(|label| text.contains(&format!("[{label}]")));
    labels
}

#[test]
fn the_coach_is_offered_only_while_the_server_allows_it() {
    let mut rig = Rig::alone(Variant::Six, |setup| setup);
    assert!(offered(&rig).contains(&"Hint"));
    let closed = PeopleEvent::Access(Access {
        coach: Coach::Off,
        ..Access::default()
    });
    rig.app.receive(&Incoming::Push(closed.into()));
    assert_eq!(offered(&rig), ["HvH", "Resign", "Draw"]);
    for key in ['!', '='] {
        rig.input(Input::Key(KeyCode::Char(key).into()));
    }
    assert_eq!(rig.app.take_effects(), []);
}

#[test]
fn reset_asks_first_and_is_not_offered_with_nothing_to_discard() {
    let mut rig = Rig::alone(Variant::Six, |setup| setup);
    assert!(
        rig.keys("ab")
            .press("[Reset]")
            .text()
            .contains("Are you sure?")
    );
    assert_eq!(rig.keys("y").last(), None);
    rig.lacks("Reset").lacks("Undo");
}

#[test]
fn a_match_that_is_opened_after_its_end_is_read_only() {
    let mut rig = Rig::alone(Variant::Six, |setup| setup);
    let id = rig.keys("ab").playing().id();
    rig.act(Intent::command(id, Command::Resign));
    assert_eq!(offered(&rig), ["Undo", "Reset", "Eval"]);
    rig.act(Intent::Back).act(Intent::send(Request::watch(id)));
    assert_eq!(offered(&rig), ["Eval"]);
    assert_eq!(rig.keys("z").last().as_deref(), Some("put b"));
}

#[test]
fn a_field_scrolls_to_its_cursor() {
    let mut rig = Rig::alone(Variant::Six, |setup| setup);
    let line = format!("first {} last", "李".repeat(60));
    let text = rig.keys("/").input(Input::Paste(line)).text();
    assert!(text.contains("李 last") && !text.contains("first"));
    let text = rig
        .input(Input::Key(KeyCode::Home.into()))
        .keys("the ")
        .text();
    assert!(text.contains("> the first 李") && !text.contains("last"));
}

#[test]
fn a_pasted_move_waits_on_the_line_for_notation() {
    let mut rig = Rig::alone(Variant::Nine, |setup| setup);
    rig.shows(": notation")
        .input(Input::Paste("d6\n".into()))
        .shows("> d6");
    assert_eq!(rig.key(KeyCode::Enter).last().unwrap(), "put e");
}

#[test]
fn the_keys_that_walk_are_not_offered_while_the_autopilot_plays() {
    let mut rig = Rig::alone(Variant::Merchant, |setup| setup);
    rig.shows("WASD").press("Autopilot").lacks("WASD");
}

#[test]
fn buttons_can_be_told_apart_in_ascii() {
    let mut rig = Rig::alone(Variant::Six, |setup| setup);
    rig.app.set_theme(Theme::new(true, false));
    rig.shows("[HvR]").shows("|<  <  >  >|");
}

#[test]
fn the_menu_stays_in_place_after_its_last_entry() {
    let mut rig = Rig::new(Location::Local);
    let row = |rig: &Rig| rig.text().lines().position(|it| it.contains("My record"));
    let before = row(&rig).unwrap();
    rig.press("Settings").key(KeyCode::Esc);
    assert_eq!(row(&rig), Some(before));
}
