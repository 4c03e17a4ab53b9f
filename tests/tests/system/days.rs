//! Games over days, and what is kept for a player who is away.

use parlor_tests::{JsonClient, Pipe, Server, User, api::Api};
use serde_json::{Value, json};

use crate::{
    Party, begin, column, party, text,
    tournaments::{board_of, boards, on, open, restart_with_older_tournaments, round, show},
};

const HOUR_MS: u64 = 3_600_000;

/// Kills the server, and starts it again as if it had first been running for this much longer.
fn restart_after(server: &mut Server, millis: u64) {
    server.process.kill();
    let database = rusqlite::Connection::open(server.data().join("parlor.db")).unwrap();
    let later = "UPDATE uptime SET ms = ms + ?";
    database.execute(later, [millis]).unwrap();
    drop(database);
    server.restart_in_place();
}

fn hours_left(state: &Value) -> [u64; 2] {
    [0, 1].map(|seat| state["clocks_ms"][seat].as_u64().unwrap().div_ceil(HOUR_MS))
}

fn pushed(pipe: &mut Pipe, kind: &str) -> Vec<Value> {
    let all = pipe.drain().into_iter();
    all.filter(|event| event["event"] == kind).collect()
}

/// It may have ended before this is asked.
fn result(pipe: &mut Pipe, id: &Value) -> Value {
    let mut state = pipe.on(id, "watch");
    if state["result"].is_null() {
        state = pipe.push(|event| event["match"] == *id && !event["result"].is_null());
    }
    state["result"].take()
}

#[test]
fn each_turn_has_its_days_across_restarts_and_a_loss_on_time_is_told_once() {
    let mut server = Server::start(&["--abandon-time", "0"]);
    let Party {
        pipes: [mut ada, mut bob],
        users,
    } = party(&server, ["ada", "bob"]);
    let id = begin(&mut ada, &mut bob, json!({"game": "morris", "clock": "3d"}));
    for (action, is_adas) in ["a", "k", "b", "l"]
        .into_iter()
        .zip([true, false].repeat(2))
    {
        if is_adas { &mut ada } else { &mut bob }.play(&id, action);
    }
    bob.on(&id, "draw");

    restart_after(&mut server, 50 * HOUR_MS);
    let mut bob = users[1].pipe(&server);
    let state = bob.on(&id, "watch");
    assert_eq!(
        (hours_left(&state), &state["rated"]),
        ([22, 72], &json!(true))
    );
    assert_eq!(state["offer"], json!({"kind": "draw", "from": "bob"}));
    assert_eq!(state["status"]["title"], "ada is to move");
    assert_eq!(
        bob.refused(json!({"cmd": "claim", "match": id})),
        "not_allowed"
    );

    // A mill and its removal are one turn, with one deadline.
    assert_eq!(hours_left(&users[0].pipe(&server).play(&id, "c")), [22, 72]);
    restart_after(&mut server, 20 * HOUR_MS);
    let mut ada = users[0].pipe(&server);
    let state = ada.on(&id, "watch");
    assert_eq!(
        (hours_left(&state), &state["offer"]),
        ([2, 72], &Value::Null)
    );
    assert_eq!(hours_left(&ada.play(&id, "k")), [72, 72]);

    // The last moments run out while the server is up.
    restart_after(&mut server, 72 * HOUR_MS - 500);
    let timeout = json!({"winner": 1, "reason": "timeout"});
    assert_eq!(result(&mut User::new("cy").pipe(&server), &id), timeout);
    let [ended] = &pushed(&mut users[1].pipe(&server), "ended")[..] else {
        panic!("it was not told exactly once");
    };
    assert_eq!((&ended["match"], &ended["result"]), (&id, &timeout));
    assert!(ended["rating_change"].as_i64().unwrap() < 0);
    assert!(pushed(&mut users[1].pipe(&server), "ended").is_empty());
    assert_eq!(pushed(&mut users[0].pipe(&server), "ended").len(), 1);
}

#[test]
fn neither_adding_a_device_nor_an_export_loses_the_news_of_an_ending() {
    let mut server = Server::start(&[]);
    let Party {
        pipes: [mut ada, mut bob],
        users,
    } = party(&server, ["ada", "bob"]);
    let id = begin(&mut ada, &mut bob, json!({"game": "morris", "clock": "1d"}));
    restart_after(&mut server, 25 * HOUR_MS);
    result(&mut User::new("cy").pipe(&server), &id);

    let export = users[1].run("parlor", &["export", &server.address, text(&id)], "");
    assert!(String::from_utf8_lossy(&export.stderr).contains("While you were away: ada v bob"));
    let (laptop, said) = (User::new("ada"), server.admin(&["recover", "ada"]));
    let code = said.split(' ').next().unwrap();
    laptop.says(&["add-device", &server.address, code], "");
    assert_eq!(pushed(&mut laptop.pipe(&server), "ended").len(), 1);
}

