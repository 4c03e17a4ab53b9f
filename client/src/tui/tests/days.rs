//! Games over days.

use parlor_protocol::{Clock, Command, Id, MatchRequest, Request, Setup, Variant};

use super::rig::{Rig, step};
use crate::tui::pages::{Intent, Location, Route};

/// Ada is to move in it, against the first of the others.
fn begin(rig: &mut Rig, days: u8) -> Id {
    let id = rig.start(Setup {
        clock: Some(Clock::Days(days)),
        ..Setup::new(Variant::Six)
    });
    rig.other(0, Request::command(id, Command::Join));
    id
}

#[test]
fn the_lobby_begins_with_the_most_pressing_game_and_one_key_goes_round_those_that_wait() {
    let mut rig = Rig::new(Location::Remote("club".into()));
    let [later, sooner, theirs] = [7, 1, 3].map(|days| begin(&mut rig, days));
    rig.shows("3 days a turn")
        .act(Intent::send(step(theirs, "a")));
    rig.act(Intent::Back).wait(3_600_000 + 20_000);
    assert_eq!(*rig.app.route(), Route::Home);
    let text = rig.lacks("Your move").text();
    let rows = [
        "Your games",
        "your turn, 23h left",
        "your turn, 6d 23h left",
        "their turn, 2d 23h left",
        "Open: join one",
    ];
    let places = rows.map(|row| text.find(row));
    assert!(places[0].is_some() && places.is_sorted(), "{text}");

    for id in [sooner, later, sooner] {
        assert_eq!(rig.shows("next game").keys(">").playing().id(), id);
    }
    rig.act(Intent::send(step(sooner, "a"))).keys(">");
    assert_eq!(rig.lacks("next game").playing().id(), later);
}

#[test]
fn a_game_that_ends_out_of_view_is_told() {
    let mut rig = Rig::new(Location::Remote("club".into()));
    let id = begin(&mut rig, 3);
    rig.act(Intent::Back);
    rig.other(0, Request::Match(id, MatchRequest::Chat("sorry".into())));
    rig.other(0, Request::command(id, Command::Resign));
    rig.shows("You win!");
}
