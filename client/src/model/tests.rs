//! The model, fed with events that are made by hand.

use std::time::Duration;

use parlor_protocol::{
    Action, Clock, Coach, Info, Level, Occupant, OfferKind, Outcome, Reason, Roster, Scene, Seat,
    Update, Variant, morris,
};

use super::{matches::FINISHED_KEPT, *};

const TERMS: Terms = Terms::new(Variant::Six, None);

fn name(name: &str) -> Name {
    name.parse().unwrap()
}

fn id(number: usize) -> Id {
    Id::from_number(number as u128, 4)
}

fn occupant(who: &str) -> Occupant {
    match who {
        "open" => Occupant::Open,
        "easy" => Occupant::Computer(Level::Easy),
        _ => Occupant::Person(name(who)),
    }
}

/// The model knows no rules, so only the turn and the last action are true to the game.
fn update(number: usize, rev: u32, ply: u32) -> Update {
    let mut position = morris::Position::start(morris::Shape::Six);
    position.turn = Seat::ALL[ply as usize % 2];
    let last = (ply > 0).then(|| position.read_action("a").unwrap());
    let scene = Scene {
        position,
        last,
        legal: Vec::new(),
    };
    Update {
        id: id(number),
        rev,
        ply,
        view: scene.into(),
        notes: Vec::new(),
        result: None,
        clocks_ms: None,
        free_ms: 0,
        rated: false,
        rating_changes: None,
        run: None,
    }
}

fn game(number: usize, seats: [&str; 2], ply: u32) -> MatchState {
    let now = update(number, ply, ply);
    let actions: Vec<Action> = (0..ply).filter_map(|_| now.view.last()).collect();
    MatchState {
        cards: None,
        info: Info {
            variant: Variant::Six,
            first: Seat::One,
            private: false,
            repetition: true,
            clock: None,
            owner: Some(name("ada")),
            invited: None,
            tournament: None,
            commentary: false,
        },
        roster: Roster {
            seats: seats.map(occupant).into(),
            connected: vec![true; 2],
            ..Roster::default()
        },
        now,
        actions,
        offer: None,
    }
}

fn finished(mut state: MatchState) -> MatchState {
    state.now.result = Some(Outcome {
        winner: Some(Seat::One),
        reason: Reason::Resigned,
    });
    state
}

fn snapshot(state: MatchState) -> MatchEvent {
    MatchEvent::Snapshot(state.into())
}

fn push(model: &mut Model, event: impl Into<Event>) -> Vec<News> {
    model.receive(&Incoming::Push(event.into()), Instant::now())
}

fn reply(model: &mut Model, request: impl Into<Request>, event: impl Into<Event>) -> Vec<News> {
    let incoming = Incoming::Reply(request.into(), event.into());
    model.receive(&incoming, Instant::now())
}

/// The news from a push that is about a known match.
fn told(model: &mut Model, event: MatchEvent) -> Vec<MatchNews> {
    let of_match = |news| match news {
        News::Match(_, news) => news,
        other => panic!("{other:?}"),
    };
    push(model, event).into_iter().map(of_match).collect()
}

/// Ada's, with these matches.
fn model(matches: impl IntoIterator<Item = MatchState>) -> Model {
    let mut model = Model::new(name("ada"));
    for state in matches {
        assert!(push(&mut model, snapshot(state)).is_empty());
    }
    push(&mut model, Event::Ready);
    model
}

#[test]
fn only_a_match_of_ours_that_comes_unasked_once_all_is_ready_has_begun() {
    let mut model = model([game(1, ["ada", "bob"], 0)]);
    let asked = snapshot(game(2, ["ada", "bob"], 0));
    assert!(reply(&mut model, Request::watch(id(2)), asked).is_empty());
    assert!(push(&mut model, snapshot(finished(game(3, ["ada", "bob"], 0)))).is_empty());
    assert!(push(&mut model, snapshot(game(4, ["cy", "bob"], 0))).is_empty());
    let news = push(&mut model, snapshot(game(5, ["bob", "ada"], 0)));
    assert!(matches!(news[..], [News::Began(began)] if began == id(5)));
}