#[test]
fn a_waiting_game_is_not_in_memory_and_one_that_nobody_begins_is_called_off() {
    let mut server = Server::start(&[]);
    let mut players = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut players.pipes;
    let terms = json!({"cmd": "quick", "game": "onitama", "clock": "1d"});
    ada.ask(terms.clone());
    let id = bob.ask(terms)["match"].take();

    restart_after(&mut server, 23 * HOUR_MS);
    let status: Value = serde_json::from_str(&server.admin(&["status", "--json"])).unwrap();
    assert_eq!(status["matches_in_memory"], 0, "{status}");
    restart_after(&mut server, 2 * HOUR_MS);
    let ending = result(&mut User::new("cy").pipe(&server), &id);
    assert_eq!(ending["reason"], "aborted");
    let state = User::new("di").pipe(&server).on(&id, "watch");
    let late = text(&state["seats"][state["view"]["turn"].as_u64().unwrap() as usize - 1]);
    let why = format!("{late} made no first move in time.");
    assert_eq!(state["status"]["detail"], why);
}

#[test]
fn a_tournament_over_days_goes_on_with_nobody_online() {
    let mut server = Server::start(&["--abandon-time", "0", "--round-break", "0"]);
    let Party { mut pipes, users } = party(&server, ["ada", "bob", "cy"]);
    let plan = json!({"format": "round_robin", "clock": "2d", "players": 3});
    let id = open(&mut pipes[0], plan);
    for pipe in &mut pipes {
        pipe.ask(on(&id, "enter"));
    }
    let has_rounds = |count: usize| {
        move |event: &Value| {
            event["pairings"]
                .as_array()
                .is_some_and(|it| it.len() == count)
        }
    };
    let mut onlooker = User::new("di").pipe(&server);
    onlooker.send(show(&id));
    let first = std::iter::from_fn(|| onlooker.read()).find(has_rounds(1));
    let game = first.unwrap()["pairings"][0]["boards"][0]["match"].take();
    let seats = onlooker.on(&game, "watch")["seats"].take();
    for (seat, action) in ["a", "b"].into_iter().enumerate() {
        let user = users.iter().find(|it| seats[seat] == it.name).unwrap();
        user.pipe(&server).play(&game, action);
    }

    restart_after(&mut server, 49 * HOUR_MS);
    let mut onlooker = User::new("eve").pipe(&server);
    onlooker.send(show(&id));
    let second = std::iter::from_fn(|| onlooker.read()).find(has_rounds(2));
    let second = second.unwrap();
    assert_eq!(result(&mut onlooker, &game)["winner"], 2);
    let withdrawn = column(&second["standings"], "withdrawn");
    assert_eq!(withdrawn, json!([false, false, false]));
    let next = onlooker.on(&second["pairings"][1]["boards"][0]["match"], "watch");
    assert_eq!(
        (hours_left(&next), &next["result"]),
        ([48, 48], &Value::Null)
    );
}

#[test]
fn a_tournament_whose_wait_for_absentees_is_begun_again_by_restarts_is_not_called_off() {
    let mut server = Server::start(&["--round-break", "0"]);
    let Party { mut pipes, users } = party(&server, ["ada", "bob", "cy"]);
    let id = open(
        &mut pipes[0],
        json!({"clock": "1d", "players": 3, "rounds": 3}),
    );
    for pipe in &mut pipes {
        pipe.ask(on(&id, "enter"));
    }
    let first = round(&mut pipes[0], 1);
    let has_bye = users
        .iter()
        .position(|it| board_of(&first, &it.name).is_none());
    pipes[has_bye.unwrap()].ask(on(&id, "withdraw"));
    let seen = |server: &Server, holds: fn(&Value) -> bool| {
        let mut onlooker = Api::open(&server.address);
        onlooker.ask(json!({"cmd": "login"}));
        onlooker.send(show(&id));
        std::iter::from_fn(|| onlooker.read())
            .find(|it| it["event"] == "tournament" && holds(it))
            .unwrap()
    };

    // A long game is no time of waiting.
    restart_with_older_tournaments(&mut server, 15);
    restart_after(&mut server, 25 * HOUR_MS);
    let waiting = seen(&server, |it| !boards(it)[0]["result"].is_null());
    assert_eq!(waiting["stage"], "running");
    restart_with_older_tournaments(&mut server, 15);
    let ended = seen(&server, |it| it["stage"] == "finished");
    assert_ne!(ended["stage_text"], "Called off");
}

