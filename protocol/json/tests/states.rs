//! What a `state` has gained: its view, what its reader can do, and times that are true when it is written.

#![allow(clippy::unwrap_used, reason = "these are tests")]

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use parlor_games::{AnyGame, Start};
use parlor_json::{Conversation, StateCache, Tracker};
use parlor_protocol::{
    Clock, Event, Game, Info, Level, MatchState, Occupant, Offer, OfferKind, Roster, Seat, Update,
    Variant,
    family::{
        AnyEvent,
        details::{self, Access, Details, Role, Voice},
    },
    wire::Delivery,
};
use serde_json::{Value, json};

struct Reader {
    conversation: Conversation,
    tracker: Tracker,
    now: Instant,
}

impl Reader {
    fn new(name: &str, cache: &StateCache) -> Self {
        let now = Instant::now();
        let conversation = Conversation::new(name.parse().unwrap()).sharing(cache.clone());
        Self {
            conversation,
            tracker: Tracker::new(now).sharing(cache.clone()),
            now,
        }
    }

    fn lines(&mut self, event: impl Into<AnyEvent>) -> Vec<Value> {
        let event = event.into();
        self.tracker.receive(&event, self.now);
        let lines = self
            .conversation
            .write(Delivery::Push, &event, &self.tracker);
        lines
            .iter()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    fn enter(&mut self, state: &MatchState) -> Value {
        self.lines(Event::Snapshot(state.clone().into())).remove(0)
    }
}

fn start(variant: Variant, seed: u64) -> AnyGame {
    AnyGame::new(Start::new(variant, seed)).unwrap()
}

/// Ada against bob, with a clock.
fn state(variant: Variant, game: &AnyGame) -> MatchState {
    MatchState {
        info: Info {
            variant,
            first: Seat::One,
            private: false,
            repetition: false,
            clock: Some(Clock::new(60, 0)),
            owner: None,
            invited: None,
            tournament: None,
        },
        roster: Roster {
            seats: ["ada", "bob"]
                .map(|name| Occupant::Person(name.parse().unwrap()))
                .into(),
            connected: vec![true; 2],
            spectators: 0,
            watchers: Vec::new(),
            claimable: false,
            next: None,
        },
        now: Update {
            id: "m".parse().unwrap(),
            rev: 0,
            ply: 0,
            view: game.view(None, true),
            notes: Vec::new(),
            result: None,
            clocks_ms: Some([60_000; 2]),
        },
        actions: Vec::new(),
        offer: None,
    }
}

fn opening() -> MatchState {
    state(Variant::Six, &start(Variant::Six, 0))
}

fn line_of(variant: Variant, game: &AnyGame) -> Value {
    Reader::new("ada", &StateCache::default()).enter(&state(variant, game))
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
                if view["game"] == "onitama" || view["phase"] == "move" {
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
    let mut bob = Reader::new("bob", &StateCache::default());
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
        &bob.lines(Event::Offer(state.id(), Some(offer)))[0],
        "decline"
    ));

    let mut access = Access::default();
    assert!(bob.lines(details::Event::Access(access.clone())).is_empty());
    access.voice = Voice::Muted;
    let muted = bob.lines(details::Event::Access(access)).remove(0);
    assert!(muted["event"] == "can" && can(&muted, "resign") && !can(&muted, "chat"));
}

#[test]
fn readers_who_share_a_cache_each_get_their_own_line() {
    let cache = StateCache::default();
    let mut state = opening();
    state.roster.seats[1] = Occupant::Open;
    let mut readers = ["eve", "guest", "ada", "fay"].map(|name| Reader::new(name, &cache));
    let mut access = Access::default();
    access.role = Role::Guest;
    readers[1].lines(details::Event::Access(access));
    for spectators in [1, 2] {
        state.roster.spectators = spectators;
        let [eve, guest, ada, fay] = readers.each_mut().map(|reader| {
            reader.enter(&state);
            reader.lines(Event::Update(state.now.clone())).remove(0)
        });
        assert_eq!((&eve, &eve["spectators"]), (&fay, &json!(spectators)));
        assert_eq!(guest["can"], json!(["history", "export", "watch", "leave"]));
        assert_eq!(
            (&guest["can_named"], &eve["can"][0]),
            (&eve["can"], &json!("join"))
        );
        assert_eq!((&ada["yours"], &eve["yours"]), (&json!([1]), &json!([])));
    }
}

