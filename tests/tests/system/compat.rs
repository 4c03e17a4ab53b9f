//! The first release and today's programs work with each other. `.ci/compat` builds that release, names its folder
//! in `PARLOR_RELEASED`, and runs these.

use parlor_tests::{JsonClient, Pipe, Server, User};
use serde_json::{Value, json};

use crate::{MORRIS_GAME, begin, column, text, upgrade::assert_includes};

fn released(name: &str) -> User {
    let mut user = User::new(name);
    user.programs = Some(std::env::var_os("PARLOR_RELEASED").unwrap().into());
    user
}

/// Plays Morris to its end, with a clock and chat.
fn play_morris(players: &mut [Pipe; 2]) -> Value {
    let [ada, bob] = players;
    let id = begin(ada, bob, json!({"game": "morris", "clock": "10+5"}));
    ada.ask(json!({"cmd": "chat", "match": id, "text": "lycka till"}));
    assert_eq!(
        bob.push(|event| event["event"] == "chat")["text"],
        "lycka till"
    );
    for (ply, (seat, action)) in (1..).zip(MORRIS_GAME) {
        let moved = players[seat].play(&id, action);
        let seen = players[1 - seat].push(|event| event["ply"] == ply);
        for field in ["position", "legal", "messages", "result"] {
            assert_eq!(moved[field], seen[field], "{field} at ply {ply}");
        }
    }
    let won = json!({"winner": 1, "reason": "two_men"});
    assert_includes(&players[0].on(&id, "watch")["result"], &won, "result");
    id
}

/// Starts Onitama by a challenge, and makes each kind of offer in it.
fn haggle_over_onitama([ada, bob]: &mut [Pipe; 2]) -> Value {
    let id =
        ada.ask(json!({"cmd": "challenge", "name": "bob", "game": "onitama"}))["match"].clone();
    bob.push(|event| event["event"] == "challenge");
    bob.on(&id, "join");
    ada.play(&id, "crab c5 c4");
    ada.on(&id, "undo");
    bob.push(|event| event["event"] == "offer" && event["kind"] == "undo");
    assert_eq!(bob.on(&id, "undo")["ply"], 0);
    ada.play(&id, "crab b5 b4");
    bob.play(&id, "mantis d1 c2");
    bob.on(&id, "draw");
    ada.on(&id, "decline");
    assert_eq!(
        bob.refused(json!({"cmd": "move", "match": id, "move": "dragon c2 a3"})),
        "not_your_turn"
    );
    ada.on(&id, "resign");
    ada.on(&id, "rematch");
    bob.on(&id, "rematch");
    assert!(ada.on(&id, "watch")["next"].is_string());
    id
}

fn play_alone(ada: &mut Pipe) -> Value {
    let id = ada.create(json!({"game": "onitama", "seats": ["me", "easy"], "pace_ms": 0}));
    ada.play(&id, "crab c5 c4");
    ada.push(|event| event["match"] == id && event["ply"] == 2);
    ada.on(&id, "analyse");
    assert!(ada.push(|event| event["event"] == "analysis")["best"].is_string());
    assert_eq!(ada.on(&id, "leave")["event"], "left");

    let id = ada.create(json!({"game": "tribe", "variant": "generated", "seed": 1, "seats": ["best"], "pace_ms": 0}));
    ada.push(|event| event["match"] == id && event["result"].is_object());
    id
}

fn hold_a_tournament([ada, bob]: &mut [Pipe; 2]) -> Value {
    let plan = json!({"cmd": "tournament_open", "format": "swiss", "game": "morris", "players": 2});
    let id = ada.ask(plan)["tournament"].clone();
    for player in [&mut *ada, &mut *bob] {
        player.ask(json!({"cmd": "tournament_enter", "tournament": id}));
    }
    let game = bob.push(|event| event["event"] == "state" && event["tournament"] == id);
    bob.on(&game["match"], "resign");
    let end = ada.push(|event| event["stage"] == "finished");
    assert_eq!(column(&end["standings"], "name"), json!(["ada", "bob"]));
    id
}

