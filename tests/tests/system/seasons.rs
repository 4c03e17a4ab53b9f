//! What a tournament tells its players, and what it leaves behind: trophies and a season's table.

use parlor_tests::{JsonClient, Pipe, Server, User, api::Api};
use serde_json::{Value, json};

use crate::{
    column, party, text,
    tournaments::{
        QUICK, boards, export, on, open, resign, restart_with_older_tournaments, round, ruling,
        show, with,
    },
};

/// Two players meet once, and the second resigns. It returns the finished tournament.
fn play_out(id: &Value, teacher: &mut Pipe, [winner, loser]: [&mut Pipe; 2]) -> Value {
    winner.ask(on(id, "enter"));
    let name = loser.ask(on(id, "enter"))["standings"][1]["name"].clone();
    let has = |event: &Value, stage| event["tournament"] == *id && event["stage"] == stage;
    let paired = teacher.push(|event| has(event, "running") && event["round"] == 1);
    loser.ask(resign(&paired, text(&name)));
    teacher.push(|event| has(event, "finished"))
}

fn season(name: &str) -> Value {
    json!({"cmd": "season", "season": name})
}

#[test]
fn a_season_adds_its_tournaments_up_and_follows_a_late_ruling_across_a_restart() {
    let mut server = Server::start(&["--round-break", "0"]);
    let party = party(&server, ["teacher", "ada", "=bob"]);
    let [mut teacher, mut ada, mut bob] = party.pipes;
    let plan = json!({"title": "Friday: Year 9", "season": " Autumn  term", "players": 2, "clock": "none"});
    let first = open(&mut teacher, plan);
    assert_eq!(teacher.refused(on(&first, "again")), "not_allowed");
    let night = play_out(&first, &mut teacher, [&mut ada, &mut bob]);
    assert_eq!(column(&night["podium"], "name"), json!(["ada"]));

    assert_eq!(ada.refused(on(&first, "again")), "not_allowed");
    let again = teacher.ask(on(&first, "again"));
    for setting in ["title", "season", "clock", "starts_at", "variant"] {
        assert_eq!(again[setting], night[setting], "{setting}");
    }
    assert_eq!(again["clock"], Value::Null);
    let second = again["tournament"].clone();
    let night = play_out(&second, &mut teacher, [&mut bob, &mut ada]);
    let rows = ada.ask(season("AUTUMN TERM"))["rows"].clone();
    assert_eq!(column(&rows, "place"), json!([1, 1]));

    teacher.ask(ruling(&second, &boards(&night)[0]["match"], None));
    let next = teacher.ask(on(&second, "again"))["tournament"].clone();
    server.restart();
    let mut ada = party.users[1].pipe(&server);
    let table = ada.ask(season("autumn term"));
    let expected = json!([
        {"place": 1, "name": "ada", "points": 1.5, "wins": 2, "results": [1.0, 0.5]},
        {"place": 2, "name": "=bob", "points": 0.5, "wins": 1, "results": [0.0, 0.5]},
    ]);
    assert_eq!(table["rows"], expected);
    assert_eq!(column(&table["coming"], "tournament"), json!([next]));

    let list = ada.ask(json!({"cmd": "tournaments"}));
    assert_eq!(list["seasons"], json!(["Autumn term"]));
    let winners = json!([[], ["=bob", "ada"], ["ada"]]);
    assert_eq!(column(&list["tournaments"], "winners"), winners);
    assert_eq!(list["featured"], second, "a winner outranks an open one");
    let trophies = ada.ask(json!({"cmd": "profile"}))["trophies"].clone();
    assert_eq!(column(&trophies, "tournament"), json!([second, first]));

    let [day, later] = [&first, &second].map(|id| {
        let file = ada.ask(export(id, "csv"))["file"].clone();
        let dated = text(&file).strip_prefix("friday-year-9-2").unwrap();
        format!("2{}", dated.strip_suffix(".csv").unwrap().replace('-', "."))
    });
    let file = ada.ask(json!({"cmd": "season_export", "season": "Autumn term"}));
    let csv = format!(
        "Place,Name,Points,Won,Played,Friday: Year 9 ({day}),Friday: Year 9 ({later})\r\n\
        1,ada,1.5,2,2,1,0.5\r\n2,'=bob,0.5,1,2,0,0.5\r\n"
    );
    assert_eq!(file["text"], csv);
    let name = format!("autumn-term-{}-season.csv", later.replace('.', "-"));
    assert_eq!(file["file"], name);
}

