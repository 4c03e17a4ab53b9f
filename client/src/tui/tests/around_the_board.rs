//! Buttons, clocks, ratings and endings.

use crossterm::event::KeyCode;
use parlor_protocol::{
    Clock, Command, Level, LobbyRequest, MatchEvent, MatchRequest, Occupant, Request, Setup,
    Variant, Who, club::Terms,
};

use super::rig::{Rig, step};
use crate::{
    net::Incoming,
    tui::{
        pages::{FormKind, Intent, Location, Route},
        widgets::Theme,
    },
};

fn timed(variant: Variant) -> Setup {
    Setup {
        clock: Some(Clock::new(300, 0)),
        ..Setup::new(variant)
    }
}

#[test]
fn the_level_outlasts_a_change_of_mode_and_can_be_chosen_in_a_game() {
    let mut rig = Rig::alone(Variant::Classic, |setup| {
        setup.seated([Who::Me, Who::Computer(Level::Hard)])
    });
    let second = |rig: &mut Rig| rig.playing().state().roster.seats[1].clone();
    assert_eq!(
        second(rig.press("[HvH]").press("[HvR]")),
        Occupant::Computer(Level::Hard)
    );
    assert_eq!(
        second(rig.press("[hard").keys("2")),
        Occupant::Computer(Level::Easy)
    );
    rig.shows("human v robot").shows("Robot (easy)");
}

#[test]
fn a_rated_game_says_so_warns_of_a_takeback_and_ends_with_the_ratings_change() {
    let (mut rig, id) = Rig::shared_from(timed(Variant::Six));
    rig.shows("· rated")
        .shows("[Abort]")
        .keys("a")
        .other(0, step(id, "b"));
    rig.lacks("[Abort]")
        .keys("z")
        .shows("makes this game casual")
        .keys("n");
    rig.other(0, Request::command(id, Command::Resign));
    let change = rig.playing().state().now.rating_changes.unwrap()[0];
    rig.shows("Your rating:").shows(&format!("+{change}"));
    rig.key(KeyCode::Esc)
        .lacks("Your rating:")
        .shows("You win!");
}

#[test]
fn a_spectator_has_no_players_buttons() {
    let mut rig = Rig::new(Location::Remote("club".into()));
    let id = rig
        .other(0, Request::create(Setup::new(Variant::Six)))
        .match_id()
        .unwrap();
    rig.other(1, Request::command(id, Command::Join));
    rig.act(Intent::send(Request::watch(id)))
        .shows("is to move");
    for label in ["HvH", "Undo", "Reset", "Hint", "Resign", "Abort", "Draw"] {
        rig.lacks(label);
    }
}

#[test]
fn the_wait_to_claim_a_win_is_counted_down() {
    let (mut rig, id) = Rig::shared_from(timed(Variant::Six));
    rig.keys("a").other(0, step(id, "b"));
    rig.keys("c")
        .other(0, Request::Match(id, MatchRequest::Leave));
    let before = rig.shows("You can claim the win in").text();
    assert!(rig.app.next_change().is_some());
    assert_ne!(rig.wait(1000).text(), before);
}

#[test]
fn an_opponent_is_absent_only_on_their_own_turn_and_with_no_clock_loses_nothing() {
    let (mut rig, id) = Rig::shared(Variant::Six);
    rig.keys("a").other(0, step(id, "b"));
    rig.other(0, Request::Match(id, MatchRequest::Leave));
    rig.shows("Your turn").lacks("You can").keys("c");
    rig.shows("You can call the game off in")
        .lacks("claim")
        .lacks("[Call it off]");

    let mut roster = rig.playing().state().roster.clone();
    roster.claimable = true;
    let stayed_away = MatchEvent::Roster(id, roster.into());
    rig.app.receive(&Incoming::Push(stayed_away.into()));
    rig.shows("You can call the game off.")
        .shows("[Call it off]")
        .lacks("Claim");
}

#[test]
fn a_quick_match_starts_with_a_clock_that_other_forms_do_not_inherit() {
    let mut rig = Rig::new(Location::Remote("club".into()));
    let usual = Terms::new(Variant::Six, Some(Clock::new(300, 3)));
    rig.press("Quick match")
        .shows("[15+10] [none]")
        .key(KeyCode::Enter);
    assert_eq!(rig.app.model().seek(), Some(usual));
    rig.press("Stop waiting")
        .press("Quick match")
        .press("[casual]")
        .key(KeyCode::Enter);
    assert_eq!(
        rig.app.model().seek(),
        Some(Terms {
            rated: false,
            ..usual
        })
    );
    rig.press("Stop waiting").press("Open a match");
    rig.shows("With no clock, the game is casual.")
        .lacks("[rated]");
}

#[test]
fn a_game_with_a_clock_can_be_opened_as_casual() {
    for (choice, header) in [("[rated]", "· rated"), ("[casual]", "· casual")] {
        let mut rig = Rig::new(Location::Remote("club".into()));
        rig.press("Open a match")
            .press("[5+3]")
            .press(choice)
            .key(KeyCode::Enter);
        rig.other(0, Request::command(rig.playing().id(), Command::Join));
        rig.shows(header);
    }
}

#[test]
fn leaving_a_local_game_pauses_its_clock() {
    let mut rig = Rig::new(Location::Local);
    let id = rig.start(timed(Variant::Six).seated([Who::Me; 2]));
    rig.keys("ab").key(KeyCode::Esc);
    assert!(rig.app.model().get(id).is_none());
    assert_eq!(rig.app.next_change(), None);
    assert_eq!(
        rig.press("Morris, paused").keys("c").last().unwrap(),
        "put c"
    );
}

