//! A result is what was played, the server's trouble costs nobody a game, and what is shown is true.

use std::{thread, time::Duration};

use parlor::net::Connection;
use parlor_engine::autopilot;
use parlor_protocol::{
    Command, Event, Id, PeopleEvent, PeopleRequest, Play, Request, Setup, Variant, View, Who,
    club::Ranking,
};
use parlor_tests::{JsonClient, Pipe, Server, User, bot};
use serde_json::{Value, json};

use crate::{Party, begin, column, party};

/// A game of Morris in which both have had a turn.
fn under_way(first: &mut Pipe, second: &mut Pipe, clock: Option<&str>) -> Value {
    let id = begin(first, second, json!({"game": "morris", "clock": clock}));
    first.play(&id, "a");
    second.play(&id, "k");
    id
}

fn seat(pipe: &mut Pipe, id: &Value, seat: u8, who: &str) -> Value {
    pipe.ask(json!({"cmd": "seat", "match": id, "seat": seat, "who": who}))
}

fn refusal(pipe: &mut Pipe, id: &Value, cmd: &str) -> String {
    pipe.refused(json!({"cmd": cmd, "match": id}))
}

/// Each rated player's name, wins and losses, the best first.
fn standings(pipe: &mut Pipe) -> Value {
    let board = pipe.ask(json!({"cmd": "leaderboard", "game": "morris"}));
    let rows = board["rows"].as_array().unwrap().iter();
    rows.map(|row| json!([row["name"], row["wins"], row["losses"]]))
        .collect()
}

#[test]
fn giving_up_a_seat_loses_the_rating_once_and_the_other_player_can_end_the_match() {
    for (who, ending) in [("open", "claim"), ("open", "resign"), ("best", "abort")] {
        let mut server = Server::start(&[]);
        let Party {
            pipes: [mut ada, mut bob],
            users: [user, _other],
        } = party(&server, ["ada", "bob"]);
        let id = under_way(&mut ada, &mut bob, Some("5+0"));
        seat(&mut bob, &id, 2, who);
        let lost = json!([["ada", 1, 0], ["bob", 0, 1]]);
        assert_eq!(standings(&mut bob), lost);
        let denied = if who == "open" {
            "not_a_player"
        } else {
            "not_allowed"
        };
        assert_eq!(refusal(&mut bob, &id, "abort"), denied);

        server.restart();
        let mut ada = user.pipe(&server);
        assert!(ada.on(&id, ending)["result"].is_object());
        assert_eq!(standings(&mut ada), lost);
        let record = ada.ask(json!({"cmd": "profile", "name": "bob"}));
        assert_eq!(column(&record["history"], "match"), json!([id]));
        assert_eq!(record["history"][0]["result"]["winner"], 1);
    }
}

#[test]
fn a_seat_that_is_lent_stays_its_lenders_through_a_reset_and_a_rematch() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut party.pipes;
    let id = under_way(ada, bob, None);
    seat(bob, &id, 2, "random");
    assert_eq!(ada.on(&id, "reset")["event"], "offer");
    let reset = bob.on(&id, "reset");
    assert_eq!((&reset["ply"], &reset["yours"]), (&json!(0), &json!([])));
    assert_eq!(ada.on(&id, "resign")["yours"], json!([1]));
    assert_eq!(bob.on(&id, "rematch")["event"], "offer");
    let next = ada.on(&id, "rematch")["next"].clone();
    assert_eq!(bob.on(&next, "watch")["yours"], json!([1]));
}

#[test]
fn a_takeback_goes_to_before_the_askers_turn_with_the_clocks_of_that_moment() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut party.pipes;
    let id = begin(ada, bob, json!({"game": "morris", "clock": "1+5"}));
    ada.play(&id, "a");
    let then = bob.play(&id, "k");
    ada.play(&id, "b");
    bob.play(&id, "l");
    ada.on(&id, "undo");
    let undone = bob.on(&id, "undo");
    assert_eq!(undone["ply"], 2);
    assert_eq!(undone["clocks_ms"][1], then["clocks_ms"][1]);
    assert!((55_000..=65_000).contains(&undone["clocks_ms"][0].as_u64().unwrap()));
}

