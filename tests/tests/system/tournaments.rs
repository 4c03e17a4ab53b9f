//! Running a tournament: the arbiter, those who come late or stay away, and the results.

use std::time::UNIX_EPOCH;

use parlor_tests::{JsonClient, Pipe, Running, Server, Terminal, User, api::Api};
use serde_json::{Value, json};

use crate::{Party, column, party, text};

pub const QUICK: [&str; 3] = ["--in-memory", "--round-break", "0"];

/// Opens a Swiss in Morris, unless the fields say otherwise.
pub fn open(organiser: &mut Pipe, fields: Value) -> Value {
    let plan = json!({"cmd": "tournament_open", "format": "swiss", "game": "morris"});
    organiser.ask(with(plan, fields))["tournament"].clone()
}

/// Kills the server, and starts it again as if all that has happened in its tournaments were so many days old.
pub fn restart_with_older_tournaments(server: &mut Server, days: u32) {
    server.process.kill();
    let now = UNIX_EPOCH.elapsed().unwrap().as_secs() as u32;
    let database = rusqlite::Connection::open(server.data().join("parlor.db")).unwrap();
    let mut query = database
        .prepare("SELECT key, state FROM tournaments")
        .unwrap();
    let rows = query.query_map([], |row| row.try_into()).unwrap();
    for (key, mut state) in rows.map(Result::unwrap).collect::<Vec<(i64, Vec<u8>)>>() {
        // A time is stored as the byte 252, and then its four bytes.
        for start in 0..state.len() - 4 {
            let (mark, bytes) = state[start..start + 5].split_first_mut().unwrap();
            let time = u32::from_le_bytes((*bytes).try_into().unwrap());
            if *mark == 252 && time.abs_diff(now) < 3600 {
                bytes.copy_from_slice(&(time - days * 86_400).to_le_bytes());
            }
        }
        let update = "UPDATE tournaments SET state = ? WHERE key = ?";
        database.execute(update, (state, key)).unwrap();
    }
    drop(query);
    drop(database);
    server.restart_in_place();
}

pub fn with(mut command: Value, fields: Value) -> Value {
    let all = command.as_object_mut().unwrap();
    all.extend(fields.as_object().unwrap().clone());
    command
}

pub fn on(tournament: &Value, verb: &str) -> Value {
    json!({"cmd": format!("tournament_{verb}"), "tournament": tournament})
}

pub fn show(tournament: &Value) -> Value {
    json!({"cmd": "tournament", "tournament": tournament})
}

pub fn ruling(tournament: &Value, game: &Value, winner: Option<u8>) -> Value {
    with(
        on(tournament, "result"),
        json!({"match": game, "winner": winner}),
    )
}

pub fn export(tournament: &Value, format: &str) -> Value {
    with(on(tournament, "export"), json!({"format": format}))
}

fn row<'a>(event: &'a Value, name: &str) -> &'a Value {
    let mut rows = event["standings"].as_array().unwrap().iter();
    rows.find(|row| row["name"] == name).unwrap_or(&Value::Null)
}

/// Those of the latest round.
pub fn boards(event: &Value) -> &[Value] {
    let round = event["pairings"]
        .as_array()
        .and_then(|rounds| rounds.last());
    round.map_or(&[], |round| round["boards"].as_array().unwrap())
}

pub fn board_of<'a>(event: &'a Value, name: &str) -> Option<&'a Value> {
    let is_theirs = |board: &&Value| board["seats"][0] == name || board["seats"][1] == name;
    boards(event).iter().rfind(is_theirs)
}

pub fn round(follower: &mut Pipe, number: u32) -> Value {
    follower.push(|event| event["event"] == "tournament" && event["round"] == number)
}

pub fn resign(event: &Value, name: &str) -> Value {
    json!({"cmd": "resign", "match": board_of(event, name).unwrap()["match"]})
}