#[test]
fn a_network_games_clock_is_on_every_screen_and_leads_back_to_it() {
    let (mut rig, id) = Rig::shared_from(timed(Variant::Six));
    rig.key(KeyCode::Esc)
        .act(Route::Settings)
        .shows("Your move 5:00");
    assert!(rig.app.next_change().is_some());
    assert_eq!(rig.press("Your move").playing().id(), id);
}

#[test]
fn the_lobby_shows_who_waits_and_a_click_pairs_with_them() {
    let mut rig = Rig::new(Location::Remote("club".into()));
    let terms = Terms::new(Variant::Nine, None);
    rig.other(1, LobbyRequest::Seek(Some(terms)));
    rig.act(Intent::send(LobbyRequest::List {
        page: Default::default(),
        follow: false,
    }));
    rig.shows("Waiting for a quick match")
        .press("Nine Men's Morris");
    assert!(rig.playing().state().is_between_people());
}

#[test]
fn the_form_takes_any_clock_and_tells_how_a_game_is_won() {
    let mut rig = Rig::new(Location::Local);
    rig.act(Route::Form(FormKind::Keyboard))
        .shows("only two men left");
    rig.press("[Onitama]").shows("card then swaps with");
    rig.press("[other")
        .keys("7+x")
        .key(KeyCode::Enter)
        .shows("such as 5+3");
    rig.key(KeyCode::Backspace)
        .keys("4")
        .key(KeyCode::Enter)
        .press("Start");
    assert_eq!(rig.playing().state().info.clock, Some(Clock::new(420, 4)));
}

#[test]
fn an_answer_for_a_page_that_has_gone_is_refused_aloud() {
    let mut rig = Rig::new(Location::Remote("club".into()));
    rig.act(Route::Form(FormKind::Open))
        .press("[other")
        .keys("7+1");
    rig.start(Setup::new(Variant::Six));
    rig.key(KeyCode::Enter).shows("no longer open");
}

#[test]
fn a_rematch_after_the_autopilot_is_the_players_again() {
    let mut rig = Rig::alone(Variant::Merchant, |setup| Setup {
        pace_ms: Some(0),
        ..setup
    });
    let first = rig
        .keys("?")
        .lacks("undo")
        .keys(" ")
        .press("[Autopilot]")
        .playing()
        .id();
    while !rig.playing().is_finished() {
        rig.receive_next();
    }
    rig.press("[Try again]");
    while rig.playing().id() == first {
        rig.receive_next();
    }
    assert!(rig.playing().state().awaits(rig.app.model().me()));
}

#[test]
fn the_lobby_shows_a_running_match_as_a_board_without_watching_it() {
    let mut rig = Rig::new(Location::Remote("club".into()));
    rig.size = (120, 40);
    let id = rig
        .other(0, Request::create(timed(Variant::Classic)))
        .match_id()
        .unwrap();
    rig.other(1, Request::command(id, Command::Join));
    rig.act(Intent::send(LobbyRequest::List {
        page: Default::default(),
        follow: false,
    }));
    rig.shows(", rated").lacks("learn it");
    let tile = Theme::new(false, true).tiles[0];
    assert!(rig.render().0.content.iter().any(|cell| cell.bg == tile));
    assert!(rig.app.model().get(id).is_none());
}

#[test]
fn a_step_back_waits_for_positions_that_are_on_their_way() {
    let mut rig = Rig::new(Location::Remote("club".into()));
    let created = rig.other(
        0,
        Request::create(Setup::new(Variant::Six).seated([Who::Me; 2])),
    );
    let id = created.match_id().unwrap();
    rig.other(0, step(id, "a"));
    rig.other(0, step(id, "b"));
    let watch = Request::watch(id);
    let snapshot = rig.other(1, watch.clone());
    rig.app.receive(&Incoming::Reply(watch, snapshot));
    rig.keys(",").shows("After 1. a");
}

#[test]
fn captures_are_marked_in_the_move_list() {
    let position = Some("..X../..x../..y../...../..Y.. 1 crab,horse mantis,rooster dragon".into());
    let mut rig = Rig::alone(Variant::Classic, |setup| Setup { position, ..setup });
    rig.keys("1c4c3")
        .shows("crab c4×c3")
        .keys("1c1b2")
        .shows("mantis c1-b2");
}

#[test]
fn the_smallest_screen_has_the_whole_result_and_only_buttons_that_work() {
    let (mut rig, id) = Rig::shared(Variant::Six);
    rig.keys("a").other(0, step(id, "b"));
    rig.other(0, Request::command(id, Command::Resign));
    rig.key(KeyCode::Esc).shows("[Rematch] [Review]");
    for label in ["HvH", "Undo", "Reset", "Hint", "Resign", "Draw"] {
        rig.lacks(label);
    }

    let mut state = rig.playing().state().clone();
    let long = |letter: &str| Occupant::Person(letter.repeat(24).parse().unwrap());
    (state.roster.seats[0], state.roster.seats[1]) = (long("李"), long("龍"));
    rig.app
        .receive(&Incoming::Push(MatchEvent::Snapshot(state.into()).into()));
    rig.shows(&format!("{} wins.", "李".repeat(24)))
        .shows(&format!("{} resigned.", "龍".repeat(24)));
}

#[test]
fn a_computer_is_offered_no_draw_and_comes_back_after_an_undo() {
    let mut rig = Rig::alone(Variant::Six, |setup| Setup {
        pace_ms: Some(0),
        ..setup.seated([Who::Me, Who::Computer(Level::Easy)])
    });
    rig.shows("[Resign]").lacks("Draw").keys("a");
    rig.until(|rig| rig.playing().state().now.ply == 2);
    rig.press("[Reset]").keys("y").press("Bring the robot back");
    let second = &rig.playing().state().roster.seats[1];
    assert_eq!(*second, Occupant::Computer(Level::Easy));
}
