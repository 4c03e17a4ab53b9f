//! The wire format: frames that must never change, and bytes that must never panic.
#![cfg(test)]

use parlor_protocol::{
    club::*,
    wire::{self, Delivery, Hello},
    *,
};
use proptest::{prelude::*, test_runner::RngSeed};

fn id() -> Id {
    "k7qm".parse().unwrap()
}

fn ada() -> Name {
    "ada".parse().unwrap()
}

const TERMS: Terms = Terms {
    variant: Variant::Deck,
    clock: Some(Clock::new(300, 3)),
};

fn map() -> tribe::Map {
    tribe::Map {
        caves: std::array::from_fn(|i| tribe::Cell::new(2, i as u8 + 1)),
        spring: tribe::Cell::new(7, 4),
        merchant: None,
    }
}

fn scenario() -> tribe::Scenario {
    tribe::Scenario {
        map: map(),
        lairs: Default::default(),
        heals: vec![17],
    }
}

fn requests() -> Vec<Request> {
    let commands = [
        Command::Move {
            play: Play::text("a"),
            rev: Some(300),
        },
        Command::Move {
            play: Play::Action(tribe::Action::Leave.into()),
            rev: None,
        },
        Command::Join,
        Command::Resign,
        Command::Abort,
        Command::Propose(OfferKind::Rematch),
        Command::Decline,
        Command::Seat(Seat::Two, Who::Computer(Level::Best)),
        Command::Claim,
        Command::Seats([Who::Me, Who::Open]),
    ];
    let setup = Setup {
        size: Some(7),
        seed: Some(9),
        opponent: Some(ada()),
        scenario: Some(scenario()),
        ..Setup::new(Variant::Generated)
    };
    let others = [
        Request::Create(setup.into()),
        Request::Watch(id()),
        Request::Leave(id()),
        Request::List {
            page: Page::default(),
            follow: true,
        },
        Request::History {
            id: id(),
            from: 1,
            limit: 2,
        },
        Request::Chat(id(), "hé".into()),
        Request::Pong,
        Request::Tv,
        Request::Analyse {
            id: id(),
            from: 1,
            to: 2,
        },
        Request::Export(id()),
        Request::Seek(Some(TERMS)),
        Request::Leaderboard(Ranking::Daily),
        Request::Profile {
            name: Some(ada()),
            before: Some(5),
        },
        Request::Tournaments,
        Request::OpenTournament(Plan {
            title: None,
            format: Format::Swiss,
            terms: TERMS,
            rounds: Some(3),
            players: None,
        }),
        Request::Tournament(id(), TournamentCommand::Cancel),
    ];
    commands
        .into_iter()
        .map(|command| Request::Match(id(), command))
        .chain(others)
        .collect()
}

fn views() -> [View; 3] {
    let position = morris::Position::start(morris::Shape::Nine);
    let legal = ["a", "a b", "remove x"]
        .map(|text| position.read_action(text).unwrap())
        .into();
    let cards = "xxXxx/...../...../...../yyYyy 1 crab,horse mantis,rooster dragon"
        .parse()
        .unwrap();
    let status = "1,3 90 2 0 0 1,5 fight:5:40".parse().unwrap();
    let run = tribe::Position {
        status,
        map: map(),
        cleared: Default::default(),
        spring_spent: true,
        hints: Default::default(),
        strengths: [None; 7],
    };
    [
        Scene {
            position,
            last: None,
            legal,
        }
        .into(),
        Scene {
            position: cards,
            last: Some(onitama::Action::pass(onitama::Card::Tiger)),
            legal: vec![],
        }
        .into(),
        Scene {
            position: run,
            last: None,
            legal: vec![tribe::Action::Attack],
        }
        .into(),
    ]
}