#[test]
fn a_club_night_has_a_latecomer_a_no_show_a_correction_a_browser_and_a_crosstable() {
    // A restart must not cost those who are coming back their games.
    let mut server = Server::start(&["--round-break", "0", "--abandon-time", "3"]);
    let users = ["teacher", "ada", "bob", "=1+1", "late"].map(User::new);
    let [mut teacher, mut ada, mut bob, mut no_show, _] =
        users.each_ref().map(|it| it.pipe(&server));
    let mut web = Api::named(&server.address, "Åsa");
    let id = open(&mut teacher, json!({"title": "Friday", "rounds": 2}));
    ada.ask(on(&id, "enter"));
    bob.ask(on(&id, "enter"));
    web.ask(on(&id, "enter"));
    no_show.ask(on(&id, "enter"));
    drop(no_show);
    teacher.ask(on(&id, "start"));

    let first = round(&mut teacher, 1);
    assert_eq!(
        column(&boards(&first).into(), "seats"),
        json!([["ada", "Åsa"], ["=1+1", "bob"]])
    );
    teacher.ask(on(&id, "pause"));
    let game = &boards(&first)[0]["match"];
    ada.play(game, "a");
    web.ask(json!({"cmd": "move", "match": game, "move": "p"}));
    ada.on(game, "resign");
    teacher.push(|event| {
        event["paused"] == true && boards(event).iter().all(|it| it["result"].is_object())
    });
    users[4].pipe(&server).ask(on(&id, "enter"));
    teacher.ask(ruling(&id, game, Some(1)));

    server.restart();
    let [mut teacher, mut ada, mut bob, mut late] = [0, 1, 2, 4].map(|it| users[it].pipe(&server));
    let mut web = Api::named(&server.address, "Åsa");
    let paused = teacher.ask(show(&id));
    assert_eq!(
        (&paused["round"], &row(&paused, "=1+1")["status"]),
        (&json!(1), &json!("away"))
    );
    let corrected = &boards(&paused)[0];
    assert_eq!(
        corrected["result"],
        json!({"winner": 1, "reason": "ruling"})
    );
    assert_eq!(
        corrected["played"],
        json!({"winner": 2, "reason": "resigned"})
    );
    assert_eq!(ada.on(game, "watch")["result"], corrected["played"]);
    teacher.ask(on(&id, "resume"));

    let second = round(&mut teacher, 2);
    assert_eq!(
        column(&boards(&second).into(), "seats"),
        json!([["bob", "ada"], ["Åsa", "late"]])
    );
    bob.ask(resign(&second, "bob"));
    late.ask(resign(&second, "late"));
    web.push(|event| event["stage"] == "finished");

    let csv = "\u{feff}Place,Name,Points,Buchholz,Sonneborn-Berger,Wins,Status,Round 1,Round 2\r\n\
        1,ada,2,2,2,2,finished,W3 (ruling),W2\r\n\
        2,bob,1,3,1,1,finished,W5 (forfeit),L1\r\n\
        3,Åsa,1,2,0,1,finished,L1 (ruling),W4\r\n\
        4,late,0,1,0,0,finished,,L3\r\n\
        5,'=1+1,0,0,0,0,away,L2 (forfeit),\r\n";
    assert_eq!(web.ask(export(&id, "csv"))["text"], csv);
    let games = late.ask(export(&id, "games"))["text"].clone();
    for (tag, count) in [
        ("[Event \"Friday\"]", 4),
        ("[Round \"2\"]", 2),
        ("[Date ", 4),
        ("[Ruling \"1-0\"]", 1),
    ] {
        assert_eq!(text(&games).matches(tag).count(), count, "{games}");
    }
}

