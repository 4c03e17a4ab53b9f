//! The ways of making a move, and of not making one.

use crossterm::event::{KeyCode, MouseButton::Left, MouseEventKind};
use parlor_protocol::{Command, Level, OfferKind, Request, Setup, Variant, Who};

use super::rig::{Rig, step};
use crate::tui::{
    pages::{Intent, Setting},
    widgets::{Theme, ink},
};

fn drag<'a>(rig: &'a mut Rig, from: &str, to: &str) -> &'a mut Rig {
    let (from, to) = (rig.place_of(from), rig.place_of(to));
    rig.mouse(MouseEventKind::Down(Left), from)
        .mouse(MouseEventKind::Drag(Left), to)
        .mouse(MouseEventKind::Up(Left), to)
}

#[test]
fn a_piece_is_dragged_whether_or_not_it_was_selected() {
    let mut rig = Rig::alone(Variant::Classic, |setup| setup);
    assert_eq!(drag(&mut rig, "c5", "e1").last(), None);
    assert_eq!(
        drag(&mut rig, "c5", "c4").click("crab").last().unwrap(),
        "crab c5 c4"
    );
    assert_eq!(
        drag(&mut rig, "a1", "b2").click("rooster").last().unwrap(),
        "rooster a1 b2"
    );

    let position = Some("##.......#@@...@ 1 0 0".into());
    let mut rig = Rig::alone(Variant::Six, |setup| Setup { position, ..setup });
    assert_eq!(drag(&mut rig, "b", "e").last().unwrap(), "move b e");
}

#[test]
fn onitama_squares_are_typed_also_on_a_board_with_two_digit_ranks() {
    let mut rig = Rig::alone(Variant::Classic, |setup| setup);
    assert_eq!(
        rig.keys("1b")
            .shows("Square: b_")
            .keys("5b4")
            .last()
            .unwrap(),
        "crab b5 b4"
    );

    let mut rig = Rig::alone(Variant::Classic, |setup| Setup {
        size: Some(11),
        ..setup
    });
    assert_eq!(rig.keys("2a11a10").last().unwrap(), "horse a11 a10");
    assert_eq!(rig.keys("1b1a2").last().unwrap(), "mantis b1 a2");
}

#[test]
fn a_premove_is_played_if_it_is_legal_and_esc_takes_it_back() {
    let (mut rig, id) = Rig::shared(Variant::Six);
    rig.keys("ad")
        .shows("You will play d if")
        .other(0, step(id, "p"));
    assert_eq!(rig.last().unwrap(), "put d");

    rig.keys("e").other(0, step(id, "e"));
    assert_eq!(rig.shows("is not legal now").last().unwrap(), "put e");

    rig.keys("fh").key(KeyCode::Esc).other(0, step(id, "i"));
    assert_eq!(rig.last().unwrap(), "put i");
}

#[test]
fn a_warning_goes_when_the_position_changes() {
    let (mut rig, id) = Rig::shared(Variant::Six);
    rig.keys("aa").shows("a is taken").other(0, step(id, "p"));
    rig.shows("Your turn").lacks("a is taken");
}

#[test]
fn no_answer_to_an_offer_is_played_as_a_move() {
    let (mut rig, id) = Rig::shared(Variant::Six);
    let propose = Request::command(id, Command::Propose(OfferKind::Draw));
    for answer in ["n", "no", "NO"] {
        rig.other(0, propose.clone());
        assert_eq!(
            rig.shows("n Decline").keys(answer).lacks("Decline").last(),
            None
        );
    }
    rig.other(0, propose);
    rig.other(0, Request::command(id, Command::Decline));
    assert_eq!(rig.keys("n").last(), None);
    assert_eq!(rig.wait(2000).keys("n").last().unwrap(), "put n");

    let mut rig = Rig::alone(Variant::Six, |setup| setup);
    assert_eq!(rig.keys("a").press("[Reset]").keys("yes").last(), None);
}

#[test]
fn an_opposing_piece_or_card_shows_its_reach() {
    let theme = Theme::new(false, true);
    let mut rig = Rig::alone(Variant::Classic, |setup| setup);
    let reached = |rig: &Rig| {
        ["a2", "b2", "e2"].map(|square| rig.colour_of(square) == theme.highlights.aside)
    };
    assert_eq!(
        reached(rig.click("a1").lacks("Choose one")),
        [false, true, false]
    );
    assert_eq!(
        reached(rig.click("rooster").lacks("do not hold")),
        [false, true, true]
    );
    assert_eq!(reached(rig.click("rooster")), [false; 3]);

    let over_a_card = rig.place_of("horse");
    assert_eq!(
        rig.mouse(MouseEventKind::Moved, over_a_card)
            .colour_of("horse"),
        ink(theme.selected)
    );
}

#[test]
fn a_master_in_danger_is_pointed_out_against_the_lower_levels_alone() {
    let against = |level| {
        Rig::alone(Variant::Classic, |setup| Setup {
            position: Some("...../..X../.y.../...../..Y.. 1 crab,horse mantis,ox dragon".into()),
            ..setup.seated([Who::Me, Who::Computer(level)])
        })
    };
    against(Level::Easy).shows("Careful: b3 can take your master with mantis.");
    against(Level::Hard).lacks("Careful");
}

#[test]
fn a_click_on_a_far_cell_walks_there_and_hints_go_with_their_key() {
    let mut rig = Rig::alone(Variant::Merchant, |setup| setup);
    rig.click("1,5").shows("Position 1,5");
    assert_eq!(rig.playing().state().now.ply, 6);
    rig.click("3,3").shows("Key 2 is with the Scorpion (1)");
    rig.click("1,4")
        .keys("1111111")
        .shows("You take")
        .lacks("Key 2 is with");
}

#[test]
fn a_move_is_animated_and_then_nothing_more_is_drawn() {
    let mut rig = Rig::alone(Variant::Classic, |setup| setup);
    rig.act(Intent::Set(Setting::Motion(true)))
        .click("c5 crab c4");
    let (first, due) = (rig.text(), rig.app.next_change());
    assert!(due.is_some());
    assert_ne!(rig.wait(500).text(), first);
    assert_eq!(rig.app.next_change(), None);
}

#[test]
fn a_move_that_the_server_is_slow_to_take_is_shown_as_waiting() {
    let (mut rig, _) = Rig::shared(Variant::Six);
    rig.input(crossterm::event::Event::Key(KeyCode::Char('a').into()));
    let due = rig.app.next_change().unwrap();
    rig.lacks("waiting to be sent").app.tick(due);
    rig.shows("move, a, is waiting to be sent")
        .settle()
        .lacks("waiting to be sent");
}
