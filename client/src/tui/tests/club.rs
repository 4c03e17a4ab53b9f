//! Opening a tournament, ruling on it, watching it, and keeping order.

use crossterm::event::KeyCode;
use parlor_protocol::{
    Access, Command, Id, MatchRequest, Moderation, OfferKind, PeopleEvent, PeopleRequest, Request,
    Role, Setup, TournamentCommand, TournamentRequest, Variant,
};

use super::rig::{Rig, step};
use crate::{
    net::Incoming,
    tui::pages::{Intent, Location, Route},
};

/// A tournament between the two others, opened from the form, in its first round.
fn running() -> (Rig, Id) {
    let mut rig = Rig::new(Location::Remote("club".into()));
    rig.act(Route::NewTournament).press("ada's tournament");
    rig.keys("Friday").key(KeyCode::Enter).press("   Open   ");
    let Route::Tournament(id) = *rig.app.route() else {
        panic!("the tournament is not in view:\n{}", rig.text());
    };
    for other in 0..2 {
        rig.other(
            other,
            TournamentRequest::Command(id, TournamentCommand::Enter),
        );
    }
    rig.until_it_shows("2 entered");
    rig.press("Start");
    rig.until_it_shows("playing");
    (rig, id)
}

pub fn wall() -> Rig {
    let (mut rig, id) = running();
    rig.press("Wall of boards");
    let game = rig.app.model().tournament(id).unwrap().rounds[0].boards[0].id;
    rig.other(0, step(game, "a"));
    rig.until(|rig| rig.app.model().get(game).unwrap().state().now.ply == 1);
    rig
}

pub fn winner() -> Rig {
    let mut rig = wall();
    rig.keys("t").press("playing").press("[0-1]");
    rig.until_it_shows("wins with");
    rig.shows("(ruling)").act(Intent::Back);
    rig
}

pub fn moderation() -> Rig {
    let mut rig = Rig::new(Location::Hosting(None));
    let created = rig.other(0, Request::create(Setup::new(Variant::Six)));
    rig.other(
        1,
        Request::command(created.match_id().unwrap(), Command::Join),
    );
    rig.act(Route::Moderation);
    rig.until_it_shows(" v Zo");
    rig.press("Someone else")
        .keys("192.0.2.7")
        .key(KeyCode::Enter);
    rig.press("▸Mute◂");
    rig
}

#[test]
fn the_form_sends_what_was_chosen_and_typed() {
    let mut rig = Rig::new(Location::Remote("club".into()));
    rig.size = (120, 40);
    rig.act(Route::NewTournament)
        .press("Onitama")
        .press("[9]")
        .press("[16]")
        .press("[2]")
        .press("[casual]");
    rig.press("other…")
        .keys("7+1")
        .key(KeyCode::Enter)
        .press("   Open   ");
    rig.shows("7+1 casual")
        .shows("size 9, 2 games a pairing, starts at 16");
}

#[test]
fn the_wall_watches_its_boards_without_opening_them_and_leaves_them_after() {
    let mut rig = wall();
    assert!(matches!(rig.app.route(), Route::Wall(_)));
    rig.shows("Round 1 of 1").act(Intent::Back);
    assert_eq!(rig.app.model().matches().count(), 0);
}

#[test]
fn the_host_lifts_a_mute_and_ends_a_match_whose_absence_leaves_the_tv_with_results() {
    let mut rig = moderation();
    rig.shows("Muted").press("192.0.2.7").lacks("Muted");
    rig.press(" v Zo").keys("y").shows("Done: ended");

    let created = rig.other(0, Request::create(Setup::new(Variant::Six)));
    for command in [Command::Join, Command::Resign] {
        rig.other(1, Request::command(created.match_id().unwrap(), command));
    }
    rig.act(Route::Tv)
        .shows("Latest results")
        .shows("1-0")
        .lacks("0-0");
}

#[test]
fn only_the_host_is_offered_orders_about_a_person() {
    let profile = || Route::profile(&"李小龍".parse().unwrap());
    let mut host = Rig::new(Location::Hosting(None));
    host.act(profile())
        .press("[Moderate…]")
        .shows("Online: 李小龍, from this process");
    host.press("▸Mute◂").press("Moderate…").shows("Unmute");
    let mut guest = Rig::new(Location::Remote("club".into()));
    guest.act(profile()).shows("Challenge").lacks("Moderate");
}