#[test]
fn only_an_arbiter_rules_and_a_ruling_counts_during_a_game_and_after_the_end() {
    let mut server = Server::start(&["--round-break", "0"]);
    let Party {
        pipes: [mut ada, mut bob],
        users,
    } = party(&server, ["ada", "bob"]);
    let id = open(&mut ada, json!({"players": 2}));
    ada.ask(on(&id, "enter"));
    bob.ask(on(&id, "enter"));
    let seen = round(&mut bob, 1);
    assert_eq!(
        seen["can"],
        json!(["tournament_withdraw", "tournament_export"])
    );
    let game = &boards(&seen)[0]["match"];
    let remove = with(on(&id, "remove"), json!({"name": "ada"}));
    for order in [
        ruling(&id, game, Some(2)),
        remove,
        on(&id, "pause"),
        on(&id, "resume"),
        on(&id, "cancel"),
    ] {
        assert_eq!(bob.refused(order), "not_allowed");
    }
    let misspelt = with(on(&id, "result"), json!({"match": game, "winer": 1}));
    assert_eq!(ada.refused(misspelt), "bad_request");
    assert_eq!(
        ada.refused(ruling(&id, &json!("zzzz"), None)),
        "no_such_match"
    );

    server.admin(&["tournament", text(&id), "result", text(game), "draw"]);
    let end = bob.push(|event| event["stage"] == "finished");
    assert_eq!(column(&end["standings"], "points"), json!([0.5, 0.5]));
    assert_eq!(boards(&end)[0]["played"]["reason"], "aborted");
    assert_eq!(column(&end["standings"], "place"), json!([1, 1]));
    assert_eq!(end["winners"], json!(["ada", "bob"]));
    let said = users[0].says(&["watch", &server.address, text(&id)], "");
    assert_eq!(said.matches("\n 1  0.5").count(), 2, "{said}");
    assert!(
        said.contains("(ruling)") && said.contains("ada and bob share first place"),
        "{said}"
    );

    server.restart();
    let mut ada = users[0].pipe(&server);
    server.admin(&["tournament", text(&id), "result", text(game), "2"]);
    let told = ada.push(|event| event["event"] == "tournament");
    assert_eq!(column(&told["standings"], "name"), json!(["bob", "ada"]));
    assert_eq!(told["winners"], json!(["bob"]));
    for (command, list) in [("profile", "history"), ("results", "results")] {
        let shown = ada.ask(json!({"cmd": command}))[list][0].take();
        assert_eq!(shown["result"], json!({"winner": 2, "reason": "ruling"}));
        assert_eq!(
            (&shown["ruled"], &shown["played"]["reason"]),
            (&json!(true), &json!("aborted"))
        );
    }
    let said = users[0].says(&["join", &server.address], "profile\n");
    assert!(said.contains("0-1") && said.contains("ruling"), "{said}");
}

#[test]
fn an_organiser_cannot_order_their_way_out_of_their_own_game() {
    let server = Server::start(&QUICK);
    let Party {
        pipes: [mut ada, mut bob],
        users: _users,
    } = party(&server, ["ada", "bob"]);
    let id = open(&mut ada, json!({"players": 2}));
    ada.ask(on(&id, "enter"));
    bob.ask(on(&id, "enter"));
    let game = &boards(&round(&mut bob, 1))[0]["match"].clone();
    let remove = |name| with(on(&id, "remove"), json!({"name": name}));
    let gains = [
        ruling(&id, game, Some(1)),
        ruling(&id, game, None),
        remove("BOB"),
    ];
    for order in &gains {
        assert_eq!(ada.refused(order.clone()), "not_allowed", "{order}");
    }

    ada.play(game, "a");
    bob.play(game, "p");
    let escapes = [ruling(&id, game, Some(2)), remove("ada"), on(&id, "cancel")];
    for order in gains.iter().chain(&escapes) {
        assert_eq!(ada.refused(order.clone()), "not_allowed", "{order}");
    }
    ada.ask(on(&id, "withdraw"));
    assert_eq!(ada.on(game, "resign")["rated"], true);
    assert_eq!(
        bob.push(|event| event["stage"] == "finished")["winners"],
        json!(["bob"])
    );
    assert_eq!(ada.refused(ruling(&id, game, Some(1))), "not_allowed");
}