#[test]
fn chat_is_kept_and_the_spectators_lines_wait_for_the_end() {
    let mut server = Server::start(&[]);
    let Party {
        pipes: [mut ada, mut bob, mut cy],
        users,
    } = party(&server, ["ada", "bob", "cy"]);
    let id = begin(&mut ada, &mut bob, json!({"game": "morris", "clock": "1d"}));
    let say = |text: &str| json!({"cmd": "chat", "match": id, "text": text});
    assert!(ada.ask(say("hello"))["earlier"].is_null());
    cy.on(&id, "watch");
    cy.ask(say("play a!"));
    server.restart();

    let earlier = |user: &User, server: &Server| {
        let mut pipe = user.pipe(server);
        pipe.on(&id, "watch");
        let lines = pushed(&mut pipe, "chat");
        assert!(lines.iter().all(|line| line["earlier"] == true));
        column(&lines.into(), "text")
    };
    assert_eq!(earlier(&users[1], &server), json!(["hello"]));
    assert_eq!(earlier(&users[2], &server), json!(["hello", "play a!"]));
    users[0].pipe(&server).on(&id, "resign");
    assert_eq!(earlier(&users[1], &server), json!(["hello", "play a!"]));
    server.admin(&["mute", "cy"]);
    assert_eq!(earlier(&users[1], &server), json!(["hello"]));
}

#[test]
fn turns_lists_each_servers_waiting_games_and_is_seen_by_nobody() {
    let (ada, mut servers) = (User::new("ada"), [(); 3].map(|()| Server::start(&[])));
    assert_eq!(ada.says(&["turns"], ""), "");
    let (mut bobs, mut ids) = (Vec::new(), Vec::new());
    for (server, clock) in servers.iter().zip(["7d", "2d", "1d"]) {
        let (mut hers, mut bob) = (ada.pipe(server), User::new("bob").pipe(server));
        let game = json!({"game": "morris", "clock": clock});
        begin(&mut bob, &mut hers, game.clone());
        hers.create(json!({"game": "tribe"}));
        ids.push(begin(&mut hers, &mut bob, game));
        bob.pushes.clear();
        drop(hers);
        bob.push(|event| event["match"] == *ids.last().unwrap() && event["connected"][0] == false);
        bob.drain();
        bobs.push(bob);
    }
    servers[2].stop();

    let lines = ada.says(&["turns", "--json"], "");
    let turns: Vec<Value> = lines.lines().flat_map(serde_json::from_str).collect();
    let turns = Value::from(turns);
    assert_eq!(column(&turns, "match"), json!([ids[1], ids[0]]));
    assert_eq!(turns[0]["server"], servers[1].address);
    let output = ada.run("parlor", &["turns"], "");
    let first = format!("{}  ada v bob, 2d left  Six Men's Morris\n", text(&ids[1]));
    assert!(String::from_utf8_lossy(&output.stdout).contains(&first));
    assert!(String::from_utf8_lossy(&output.stderr).contains(&servers[2].address));
    assert_eq!(bobs[0].drain(), [] as [Value; 0]);
    ada.is_refused("parlor", &["turns", &servers[2].address]);
}

#[test]
fn turns_lists_a_challenge_until_it_is_answered_or_its_sender_is_blocked() {
    let server = Server::start(&[]);
    let Party {
        pipes: [mut ada, mut bob, mut cy],
        users,
    } = party(&server, ["ada", "bob", "cy"]);
    let challenge = json!({"cmd": "challenge", "name": "ada", "game": "onitama", "clock": "3d"});
    let id = bob.ask(challenge.clone())["match"].take();
    cy.ask(challenge);
    drop(bob);
    ada.ask(json!({"cmd": "block", "name": "cy"}));
    let line = format!("{}  bob challenges you to Onitama 3d", text(&id));
    let turns = users[0].says(&["turns"], "");
    assert_eq!(turns, format!("{}  {line}\n", server.address));

    ada.on(&id, "decline");
    assert_eq!(users[0].says(&["turns"], ""), "");
    let told = pushed(&mut users[1].pipe(&server), "ended");
    assert_eq!(told[0]["text"], "bob v ada, Onitama: ada has declined.");
}

#[test]
fn the_coach_is_open_but_for_the_games_own_position_also_after_a_restart() {
    let mut server = Server::start(&[]);
    let Party {
        pipes: [mut ada, mut bob],
        users,
    } = party(&server, ["ada", "bob"]);
    let game = json!({"game": "morris", "variant": "nine", "clock": "3d"});
    let id = begin(&mut ada, &mut bob, game);
    ada.play(&id, "a");
    let position = bob.play(&id, "k")["position"].take();
    server.restart();

    let mut ada = users[0].pipe(&server);
    let explore = |position: &Value| json!({"cmd": "explore", "game": "morris", "variant": "nine", "position": position});
    assert_eq!(ada.refused(explore(&position)), "not_allowed");
    ada.ask(explore(&json!("#@....#..#.@.@.#........ 2 5 6")));
}

#[test]
fn slow_games_keep_nobody_from_a_quick_one() {
    let server = Server::start(&["--in-memory", "--max-matches", "1"]);
    let mut players = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut players.pipes;
    let create = |clock| json!({"cmd": "create", "game": "morris", "clock": clock});
    begin(ada, bob, create("3d"));
    assert_eq!(ada.refused(create("3d")), "limit");
    begin(ada, bob, create("5+3"));
    assert_eq!(ada.refused(create("5+3")), "limit");
}