fn events() -> Vec<Event> {
    let (result, seats) = (
        Outcome::win(Seat::Two, Reason::Abandoned),
        vec![Occupant::Person(ada()), Occupant::Computer(Level::Easy)],
    );
    let update = |view| Update {
        id: id(),
        rev: 2,
        ply: 1,
        view,
        notes: vec![Note::Death],
        result: Some(result),
        clocks_ms: Some([1, 70_000]),
    };
    let roster = Roster {
        seats: seats.clone(),
        connected: vec![true, false],
        spectators: 1,
        watchers: vec![ada()],
        claimable: false,
        next: Some(id()),
    };
    let (variant, clock) = (Variant::Nine, TERMS.clock);
    let info = Info {
        variant,
        first: Seat::One,
        private: true,
        repetition: false,
        clock,
        owner: Some(ada()),
        invited: None,
        tournament: None,
    };
    let offer = Some(Offer {
        kind: OfferKind::Draw,
        from: ada(),
    });
    let [view, ..] = views();
    let state = MatchState {
        info,
        roster: roster.clone(),
        now: update(view.clone()),
        actions: view.legal(),
        offer: offer.clone(),
    };
    let tally = Tally {
        wins: 1,
        draws: 2,
        losses: 3,
    };
    let rating = Merit::Rating(Rating {
        rating: 1500,
        deviation: 350,
        tally,
    });
    let played = Played {
        id: id(),
        variant,
        seats: seats.clone(),
        result,
        plies: 9,
        ended: 1 << 31,
    };
    let merits = vec![(
        Ranking::Runs(variant),
        Merit::Run {
            actions: 40,
            id: None,
        },
    )];
    let info = TournamentInfo {
        id: id(),
        title: "t".into(),
        organiser: ada(),
        format: Format::Swiss,
        terms: TERMS,
        stage: Stage::Finished,
        players: 2,
        round: 1,
        rounds: 3,
    };
    let standing = Standing {
        player: Occupant::Open,
        points: 1.5,
        buchholz: 2.0,
        sonneborn_berger: 0.25,
        wins: 1,
        withdrawn: true,
    };
    let round = Round {
        boards: vec![Board {
            id: id(),
            seats: [Occupant::Open, Occupant::Open],
            result: None,
        }],
        byes: vec![],
    };
    let listing = Listing {
        id: id(),
        variant,
        seats,
        clock,
        ply: 3,
        spectators: 4,
    };
    let record = Record {
        id: id(),
        variant,
        created: 5,
        players: vec!["p".into()],
        start: None,
        scenario: Some(scenario()),
        repetition: true,
        clock,
        actions: vec![],
        result: None,
    };
    let others = [
        Event::Greeting {
            server: ServerId([7; 16]),
            password: true,
        },
        Event::Welcome(ada()),
        Event::Error(Code::NotFound.because("no")),
        Event::Snapshot(state.into()),
        Event::Roster(id(), roster),
        Event::Offer(id(), offer),
        Event::Chat {
            id: id(),
            from: ada(),
            text: "gg".into(),
        },
        Event::Left(id()),
        Event::Lobby(Lobby {
            matches: vec![listing],
            next: Some(8),
            online: vec![ada()],
            online_count: 1,
        }),
        Event::History(
            id(),
            vec![Ply {
                ply: 0,
                view,
                notes: vec![],
            }],
        ),
        Event::Ping,
        Event::Done,
        Event::Analysis(Analysis {
            id: id(),
            rev: 1,
            ply: 2,
            seat: Seat::Two,
            value: Value::Eval(-5),
            best: None,
        }),
        Event::Solving(50),
        Event::Record(record.into()),
        Event::Challenge {
            id: id(),
            from: ada(),
            terms: TERMS,
        },
        Event::Notice("hi".into()),
        Event::Leaderboard(Leaderboard {
            ranking: Ranking::Rating(Game::Onitama),
            rows: vec![(ada(), rating)],
        }),
        Event::Profile(
            Profile {
                name: ada(),
                merits,
                history: vec![played],
                next: None,
                head_to_head: vec![(ada(), tally)],
            }
            .into(),
        ),
        Event::Tournaments(vec![info.clone()]),
        Event::Tournament(
            Tournament {
                info,
                standings: vec![standing],
                rounds: vec![round],
            }
            .into(),
        ),
    ];
    views()
        .into_iter()
        .map(update)
        .map(Event::Update)
        .chain(others)
        .collect()
}