#[test]
fn a_moderator_is_offered_no_order_about_another() {
    let name = "李小龍".parse().unwrap();
    let mut rig = Rig::new(Location::Hosting(None));
    rig.act(Route::profile(&name))
        .act(Intent::send(PeopleRequest::Moderate(Moderation::Grant(
            name,
        ))))
        .press("Moderate…")
        .shows("Kick")
        .key(KeyCode::Esc);
    let access = PeopleEvent::Access(Access {
        role: Role::Moderator,
        ..Access::default()
    });
    rig.app.receive(&Incoming::Push(access.into()));
    rig.press("Moderate…")
        .shows("Only the server's owner")
        .lacks("Kick");
}

#[test]
fn the_notice_of_a_rematch_goes_when_the_offer_lapses() {
    let (mut rig, id) = Rig::shared(Variant::Six);
    rig.other(0, Request::command(id, Command::Resign));
    rig.until(|rig| rig.playing().is_finished())
        .act(Intent::Back);
    rig.other(
        0,
        Request::command(id, Command::Propose(OfferKind::Rematch)),
    );
    rig.until_it_shows("Answer in the lobby");
    rig.other(0, Request::Match(id, MatchRequest::Leave));
    rig.until(|rig| rig.app.model().rematch_offers().count() == 0)
        .lacks("rematch");
}

#[test]
fn the_host_recovers_a_name_after_a_question() {
    let mut rig = Rig::new(Location::Hosting(None));
    rig.act(Route::Moderation).until_it_shows("李小龍");
    rig.press("李小龍")
        .press("[More…]")
        .press("[Recover]")
        .shows("Shut out all of 李小龍's devices");
    rig.keys("y").shows("The code for 李小龍 is");
}

#[test]
fn a_game_that_a_ruling_has_ended_tells_the_ruling() {
    let (mut rig, id) = running();
    let game = rig.app.model().tournament(id).unwrap().rounds[0].boards[0].id;
    let draw = TournamentRequest::Command(id, TournamentCommand::Result { game, winner: None });
    rig.act(Intent::send(Request::watch(game)))
        .act(Intent::send(draw))
        .until(|rig| rig.playing().is_finished())
        .until(|rig| {
            rig.app.model().tournament(id).unwrap().rounds[0].boards[0]
                .ruling
                .is_some()
        })
        .shows("By a ruling, it counts as a draw.");
}

#[test]
fn players_who_are_level_share_the_first_place() {
    let (mut rig, _) = running();
    rig.press("playing").press("[Draw]");
    rig.until_it_shows("share first place");
    assert_eq!(rig.text().matches(" 1  0.5").count(), 2, "{}", rig.text());
    rig.press("Wall of boards")
        .shows("  1 李小龍")
        .shows("  1 Zo")
        .shows("share");
}

#[test]
fn a_tournament_that_was_called_off_has_no_winner() {
    let (mut rig, _) = running();
    rig.press("[Cancel]")
        .keys("y")
        .until_it_shows("It was called off.");
    rig.press("Wall of boards")
        .shows("It was called off.")
        .lacks("wins");
}

#[test]
fn a_ruling_is_marked_in_the_profile_the_results_and_the_game() {
    let (mut rig, id) = running();
    let board = rig.app.model().tournament(id).unwrap().rounds[0].boards[0].clone();
    let first = usize::from(board.seats[0].to_string() != "李小龍");
    rig.other(first, step(board.id, "a"));
    rig.other(1 - first, step(board.id, "b"));
    rig.other(first, Request::command(board.id, Command::Resign));
    rig.until_it_shows("wins with").press("0-1").press("[Draw]");
    rig.until_it_shows("(ruling)").act(Intent::Back);
    rig.act(Route::Tv).shows("1/2-1/2 (ruling)");
    rig.act(Route::profile(&"李小龍".parse().unwrap()));
    rig.press("1/2-1/2 (ruling)")
        .shows("By a ruling, it counts as a draw.");
}

#[test]
fn a_rude_opponent_is_reported_and_blocked_from_the_board_and_a_moderator_reads_the_chat() {
    let (mut rig, id) = Rig::shared(Variant::Six);
    rig.other(
        0,
        Request::Match(id, MatchRequest::Chat("you stink".into())),
    );
    rig.until_it_shows("you stink");
    rig.keys("#").press("[Block 李小龍]").lacks("you stink");
    rig.keys("#")
        .key(KeyCode::Enter)
        .keys("rude")
        .key(KeyCode::Enter);
    rig.shows("the moderators have your report");
    rig.act(Route::Privacy)
        .press("Unblock 李小龍")
        .shows("Nobody.");

    rig.act(Route::Moderation)
        .press("Reported by ada: rude")
        .shows("李小龍: you stink");
    rig.press("[Dismiss the reports]")
        .shows("Announce")
        .lacks("Reported by");
}
