//! Tribe's expedition: its daily map, its leaderboards, its hints and its record.

use parlor::net::Connection;
use parlor_engine::expedition::{solve, survey};
use parlor_games::tribe::Tribe;
use parlor_protocol::{
    Code, Command, Event, MatchEvent, MatchRequest, Request, Setup, Variant, Who, tribe::Scenario,
};
use parlor_tests::{JsonClient, Pipe, Server, User, bot};
use serde_json::{Value, json};

use crate::{column, party};

fn create(pipe: &mut Pipe, daily: bool) -> Value {
    pipe.ask(json!({"cmd": "create", "game": "tribe", "variant": "expedition", "daily": daily}))
}

/// The map, as the run's exported file has it.
fn exported(pipe: &mut Pipe, id: &Value) -> Tribe {
    let file = pipe.on(id, "export");
    let saved = parlor_records::read_one(file["text"].as_str().unwrap(), None).unwrap();
    Tribe::recorded(&saved.setup.scenario.unwrap()).unwrap()
}

/// Wastes some actions at the start, and plays perfectly from there. Returns the last state.
fn win(pipe: &mut Pipe, state: &Value, detours: usize) -> Value {
    let id = &state["match"];
    let plan = solve(&exported(pipe, id)).unwrap();
    let detour = match state["board"][2].as_str().unwrap().starts_with("2   .") {
        true => ["down", "up"],
        false => ["right", "left"],
    };
    let best = plan.stops.iter().flat_map(|stop| &stop.actions);
    let actions = detour
        .repeat(detours)
        .into_iter()
        .chain(best.map(|it| it.as_str()));
    actions.fold(Value::Null, |_, action| pipe.play(id, action))
}

#[test]
fn todays_expedition_is_shared_and_ranks_first_tries_by_score() {
    let mut server = Server::start(&[]);
    let mut first = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut first.pipes;
    let (adas, bobs) = (create(ada, true), create(bob, true));
    assert_eq!(adas["view"], bobs["view"]);
    assert_eq!(adas["run"]["title"], "Today's expedition");
    assert_eq!(
        create(ada, true)["match"],
        adas["match"],
        "she goes on with it"
    );
    let other = ada.ask(json!({"cmd": "create", "game": "tribe", "daily": true}));
    assert_eq!(
        other["run"]["counts"], true,
        "each daily map has its own try"
    );

    let par = adas["view"]["expedition"]["par"].as_u64().unwrap();
    assert_eq!(win(ada, &adas, 2)["run"]["best"]["place"], 1);
    let end = win(bob, &bobs, 0);
    let summary = [
        format!("★★★ Score {par}: a perfect run."),
        "On the day's leaderboard: place 1 of 2.".into(),
        "A personal best: place 1 of 2.".into(),
    ];
    assert_eq!(end["run"]["summary"], json!(summary));
    let lines = Vec::from_iter(end["run"]["share"].as_str().unwrap().lines());
    assert!(lines[0].starts_with("Parlor expedition 2"));
    assert_eq!(
        lines[1..],
        [summary[0].trim_end_matches('.'), &"🟨".repeat(10)]
    );

    let again = create(ada, true);
    assert_eq!(again["run"]["counts"], false);
    let practice = win(ada, &again, 0);
    assert_eq!(practice["run"]["best"]["score"], par - 4);
    let so_far = practice["run"]["summary"][3].as_str().unwrap();
    assert!(so_far.starts_with("Best so far: ") && so_far.ends_with("(place 2 of 2)."));
    for game in ["daily", "tribe"] {
        let board = ada.ask(json!({"cmd": "leaderboard", "game": game, "variant": "expedition"}));
        assert_eq!(column(&board["rows"], "name"), json!(["bob", "ada"]));
        assert_eq!(column(&board["rows"], "score"), json!([par, par - 4]));
    }

    // The map, its par and the place come back from the store.
    server.restart();
    let mut later = party(&server, ["cy"]);
    let [cy] = &mut later.pipes;
    let look = json!({"cmd": "watch", "match": bobs["match"]});
    assert_eq!(cy.refused(look.clone()), "not_allowed");
    let own = create(cy, true);
    cy.on(&own["match"], "resign");
    let seen = cy.ask(look);
    assert_eq!((&seen["view"], &seen["run"]), (&end["view"], &end["run"]));
}

