//! What a `state` has gained: its view, what its reader can do, and times that are true when it is written.

#![allow(clippy::unwrap_used, reason = "these are tests")]

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use parlor_games::{AnyGame, Start};
use parlor_json::{Common, Conversation};
use parlor_protocol::{
    Access, Clock, Event, Game, Info, Level, MatchEvent, MatchState, Occupant, Offer, OfferKind,
    PeopleEvent, Role, Roster, Seat, Update, Variant, Voice, wire::Delivery,
};
use serde_json::{Value, json};

struct Reader {
    conversation: Conversation,
    now: Instant,
}

impl Reader {
    fn new(name: &str) -> Self {
        Self {
            conversation: Conversation::new(name.parse().unwrap()),
            now: Instant::now(),
        }
    }

    fn lines(&mut self, event: impl Into<Event>) -> Vec<Value> {
        self.shared_lines(&event.into(), &Common::default())
    }

    fn shared_lines(&mut self, event: &Event, common: &Common) -> Vec<Value> {
        let conversation = &mut self.conversation;
        let lines = conversation.write_shared(Delivery::Push, event, common, self.now);
        let parse = |line: &String| serde_json::from_str(line).unwrap();
        lines.iter().map(parse).collect()
    }

    fn enter(&mut self, state: &MatchState) -> Value {
        let snapshot = MatchEvent::Snapshot(state.clone().into());
        self.lines(snapshot).remove(0)
    }
}

fn start(variant: Variant, seed: u64) -> AnyGame {
    AnyGame::new(Start::new(variant, seed)).unwrap()
}

/// Ada against bob, with a clock.
fn state(variant: Variant, game: &AnyGame) -> MatchState {
    MatchState {
        cards: None,
        info: Info {
            variant,
            first: Seat::One,
            private: false,
            repetition: false,
            clock: Some(Clock::new(60, 0)),
            owner: None,
            invited: None,
            tournament: None,
            commentary: false,
        },
        roster: Roster {
            seats: ["ada", "bob"]
                .map(|name| Occupant::Person(name.parse().unwrap()))
                .into(),
            connected: vec![true; 2],
            ..Roster::default()
        },
        now: Update {
            id: "m".parse().unwrap(),
            rev: 0,
            ply: 0,
            view: game.view(None, true),
            notes: Vec::new(),
            result: None,
            clocks_ms: Some([60_000; 2]),
            free_ms: 0,
            rated: false,
            rating_changes: None,
            run: None,
        },
        actions: Vec::new(),
        offer: None,
    }
}

fn opening() -> MatchState {
    state(Variant::Six, &start(Variant::Six, 0))
}