#[test]
fn my_matches_are_those_that_stepping_out_does_not_leave() {
    let mut model = model([
        game(1, ["ada", "bob"], 5),
        game(2, ["ada", "bob"], 2),
        game(3, ["ada", "bob"], 7),
        game(4, ["easy", "easy"], 0),
        game(5, ["cy", "bob"], 0),
        finished(game(6, ["ada", "bob"], 0)),
    ]);
    let mut lent = game(7, ["easy", "bob"], 0);
    lent.roster.lenders[0] = Some(name("ada"));
    push(&mut model, snapshot(lent));

    let mine: Vec<Id> = model.my_matches().iter().map(|known| known.id()).collect();
    assert_eq!(mine, [2, 3, 1, 7].map(id));
    let left: Vec<_> = (1..=8).filter_map(|n| model.step_out(id(n))).collect();
    assert_eq!(
        left,
        [4, 5, 6].map(|n| Request::Match(id(n), MatchRequest::Leave))
    );
    reply(
        &mut model,
        Request::Match(id(5), MatchRequest::Leave),
        MatchEvent::Left(id(5)),
    );
    assert!(model.get(id(5)).is_none());
}

#[test]
fn a_move_an_undo_and_a_jump_are_told_apart() {
    let mut model = model([game(1, ["ada", "bob"], 0)]);
    let ours = told(&mut model, MatchEvent::Update(update(1, 1, 1)));
    assert!(matches!(ours[..], [MatchNews::Moved { by_us: true, .. }]));
    let theirs = told(&mut model, MatchEvent::Update(update(1, 2, 2)));
    assert!(matches!(
        theirs[..],
        [MatchNews::Moved { by_us: false, .. }, MatchNews::OurTurn]
    ));
    assert_eq!(model.get(id(1)).unwrap().plies().len(), 3);

    let undo = MatchEvent::Update(update(1, 3, 1));
    assert_eq!(told(&mut model, undo.clone()), [MatchNews::Rewound]);
    assert_eq!(told(&mut model, undo), []);
    let later = snapshot(game(1, ["ada", "bob"], 5));
    assert_eq!(told(&mut model, later), [MatchNews::CaughtUp]);
    assert_eq!(model.get(id(1)).unwrap().missing(), Some(2));
}

#[test]
fn an_opponent_goes_stays_away_and_comes_back() {
    let mut state = game(1, ["ada", "bob"], 0);
    state.info.clock = "5+0".parse().ok();
    let mut model = model([state.clone()]);
    let mut roster = state.roster.clone();
    roster.connected[1] = false;
    let away = MatchEvent::Roster(id(1), roster.clone().into());
    assert_eq!(told(&mut model, away), [MatchNews::Away(name("bob"))]);
    assert!(!model.may(id(1), Ability::Claim));
    roster.claimable = true;
    let gone = MatchEvent::Roster(id(1), roster.into());
    assert_eq!(told(&mut model, gone), [MatchNews::Claimable]);
    assert!(model.may(id(1), Ability::Claim));
    let back = MatchEvent::Roster(id(1), state.roster.into());
    assert_eq!(told(&mut model, back), [MatchNews::Back(name("bob"))]);
}

#[test]
fn a_declined_offer_is_known_to_have_been_ours() {
    let mut model = model([game(1, ["ada", "bob"], 0)]);
    for (from, ours) in [("ada", true), ("bob", false)] {
        let offer = Offer {
            kind: OfferKind::Draw,
            from: name(from),
        };
        let made = told(&mut model, MatchEvent::Offer(id(1), Some(offer.clone())));
        assert_eq!(made, [MatchNews::Offered(offer)]);
        let declined = told(&mut model, MatchEvent::Offer(id(1), None));
        assert_eq!(declined, [MatchNews::OfferDeclined { ours }]);
    }
}

