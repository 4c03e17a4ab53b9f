//! People over a term: blocks and reports, moderators, sanctions that follow a device, renames and erasure.

use std::{fs, path::Path};

use parlor_tests::{
    JsonClient, Pipe, Server, User,
    api::{Api, login},
};
use serde_json::{Value, json};

use crate::{
    Party, begin, column, party,
    storage::restored,
    text,
    tournaments::{on, open, round},
};

pub fn is(event: &'static str) -> impl Fn(&Value) -> bool {
    move |pushed| pushed["event"] == event
}

pub fn say(id: &Value, text: &str) -> Value {
    json!({"cmd": "chat", "match": id, "text": text})
}

pub fn about(cmd: &str, name: &str) -> Value {
    json!({"cmd": cmd, "name": name})
}

/// The same terminal under another name.
pub fn renamed_pipe(user: &User, server: &Server, name: &str) -> Pipe {
    Pipe::over(user.start(&["pipe", &server.address, "--name", name]))
}

/// The login of the browser that has claimed `first`.
fn same_browser(first: &str, name: &str) -> Value {
    let mut login = login(first);
    login["name"] = name.into();
    login
}

fn browser(server: &Server, login: Value) -> Api {
    let mut api = Api::open(&server.address);
    api.ask(login);
    api
}

/// Which of these words are in any of the database's files, in any case.
pub fn traces<'a>(folder: &Path, words: &[&'a str]) -> Vec<&'a str> {
    let files = [
        "parlor.db",
        "parlor.db-wal",
        "parlor.db-shm",
        "parlor.db-mark",
    ];
    let bytes = files
        .map(|file| fs::read(folder.join(file)).unwrap_or_default())
        .concat();
    let all = String::from_utf8_lossy(&bytes).to_ascii_lowercase();
    words
        .iter()
        .copied()
        .filter(|word| all.contains(word))
        .collect()
}

/// A rated game in which both have moved.
fn under_way(first: &mut Pipe, second: &mut Pipe) -> Value {
    let id = begin(first, second, json!({"game": "morris", "clock": "10+0"}));
    first.play(&id, "a");
    second.play(&id, "b");
    id
}

fn chat_pushed(pipe: &mut Pipe) -> Vec<Value> {
    let lines = pipe.drain().into_iter().filter(is("chat"));
    lines.map(|line| line["text"].clone()).collect()
}

#[test]
fn a_block_hides_chat_and_refuses_challenges_on_every_connection_until_it_is_lifted() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        users,
        pipes: [mut ada, mut eve, mut cy],
    } = party(&server, ["ada", "eve", "cy"]);
    let id = under_way(&mut ada, &mut eve);
    cy.on(&id, "watch");
    assert_eq!(ada.refused(about("block", "ada")), "bad_request");
    assert_eq!(ada.refused(about("block", "nobody")), "not_found");
    assert_eq!(ada.ask(about("block", "EVE"))["names"], json!(["eve"]));
    eve.ask(say(&id, "boo"));
    assert_eq!(cy.push(is("chat"))["text"], "boo");
    assert!(chat_pushed(&mut ada).is_empty());
    let challenge = json!({"cmd": "challenge", "name": "ada", "game": "morris"});
    assert_eq!(eve.refused(challenge.clone()), "not_allowed");

    let mut again = users[0].pipe(&server);
    assert_eq!(again.push(is("blocked"))["names"], json!(["eve"]));
    assert!(chat_pushed(&mut again).is_empty());
    again.ask(about("unblock", "eve"));
    eve.ask(say(&id, "sorry"));
    eve.ask(challenge);
    assert_eq!(chat_pushed(&mut ada), ["sorry"]);
}