#[test]
fn only_a_seasons_organisers_add_to_it_and_one_that_is_called_off_leaves_it() {
    let server = Server::start(&QUICK);
    let party = party(&server, ["teacher", "ada"]);
    let [mut teacher, mut ada] = party.pipes;
    let theirs = open(&mut teacher, json!({"season": "Autumn"}));
    let hers = open(&mut ada, json!({}));
    let join = |name: &str| with(on(&hers, "season"), json!({"season": name}));
    assert_eq!(ada.refused(join("autumn")), "not_allowed");
    assert_eq!(ada.refused(join(&"x".repeat(41))), "bad_request");
    assert_eq!(ada.ask(join("Spring"))["season"], "Spring");

    let cancelled = teacher.ask(on(&theirs, "cancel"));
    assert_eq!(cancelled["stage_text"], "Called off");
    assert_eq!(ada.refused(season("Autumn")), "not_found");
}

#[test]
fn a_player_is_told_of_a_bye_the_countdown_a_pause_and_a_removal_also_on_coming_back() {
    let server = Server::start(&["--in-memory", "--round-break", "600"]);
    let party = party(&server, ["teacher", "ada", "bob", "cy"]);
    let [mut teacher, mut ada, mut bob, mut cy] = party.pipes;
    let id = open(&mut teacher, json!({"players": 3, "rounds": 5}));
    assert_eq!(
        teacher.ask(show(&id))["rounds_text"],
        "3 players have 3 rounds, not 5, since nobody meets twice."
    );
    for player in [&mut ada, &mut bob, &mut cy] {
        player.ask(on(&id, "enter"));
    }
    let bye = "You have a bye in round 1, for 1 point.";
    let first = round(&mut cy, 1);
    assert_eq!(first["your_notice"], bye);
    assert_eq!(
        round(&mut party.users[3].pipe(&server), 1)["your_notice"],
        bye
    );

    bob.ask(resign(&first, "bob"));
    let resting = bob.push(|event| event["wait_ms"].is_u64());
    assert_eq!(resting["outlook"], "Round 2 begins in");
    assert_eq!(resting["your_place"], "3rd of 3, with 0 points");

    assert_eq!(teacher.ask(on(&id, "pause"))["wait_ms"], Value::Null);
    let paused = ada.push(|event| event["paused"] == true);
    assert!(text(&paused["your_alert"]).contains("Paused"), "{paused}");
    teacher.ask(on(&id, "resume"));
    ada.push(|event| event["paused"] == false && event["wait_ms"].is_u64());

    teacher.ask(with(on(&id, "remove"), json!({"name": "bob"})));
    bob.push(|event| event["your_notice"] == "An arbiter has removed you from the tournament.");
}

#[test]
fn a_tournament_with_no_clock_does_not_wait_for_a_player_who_has_gone() {
    let server = Server::start(&["--in-memory", "--abandon-time", "0.2"]);
    let party = party(&server, ["teacher", "ada", "bob"]);
    let [mut teacher, mut ada, mut bob] = party.pipes;
    let id = open(&mut teacher, json!({"players": 2, "clock": "none"}));
    ada.ask(on(&id, "enter"));
    bob.ask(on(&id, "enter"));
    let game = bob.push(|event| event["event"] == "state");
    assert_eq!(
        (&game["clock"], &game["rated"]),
        (&Value::Null, &json!(false))
    );
    drop(ada);
    let ended = teacher.push(|event| event["stage"] == "finished");
    assert_eq!(boards(&ended)[0]["remark"], "forfeit");
}

#[test]
fn erasing_a_name_that_is_a_common_word_ends_and_keeps_an_older_season_whole() {
    let (mut server, teacher) = (Server::start(&[]), User::new("teacher"));
    let plan = json!({"title": "Night 1 - finals", "season": "Autumn League"});
    open(&mut teacher.pipe(&server), plan.clone());
    restart_with_older_tournaments(&mut server, 7);
    let names = ["1", "League", "-"];
    for name in names {
        Api::named(&server.address, name);
    }
    let mut teacher = teacher.pipe(&server);
    let second = open(&mut teacher, plan);
    for name in names {
        server.admin(&["erase", name]);
    }
    assert_eq!(
        teacher.ask(show(&second))["title"],
        "Night erased#1 - finals"
    );
    let table = teacher.ask(season("Autumn League"));
    assert_eq!(table["coming"].as_array().unwrap().len(), 2);
}