#[test]
fn a_rematch_offer_leaves_with_its_sender_and_a_wait_ends_with_a_game() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada", "bob", "cy"]);
    let [ada, bob, cy] = &mut party.pipes;
    let quick = json!({"cmd": "quick", "game": "onitama"});
    assert_eq!(bob.ask(quick.clone())["event"], "ok");
    let id = under_way(ada, bob, None);
    assert_eq!(cy.ask(quick)["event"], "ok", "bob no longer waits");

    bob.on(&id, "resign");
    bob.on(&id, "rematch");
    bob.on(&id, "leave");
    assert_eq!(ada.on(&id, "rematch")["event"], "offer");
}

#[test]
fn a_game_that_ends_before_both_have_played_is_not_rated() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut party.pipes;
    let id = begin(ada, bob, json!({"game": "morris", "clock": "60+0"}));
    ada.play(&id, "a");
    bob.on(&id, "resign");
    assert_eq!(standings(ada), json!([]));

    // Standing up and sitting down again is no way to make a game casual.
    let id = begin(ada, bob, json!({"game": "morris", "clock": "60+0"}));
    ada.play(&id, "a");
    seat(bob, &id, 2, "open");
    bob.on(&id, "join");
    bob.play(&id, "k");
    let ended = bob.on(&id, "resign");
    assert_eq!(ended["rating_changes"], json!([162, -162]));
    let next = begin(ada, bob, json!({"game": "morris"}));
    assert_eq!(ada.on(&next, "watch")["ratings"], json!([1662, 1338]));
}

#[test]
fn a_finished_game_stays_on_the_record_when_its_match_is_taken_back() {
    let mut server = Server::start(&[]);
    let Party {
        pipes: [mut ada],
        users: [user],
    } = party(&server, ["ada"]);
    let id = ada.create(json!({"game": "morris", "seats": ["me", "me"]}));
    ada.play(&id, "a");
    ada.play(&id, "k");
    let ended = ada.on(&id, "resign");
    ada.on(&id, "reset");

    server.restart();
    let mut ada = user.pipe(&server);
    let kept = column(&ada.ask(json!({"cmd": "profile"}))["history"], "match");
    assert_eq!(kept.as_array().unwrap().len(), 1);
    let copy = ada.on(&kept[0], "watch");
    assert_eq!(
        [&copy["position"], &copy["result"]],
        [&ended["position"], &ended["result"]]
    );
    assert_eq!(ada.on(&id, "watch")["ply"], 0);
}

#[test]
fn a_conceded_game_stays_on_the_losers_record_whatever_the_winner_does_with_it() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut party.pipes;
    let record = |pipe: &mut Pipe| column(&pipe.ask(json!({"cmd": "profile"}))["history"], "match");
    let mut id = under_way(ada, bob, Some("60+0"));
    seat(bob, &id, 2, "open");
    seat(ada, &id, 2, "me");
    ada.on(&id, "resign");
    for _ in 0..2 {
        ada.on(&id, "undo");
        let kept = record(bob);
        assert!(kept[0] != id && kept[1].is_null(), "{kept}");
        assert_eq!(bob.on(&kept[0], "watch")["result"]["reason"], "resigned");
        id = kept[0].clone();
    }
    ada.on(&id, "undo");
    ada.on(&id, "resign");
    assert!(record(bob)[1].is_null(), "a second ending is not his");
    ada.on(&id, "undo");
    seat(ada, &id, 2, "open");
    bob.on(&id, "join");
    bob.on(&id, "resign");
    assert_eq!(standings(ada), json!([["ada", 1, 0], ["bob", 0, 1]]));
}

#[test]
fn a_wait_in_another_window_ends_in_sight_of_a_game_against_a_person() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada", "bob"]);
    let mut window = party.users[0].pipe(&server);
    let [ada, bob] = &mut party.pipes;
    let seeks = |pipe: &mut Pipe| column(&pipe.ask(json!({"cmd": "list"}))["seeks"], "name");
    window.ask(json!({"cmd": "quick", "game": "onitama"}));
    assert_eq!(seeks(bob), json!(["ada"]));
    let id = begin(bob, ada, json!({"game": "morris"}));
    assert_eq!(seeks(bob), json!([]));
    assert_eq!(
        window.push(|event| event["match"] == id)["yours"],
        json!([2])
    );
}