#[test]
fn a_round_robin_strikes_an_early_leaver_and_is_played_out_for_the_last_who_stays() {
    let server = Server::start(&QUICK);
    let Party {
        mut pipes,
        users: _users,
    } = party(&server, ["ada", "bob", "cy", "di"]);
    let id = open(
        &mut pipes[0],
        json!({"format": "round_robin", "players": 4}),
    );
    pipes
        .iter_mut()
        .for_each(|pipe| drop(pipe.ask(on(&id, "enter"))));
    let [ada, bob, cy, di] = &mut pipes;
    let first = round(ada, 1);
    di.ask(on(&id, "withdraw"));
    ada.ask(resign(&first, "ada"));
    cy.ask(resign(&first, "cy"));
    let second = round(ada, 2);
    assert_eq!(
        board_of(&second, "ada").unwrap()["seats"],
        json!(["cy", "ada"])
    );
    bob.ask(on(&id, "withdraw"));
    cy.ask(on(&id, "withdraw"));
    cy.ask(resign(&second, "cy"));

    let end = ada.push(|event| event["stage"] == "finished");
    assert_eq!(
        (&end["round"], &end["winners"]),
        (&json!(3), &json!(["ada"]))
    );
    assert_eq!(
        (&row(&end, "di")["place"], &row(&end, "di")["struck"]),
        (&Value::Null, &json!(true))
    );
    let csv = "Place,Name,Points,Buchholz,Sonneborn-Berger,Wins,Status,Round 1,Round 2,Round 3\r\n\
        1,ada,1,0.5,0.5,1,finished,L4 (struck),W2,W3 (struck)\r\n\
        2,cy,0,1,0,0,withdrawn,L3 (struck),L1,\r\n\
        ,bob,0,0,0,0,struck,W2 (struck),W4 (struck),L1 (struck)\r\n\
        ,di,0,0,0,0,struck,W1 (struck),L3 (struck),\r\n";
    assert_eq!(ada.ask(export(&id, "csv"))["text"], csv);
}

#[test]
fn someone_who_is_offline_gets_the_bye_only_by_coming() {
    let server = Server::start(&QUICK);
    let Party { mut pipes, users } = party(&server, ["ada", "bob", "cy"]);
    let id = open(&mut pipes[0], json!({}));
    pipes
        .iter_mut()
        .for_each(|pipe| drop(pipe.ask(on(&id, "enter"))));
    let [mut ada, _bob, cy] = pipes;
    drop(cy);
    while ada.ask(json!({"cmd": "list"}))["online"]
        .to_string()
        .contains("cy")
    {}
    ada.ask(on(&id, "start"));
    let first = round(&mut ada, 1);
    assert_eq!(first["pairings"][0]["byes"], json!([]));
    assert_eq!(
        (&row(&first, "cy")["status"], &row(&first, "cy")["points"]),
        (&json!("away"), &json!(0.0))
    );

    let _cy = users[2].pipe(&server);
    ada.push(|event| event["pairings"][0]["byes"] == json!(["cy"]));
}

#[test]
fn two_who_never_come_leave_no_winner() {
    let server = Server::start(&[&QUICK[..], &["--abandon-time", "0.2"]].concat());
    let Party {
        pipes: [mut teacher, mut ada, mut bob],
        users: _users,
    } = party(&server, ["teacher", "ada", "bob"]);
    let id = open(&mut teacher, json!({}));
    ada.ask(on(&id, "enter"));
    bob.ask(on(&id, "enter"));
    drop((ada, bob));
    while teacher.ask(json!({"cmd": "list"}))["online"] != json!(["teacher"]) {}
    teacher.ask(on(&id, "start"));
    let end = teacher.push(|event| event["stage"] == "finished");
    assert_eq!(
        (column(&end["standings"], "points"), &end["winners"]),
        (json!([0.0, 0.0]), &json!([]))
    );
}

/// Opens a tournament of four computers.
fn of_computers(organiser: &mut Pipe) -> Value {
    let id = open(organiser, json!({"game": "onitama"}));
    for level in ["random", "easy", "medium", "hard"] {
        organiser.ask(with(on(&id, "add"), json!({"level": level})));
    }
    id
}