#[test]
fn a_line_from_the_cache_is_the_one_that_is_written_without_it() {
    let (cache, state) = (StateCache::default(), opening());
    let mut tracker = Tracker::new(Instant::now()).sharing(cache.clone());
    tracker.receive(
        &Event::Snapshot(state.clone().into()).into(),
        Instant::now(),
    );
    let update = Event::Update(state.now.clone()).into();
    tracker.receive(&update, Instant::now());
    for name in ["ada", "bob", "eve"] {
        let lone = || Conversation::new(name.parse().unwrap());
        let [plain, cached] = [lone(), lone().sharing(cache.clone())].map(|mut it| {
            it.read(r#"{"cmd":"move","match":"k7qm","move":"a","id":"}","odd":1}"#);
            [Delivery::Push, Delivery::Reply].map(|delivery| it.write(delivery, &update, &tracker))
        });
        assert_eq!(plain, cached);
    }
}

#[test]
fn sharing_changes_no_line_whatever_a_readers_part_and_however_far_behind_they_are() {
    let name = |name: &str| name.parse().ok();
    let mut game = start(Variant::Six, 0);
    let mut first = opening();
    (first.info.owner, first.info.invited) = (name("owner"), name("invited"));
    first.roster.seats = vec![Occupant::Computer(Level::Easy), Occupant::Open];
    let mut lent = Details::default();
    lent.lenders[0] = name("lender");

    let id = first.id();
    let mut events: Vec<AnyEvent> = vec![
        Event::Snapshot(first.clone().into()).into(),
        Event::Roster(id, first.roster.clone()).into(),
        details::Event::Match(id, lent).into(),
        Event::Roster(id, first.roster).into(),
        Event::Roster(id, opening().roster).into(),
    ];
    for ply in 1..=12 {
        game = game.play(game.actions()[0]).unwrap();
        let now = state(Variant::Six, &game).now;
        events.push(
            Event::Update(Update {
                rev: ply,
                ply,
                ..now
            })
            .into(),
        );
    }

    for at_a_time in [1, 3, events.len()] {
        let cache = StateCache::default();
        let names = ["eve", "owner", "invited", "lender", "ada", "bob", "fay"];
        let mut pairs = names.map(|name| {
            let own = StateCache::default();
            [Reader::new(name, &cache), Reader::new(name, &own)]
        });
        let mut muted = Access::default();
        muted.voice = Voice::Muted;
        for reader in pairs.last_mut().unwrap() {
            reader.lines(details::Event::Access(muted.clone()));
        }
        for some in events.chunks(at_a_time) {
            for [sharing, alone] in &mut pairs {
                for event in some {
                    assert_eq!(sharing.lines(event.clone()), alone.lines(event.clone()));
                }
            }
        }
    }
}

#[test]
fn a_state_that_a_newcomer_causes_has_the_times_as_they_stand_by_then() {
    let mut ada = Reader::new("ada", &StateCache::default());
    let state = opening();
    let mut details = Details::default();
    details.free_ms = 3000;
    details.claimable_in_ms = [None, Some(9000)];
    assert!(
        ada.lines(details::Event::Match(state.id(), details))
            .is_empty()
    );
    assert_eq!(ada.enter(&state)["free_ms"], 3000);

    ada.now += Duration::from_secs(5);
    let line = ada.lines(Event::Roster(state.id(), state.roster)).remove(0);
    assert_eq!(line["clocks_ms"], json!([58_000, 60_000]));
    assert_eq!(line["claimable_in_ms"], json!([null, 4000]));
    assert_eq!(line["free_ms"], 0);
}
