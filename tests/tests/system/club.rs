//! Pairing, ratings, tournaments and the owner's orders.

use std::{collections::BTreeMap, os::unix::fs::PermissionsExt};

use parlor_protocol::{Command, Play, Request, Setup, Variant, View};
use parlor_tests::{JsonClient, Pipe, Server, User, bot};
use serde_json::{Value, json};

use crate::{Party, begin, column, party, text};

#[test]
fn quick_match_pairs_equal_wishes_and_a_challenge_is_for_one_person() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada, mut bob, mut cy],
        users: _users,
    } = party(&server, ["ada", "bob", "cy"]);
    assert_eq!(
        ada.ask(json!({"cmd": "quick", "game": "morris", "clock": "5+3"}))["event"],
        "ok"
    );
    assert_eq!(
        bob.ask(json!({"cmd": "quick", "game": "morris"}))["event"],
        "ok"
    );
    let paired = cy.ask(json!({"cmd": "quick", "game": "morris", "clock": "5+3"}));
    assert_eq!(
        ada.push(|event| event["event"] == "state")["match"],
        paired["match"]
    );

    let id =
        ada.ask(json!({"cmd": "challenge", "name": "BOB", "game": "onitama"}))["match"].clone();
    assert_eq!(bob.push(|event| event["event"] == "challenge")["match"], id);
    assert_eq!(
        cy.refused(json!({"cmd": "join", "match": id})),
        "match_full"
    );
    bob.on(&id, "decline");
    assert_eq!(
        ada.push(|event| event["result"].is_object())["result"]["reason"],
        "aborted"
    );
}