#[test]
fn a_tournaments_computers_count_towards_their_organisers_limit() {
    let server = Server::start(&[&QUICK[..], &["--max-computer-matches", "1"]].concat());
    let Party {
        pipes: [mut ada],
        users: _users,
    } = party(&server, ["ada"]);
    let (id, other) = (of_computers(&mut ada), of_computers(&mut ada));
    ada.ask(on(&id, "start"));
    let first = round(&mut ada, 1);
    assert_eq!(boards(&first).len(), 1);
    let own = json!({"cmd": "create", "game": "morris", "seats": ["easy", "easy"]});
    assert_eq!(ada.refused(own), "limit");
    ada.ask(on(&other, "start"));
    assert!(
        boards(&ada.push(|event| event["tournament"] == other && event["round"] == 1)).is_empty()
    );

    ada.ask(on(&id, "cancel"));
    ada.push(|event| event["tournament"] == other && boards(event).len() == 1);
}

#[test]
fn a_removed_player_loses_their_game_and_stays_out_and_a_running_tournament_can_be_called_off() {
    let server = Server::start(&["--round-break", "0"]);
    let Party {
        mut pipes,
        users: _users,
    } = party(&server, ["ada", "bob", "cy", "eve"]);
    let id = open(&mut pipes[0], json!({"players": 4}));
    pipes
        .iter_mut()
        .for_each(|pipe| drop(pipe.ask(on(&id, "enter"))));
    let [ada, _, _, eve] = &mut pipes;
    round(ada, 1);
    let after = ada.ask(with(on(&id, "remove"), json!({"name": "EVE"})));
    assert_eq!(
        (&row(&after, "eve")["status"], &row(&after, "bob")["points"]),
        (&json!("removed"), &json!(1.0))
    );
    assert_eq!(eve.refused(on(&id, "enter")), "not_allowed");
    ada.ask(resign(&after, "ada"));
    let second = round(ada, 2);
    assert_eq!(board_of(&second, "eve"), None);
    let back = ada.ask(with(on(&id, "readmit"), json!({"name": "eve"})));
    assert_eq!(row(&back, "eve")["withdrawn"], false);

    server.admin(&["end", text(&id)]);
    assert_eq!(
        ada.push(|event| event["stage"] == "finished")["cancelled"],
        true
    );
    assert_eq!(
        ada.on(&boards(&second)[0]["match"], "watch")["result"]["reason"],
        "aborted"
    );
}

#[test]
fn a_no_show_is_paired_again_once_they_connect() {
    let server = Server::start(&[&QUICK[..], &["--abandon-time", "0.2"]].concat());
    let Party { mut pipes, users } = party(&server, ["ada", "bob", "cy", "di"]);
    let id = open(&mut pipes[0], json!({"rounds": 3}));
    pipes
        .iter_mut()
        .for_each(|pipe| drop(pipe.ask(on(&id, "enter"))));
    let [mut ada, mut bob, mut cy, di] = pipes;
    drop(di);
    ada.ask(on(&id, "start"));
    cy.ask(resign(&round(&mut ada, 1), "cy"));
    let second = round(&mut ada, 2);
    assert_eq!(
        (board_of(&second, "di"), &row(&second, "di")["status"]),
        (None, &json!("away"))
    );

    let _di = users[3].pipe(&server);
    bob.ask(resign(&second, "bob"));
    assert!(board_of(&round(&mut ada, 3), "di").is_some());
}

#[test]
fn a_pairings_second_game_has_the_same_deal_with_the_seats_swapped() {
    let server = Server::start(&QUICK);
    let Party {
        pipes: [mut ada, mut bob],
        users: _users,
    } = party(&server, ["ada", "bob"]);
    let plan = json!({"game": "onitama", "variant": "deck", "size": 7, "games": 2, "players": 2});
    let id = open(&mut ada, plan);
    ada.ask(on(&id, "enter"));
    bob.ask(on(&id, "enter"));
    let [first, second] = [json!(["ada", "bob"]), json!(["bob", "ada"])].map(|seats| {
        let state = bob.push(|event| event["seats"] == seats);
        bob.on(&state["match"], "resign");
        state["position"].clone()
    });
    assert!(first == second && text(&first).starts_with("xxxXxxx/"));
    let end = ada.push(|event| event["stage"] == "finished");
    assert_eq!(column(&end["standings"], "points"), json!([2.0, 0.0]));
    assert!(text(&ada.ask(export(&id, "games"))["text"]).contains("[Round \"1.2\"]"));
    let results = ada.ask(json!({"cmd": "results"}))["results"].clone();
    assert_eq!(
        column(&results, "seats"),
        json!([["bob", "ada"], ["ada", "bob"]])
    );
}