#[test]
fn a_hint_is_for_the_player_alone_and_makes_the_run_practice() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut party.pipes;
    let state = create(ada, false);
    let (id, par) = (&state["match"], &state["view"]["expedition"]["par"]);
    assert_eq!(bob.on(id, "watch")["view"], state["view"]);
    assert_eq!(
        bob.refused(json!({"cmd": "analyse", "match": id})),
        "not_a_player"
    );
    assert_eq!(ada.on(id, "watch")["run"]["counts"], true);

    ada.on(id, "analyse");
    let hint = ada.push(|event| event["event"] == "analysis");
    assert_eq!(hint["value"], format!("eval {par}"));
    assert!(hint["text"].as_str().unwrap().contains(", to the "));
    bob.push(|event| event["run"]["counts"] == false);
    assert_eq!(win(ada, &state, 0)["run"]["best"], Value::Null);
}

#[test]
fn a_reset_plays_the_same_map_as_practice_and_a_rematch_a_new_one_that_counts() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada"]);
    let [ada] = &mut party.pipes;
    let state = create(ada, true);
    let id = &state["match"];
    ada.on(id, "resign");
    let reset = ada.on(id, "reset");
    assert_eq!(
        (&reset["view"], &reset["seats"]),
        (&state["view"], &state["seats"])
    );
    assert_eq!(reset["run"]["counts"], false);

    ada.on(id, "resign");
    let next = ada.on(id, "rematch")["next"].clone();
    let next = ada.on(&next, "watch");
    assert_ne!(next["view"]["caves"], state["view"]["caves"]);
    assert_eq!(
        (&next["run"]["counts"], &next["run"]["daily"]),
        (&json!(true), &json!(false))
    );
    let end = win(ada, &next, 1);
    assert_eq!(end["run"]["summary"][1], "A personal best: place 1 of 1.");
}

#[tokio::test]
async fn no_copy_of_an_expedition_opens_for_someone_who_can_still_be_ranked_on_it() {
    let server = Server::start(&["--in-memory"]);
    let home = tempfile::tempdir().unwrap();
    let connect = async |name| {
        let caller = bot::caller(&server.address, true, name, home.path());
        caller.connect().await.unwrap()
    };
    let (mut ada, mut bob) = (connect("ada").await, connect("bob").await);
    let create = async |creator: &mut Connection, setup| {
        let reply = creator.ask(&Request::create(setup)).await;
        reply.map(bot::snapshot).map_err(|it| it.code())
    };
    let expedition = || Setup::new(Variant::Expedition);
    let copy = |map: &Scenario| Setup {
        scenario: Some(map.clone()),
        ..expedition().seated([Who::Open; 2])
    };
    let refused = Some(Some(Code::NotAllowed));

    for daily in [false, true] {
        let setup = Setup {
            daily,
            ..expedition()
        };
        let run = create(&mut ada, setup).await.unwrap().id();
        let export = ada.ask(&Request::Match(run, MatchRequest::Export)).await;
        let Ok(Event::Match(MatchEvent::Record(record))) = export else {
            panic!("{export:?}");
        };
        let map = record.scenario.unwrap();
        let (mut moved, mut tamed) = (map.clone(), map.clone());
        moved.map.caves.swap(0, 1);
        for foe in &mut tamed.chart.as_mut().unwrap().foes {
            foe.moves.rotate_left(1);
        }
        for map in [&map, &moved, &tamed] {
            assert_eq!(create(&mut ada, copy(map)).await.err(), refused);
        }
        assert!(create(&mut ada, copy(&survey(1))).await.is_ok());

        let bobs = create(&mut bob, copy(&map)).await;
        if daily {
            assert_eq!(bobs.err(), refused, "he has yet to try it");
        } else {
            let join = Request::command(bobs.unwrap().id(), Command::Join);
            assert_eq!(ada.ask(&join).await.map_err(|it| it.code()).err(), refused);
        }

        let resign = Request::command(run, Command::Resign);
        ada.ask(&resign).await.unwrap();
        let hers = create(&mut ada, copy(&map)).await.unwrap().id();
        let seen = bob.ask(&Request::watch(hers)).await;
        assert_eq!(seen.is_err(), daily, "a copy of today's map is hidden too");
    }
}

#[test]
fn an_expedition_whose_seat_has_stood_open_is_practice() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada"]);
    let [ada] = &mut party.pipes;
    let open = ada.create(json!({"game": "tribe", "variant": "expedition", "seats": ["open"]}));
    let left = create(ada, false)["match"].clone();
    ada.ask(json!({"cmd": "seat", "match": left, "seat": 1, "who": "open"}));
    for id in [open, left] {
        assert_eq!(ada.on(&id, "join")["run"]["counts"], false);
    }
}

#[test]
fn plain_mode_says_what_a_reset_costs_and_leads_from_an_ending_to_todays_map() {
    let play = ["play", "tribe", "--variant", "expedition"];
    let said = User::new("ada").says(&play, "down\nreset\nresign\ntoday\nquit\n");
    let (_, later) = said.split_once("will no longer count").expect(&said);
    let todays = "Today's expedition: this run counts";
    assert!(later.contains(todays), "{said}");
}