#[test]
fn a_moderator_reads_a_reported_match_and_keeps_order_but_is_not_the_owner() {
    let mut server = Server::start(&[]);
    let Party {
        users,
        pipes: [mut ada, mut eve, mut cy, mut miss],
    } = party(&server, ["ada", "eve", "cy", "miss"]);
    let id = under_way(&mut ada, &mut eve);
    cy.on(&id, "watch");
    eve.ask(say(&id, "you stink"));
    cy.ask(say(&id, "she does"));
    let transcript = json!({"cmd": "transcript", "match": id});
    for order in [
        transcript.clone(),
        json!({"cmd": "moderation"}),
        about("mute", "eve"),
        json!({"cmd": "lock"}),
    ] {
        assert_eq!(miss.refused(order), "not_allowed");
    }
    server.admin(&["grant", "miss"]);
    assert_eq!(miss.push(is("moderator"))["moderator"], true);
    assert_eq!(
        ada.refused(json!({"cmd": "report", "match": "zzzz"})),
        "no_such_match"
    );
    ada.on(&id, "report");
    assert_eq!(
        ada.ask(json!({"cmd": "report", "match": id, "text": "rude"}))["event"],
        "ok"
    );
    miss.push(|event| is("notice")(event) && text(&event["text"]).contains("ada has reported"));

    server.restart();
    let [mut ada, mut eve, mut cy, mut miss] = users.each_ref().map(|it| it.pipe(&server));
    let overview = miss.ask(json!({"cmd": "moderation"}));
    assert_eq!(column(&overview["reports"], "text"), json!(["rude"]));
    assert_eq!(overview["online"][2]["address"], "127.0.0.1");
    assert_eq!(
        column(&miss.ask(transcript.clone())["chat"], "text"),
        json!(["you stink", "she does"])
    );
    assert!(server.admin(&["reports"]).contains("<eve> you stink"));

    let status: Value = serde_json::from_str(&server.admin(&["status", "--json"])).unwrap();
    assert_eq!(
        (&status["moderators"], &status["reported_matches"]),
        (&json!(["miss"]), &json!(1))
    );

    miss.ask(about("mute", "eve"));
    assert_eq!(eve.refused(say(&id, "hey")), "not_allowed");
    miss.ask(json!({"cmd": "announce", "text": "Be kind"}));
    ada.push(|event| event["text"] == "Be kind");
    let speech = json!({"cmd": "announce", "text": "x".repeat(501)});
    assert_eq!(miss.refused(speech), "limit");
    miss.ask(about("kick", "cy"));
    assert_eq!(cy.push(is("error"))["code"], "banned");
    let plan = json!({"cmd": "tournament_open", "format": "swiss", "game": "morris"});
    let cup = ada.ask(plan)["tournament"].clone();
    miss.ask(json!({"cmd": "tournament_cancel", "tournament": cup}));
    miss.on(&id, "dismiss");
    assert_eq!(server.admin(&["reports"]).trim(), "");

    server.admin(&["grant", "ada"]);
    assert_eq!(
        column(&ada.ask(transcript.clone())["chat"], "from"),
        json!(["eve"]),
        "she is playing"
    );
    for order in [
        about("device_code", "eve"),
        about("erase", "eve"),
        about("mute", "ada"),
        about("ban", "127.0.0.1"),
    ] {
        assert_eq!(miss.refused(order), "not_allowed");
    }
    assert_eq!(
        ada.refused(json!({"cmd": "end", "match": id})),
        "not_allowed"
    );
    server.admin(&["revoke", "miss"]);
    assert_eq!(miss.refused(transcript.clone()), "not_allowed");
    server.admin(&["release", "ada"]);
    assert_eq!(
        Api::named(&server.address, "ada").refused(transcript),
        "not_allowed"
    );
}