#[test]
fn entering_again_is_told_to_nobody() {
    let server = Server::start(&QUICK);
    let Party {
        pipes: [mut ada, mut bob],
        users: _users,
    } = party(&server, ["ada", "bob"]);
    let id = open(&mut ada, json!({}));
    bob.ask(on(&id, "enter"));
    ada.push(|event| event["players"] == 1);
    (0..80).for_each(|_| drop(bob.ask(on(&id, "enter"))));
    bob.ask(on(&id, "withdraw"));
    assert_eq!(
        ada.push(|event| event["event"] == "tournament")["players"],
        0
    );
}

#[test]
fn on_a_full_server_a_deserted_tournament_makes_way() {
    let server = Server::start(&QUICK);
    let plan = json!({"cmd": "tournament_open", "format": "swiss", "game": "morris"});
    let (mut ada, mut ids) = (Api::named(&server.address, "ada"), Vec::new());
    for number in 0..100 {
        let mut organiser = Api::named(&server.address, &format!("p{number}"));
        for _ in 0..10 {
            let id = organiser.ask(plan.clone())["tournament"].clone();
            ada.ask(on(&id, "enter"));
            ids.push(id);
        }
    }
    assert_eq!(ada.refused(plan.clone()), "limit");

    ada.ask(on(&ids[1], "withdraw"));
    ada.ask(plan);
    assert_eq!(ada.ask(show(&ids[1]))["cancelled"], true);
    assert_eq!(ada.ask(show(&ids[0]))["stage"], "open");
}

#[test]
fn a_mute_covers_titles_and_a_sanction_needs_somebody() {
    let server = Server::start(&[]);
    let Party {
        pipes: [mut ada, mut eve],
        users: _users,
    } = party(&server, ["ada", "eve"]);
    let id = open(&mut eve, json!({"title": "rude"}));
    ada.ask(show(&id));
    server.admin(&["mute", "eve"]);
    assert_eq!(
        ada.push(|event| event["event"] == "tournament")["title"],
        "eve's tournament"
    );
    for listing in [json!({"cmd": "tournaments"}), json!({"cmd": "list"})] {
        assert_eq!(
            ada.ask(listing)["tournaments"][0]["title"],
            "eve's tournament"
        );
    }
    let again =
        json!({"cmd": "tournament_open", "format": "swiss", "game": "morris", "title": "rude"});
    assert_eq!(eve.refused(again), "not_allowed");
    assert_eq!(
        eve.refused(with(on(&id, "title"), json!({"title": "ruder"}))),
        "not_allowed"
    );
    server.admin(&["tournament", text(&id), "title"]);
    server.admin(&["unmute", "eve"]);
    assert_eq!(ada.ask(show(&id))["title"], "eve's tournament");

    for order in [["mute", "nobody"], ["ban", "192.168.50.999"]] {
        let error = server
            .owner
            .is_refused("parlor-server", &["admin", order[0], order[1]]);
        assert!(
            error.contains("neither an IP address nor a name"),
            "{error}"
        );
    }
}