#[test]
fn the_coach_is_closed_by_a_lent_seat_and_by_access() {
    let mut lent = game(2, ["ada", "easy"], 0);
    lent.roster.lenders[1] = Some(name("bob"));
    let mut model = model([game(1, ["ada", "easy"], 0), lent]);
    assert!(model.may(id(1), Ability::Analyse) && !model.may(id(2), Ability::Analyse));
    let access = Access {
        coach: Coach::Off,
        ..Access::default()
    };
    push(&mut model, PeopleEvent::Access(access));
    let refusal = model.check(id(1), Ability::Analyse).unwrap_err();
    assert!(refusal.to_string().contains("no coach"));
}

fn challenge(number: usize, from: &str) -> LobbyEvent {
    LobbyEvent::Challenge(Challenge {
        id: id(number),
        from: name(from),
        terms: TERMS,
        size: None,
        chosen: None,
        seat: parlor_protocol::Seat::Two,
    })
}

fn challenges(model: &Model) -> Vec<Id> {
    model.challenges().map(|challenge| challenge.id).collect()
}

#[test]
fn each_persons_latest_challenge_is_shown_until_the_server_ends_it() {
    let mut model = model([]);
    for (number, from) in [(1, "bob"), (2, "cy"), (3, "bob")] {
        push(&mut model, challenge(number, from));
    }
    assert_eq!(challenges(&model), [id(2), id(3)]);
    push(&mut model, LobbyEvent::ChallengeEnded(id(3)));
    assert_eq!(challenges(&model), [id(1), id(2)]);
}

#[test]
fn after_a_reconnect_only_what_is_told_again_stands_and_it_is_no_news() {
    let mut model = model([]);
    push(&mut model, LobbyEvent::Seek(Some(TERMS)));
    push(&mut model, challenge(1, "bob"));
    push(&mut model, challenge(2, "cy"));
    model.receive(&Incoming::Up, Instant::now());
    let mut tell = |event| model.receive(&Incoming::Push(event), Instant::now());
    assert!(tell(challenge(2, "cy").into()).is_empty());
    assert!(matches!(tell(Event::Ready)[..], [News::WaitEnded]));
    assert_eq!((challenges(&model), model.seek()), (vec![id(2)], None));
}

#[test]
fn a_clock_runs_only_for_the_side_on_turn_and_after_its_free_time() {
    let mut state = game(1, ["ada", "bob"], 0);
    state.info.clock = Some(Clock::new(60, 0));
    state.now.clocks_ms = Some([60_000; 2]);
    state.now.free_ms = 15_000;
    let (mut model, start) = (model([]), Instant::now());
    model.receive(&Incoming::Push(snapshot(state).into()), start);
    let known = model.get(id(1)).unwrap();
    let left = |seat, seconds| known.time_left_ms(seat, start + Duration::from_secs(seconds));
    assert_eq!(left(Seat::One, 10), Some(60_000));
    assert_eq!(left(Seat::One, 20), Some(55_000));
    assert_eq!(left(Seat::One, 99), Some(0));
    assert_eq!(left(Seat::Two, 99), Some(60_000));
}

#[test]
fn the_oldest_finished_matches_are_forgotten_but_not_one_that_goes_on_again() {
    let over = |number| finished(game(number, ["ada", "easy"], 0));
    let mut model = model([over(0), over(1), over(2)]);
    push(&mut model, MatchEvent::Update(update(0, 1, 0)));
    for number in 3..=FINISHED_KEPT + 1 {
        push(&mut model, snapshot(over(number)));
    }
    let known = [0, 1, 2].map(|number| model.get(id(number)).is_some());
    assert_eq!(known, [true, false, true]);
    assert_eq!(model.get(id(2)).unwrap().missing(), Some(0));
}