fn line_of(variant: Variant, game: &AnyGame) -> Value {
    Reader::new("ada").enter(&state(variant, game))
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn word(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// The steps that the view shows for the side on turn, as pairs of places.
fn reach(view: &Value) -> BTreeSet<(&str, &str)> {
    let pieces: Vec<(&Value, &Value)> = if view["game"] == "morris" {
        let men = items(&view["men"][view["turn"].as_u64().unwrap() as usize - 1]);
        men.iter()
            .map(|man| (man, &view["reach"][word(man)]))
            .collect()
    } else {
        let pieces = items(&view["pieces"]).iter();
        let own = pieces.filter(|piece| piece["seat"] == view["turn"]);
        own.map(|piece| (&piece["square"], &piece["reach"]))
            .collect()
    };
    let steps = pieces
        .into_iter()
        .flat_map(|(from, reach)| items(reach).iter().map(move |to| (word(from), word(to))));
    steps.collect()
}

#[test]
fn in_every_variant_the_view_has_the_legal_actions_and_the_reach_that_the_rules_give() {
    let mut flights = 0;
    for &variant in Game::ALL.iter().flat_map(|game| game.variants()) {
        for seed in 0..3 {
            let mut game = start(variant, seed);
            for ply in 0..200 {
                if game.outcome().is_some() {
                    break;
                }
                let line = line_of(variant, &game);
                let (view, legal) = (&line["view"], items(&line["view"]["legal"]));
                let mut moves: Vec<_> = legal.iter().map(|action| word(&action["move"])).collect();
                moves.sort();
                assert_eq!(json!(moves), line["legal"]);
                if view["game"] == "onitama"
                    || view["phase"] == "move"
                    || (variant == Variant::Lasker && view["phase"] == "put")
                {
                    let ends = |action| {
                        Some((
                            Value::as_str(Value::get(action, "from")?)?,
                            word(&action["to"]),
                        ))
                    };
                    assert_eq!(
                        reach(view),
                        legal.iter().filter_map(ends).collect(),
                        "{view}"
                    );
                    flights += usize::from(variant == Variant::Nine && legal.len() > 36);
                }
                let actions = game.actions();
                let choice = (ply * ply * 7 + ply * 3 + seed as usize) % actions.len();
                game = game.play(actions[choice]).unwrap();
            }
        }
    }
    assert!(flights > 0);
}

#[test]
fn a_view_says_where_everything_is() {
    let view = |variant, position| {
        line_of(variant, &AnyGame::parse(variant, position).unwrap())["view"].take()
    };
    let morris = view(Variant::Six, "###.@........... 1 3 4 remove");
    assert_eq!(morris["points"]["h"], json!([2, 1]));
    assert_eq!(morris["men"], json!([["a", "b", "c"], ["e"]]));
    assert_eq!(morris["lost"], json!([0, 1]));
    assert_eq!(
        morris["legal"],
        json!([{"move": "remove e", "remove": "e"}])
    );

    let onitama = view(
        Variant::Classic,
        "..X../...../...../...../..Y.. 1 crab,tiger mantis,ox dragon",
    );
    let tiger = json!({"name": "tiger", "stamp": "blue", "steps": [[-2, 0], [1, 0]]});
    let waiting =
        json!({"square": "c1", "seat": 2, "master": true, "reach": ["d1", "b2", "c2", "d2"]});
    assert_eq!(
        (&onitama["hands"][0][1], &onitama["pieces"][1]),
        (&tiger, &waiting)
    );

    let tribe = line_of(Variant::Merchant, &start(Variant::Merchant, 0))["view"].take();
    let caves = items(&tribe["caves"]).iter();
    let open: Vec<_> = caves
        .filter(|cave| cave["state"] == "open")
        .map(|cave| &cave["monster"])
        .collect();
    assert_eq!(open, [1, 5]);
    assert!(items(&tribe["legal"]).contains(&json!({"move": "down", "key": "s", "to": [2, 1]})));
}

#[test]
fn can_follows_the_turn_an_offer_and_a_mute() {
    let mut bob = Reader::new("bob");
    let state = opening();
    let can = |line: &Value, command: &str| items(&line["can"]).contains(&command.into());
    let entered = bob.enter(&state);
    assert!(can(&entered, "resign") && can(&entered, "chat"));
    assert!(!can(&entered, "move") && !can(&entered, "decline") && !can(&entered, "analyse"));

    let offer = Offer {
        kind: OfferKind::Draw,
        from: "ada".parse().unwrap(),
    };
    assert!(can(
        &bob.lines(MatchEvent::Offer(state.id(), Some(offer)))[0],
        "decline"
    ));

    let mut access = Access::default();
    assert!(bob.lines(PeopleEvent::Access(access.clone())).is_empty());
    access.voice = Voice::Muted;
    let muted = bob.lines(PeopleEvent::Access(access)).remove(0);
    assert!(muted["event"] == "can" && can(&muted, "resign") && !can(&muted, "chat"));
}

#[test]
fn readers_of_one_event_each_get_their_own_line() {
    let mut state = opening();
    state.roster.seats[1] = Occupant::Open;
    let mut readers = ["eve", "guest", "ada", "fay"].map(Reader::new);
    let role = Role::Guest;
    readers[1].lines(PeopleEvent::Access(Access {
        role,
        ..Access::default()
    }));
    let (update, common) = (MatchEvent::Update(state.now.clone()), Common::default());
    let [eve, guest, ada, fay] = readers.each_mut().map(|reader| {
        reader.enter(&state);
        reader
            .shared_lines(&update.clone().into(), &common)
            .remove(0)
    });
    assert_eq!(eve, fay);
    assert_eq!(guest["can"], json!(["history", "export", "watch", "leave"]));
    assert_eq!(
        (&guest["can_named"], &eve["can"][0]),
        (&eve["can"], &json!("join"))
    );
    assert_eq!((&ada["yours"], &eve["yours"]), (&json!([1]), &json!([])));
}

#[test]
fn sharing_changes_no_line_whatever_a_readers_part_and_whatever_they_have_missed() {
    let name = |name: &str| name.parse().ok();
    let mut game = start(Variant::Six, 0);
    let mut first = opening();
    (first.info.owner, first.info.invited) = (name("owner"), name("invited"));
    first.roster.seats = vec![Occupant::Computer(Level::Easy), Occupant::Open];
    first.roster.lenders[0] = name("lender");

    let roster = |state: MatchState| MatchEvent::Roster(state.id(), state.roster.into());
    let mut events = vec![
        MatchEvent::Snapshot(first.clone().into()),
        roster(first),
        roster(opening()),
    ];
    for ply in 1..=12 {
        game = game.play(game.actions()[0]).unwrap();
        let mut now = state(Variant::Six, &game).now;
        (now.rev, now.ply) = (ply, ply);
        events.extend([MatchEvent::Update(now), roster(opening())]);
    }

    let names = ["late", "eve", "owner", "invited", "lender", "ada", "bob"];
    let mut pairs = names.map(|name| [Reader::new(name), Reader::new(name)]);
    for event in events {
        let misses = usize::from(matches!(event, MatchEvent::Update(_)));
        let (event, common) = (Event::from(event), Common::default());
        for [sharing, alone] in &mut pairs[misses..] {
            let shared = sharing.shared_lines(&event, &common);
            assert_eq!((shared.len(), shared), (1, alone.lines(event.clone())));
        }
    }
}

#[test]
fn a_state_that_a_newcomer_causes_has_the_times_as_they_stand_by_then() {
    let mut ada = Reader::new("ada");
    let mut state = opening();
    state.now.free_ms = 3000;
    state.roster.claimable_in_ms = [None, Some(9000)];
    assert_eq!(ada.enter(&state)["free_ms"], 3000);

    ada.now += Duration::from_secs(5);
    let update = ada.lines(MatchEvent::Update(state.now.clone())).remove(0);
    assert_eq!(update["claimable_in_ms"], json!([null, 4000]));

    ada.now += Duration::from_secs(5);
    let roster = MatchEvent::Roster(state.id(), state.roster.into());
    let line = ada.lines(roster).remove(0);
    assert_eq!(line["clocks_ms"], json!([58_000, 60_000]));
    assert_eq!(line["free_ms"], 0);
}