#[test]
fn the_command_line_exports_a_tournament_and_follows_it_to_its_winner() {
    let server = Server::start(&QUICK);
    let Party {
        pipes: [mut ada, mut bob],
        users: [user, _],
    } = party(&server, ["ada", "bob"]);
    let id = open(&mut ada, json!({"players": 2}));
    ada.ask(on(&id, "enter"));
    bob.ask(on(&id, "enter"));
    let projector = User::new("projector");
    let mut watching = projector.start(&["watch", &server.address, text(&id)]);
    watching.until("playing ada v bob");
    let seen = round(&mut bob, 1);
    bob.ask(resign(&seen, "bob"));
    watching.until("ada wins with 1 point.");
    assert!(watching.finish().0.success());

    let exported = |flags: &[&str]| {
        user.says(
            &[&["export", &server.address, text(&id)], flags].concat(),
            "",
        )
    };
    assert_eq!(
        exported(&["--csv"]),
        text(&ada.ask(export(&id, "csv"))["text"])
    );
    assert_eq!(exported(&["--round", "1"]), exported(&[]));
    assert!(
        user.says(&["replay", "-"], exported(&[]))
            .contains("1-0 resigned")
    );
    let error = user.is_refused("parlor", &["export", &server.address, "zzz"]);
    assert!(error.contains("there is no match zzz"), "{error}");
}

#[test]
fn a_host_in_plain_mode_runs_a_tournament_and_keeps_order() {
    let teacher = User::new("teacher");
    let mut host = teacher.start(&["host"]);
    let address = host
        .until("listening on")
        .rsplit(' ')
        .next()
        .unwrap()
        .to_owned();
    let users = ["ada", "eve"].map(User::new);
    let [mut ada, mut eve] = users
        .each_ref()
        .map(|user| Pipe::over(user.start(&["pipe", &address])));
    let mut order = |line: String, answer: &str| {
        host.write(line + "\n");
        host.until(answer)
    };
    order(
        "open swiss morris players=2 games=2 9+1: Year 9".into(),
        "Year 9. Swiss",
    );
    let id = ada.ask(json!({"cmd": "tournaments"}))["tournaments"][0]["tournament"].clone();
    ada.ask(on(&id, "enter"));
    eve.ask(on(&id, "enter"));
    let game = boards(&round(&mut ada, 1))[0]["match"].clone();
    order(
        format!("result {} {} 0-1", text(&id), text(&game)),
        "0-1     ada v eve (ruling)",
    );

    // Whoever connects is taken to their board.
    let said = users[0].says(&["join", &address], "");
    assert!(said.contains("Player 1: eve   Player 2: ada"), "{said}");
    let said = User::new("bob").says(&["join", &address], "ban ada\nname eve\nname cy\n");
    for answer in ["only the server's owner", "someone else's", "You are cy."] {
        assert!(said.contains(answer), "{said}");
    }

    order("ban eve".into(), "banned eve");
    eve.push(|event| event["code"] == "banned");
    order("sanctions".into(), "Banned: eve");
    order(format!("end {}", text(&id)), "called off");
    assert_eq!(
        ada.push(|event| event["stage"] == "finished")["cancelled"],
        true
    );

    host.signal("TERM");
    host.finish();
    let files = std::fs::read_dir(teacher.home.path().join("host/log")).unwrap();
    let log: String = files
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
        .collect();
    for line in ["cy logged in", "aborted", "a win for seat 2", "banned eve"] {
        assert!(log.contains(line), "{log}");
    }
}

#[test]
fn the_full_screen_asks_a_newcomers_name_and_shows_a_tournament_as_a_wall() {
    let server = Server::start(&QUICK);
    let Party {
        pipes: [mut ada],
        users: _users,
    } = party(&server, ["ada"]);
    let id = open(&mut ada, json!({"players": 2, "title": "Friday"}));
    ada.ask(on(&id, "enter"));
    let (pupil, projector) = (User::new(""), User::new("projector"));
    let mut wall = Terminal::open(&projector, &["watch", &server.address, text(&id)], (80, 24));
    wall.wait_for("Open for entries");

    let mut screen = Terminal::open(&pupil, &["join", &server.address, text(&id)], (80, 24));
    screen
        .wait_for("What should others call you?")
        .press("ada\r");
    screen.wait_for("someone else's").press("bob\r");
    screen
        .wait_for("Wall of boards")
        .press("\r")
        .wait_for("ada is to move");
    wall.wait_for("ada v bob");
    drop(screen);

    // The name is asked for once, and the way back leads to the board.
    Terminal::open(&pupil, &["join", &server.address], (80, 24)).wait_for("ada is to move");
    let seen = round(&mut ada, 1);
    ada.ask(resign(&seen, "ada"));
    wall.wait_for("bob wins with 1 point.");
}