/// Plays a run to its end as the autopilot would, and returns who is then on the day's leaderboard.
async fn finish_run(runner: &mut Connection, id: Id) -> Vec<String> {
    let join = Request::command(id, Command::Join);
    let mut state = bot::snapshot(runner.ask(&join).await.unwrap());
    while let (View::Tribe(scene), None) = (&state.now.view, state.now.result) {
        let play = Play::Action(autopilot::choose(&scene.position).into());
        let step = Request::command(id, Command::Move { play, rev: None });
        state.apply(&bot::of_match(runner.ask(&step).await.unwrap()));
    }
    match runner
        .ask(&PeopleRequest::Leaderboard(Ranking::Daily(Variant::Generated)).into())
        .await
    {
        Ok(Event::People(PeopleEvent::Leaderboard(board))) => {
            board.rows.iter().map(|it| it.0.to_string()).collect()
        }
        other => panic!("{other:?} is no leaderboard"),
    }
}

#[tokio::test]
async fn joining_a_daily_run_is_a_try_at_it() {
    let (server, home) = (
        Server::start(&["--in-memory"]),
        tempfile::tempdir().unwrap(),
    );
    let connect = async |name| {
        let caller = bot::caller(&server.address, true, name, home.path());
        caller.connect().await.unwrap()
    };
    let create = async |creator: &mut Connection, who| {
        let daily = Setup {
            daily: true,
            ..Setup::new(Variant::Generated).seated([who, Who::Open])
        };
        bot::snapshot(creator.ask(&Request::create(daily)).await.unwrap()).id()
    };
    let (mut ada, mut bob) = (connect("ada").await, connect("bob").await);
    create(&mut ada, Who::Me).await;
    let bobs = create(&mut bob, Who::Open).await;
    assert_eq!(finish_run(&mut ada, bobs).await, [""; 0]);

    let (mut cy, mut di) = (connect("cy").await, connect("di").await);
    let first = create(&mut cy, Who::Open).await;
    di.ask(&Request::command(first, Command::Join))
        .await
        .unwrap();
    assert_eq!(create(&mut di, Who::Me).await, first, "she goes on with it");
    let second = create(&mut di, Who::Open).await;
    assert_eq!(finish_run(&mut di, second).await, [""; 0]);
    assert_eq!(
        finish_run(&mut di, first).await,
        [""; 0],
        "the second run has shown her the map"
    );

    // Nor can a run be left open by its creator, who looks round in another and then sits down.
    let (mut ed, mut flo) = (connect("ed").await, connect("flo").await);
    let [kept, lent] = [
        create(&mut ed, Who::Open).await,
        create(&mut connect("gus").await, Who::Open).await,
    ];
    create(&mut ed, Who::Me).await;
    assert_eq!(finish_run(&mut ed, kept).await, [""; 0]);
    assert_eq!(finish_run(&mut flo, lent).await, ["flo"]);
}

#[test]
fn anothers_run_of_todays_map_is_shown_only_once_ones_own_is_over() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut party.pipes;
    let daily = json!({"game": "tribe", "daily": true});
    let adas = ada.create(daily.clone());
    let looks = ["watch", "history", "export"];
    assert_eq!(
        looks.map(|cmd| refusal(bob, &adas, cmd)),
        ["not_allowed"; 3]
    );
    assert_eq!(bob.ask(json!({"cmd": "list"}))["matches"], json!([]));
    assert_eq!(bob.refused(json!({"cmd": "tv"})), "no_such_match");
    assert_eq!(refusal(bob, &adas, "join"), "not_allowed");

    let bobs = bob.create(daily);
    ada.on(&adas, "resign");
    assert_eq!(
        looks.map(|cmd| refusal(bob, &adas, cmd)),
        ["not_allowed"; 3]
    );
    assert_eq!(bob.on(&bobs, "export")["event"], "export");
    bob.on(&bobs, "resign");
    assert_eq!(
        looks.map(|cmd| bob.on(&adas, cmd)["event"].clone()),
        ["state", "history", "export"]
    );
}