/// Goes through all that the release could do, and returns the questions that show what is stored.
fn club_evening(server: &Server, users: &[User; 2]) -> Vec<Value> {
    let mut players = users.each_ref().map(|user| user.pipe(server));
    let morris = play_morris(&mut players);
    let onitama = haggle_over_onitama(&mut players);
    let tournament = hold_a_tournament(&mut players);
    let [ada, bob] = &mut players;
    let tribe = play_alone(ada);

    let seek = json!({"cmd": "quick", "game": "morris", "variant": "nine"});
    ada.ask(seek.clone());
    let quick = bob.ask(seek)["match"].clone();
    let listed = column(&ada.ask(json!({"cmd": "list"}))["matches"], "match");
    assert!(listed.as_array().unwrap().contains(&quick), "{listed}");
    let mut viewer = User::new("viewer");
    viewer.programs.clone_from(&users[0].programs);
    assert_eq!(
        viewer.pipe(server).ask(json!({"cmd": "tv"}))["event"],
        "state"
    );
    server.admin(&["announce", "closing", "time"]);
    assert_eq!(
        bob.push(|event| event["event"] == "notice")["text"],
        "closing time"
    );

    let mut questions = vec![
        json!({"cmd": "tournament", "tournament": tournament}),
        json!({"cmd": "tournaments"}),
        json!({"cmd": "leaderboard", "game": "morris"}),
        json!({"cmd": "profile", "name": "ada"}),
    ];
    for id in [morris, onitama, tribe, quick] {
        questions.extend(["history", "export"].map(|cmd| json!({"cmd": cmd, "match": id})));
    }
    questions
}

fn answers(server: &Server, user: &User, questions: &[Value]) -> Value {
    let mut pipe = user.pipe(server);
    questions.iter().map(|it| pipe.ask(it.clone())).collect()
}

/// A released client and one of today's share an evening, each in turn as the one who leads.
fn mixed_evenings(owner: fn(&str) -> User) {
    for users in [
        [released("ada"), User::new("bob")],
        [User::new("ada"), released("bob")],
    ] {
        let server = Server::owned_by(owner("owner"), &["--round-break", "0"]);
        let questions = club_evening(&server, &users);
        let [old, new] =
            [released("cy"), User::new("dee")].map(|user| answers(&server, &user, &questions));
        assert_includes(&new, &old, "answers");

        // Plain mode resumes, follows and draws by itself, as the full screen does.
        let id = users[0].pipe(&server).create(json!({"game": "morris"}));
        let mut player = users[1].start(&["join", &server.address, text(&id)]);
        users[0]
            .pipe(&server)
            .push(|state| state["match"] == id && state["seats"][1] == "bob");
        users[0].pipe(&server).play(&id, "a");
        player.until("# --------- . --------- .");
    }
}

#[test]
#[ignore = "needs the released programs; .ci/compat runs it"]
fn both_clients_play_on_todays_server() {
    mixed_evenings(User::new);
}

#[test]
#[ignore = "needs the released programs; .ci/compat runs it"]
fn both_clients_play_on_the_released_server() {
    mixed_evenings(released);
}

#[test]
#[ignore = "needs the released programs; .ci/compat runs it"]
fn todays_programs_open_what_the_released_ones_stored() {
    let mut server = Server::owned_by(released("owner"), &["--round-break", "0"]);
    let mut users = [released("ada"), released("bob")];
    let questions = club_evening(&server, &users);
    let before = answers(&server, &users[0], &questions);
    users[0].says(&["play", "onitama"], "crab c5 c4\n");

    // An upgrade in the order that a package manager has it: the program is replaced while the old one runs.
    server.owner.programs = None;
    server.admin(&["backup", "before.db"]);
    server.restart_in_place();
    assert_includes(&answers(&server, &users[0], &questions), &before, "answers");
    users[0].programs = None;
    assert_includes(&answers(&server, &users[0], &questions), &before, "answers");
    assert!(users[0].says(&[], "4\n").contains("Onitama, ply 1"));

    // The release can still give orders, but not open the data again.
    server.owner.programs = released("owner").programs;
    server.admin(&["backup", "after.db"]);
    server.process.kill();
    assert!(
        server
            .owner
            .is_refused("parlor-server", &[])
            .contains("newer Parlor")
    );
}