#[test]
fn only_standard_games_with_no_undo_are_rated() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada, mut bob, mut cy],
        users: _users,
    } = party(&server, ["ada", "bob", "cy"]);
    let set_up = begin(
        &mut ada,
        &mut bob,
        json!({"game": "morris", "position": "#............... 2 5 6", "clock": "60+0", "private": true}),
    );
    let [undone, rated] = [(); 2].map(|()| {
        begin(
            &mut ada,
            &mut bob,
            json!({"game": "morris", "clock": "60+0"}),
        )
    });
    ada.play(&undone, "a");
    ada.on(&undone, "undo");
    bob.on(&undone, "undo");
    bob.play(&set_up, "k");
    ada.play(&set_up, "b");
    for id in [&undone, &rated] {
        ada.play(id, "a");
        bob.play(id, "k");
    }
    for id in [set_up, undone, rated] {
        bob.on(&id, "resign");
    }
    // Glickman's formulas give 1500 +/- 162.3, and a deviation of 290.3, for one game between newcomers.
    let rows = json!([
        {"name": "ada", "rating": 1662, "deviation": 290, "wins": 1, "draws": 0, "losses": 0},
        {"name": "bob", "rating": 1338, "deviation": 290, "wins": 0, "draws": 0, "losses": 1},
    ]);
    assert_eq!(
        cy.ask(json!({"cmd": "leaderboard", "game": "morris"}))["rows"],
        rows
    );
    let shown = |viewer: &mut Pipe| {
        viewer.ask(json!({"cmd": "profile", "name": "ADA"}))["history"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(
        (shown(&mut bob), shown(&mut cy)),
        (3, 2),
        "a private match is its players' alone"
    );
}

#[test]
fn the_daily_map_is_shared_and_only_a_first_unaided_try_is_ranked() {
    let (server, home) = (
        Server::start(&["--in-memory"]),
        tempfile::tempdir().unwrap(),
    );
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap();
    let run = |name: &str, setup: Setup, finish: bool| {
        runtime.block_on(async {
            let mut connection = bot::caller(&server.address, true, name, home.path())
                .connect()
                .await
                .unwrap();
            let mut state = bot::snapshot(connection.ask(&Request::create(setup)).await.unwrap());
            let map = state.now.view.board();
            while let (View::Tribe(scene), None, true) = (&state.now.view, state.now.result, finish)
            {
                let play = Play::Action(parlor_engine::autopilot::choose(&scene.position).into());
                let step = Request::command(state.id(), Command::Move { play, rev: None });
                state.apply(&bot::of_match(connection.ask(&step).await.unwrap()));
            }
            if !finish {
                let give_up = Request::command(state.id(), Command::Resign);
                connection.ask(&give_up).await.unwrap();
            }
            (map, state.now.ply)
        })
    };
    let daily = Setup {
        daily: true,
        ..Setup::new(Variant::Generated)
    };
    let (map, actions) = run("ada", daily.clone(), true);
    assert_eq!(run("bob", daily.clone(), false).0, map);
    run("bob", daily, true);
    run(
        "bob",
        Setup {
            seed: Some(1),
            ..Setup::new(Variant::Merchant)
        },
        true,
    );
    let Party {
        pipes: [mut cy],
        users: _users,
    } = party(&server, ["cy"]);
    let helped = cy.create(json!({"game": "tribe", "pace_ms": 0}));
    cy.ask(json!({"cmd": "seat", "match": helped, "seat": 1, "who": "best"}));
    cy.push(|event| event["result"].is_object());

    let rows = cy.ask(json!({"cmd": "leaderboard", "game": "daily"}))["rows"].clone();
    assert_eq!(
        (column(&rows, "name"), column(&rows, "actions")),
        (json!(["ada"]), json!([actions]))
    );
    assert_eq!(
        cy.ask(json!({"cmd": "leaderboard", "game": "tribe"}))["rows"],
        json!([])
    );
}

#[test]
fn a_round_robin_runs_itself_with_computers_byes_and_forfeits() {
    let server = Server::start(&["--in-memory", "--round-break", "0", "--abandon-time", "0.1"]);
    let Party {
        pipes: [mut ada, mut bob],
        users: _users,
    } = party(&server, ["ada", "bob"]);
    let opened = ada
        .ask(json!({"cmd": "tournament_open", "format": "round_robin", "game": "onitama", "clock": "0.1+0"}));
    let enter = |level: Option<&str>| json!({"cmd": "tournament_enter", "tournament": opened["tournament"], "level": level});
    bob.ask(enter(None));
    assert_eq!(bob.refused(enter(Some("easy"))), "not_allowed");
    drop(bob);
    ada.ask(enter(Some("hard")));
    ada.ask(enter(Some("random")));
    ada.ask(json!({"cmd": "tournament_start", "tournament": opened["tournament"]}));
    let standings = ada.push(|event| event["stage"] == "finished")["standings"].clone();
    assert_eq!(
        (column(&standings, "name"), column(&standings, "points")),
        (json!(["hard", "random", "bob"]), json!([2.0, 1.0, 0.0]))
    );
    assert_eq!(standings[2]["struck"], true, "bob never came");
}

#[test]
fn the_owner_can_keep_order() {
    let mut server = Server::start(&[]);
    let Party {
        pipes: [mut ada, mut eve],
        users: [_first, troll],
    } = party(&server, ["ada", "eve"]);
    let id = begin(&mut ada, &mut eve, json!({"game": "morris"}));
    assert_eq!(
        std::fs::metadata(server.data().join("admin"))
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o700
    );
    assert!(
        server.admin(&["status"]).contains("Matches running: 1")
            && server.admin(&["online"]).contains("eve\t127.0.0.1")
    );
    server.admin(&["announce", "pizza", "is here"]);
    assert_eq!(
        ada.push(|event| event["event"] == "notice")["text"],
        "pizza is here"
    );
    server.admin(&["mute", "EVE"]);
    assert_eq!(
        eve.refused(json!({"cmd": "chat", "match": id, "text": "boo"})),
        "not_allowed"
    );
    server.admin(&["end", text(&id)]);
    assert_eq!(
        ada.push(|event| event["result"].is_object())["result"]["reason"],
        "aborted"
    );
    server.admin(&["ban", "eve"]);
    eve.push(|event| event["code"] == "banned");

    server.restart();
    assert!(
        troll
            .is_refused("parlor", &["pipe", &server.address])
            .contains("banned")
    );
    server.admin(&["release", "ada"]);
    let heir = User::new("ada");
    assert_eq!(
        heir.pipe(&server).ask(json!({"cmd": "profile"}))["history"][0]["match"],
        id
    );
    server.admin(&["ban", "127.0.0.1"]);
    assert!(
        heir.is_refused("parlor", &["pipe", &server.address])
            .contains("banned")
    );
    server.admin(&["unban", "127.0.0.1"]);
    heir.pipe(&server);
}

pub const PLAYERS: [&str; 6] = ["ada", "bob", "cy", "di", "ed", "flo"];

/// A Swiss of three rounds in which the earlier name always wins, with a restart during the second.
/// `connect` restarts the server if asked to, and returns a pipe for each of [`PLAYERS`].
pub fn club_night(mut connect: impl FnMut(bool) -> Vec<Pipe>) {
    let mut pipes = connect(false);
    let event = pipes[0]
        .ask(json!({"cmd": "tournament_open", "format": "swiss", "game": "morris", "players": 6}))
        ["tournament"]
        .clone();
    pipes
        .iter_mut()
        .for_each(|pipe| drop(pipe.ask(json!({"cmd": "tournament_enter", "tournament": event}))));
    let (mut games, mut points) = (Vec::new(), [0.0; 6]);
    for round in 0..3 {
        let boards =
            pipes[0].push(|event| event["round"] == round + 1)["pairings"][round]["boards"].clone();
        for (index, board) in boards.as_array().unwrap().iter().enumerate() {
            let seats = [0, 1].map(|seat| {
                PLAYERS
                    .iter()
                    .position(|&name| board["seats"][seat] == name)
                    .unwrap()
            });
            pipes[seats[0]].play(&board["match"], "a");
            if (round, index) == (1, 1) {
                pipes = connect(true);
            }
            pipes[seats[1]].play(&board["match"], "p");
            pipes[seats[0].max(seats[1])].on(&board["match"], "resign");
            points[seats[0].min(seats[1])] += 1.0;
            games.push((board["match"].clone(), seats));
        }
    }

    let standings = pipes[0].push(|event| event["stage"] == "finished")["standings"].clone();
    let ratings = pipes[0].ask(json!({"cmd": "leaderboard", "game": "morris"}))["rows"].clone();
    let by_name = |rows: &Value| -> BTreeMap<String, Value> {
        rows.as_array()
            .unwrap()
            .iter()
            .map(|row| (text(&row["name"]).into(), row.clone()))
            .collect()
    };
    assert_eq!(
        (
            &standings[0]["name"],
            &ratings[0]["name"],
            &ratings[5]["name"]
        ),
        (&json!("ada"), &json!("ada"), &json!("flo"))
    );
    for (player, name) in PLAYERS.into_iter().enumerate() {
        let mut met: Vec<usize> = games
            .iter()
            .filter(|(_, seats)| seats.contains(&player))
            .map(|(_, [a, b])| a + b - player)
            .collect();
        let buchholz: f64 = met.iter().map(|&other| points[other]).sum();
        met.sort();
        met.dedup();
        let (row, rating) = (&by_name(&standings)[name], &by_name(&ratings)[name]);
        assert_eq!(
            (met.len(), &row["points"], &row["buchholz"]),
            (3, &json!(points[player]), &json!(buchholz))
        );
        assert_eq!(
            (&rating["wins"], &rating["losses"]),
            (
                &json!(points[player] as u8),
                &json!(3 - points[player] as u8)
            )
        );
    }
    let reader = User::new("reader");
    for (id, [first, second]) in games {
        let shown = reader.says(&["replay", "-"], text(&pipes[5].on(&id, "export")["text"]));
        assert!(shown.contains(&format!(
            "Player 1: {}   Player 2: {}",
            PLAYERS[first], PLAYERS[second]
        )));
        assert!(
            shown.contains("#..............@ 1 5 5")
                && shown.contains(if first < second {
                    "1-0 resigned"
                } else {
                    "0-1 resigned"
                })
        );
    }
}

#[test]
fn a_club_night_survives_a_restart() {
    let (mut server, users) = (
        Server::start(&["--round-break", "0"]),
        PLAYERS.map(User::new),
    );
    club_night(|restart| {
        if restart {
            server.restart();
        }
        users.iter().map(|user| user.pipe(&server)).collect()
    });
}

#[test]
fn plain_mode_pages_through_a_long_history() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut pipe],
        users: [ada],
    } = party(&server, ["ada"]);
    let play = |_| {
        let id = pipe.create(json!({"game": "tribe"}));
        text(&pipe.on(&id, "resign")["match"]).to_owned()
    };
    let ids: Vec<String> = (0..52).map(play).collect();
    let said = ada.says(&["join", &server.address], "profile\nolder\nolder\n");
    let (newer, older) = said.split_once("Type older").unwrap();
    let listed = |page: &str| {
        ids.iter()
            .map(|id| page.contains(&format!("  {id}  ")))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        listed(newer),
        (0..52).map(|place| place >= 2).collect::<Vec<_>>()
    );
    assert_eq!(
        listed(older),
        (0..52).map(|place| place < 2).collect::<Vec<_>>()
    );
    assert!(older.contains("no older matches"));
}

#[test]
fn plain_modes_tv_leaves_a_deserted_board_for_a_livelier_one() {
    let server = Server::start(&["--in-memory"]);
    let users = ["ada", "bob", "cy", "di", "eve"].map(User::new);
    let begin = |first: &User, second: &User| {
        let mut players = [first.pipe(&server), second.pipe(&server)];
        let id = players[0].create(json!({"game": "morris"}));
        players[1].on(&id, "join");
        (format!("Match {}", crate::text(&id)), players)
    };
    let (deserted, players) = begin(&users[0], &users[1]);
    let mut plain = users[4].start(&["join", &server.address]);
    plain.write("tv\n");
    plain.until(&deserted);
    let (lively, _players) = begin(&users[2], &users[3]);
    drop(players);
    plain.until(&lively);
}