#[test]
fn a_player_is_absent_only_on_their_own_turn_and_with_no_clock_the_game_is_only_called_off() {
    let server = Server::start(&["--in-memory", "--abandon-time", "0.2"]);
    let mut party = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut party.pipes;
    let [stalled, timed, slow] =
        [Some("60+0"), Some("60+0"), None].map(|clock| under_way(ada, bob, clock));
    for id in [&stalled, &slow, &timed] {
        bob.on(id, "leave");
    }
    assert!(ada.play(&slow, "b")["claimable_in_ms"][1].is_u64());
    ada.play(&timed, "b");
    ada.push(|event| event["match"] == timed && event["claimable"] == true);

    assert_eq!(
        ["claim", "abort"].map(|cmd| refusal(ada, &stalled, cmd)),
        ["not_allowed"; 2]
    );
    assert_eq!(ada.on(&slow, "watch")["claimable"], false);
    assert_eq!(refusal(ada, &slow, "claim"), "not_allowed");
    assert_eq!(
        ada.on(&slow, "abort")["result"],
        json!({"winner": null, "reason": "aborted"})
    );
    assert_eq!(
        ada.on(&timed, "claim")["result"],
        json!({"winner": 1, "reason": "abandoned"})
    );
    assert_eq!(standings(ada), json!([["ada", 1, 0], ["bob", 0, 1]]));
}

#[test]
fn a_game_with_no_clock_or_opened_as_casual_is_not_rated_however_it_is_made() {
    let mut server = Server::start(&[]);
    let Party {
        pipes: [mut ada, mut bob],
        users,
    } = party(&server, ["ada", "bob"]);
    let casual = |cmd: &str, mut fields: Value| {
        for (key, value) in [
            ("cmd", json!(cmd)),
            ("game", json!("morris")),
            ("clock", json!("60+0")),
            ("rated", json!(false)),
        ] {
            fields[key] = value;
        }
        fields
    };
    let mut ids = vec![under_way(&mut ada, &mut bob, None)];
    for (cmd, fields) in [("create", json!({})), ("challenge", json!({"name": "bob"}))] {
        let id = ada.ask(casual(cmd, fields))["match"].clone();
        ids.push(bob.on(&id, "join")["match"].clone());
    }
    ada.ask(casual("quick", json!({})));
    let rated = bob.ask(json!({"cmd": "quick", "game": "morris", "clock": "60+0"}));
    assert_eq!(
        rated["event"], "ok",
        "a rated search does not meet a casual one"
    );
    ids.push(bob.ask(casual("quick", json!({})))["match"].clone());
    let open = casual("tournament_open", json!({"format": "swiss", "players": 2}));
    let enter = json!({"cmd": "tournament_enter", "tournament": ada.ask(open)["tournament"]});

    server.restart();
    let [mut ada, mut bob] = users.each_ref().map(|user| user.pipe(&server));
    assert_eq!(ada.ask(enter.clone())["rated"], false);
    bob.ask(enter);
    let game = ada.push(|event| event["event"] == "state" && !ids.contains(&event["match"]));
    ids.push(game["match"].clone());
    for id in &ids {
        assert_eq!(ada.on(id, "watch")["rated"], false, "{id} of {ids:?}");
    }
    bob.on(&ids[0], "resign");
    assert_eq!(standings(&mut ada), json!([]));
}

#[test]
fn an_old_game_shows_the_ratings_before_it() {
    let mut server = Server::start(&[]);
    let Party {
        pipes: [mut ada, mut bob],
        users,
    } = party(&server, ["ada", "bob"]);
    let ids = [Some("60+0"), None, Some("60+0")].map(|clock| {
        let id = under_way(&mut ada, &mut bob, clock);
        bob.on(&id, "resign");
        id
    });
    server.restart();
    let mut ada = users[0].pipe(&server);
    let [first, casual, second] = ids.map(|id| ada.on(&id, "watch"));
    assert_eq!(
        [&first["ratings"], &first["rating_changes"]],
        [&json!([1500, 1500]), &json!([162, -162])]
    );
    assert_eq!(
        [&casual["ratings"], &casual["rating_changes"]],
        [&json!([1662, 1338]), &Value::Null]
    );
    assert_eq!(second["ratings"], json!([1662, 1338]));
}