#[test]
fn the_bot_in_the_docs_plays_a_tournament_and_reports_errors() {
    let Some(bot) = crate::documented_bot() else {
        return;
    };
    let server = Server::start(&QUICK);
    let Party {
        pipes: [mut ada],
        users: _users,
    } = party(&server, ["ada"]);
    let user = User::new("bot");
    let start =
        |arguments: &[&str]| Running::start(bot(&user).arg(&server.address).args(arguments));
    for (arguments, reason) in [
        (&["eazy"][..], "bad_request"),
        (&["--name", "ada"], "name_taken"),
    ] {
        let (status, error) = start(arguments).finish();
        assert!(!status.success() && error.contains(reason), "{error}");
    }
    let id = open(
        &mut ada,
        json!({"game": "onitama", "players": 2, "games": 2}),
    );
    let mut bots = ["one", "two"].map(|name| start(&["--name", name, "--tournament", text(&id)]));
    for bot in &mut bots {
        bot.until(" two");
        assert!(bot.finish().0.success());
    }
}

#[test]
fn a_ban_on_an_address_outlasts_its_people_in_their_titles_and_their_pairings() {
    let server = Server::start(&[]);
    let Party {
        pipes: [mut eve],
        users: _users,
    } = party(&server, ["eve"]);
    let id = open(&mut eve, json!({"title": "rude"}));
    eve.ask(on(&id, "enter"));
    server.admin(&["ban", "127.0.0.1"]);
    server.admin(&["unban", "127.0.0.1"]);
    let seen = User::new("ada").pipe(&server).ask(show(&id));
    assert_eq!(seen["title"], "eve's tournament");
    assert_eq!(row(&seen, "eve")["status"], "away");
    let error = server
        .owner
        .is_refused("parlor-server", &["admin", "announce", " "]);
    assert!(error.contains("empty"), "{error}");
}

#[test]
#[ignore = "it waits out a first turn's 15 free seconds"]
fn an_unattended_screen_forfeits_on_time_and_is_not_paired_again() {
    let server = Server::start(&QUICK);
    let Party {
        pipes: [mut idle, mut bob],
        users: _users,
    } = party(&server, ["idle", "bob"]);
    let id = open(
        &mut bob,
        json!({"clock": "0.02+0", "games": 2, "players": 2}),
    );
    idle.ask(on(&id, "enter"));
    bob.ask(on(&id, "enter"));
    let end = bob.push(|event| event["stage"] == "finished");
    assert_eq!(row(&end, "idle")["status"], "away");
    let csv = bob.ask(export(&id, "csv"))["text"].clone();
    assert!(
        text(&csv).contains("away,L1 (forfeit) L1 (forfeit)"),
        "{csv}"
    );
}

#[test]
fn computers_begin_no_game_while_nobody_is_there() {
    let server = Server::start(&["--round-break", "0"]);
    let Party {
        pipes: [mut ada, mut bob],
        users: [user, _],
    } = party(&server, ["ada", "bob"]);
    let id = of_computers(&mut ada);
    ada.ask(on(&id, "start"));
    let first = round(&mut ada, 1);
    drop(ada);
    while bob.ask(json!({"cmd": "list"}))["online"] != json!(["bob"]) {}
    for board in boards(&first) {
        server.admin(&[
            "tournament",
            text(&id),
            "result",
            text(&board["match"]),
            "1",
        ]);
    }
    // Neither of these commands follows it.
    while bob.ask(json!({"cmd": "tournaments"}))["tournaments"][0]["round"] != 2 {}
    assert!(boards(&bob.ask(on(&id, "unfollow"))).is_empty());

    let mut ada = user.pipe(&server);
    while boards(&ada.ask(on(&id, "unfollow"))).len() < 2 {}
}