#[test]
fn a_sanction_follows_a_terminal_and_a_browser_through_other_names_renames_and_erasure() {
    let mut server = Server::start(&[]);
    let Party {
        users: [ada, eve], ..
    } = party(&server, ["ada", "eve"]);
    let id = ada.pipe(&server).create(json!({"game": "morris"}));
    Api::named(&server.address, "web");
    let may_chat = |server: &Server, name: &str| {
        let (mut terminal, mut page) = (
            renamed_pipe(&eve, server, name),
            browser(server, same_browser("web", &format!("{name}!"))),
        );
        terminal.on(&id, "watch");
        page.ask(json!({"cmd": "watch", "match": id}));
        terminal.send(say(&id, "ha"));
        page.send(say(&id, "ha"));
        [terminal.reply(), page.reply()].map(|reply| reply["event"] == "chat")
    };
    assert_eq!(may_chat(&server, "rude"), [true; 2]);
    for name in ["eve", "web"] {
        server.admin(&["mute", name]);
    }
    assert_eq!(may_chat(&server, "rude"), [false; 2]);
    let claim = |server: &Server| Api::open(&server.address).refused(same_browser("web", "insult"));
    assert_eq!(claim(&server), "not_allowed");
    ada.pipe(&server).ask(say(&id, "not I"));

    server.admin(&["rename", "eve", "Evelyn"]);
    browser(&server, login("web")).ask(about("erase", "web"));
    assert_eq!(may_chat(&server, "rude"), [false; 2]);
    server.restart();
    assert_eq!(may_chat(&server, "rude"), [false; 2]);
    assert_eq!(claim(&server), "not_allowed");
    for name in ["evelyn", "erased#1"] {
        server.admin(&["unmute", name]);
    }
    assert_eq!(may_chat(&server, "sorry"), [true; 2]);

    server.admin(&["ban", "rude!"]);
    assert_eq!(claim(&server), "banned");
    assert!(!server.admin(&["names"]).contains("insult"));
}

#[test]
fn a_locked_server_takes_only_the_names_that_it_has_and_those_that_a_code_makes() {
    let mut server = Server::start(&[]);
    Api::named(&server.address, "ada");
    server.admin(&["lock"]);
    server.restart();
    let open = || Api::open(&server.address);
    assert_eq!(open().refused(login("bob")), "not_allowed");
    assert_eq!(open().refused(same_browser("ada", "insult")), "not_allowed");
    open().ask(login("ada"));
    open().ask(json!({"cmd": "login"}));

    let mut with_code = login("Bob");
    with_code["code"] = server.admin(&["code", "Bob"]).split(' ').next().into();
    assert_eq!(open().refused(same_browser("thief", "Bob")), "name_taken");
    assert_eq!(open().ask(with_code)["name"], "Bob");
    server.admin(&["unlock"]);
    open().ask(login("cy"));
    assert_eq!(
        Vec::from_iter(server.admin(&["names"]).lines()),
        ["ada", "Bob", "cy"]
    );
}

#[test]
fn a_rename_in_the_middle_of_a_game_takes_the_record_and_the_devices_along() {
    let mut server = Server::start(&[]);
    let (user, other) = (User::new("rudeword"), User::new("bob"));
    let mut eve = Pipe::over(user.start(&["pipe", &server.address, "--reconnect"]));
    let mut bob = other.pipe(&server);
    // Taking this back leaves a copy, which shares the part of the log in which she changed seats.
    let solo = eve.create(json!({"game": "morris", "seats": ["me", "random"]}));
    eve.ask(json!({"cmd": "seat", "match": solo, "seat": 2, "who": "me"}));
    eve.play(&solo, "a");
    eve.on(&solo, "resign");
    eve.on(&solo, "undo");
    eve.on(&solo, "abort");
    let first = under_way(&mut bob, &mut eve);
    eve.ask(say(&first, "hello"));
    let before = bob.ask(about("profile", "rudeword"));
    let rename = |new| {
        server
            .owner
            .is_refused("parlor-server", &["admin", "rename", "rudeword", new])
    };
    assert!(rename("BOB").contains("taken") && rename("erased#1").contains("kept"));

    server.admin(&["rename", "rudeword", "Eve"]);
    assert_eq!(eve.push(is("welcome"))["name"], "Eve");
    let state = eve.push(is("state"));
    assert_eq!(
        (&state["seats"], &state["yours"]),
        (&json!(["bob", "Eve"]), &json!([2]))
    );
    bob.push(|event| event["seats"][1] == "Eve");
    bob.play(&first, "k");
    eve.play(&first, "l");

    server.restart();
    let mut bob = other.pipe(&server);
    assert_eq!(bob.push(is("chat"))["from"], "Eve");
    let after = bob.ask(about("profile", "eve"));
    assert_eq!(
        after.to_string(),
        before.to_string().replace("rudeword", "Eve")
    );
    let copy = bob.on(&after["history"][0]["match"], "watch");
    assert_eq!(
        (&copy["seats"], &copy["result"]["reason"]),
        (&json!(["Eve", "Eve"]), &json!("resigned"))
    );
    assert_eq!(bob.refused(about("profile", "rudeword")), "not_found");
    Api::named(&server.address, "rudeword");
    for name in ["rudeword", "Eve"] {
        assert_eq!(
            renamed_pipe(&user, &server, name).ask(json!({"cmd": "profile"}))["name"],
            "Eve"
        );
    }
}