#[test]
fn a_private_game_is_in_the_head_to_head_for_its_players_alone() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada", "bob", "cy"]);
    let wins_shown = |pipes: &mut [Pipe; 3], private| {
        let [ada, bob, _] = &mut *pipes;
        let id = begin(
            ada,
            bob,
            json!({"game": "morris", "clock": "60+0", "private": private}),
        );
        ada.play(&id, "a");
        bob.play(&id, "k");
        bob.on(&id, "resign");
        let profile = json!({"cmd": "profile", "name": "ada"});
        json!(
            pipes
                .each_mut()
                .map(|it| column(&it.ask(profile.clone())["head_to_head"], "wins"))
        )
    };
    assert_eq!(wins_shown(&mut party.pipes, true), json!([[1], [1], []]));
    assert_eq!(wins_shown(&mut party.pipes, false), json!([[2], [2], [1]]));
}

#[test]
fn a_finished_game_that_is_kept_shares_its_matchs_log() {
    let mut server = Server::start(&[]);
    let Party {
        pipes: [mut ada],
        users: [user],
    } = party(&server, ["ada"]);
    let id = ada.create(json!({"game": "morris", "seats": ["me", "me"]}));
    ada.play(&id, "a");
    let rounds = 40;
    for _ in 0..rounds {
        ada.play(&id, "k");
        ada.on(&id, "resign");
        ada.on(&id, "undo");
    }
    server.restart();
    let mut ada = user.pipe(&server);
    let kept = column(&ada.ask(json!({"cmd": "profile"}))["history"], "match");
    let revs = [0, rounds - 1].map(|place| ada.on(&kept[place], "watch")["rev"].clone());
    assert_eq!(revs, [3 * rounds, 3]);

    server.process.signal("TERM");
    server.process.finish();
    let db = rusqlite::Connection::open(server.data().join("parlor.db")).unwrap();
    let query = "SELECT total(length(entries)) FROM logs";
    let stored: f64 = db.query_row(query, [], |row| row.get(0)).unwrap();
    assert!(stored < 40.0 * rounds as f64, "{stored} bytes");
}

#[test]
fn the_coach_keeps_quiet_in_a_variant_that_one_is_playing_against_the_clock() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut party.pipes;
    let board = |variant| json!({"game": "onitama", "variant": variant, "seats": ["me", "me"], "private": true});
    let (same, other) = (ada.create(board("classic")), ada.create(board("deck")));
    let morris = ada.create(json!({"game": "morris", "variant": "nine", "seats": ["me", "me"]}));
    let timed = json!({"game": "onitama", "variant": "classic", "clock": "5+0"});
    let id = begin(ada, bob, timed);
    assert_eq!(refusal(ada, &same, "analyse"), "not_allowed");
    assert_eq!(refusal(ada, &other, "analyse"), "not_allowed");
    let missed = json!({"cmd": "puzzle", "game": "onitama", "missed": true});
    assert_eq!(ada.refused(missed), "not_allowed");
    ada.on(&morris, "analyse");
    bob.on(&id, "resign");
    ada.on(&same, "analyse");

    let strict = Server::start(&["--in-memory", "--no-coach"]);
    let mut ada = party.users[0].pipe(&strict);
    let id = ada.create(board("deck"));
    assert_eq!(refusal(&mut ada, &id, "analyse"), "not_allowed");
}

/// Ada has two seconds left when the trouble begins, and it lasts for three. The trouble's length is the input
/// here, and no event marks its end.
fn outlasts_the_clock(server: &Server, begin: impl Fn(&mut Pipe, &Value), end: impl Fn()) {
    let mut party = party(server, ["ada", "bob"]);
    let [ada, bob] = &mut party.pipes;
    let id = under_way(ada, bob, Some("0.04+0"));
    begin(ada, &id);
    thread::sleep(Duration::from_secs(3));
    end();
    assert_eq!(ada.play(&id, "b")["result"], Value::Null);
    // Time runs again, so bob's flag does fall.
    let ended = ada.push(|event| event["result"].is_object());
    assert_eq!(ended["result"], json!({"winner": 1, "reason": "timeout"}));
}

