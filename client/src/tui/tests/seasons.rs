//! A tournament from a player's seat, its season, and commentary.

use crossterm::event::KeyCode;
use parlor_protocol::{
    Command, Event, Id, Request, Setup, TournamentCommand, TournamentEvent, TournamentRequest,
    Variant,
    club::Terms,
    tournament::{Format, Plan},
};

use super::rig::{Rig, step};
use crate::tui::pages::{Intent, Location, Route};

/// The user has opened a tournament with no clock in a new season, and plays in it with so many of the others.
fn playing(others: usize) -> (Rig, Id) {
    let mut rig = Rig::new(Location::Remote("club".into()));
    rig.act(Route::NewTournament).press("[none]");
    rig.press("[new…]").keys("Autumn").key(KeyCode::Enter);
    rig.press("   Open   ").shows("no clock").press("Enter");
    let Route::Tournament(id) = *rig.app.route() else {
        panic!("the tournament is not in view:\n{}", rig.text());
    };
    for other in 0..others {
        rig.other(
            other,
            TournamentRequest::Command(id, TournamentCommand::Enter),
        );
    }
    rig.until_it_shows(&format!("{} entered", others + 1));
    rig.press("Start").until_it_shows("Your turn");
    (rig, id)
}

fn win(rig: &mut Rig) {
    let game = rig.playing().id();
    rig.other(0, Request::command(game, Command::Resign));
}

#[test]
fn after_a_game_come_the_standings_and_a_countdown_or_a_pause_and_no_rematch() {
    let (mut rig, id) = playing(2);
    rig.shows("ada's tournament").shows("Round 1/2 · 2nd of 3");
    win(&mut rig);
    rig.until_it_shows("Round 2 begins in 0:10")
        .lacks("Rematch");
    rig.wait(3000).shows("Round 2 begins in 0:07");
    let pause = TournamentRequest::Command(id, TournamentCommand::Pause);
    rig.act(Intent::send(pause))
        .shows("Paused")
        .lacks("begins in");
    rig.press("Standings").shows("Resume").act(Intent::Back);
    assert_eq!(*rig.app.route(), Route::Home);
}

#[test]
fn the_end_brings_a_podium_a_seasons_table_a_trophy_and_the_same_again() {
    let (mut rig, id) = playing(1);
    rig.act(Route::Settings)
        .shows("Tournament game · Your move");
    rig.press("Tournament game");
    win(&mut rig);
    rig.until_it_shows("You finished 1st of 2, with 1 point.");
    rig.press("Standings").press("Wall of boards");
    rig.until_it_shows("Season Autumn").shows("ada wins");
    rig.act(Intent::Back).press("Season Autumn");
    rig.shows("After 1 tournament").shows("won by ada");
    rig.press("1  ada").shows("1st of 2  ada's tournament");
    rig.act(Route::Tournament(id)).press("Again");
    assert_ne!(*rig.app.route(), Route::Tournament(id));
    rig.shows("0 entered").shows("Season Autumn");
}

/// Someone else has opened a tournament.
fn open_by_another(rig: &mut Rig) -> Id {
    let plan = Plan::new(Format::Swiss, Terms::new(Variant::Six, None));
    match rig.other(0, TournamentRequest::Open(plan)) {
        Event::Tournament(TournamentEvent::State(opened)) => opened.info.id,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_list_follows_what_others_open_and_call_off() {
    let mut rig = Rig::new(Location::Remote("club".into()));
    rig.act(Route::Tournaments).shows("None yet.");
    let id = open_by_another(&mut rig);
    rig.until_it_shows("open for entries");
    rig.other(0, TournamentRequest::Command(id, TournamentCommand::Cancel));
    rig.until_it_shows("called off");
}

#[test]
fn word_of_a_pause_goes_when_the_pause_does() {
    let mut rig = Rig::new(Location::Remote("club".into()));
    let id = open_by_another(&mut rig);
    let command = |command| TournamentRequest::Command(id, command);
    rig.act(Intent::send(command(TournamentCommand::Enter)));
    rig.other(0, command(TournamentCommand::Pause));
    rig.until_it_shows(": Paused");
    rig.other(0, command(TournamentCommand::Resume));
    rig.until(|rig| !rig.app.model().tournament(id).unwrap().info.paused)
        .lacks(": Paused");
}

#[test]
fn the_form_says_when_there_are_too_few_players_for_the_rounds() {
    let mut rig = Rig::new(Location::Remote("club".into()));
    rig.act(Route::NewTournament).press("[7]");
    rig.shows("with fewer than 7 players it has fewer rounds");
    rig.press("Onitama")
        .press("[get commentary]")
        .shows("   Open   ");
}

#[test]
fn a_spectator_gets_the_bar_and_the_turning_points() {
    let mut rig = Rig::new(Location::Remote("club".into()));
    let setup = Setup {
        commentary: true,
        ..Setup::new(Variant::Six)
    };
    let id = rig.other(0, Request::create(setup)).match_id().unwrap();
    rig.other(1, Request::command(id, Command::Join));
    rig.act(Intent::send(Request::watch(id)));
    rig.until_it_shows("a draw");
    for (player, point) in [(0, "a"), (1, "n"), (0, "b"), (1, "o")] {
        rig.other(player, step(id, point));
    }
    rig.until_it_shows("wins in 10").shows("plays o");
}