fn download(pipe: &mut Pipe) -> (usize, Vec<Value>) {
    let (mut pages, mut lines, mut after) = (0, Vec::new(), Value::Null);
    while pages == 0 || !after.is_null() {
        let page = pipe.ask(json!({"cmd": "download", "after": after}));
        lines.extend(
            text(&page["text"])
                .lines()
                .map(|line| serde_json::from_str::<Value>(line).unwrap()),
        );
        (pages, after) = (pages + 1, page["next"].clone());
    }
    (pages, lines)
}

#[test]
fn a_person_downloads_all_that_is_theirs_and_erasing_them_leaves_no_byte_of_their_name_or_words() {
    let mut server = Server::start(&["--max-chat", "100000"]);
    let Party {
        users,
        pipes: [mut typo, mut bob],
    } = party(&server, ["zledaquux", "bob"]);
    let finished = under_way(&mut bob, &mut typo);
    typo.on(&finished, "resign");
    server.admin(&["rename", "zledaquux", "Zeldaquux"]);
    let mut zelda = users[0].pipe(&server);
    let running = under_way(&mut zelda, &mut bob);
    // The oldest of these make way, and so leave free pages behind.
    for id in [&finished, &running] {
        zelda.on(id, "watch");
        for _ in 0..210 {
            zelda.ask(say(id, &"xyzzy ".repeat(80)));
        }
    }
    bob.ask(say(&running, "good luck, ZELDAQUUX, or zledaquux"));
    let study = json!({"cmd": "study_save", "match": finished, "title": "Beating Zeldaquux"});
    let study = bob.ask(study)["study"].clone();
    bob.ask(about("block", "zeldaquux"));
    let challenge =
        bob.ask(json!({"cmd": "challenge", "name": "zeldaquux", "game": "onitama"}))["match"]
            .clone();
    zelda.ask(json!({"cmd": "report", "match": finished, "text": "plugh"}));
    zelda.create(json!({"game": "tribe", "variant": "generated", "daily": true}));
    let plan = json!({"cmd": "tournament_open", "format": "swiss", "game": "morris", "title": "Frobozz cup"});
    let cup = zelda.ask(plan)["tournament"].clone();
    for pipe in [&mut zelda, &mut bob] {
        pipe.ask(json!({"cmd": "tournament_enter", "tournament": cup}));
    }
    zelda.ask(json!({"cmd": "tournament_start", "tournament": cup}));
    bob.push(|event| is("state")(event) && event["tournament"] == cup);

    let (pages, lines) = download(&mut zelda);
    let of =
        |kind: &str| Value::from_iter(lines.iter().filter(|line| line["kind"] == kind).cloned());
    assert!(pages > 1);
    assert_eq!(
        of("chat").as_array().unwrap().len(),
        399,
        "bob has had the last word"
    );
    assert_eq!(of("matches").as_array().unwrap().len(), 4);
    assert!(text(&of("matches")[0]["text"]).contains("Zeldaquux"));
    assert_eq!(column(&of("history"), "match"), json!([finished]));
    assert_eq!(column(&of("ratings"), "losses"), json!([1]));
    assert_eq!(column(&of("tournaments"), "title"), json!(["Frobozz cup"]));
    assert_eq!(column(&of("reports"), "text"), json!(["plugh"]));
    assert_eq!(of("blocks"), json!([]));
    assert_eq!(
        server.admin(&["download", "zeldaquux"]).lines().count(),
        lines.len()
    );

    let words = ["zeldaquux", "zledaquux", "xyzzy", "plugh", "frobozz"];
    assert_eq!(traces(&server.data(), &words), words);
    assert_eq!(zelda.refused(about("erase", "bob")), "not_allowed");
    assert_eq!(zelda.ask(about("erase", "zeldaquux"))["event"], "ok");
    assert_eq!(zelda.push(is("error"))["code"], "not_found");
    assert_eq!(traces(&server.data(), &words), [""; 0]);

    let ended = bob.on(&running, "watch");
    assert_eq!(
        (&ended["seats"], &ended["result"]["winner"]),
        (&json!(["erased#1", "bob"]), &json!(2))
    );
    assert_eq!(bob.on(&challenge, "watch")["result"]["reason"], "aborted");
    bob.ask(json!({"cmd": "tournament", "tournament": cup}));
    server.restart();
    assert_eq!(traces(&server.data(), &words), [""; 0]);
    let mut bob = users[1].pipe(&server);
    bob.on(&running, "watch");
    assert_eq!(chat_pushed(&mut bob), ["good luck, erased#1, or erased#1"]);
    let study = bob.ask(json!({"cmd": "line", "study": study}));
    assert!(text(&study["list"]).contains(r#"[Player2 "erased#1"]"#));
    let profile = bob.ask(json!({"cmd": "profile"}));
    assert_eq!(
        profile["head_to_head"],
        json!([{"name": "erased#1", "wins": 2, "draws": 0, "losses": 0}])
    );
    assert_eq!(
        column(
            &bob.ask(json!({"cmd": "leaderboard", "game": "morris"}))["rows"],
            "name"
        ),
        json!(["bob"])
    );
    assert_eq!(server.admin(&["names"]).trim(), "bob");
}

#[test]
fn a_device_that_comes_back_by_itself_does_not_claim_an_erased_name_again() {
    let server = Server::start(&[]);
    Api::named(&server.address, "ada");
    let mut returning = login("ada");
    returning["returning"] = true.into();
    assert!(server.admin(&["erase", "ADA"]).contains("erased#1"));
    assert_eq!(
        Api::open(&server.address).refused(returning.clone()),
        "not_found"
    );
    assert_eq!(
        Api::open(&server.address).refused(login("Erased#1")),
        "bad_request"
    );
    Api::named(&server.address, "ada");
    Api::open(&server.address).ask(returning);
}

#[test]
fn a_moderator_cannot_keep_their_opponent_from_the_game() {
    let server = Server::start(&[]);
    let mut party = party(&server, ["ada", "eve"]);
    let [ada, eve] = &mut party.pipes;
    server.admin(&["grant", "eve"]);
    let id = under_way(ada, eve);
    let rename = json!({"cmd": "rename", "name": "ada", "new": "ida"});
    for order in [
        about("ban", "ada"),
        about("kick", "ada"),
        about("kick", "127.0.0.1"),
        rename,
    ] {
        assert_eq!(eve.refused(order), "not_allowed");
    }
    eve.ask(about("mute", "ada"));
    eve.on(&id, "resign");
    eve.ask(about("ban", "ada"));
}

#[test]
fn a_moderator_cannot_ban_a_rival_from_their_tournament() {
    let server = Server::start(&[]);
    let names = ["eve", "ada", "bob", "cy"];
    let mut party = party(&server, names);
    server.admin(&["grant", "eve"]);
    let cup = open(&mut party.pipes[0], json!({"players": 4}));
    for pipe in &mut party.pipes {
        pipe.ask(on(&cup, "enter"));
    }
    let eve = &mut party.pipes[0];
    round(eve, 1);
    for name in &names[1..] {
        assert_eq!(eve.refused(about("ban", name)), "not_allowed");
    }
}

#[test]
fn the_players_never_get_the_lines_of_a_spectator_who_was_muted_meanwhile() {
    let server = Server::start(&[]);
    let mut party = party(&server, ["ada", "bob", "cy", "eve"]);
    let [ada, bob, cy, eve] = &mut party.pipes;
    let id = under_way(ada, bob);
    for (spectator, line) in [(eve, "you stink"), (cy, "well played")] {
        spectator.on(&id, "watch");
        spectator.ask(say(&id, line));
    }
    server.admin(&["mute", "eve"]);
    bob.on(&id, "resign");
    assert_eq!(ada.push(is("chat"))["text"], "well played");
}

#[test]
fn a_reported_moderator_can_neither_write_the_report_away_nor_dismiss_it() {
    let server = Server::start(&["--max-chat", "10000"]);
    let mut party = party(&server, ["ada", "eve"]);
    let [ada, eve] = &mut party.pipes;
    server.admin(&["grant", "eve"]);
    let id = begin(ada, eve, json!({"game": "morris"}));
    eve.ask(say(&id, "you stink"));
    ada.on(&id, "report");
    for _ in 0..201 {
        eve.ask(say(&id, "la"));
    }
    assert_eq!(
        eve.refused(json!({"cmd": "dismiss", "match": id})),
        "not_allowed"
    );
    assert!(server.admin(&["reports"]).contains("<eve> you stink"));
}

#[test]
fn plain_mode_blocks_reports_moderates_downloads_and_erases() {
    let server = Server::start(&[]);
    let Party {
        users: [ada, _],
        pipes: [mut first, mut eve],
    } = party(&server, ["ada", "eve"]);
    let id = under_way(&mut first, &mut eve);
    eve.ask(say(&id, "you stink"));
    eve.on(&id, "resign");
    server.admin(&["grant", "ada"]);
    let id = text(&id);
    let script = format!(
        "block eve\nreport {id} rude\nmoderation\ntranscript {id}\nrename eve Evelyn\ndownload\nerase ada\ny\n"
    );
    let output = ada.run("parlor", &["join", &server.address], script);
    let said = String::from_utf8(output.stdout).unwrap();
    for line in [
        "Blocked: eve",
        "eve, from 127.0.0.1",
        "Reported by ada: rude",
        "<eve> you stink",
        "eve is now Evelyn",
        r#""blocked_person":"Evelyn""#,
        "you are erased",
    ] {
        assert!(said.contains(line), "{line}: {said}");
    }
}

/// Plays a round robin of three, in which each resigns to those before them in `players`.
fn club_night(
    teacher: &mut Pipe,
    title: &str,
    mut players: [&mut Pipe; 3],
    mut at_board: impl FnMut(&Value, &mut [&mut Pipe; 3]),
) {
    let plan = json!({"cmd": "tournament_open", "format": "round_robin", "game": "morris", "title": title, "season": "Autumn"});
    let id = teacher.ask(plan)["tournament"].clone();
    let mut names = Vec::new();
    for player in &mut players {
        player.ask(json!({"cmd": "tournament_enter", "tournament": id}));
        names.push(player.ask(json!({"cmd": "profile"}))["name"].clone());
    }
    teacher.ask(json!({"cmd": "tournament_start", "tournament": id}));
    for round in 0..3 {
        let event = teacher.push(|event| event["tournament"] == id && event["round"] == round + 1);
        let board = &event["pairings"][round]["boards"][0];
        let [first, second] = [0, 1].map(|seat| {
            names
                .iter()
                .position(|name| *name == board["seats"][seat])
                .unwrap()
        });
        players[first].play(&board["match"], "a");
        players[second].play(&board["match"], "b");
        at_board(board, &mut players);
        players[first.max(second)].on(&board["match"], "resign");
    }
    teacher.push(|event| event["tournament"] == id && event["stage"] == "finished");
}

#[test]
fn a_season_of_two_club_nights_outlasts_a_rude_pupil_an_erasure_and_a_restore() {
    let mut server = Server::start(&["--round-break", "0"]);
    let Party {
        users,
        pipes: [mut teacher, mut ada, mut bob, mut eve],
    } = party(&server, ["teacher", "ada", "bob", "evequux"]);
    server.admin(&["grant", "teacher"]);
    club_night(
        &mut teacher,
        "First night",
        [&mut ada, &mut eve, &mut bob],
        |board, [_, eve, bob]| {
            if !board["seats"].as_array().unwrap().contains(&"ada".into()) {
                eve.ask(say(&board["match"], "xyzzy off"));
                bob.ask(
                    json!({"cmd": "report", "match": board["match"], "text": "Evequux was rude"}),
                );
            }
        },
    );
    let reported = teacher.ask(json!({"cmd": "moderation"}))["reports"][0]["match"].clone();
    let chat = teacher.on(&reported, "transcript")["chat"].clone();
    assert_eq!(chat, json!([{"from": "evequux", "text": "xyzzy off"}]));
    renamed_pipe(&users[3], &server, "plughface").on(&reported, "watch");
    teacher.ask(about("mute", "evequux"));
    let dodge = ["join", &server.address, "--name", "insult"];
    let refusal = String::from_utf8(users[3].run("parlor", &dodge, "").stderr).unwrap();
    assert!(refusal.contains("takes no new name"), "{refusal}");
    let mut dodger = renamed_pipe(&users[3], &server, "plughface");
    dodger.on(&reported, "watch");
    assert_eq!(dodger.refused(say(&reported, "I am back")), "not_allowed");
    teacher.ask(json!({"cmd": "rename", "name": "plughface", "new": "Pupil 4"}));
    teacher.ask(json!({"cmd": "lock"}));

    // Her parents take her out of the club, and a week later its machine has broken.
    server.admin(&["erase", "evequux"]);
    server.admin(&["erase", "Pupil 4"]);
    let backup = server.next_daily_backup();
    let mut new_machine = restored(&backup);
    new_machine.stop();
    let server = Server::owned_by(new_machine.owner, &["--round-break", "0"]);
    assert_eq!(
        traces(
            &server.data(),
            &["evequux", "xyzzy", "plughface", "first night"]
        ),
        ["first night"]
    );

    let [mut teacher, mut ada, mut bob] = [0, 1, 2].map(|user| users[user].pipe(&server));
    assert_eq!(
        Api::open(&server.address).refused(login("cy")),
        "not_allowed"
    );
    let (cy, code) = (User::new("cy"), server.admin(&["code", "cy"]));
    cy.says(
        &[
            "add-device",
            &server.address,
            code.split(' ').next().unwrap(),
        ],
        "",
    );
    club_night(
        &mut teacher,
        "Second night",
        [&mut ada, &mut bob, &mut cy.pipe(&server)],
        |_, _| {},
    );
    let season = bob.ask(json!({"cmd": "season", "season": "Autumn"}));
    assert_eq!(season["tournaments"].as_array().unwrap().len(), 2);
    assert_eq!(
        column(&season["rows"], "name"),
        json!(["ada", "bob", "erased#1", "cy"])
    );
    let overview = teacher.ask(json!({"cmd": "moderation"}));
    assert_eq!(
        column(&overview["reports"], "text"),
        json!(["erased#1 was rude"])
    );
    assert_eq!(overview["muted"], json!(["erased#1"]));
}

#[test]
fn the_owner_is_answered_in_plain_words() {
    let server = Server::start(&[]);
    let mut bob = User::new("Bob").pipe(&server);
    bob.create(json!({"game": "morris"}));
    assert!(server.admin(&["online"]).trim().ends_with("\t1 match"));
    bob.create(json!({"game": "onitama"}));
    assert!(server.admin(&["online"]).trim().ends_with("\t2 matches"));
    for (order, answer) in [
        (["announce", "hello"], "announced to 1 connection"),
        (["mute", "bob"], "muted Bob"),
        (["unmute", "bob"], "unmuted Bob"),
        (["ban", "guests"], "banned all guests"),
        (["unban", "guests"], "unbanned all guests"),
        (["kick", "bob"], "closed 1 connection"),
    ] {
        assert_eq!(server.admin(&order).trim(), answer);
    }
}