#[test]
fn a_stopped_server_charges_nobody() {
    let server = Server::start(&["--in-memory"]);
    let signal = |name| server.process.signal(name);
    outlasts_the_clock(&server, |_, _| signal("STOP"), || signal("CONT"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_charges_nobody() {
    let server = Server::start(&[]);
    let allow = |bytes| {
        let (process, limit) = (server.process.id() as i32, (bytes, rlimit::INFINITY));
        rlimit::prlimit(process, rlimit::Resource::FSIZE, Some(limit), None).unwrap();
    };
    let fill = |ada: &mut Pipe, id: &Value| {
        allow(0);
        let play = json!({"cmd": "move", "match": id, "move": "b"});
        assert_eq!(ada.refused(play), "storage");
    };
    outlasts_the_clock(&server, fill, || allow(rlimit::INFINITY));
}

#[test]
fn an_opponent_hears_of_a_few_offers_and_of_no_empty_decline() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut party.pipes;
    let id = under_way(ada, bob, None);
    let offers = |pipe: &mut Pipe| {
        let pushes = pipe.drain().into_iter();
        pushes.filter(|push| push["event"] == "offer").count()
    };
    bob.on(&id, "decline");
    assert_eq!(offers(ada), 0);
    for cmd in ["draw", "draw", "undo"].iter().cycle().take(150) {
        bob.send(json!({"cmd": cmd, "match": id}));
        bob.reply();
    }
    assert_eq!(offers(ada), 10);
    assert_eq!(refusal(bob, &id, "draw"), "limit");
    ada.play(&id, "b");
    bob.on(&id, "draw");
}

#[test]
fn a_match_that_its_players_have_left_is_neither_listed_nor_on_tv() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada", "bob", "cy"]);
    let [ada, bob, cy] = &mut party.pipes;
    let id = under_way(ada, bob, None);
    let listed = |pipe: &mut Pipe| column(&pipe.ask(json!({"cmd": "list"}))["matches"], "match");
    ada.on(&id, "leave");
    assert_eq!(listed(cy), json!([id]));
    bob.on(&id, "leave");
    assert_eq!(listed(cy), json!([]));
    assert_eq!(cy.refused(json!({"cmd": "tv"})), "no_such_match");
    ada.on(&id, "join");
    assert_eq!(listed(cy), json!([id]));
}

#[test]
fn computers_that_paused_do_not_start_again_beyond_their_creators_limit() {
    let mut server = Server::start(&["--max-computer-matches", "1"]);
    let user = User::new("ada");
    let computers = json!({"game": "morris", "seats": ["random", "random"], "pace_ms": 3_600_000});
    let first = user.pipe(&server).create(computers.clone());
    // A restart takes a match out of memory, as a minute without an audience does.
    server.restart();
    let mut ada = user.pipe(&server);
    let second = ada.create(computers);
    assert_eq!(refusal(&mut ada, &first, "watch"), "limit");
    ada.on(&second, "abort");
    ada.on(&first, "watch");
}

#[test]
fn a_state_has_the_words_for_its_own_reader() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada, mut bob],
        users: _users,
    } = party(&server, ["ada", "bob"]);
    let id = under_way(&mut ada, &mut bob, None);
    let moved = ada.play(&id, "b");
    assert_eq!(moved["view"]["last_text"], "b");
    let waiting = json!({"title": "bob is to move", "tone": "quiet"});
    assert_eq!(moved["status"], waiting);
    let called = json!({"title": "Your turn", "tone": "turn"});
    assert_eq!(bob.on(&id, "watch")["status"], called);
    assert_eq!(ada.on(&id, "draw")["offer_text"], "ada offers a draw.");

    let resigned = bob.on(&id, "resign");
    assert_eq!(resigned["score"], "1-0");
    let lost = json!({"title": "ada wins", "detail": "bob resigned.", "tone": "over"});
    assert_eq!(resigned["status"], lost);
    let won = json!({"title": "You win!", "detail": "bob resigned.", "tone": "won"});
    assert_eq!(ada.on(&id, "watch")["status"], won);
}

#[test]
fn a_player_is_told_of_time_that_is_given_ten_times_in_one_position_at_the_most() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut party.pipes;
    let id = under_way(ada, bob, Some("60+0/1+0"));
    let left = |state: Value| state["clocks_ms"][1].as_u64().unwrap();
    let before = left(bob.on(&id, "watch"));
    for gifts in 1..=10 {
        assert_eq!(left(ada.on(&id, "more_time")), before + gifts * 15_000);
    }
    bob.push(|event| event["text"] == "ada gives you 15 seconds.");
    assert_eq!(refusal(ada, &id, "more_time"), "limit");
}