/// One frame of every message, in the order of `golden-frames.txt`.
fn frames() -> Vec<Vec<u8>> {
    let frame = |write: &dyn Fn(&mut Vec<u8>)| {
        let mut bytes = Vec::new();
        write(&mut bytes);
        bytes
    };
    let login = Login {
        name: "ada".into(),
        secret: Secret([1; 32]),
        password: Some("pw".into()),
    };
    let mut frames = vec![
        Hello::CURRENT.frame(),
        Hello::refusing("no").frame(),
        frame(&|out| wire::put_frame(out, &login)),
    ];
    frames.extend(
        requests()
            .iter()
            .map(|request| frame(&|out| wire::put_frame(out, request))),
    );
    frames.extend(
        events()
            .iter()
            .map(|event| frame(&|out| wire::put_event(out, Delivery::Reply, event))),
    );
    frames
}

#[test]
fn frames_never_change() {
    let ours: Vec<String> = frames().iter().map(hex::encode).collect();
    assert_eq!(
        ours,
        include_str!("golden-frames.txt")
            .lines()
            .collect::<Vec<_>>()
    );
}

#[test]
fn every_message_round_trips() {
    for request in requests() {
        assert_eq!(
            wire::decode::<Request>(&wire::encode(&request)).unwrap(),
            request
        );
    }
    for event in events() {
        assert_eq!(
            wire::decode_event(&wire::encode(&(Delivery::Push, &event))).unwrap(),
            (Delivery::Push, Some(event))
        );
    }
}

/// Whatever decodes must encode to the same value, and be safe to show.
fn check(bytes: &[u8]) {
    if let Ok(request) = wire::decode::<Request>(bytes) {
        assert_eq!(
            wire::decode::<Request>(&wire::encode(&request)).unwrap(),
            request
        );
    }
    let shown = match wire::decode_event(bytes) {
        Ok((_, Some(Event::Update(Update { view, notes, .. })))) => [
            view.board(),
            view.legal_text(),
            vec![view.position()],
            notes.iter().map(Note::to_string).collect(),
        ]
        .concat()
        .concat(),
        Ok((_, Some(Event::Chat { from, text, .. }))) => format!("{from}{text}"),
        Ok(_) => String::new(),
        Err(error) => error.to_string(),
    };
    assert!(!shown.contains(text::is_unsafe), "{shown:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn arbitrary_bytes_decode_or_are_refused(bytes in prop::collection::vec(prop_oneof![0..24u8, any::<u8>()], 0..40)) {
        check(&bytes);
    }

    #[test]
    fn damaged_frames_decode_or_are_refused(frame in prop::sample::select(frames()), at: prop::sample::Index, byte: u8) {
        let mut body = frame[wire::PREFIX..].to_vec();
        let at = at.index(body.len());
        check(&body[..at]);
        body[at] = byte;
        check(&body);
    }

    #[test]
    fn arbitrary_words_parse_back_or_are_refused(word in "(?s).{0,12}|[0-9a-f:.+\\[\\]% ]{0,16}") {
        fn round_trips<T: std::str::FromStr + ToString + PartialEq>(word: &str) -> bool {
            word.parse::<T>().ok().is_none_or(|value| value.to_string().parse::<T>().ok() == Some(value))
        }
        prop_assert!(round_trips::<Address>(&word) && round_trips::<Clock>(&word) && round_trips::<Id>(&word));
        prop_assert!(round_trips::<Name>(&word) && round_trips::<Who>(&word) && round_trips::<Value>(&word));
    }
}
