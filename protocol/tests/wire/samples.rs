//! One of every message, subject by subject.

use parlor_protocol::{club::*, commentary::*, season::*, study::*, tournament::*, *};

fn id() -> Id {
    "k7qm".parse().unwrap()
}

fn ada() -> Name {
    "ada".parse().unwrap()
}

const TERMS: Terms = Terms::new(Variant::Deck, Some(Clock::new(300, 3)));

const WIN: Outcome = Outcome::win(Seat::Two, Reason::Abandoned);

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
        chart: Some(chart()),
    }
}

fn chart() -> tribe::Chart {
    let foe = tribe::Foe {
        moves: ["sting 18", "howl 4", "feed 200", "rest"].map(|it| it.parse().unwrap()),
        loot: Some(tribe::Item::Sword),
    };
    tribe::Chart {
        foes: [foe; 7],
        prices: [2, 3, 2],
        par: 275,
    }
}

/// A round with each kind of reply.
fn rounds() -> [tribe::Round; 3] {
    use tribe::{Action::*, Reply::*};
    let sting = chart().foes[0].moves[0];
    let rounds = [
        (Attack, 13, Made(sting)),
        (Block, 0, Stopped(tribe::Tactic::Crush)),
        (Bash, 5, Falls),
    ];
    rounds.map(|(answer, dealt, reply)| tribe::Round {
        answer,
        dealt,
        reply,
    })
}

fn views() -> [View; 4] {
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
        expedition: None,
        strengths: [None; 7],
    };
    let expedition = Some(tribe::Expedition {
        chart: chart(),
        might: 13,
        stamina: 2,
        score: 140,
        forecasts: rounds().map(Some),
    });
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
        Scene {
            position: tribe::Position { expedition, ..run },
            last: Some(tribe::Action::BuySword),
            legal: tribe::Action::ANSWERS.into(),
        }
        .into(),
    ]
}

fn ply() -> Ply {
    let [view, ..] = views();
    let notes = vec![];
    Ply {
        ply: 1,
        view,
        notes,
    }
}

fn action() -> Action {
    ply().view.legal()[0]
}

fn seats() -> [Occupant; 2] {
    [Occupant::Person(ada()), Occupant::Computer(Level::Easy)]
}

fn record() -> Record {
    Record {
        id: id(),
        variant: Variant::Nine,
        created: 5,
        players: vec!["p".into()],
        start: None,
        scenario: Some(scenario()),
        repetition: true,
        clock: TERMS.clock,
        actions: vec![action()],
        result: None,
    }
}

fn run_merit() -> Merit {
    Merit::Run {
        points: Some(tribe::Points {
            score: 250,
            par: 275,
        }),
        actions: 40,
        id: None,
    }
}

fn played() -> Played {
    Played {
        id: id(),
        variant: Variant::Nine,
        seats: seats().into(),
        result: WIN,
        plies: 9,
        ended: 1 << 31,
        ruling: Some(Ruling::Draw),
    }
}

fn tournament_info() -> TournamentInfo {
    TournamentInfo {
        id: id(),
        title: "t".into(),
        organiser: ada(),
        format: Format::Swiss,
        terms: TERMS,
        stage: Stage::Finished,
        players: 2,
        round: 1,
        rounds: 3,
        season: Some("s".into()),
        date: Some(1 << 31),
        winners: seats().into(),
        paused: true,
        cancelled: false,
    }
}

pub fn credentials() -> Vec<Credentials> {
    let secret = || Secret([1; 32]);
    vec![
        Credentials::name("ada", secret()),
        Credentials::Guest,
        Credentials::Glance {
            name: "ada".into(),
            secret: secret(),
            others: vec![secret()],
        },
        Credentials::Code {
            code: "c".into(),
            secret: secret(),
        },
    ]
}

pub fn commands() -> Vec<Command> {
    vec![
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
    ]
}

pub fn match_requests() -> Vec<MatchRequest> {
    use MatchRequest::*;
    let others = [
        Watch,
        Leave,
        History { from: 1, limit: 2 },
        Chat("hé".into()),
        Analyse { from: 1, to: 2 },
        Export,
    ];
    commands().into_iter().map(Command).chain(others).collect()
}

pub fn lobby_requests() -> Vec<LobbyRequest> {
    use LobbyRequest::*;
    let setup = Setup {
        size: Some(7),
        cards: Some(onitama::Cards::Pool(vec![onitama::Card::Kirin])),
        clock: "5+3/1+0".parse().ok(),
        seed: Some(9),
        opponent: Some(ada()),
        scenario: Some(scenario()),
        ..Setup::new(Variant::Generated)
    };
    let (page, follow) = (Page::default(), true);
    vec![
        Create(setup.into()),
        List { page, follow },
        Tv,
        Seek(Some(TERMS)),
        Results,
        Turns,
    ]
}

pub fn moderations() -> Vec<Moderation> {
    use Moderation::*;
    let on_subject = [Kick, Mute, Unmute, Ban, Unban].map(|order| order("ada".into()));
    on_subject
        .into_iter()
        .chain([Release, Recover, Erase, Grant, Revoke].map(|order| order(ada())))
        .chain([
            End(id()),
            Announce("hi".into()),
            Lock,
            Unlock,
            Dismiss(id()),
        ])
        .chain([Rename {
            name: ada(),
            new: ada(),
        }])
        .collect()
}

pub fn people_requests() -> Vec<PeopleRequest> {
    use PeopleRequest::*;
    let (name, before) = (Some(ada()), Some(5));
    let others = [
        Leaderboard(Ranking::Daily(Variant::Expedition)),
        Profile { name, before },
        Code(None),
        Devices,
        RemoveDevice(id()),
        Notifications(parlor_protocol::Notifications::Ask),
        Notifications(parlor_protocol::Notifications::On(Box::new(
            parlor_protocol::Subscription {
                endpoint: "e".into(),
                p256dh: "p".into(),
                auth: "a".into(),
                site: Some("s".into()),
            },
        ))),
        Notifications(parlor_protocol::Notifications::Off),
        Notifications(parlor_protocol::Notifications::InView(true)),
        Block(ada()),
        Unblock(ada()),
        Report(id(), "t".into()),
        Download(before),
        Erase(ada()),
        Overview,
        Transcript(id()),
    ];
    moderations()
        .into_iter()
        .map(Moderate)
        .chain(others)
        .collect()
}

pub fn tournament_commands() -> Vec<TournamentCommand> {
    use TournamentCommand::*;
    let (game, winner, [person, computer]) = (id(), Some(Seat::Two), seats());
    vec![
        Follow,
        Unfollow,
        Enter,
        Add(Level::Hard),
        Withdraw,
        Start,
        Cancel,
        Result { game, winner },
        Remove(person),
        Readmit(computer),
        Pause,
        Resume,
        Title(Some("t".into())),
        Season(Some("s".into())),
    ]
}

pub fn tournament_requests() -> Vec<TournamentRequest> {
    use TournamentRequest::*;
    let plan = Plan {
        rounds: Some(3),
        players: Some(256),
        size: 7.try_into().ok(),
        ..Plan::new(Format::Swiss, TERMS)
    };
    let others = [
        List,
        Open(plan),
        Crosstable(id()),
        Games(id(), Some(3)),
        Again(id()),
        Season("s".into()),
        SeasonTable("s".into()),
    ];
    let commands = tournament_commands().into_iter();
    commands.map(|it| Command(id(), it)).chain(others).collect()
}

pub fn study_requests() -> Vec<StudyRequest> {
    use StudyRequest::*;
    let variant = Variant::Nine;
    let moves = Source::Moves {
        variant,
        position: Some("p".into()),
        moves: vec![Play::Action(action()), Play::text("d6")],
    };
    let text = Source::Text {
        variant: Some(variant),
        text: "1. d6".into(),
    };
    let (position, follow) = ("p".into(), true);
    vec![
        Open(moves),
        Open(text),
        Explore {
            variant,
            position,
            follow,
        },
        Review(Source::Match(id())),
        Stop,
        Puzzle(Pick::Next(variant)),
        Puzzle(Pick::Daily(variant)),
        Puzzle(Pick::Missed(variant)),
        Puzzle(Pick::Again(id())),
        Answer(id(), Play::Action(action())),
        Reveal(id()),
        Hint(id()),
        List,
        Save(Box::new(study::Draft {
            source: Source::Study(id()),
            title: Some("t".into()),
            replaces: Some(id()),
            rev: Some(2),
        })),
        Share(id(), true),
        Delete(id()),
    ]
}

pub fn requests() -> Vec<Request> {
    let matches = match_requests().into_iter();
    let mut all: Vec<_> = matches.map(|it| Request::Match(id(), it)).collect();
    all.extend(lobby_requests().into_iter().map(Request::from));
    all.extend(people_requests().into_iter().map(Request::from));
    all.extend(tournament_requests().into_iter().map(Request::from));
    all.extend(study_requests().into_iter().map(Request::from));
    all.push(Request::Pong);
    all
}

fn match_state() -> MatchState {
    let update = |view| Update {
        id: id(),
        rev: 2,
        ply: 1,
        view,
        notes: vec![Note::Death],
        result: Some(WIN),
        clocks_ms: Some([1, 70_000]),
        free_ms: 15_000,
        rated: true,
        rating_changes: Some([8, -8]),
        run: None,
    };
    let roster = Roster {
        unseated: [None, Some(Level::Hard)],
        lapse: Some(Lapse::Declined),
        seats: seats().into(),
        connected: vec![true, false],
        spectators: 1,
        watchers: vec![ada()],
        claimable: false,
        next: Some(id()),
        lenders: [None, Some(ada())],
        ratings: [Some(1500), None],
        claimable_in_ms: [None, Some(9)],
        round_trips_ms: [Some(40), None],
    };
    let info = Info {
        variant: Variant::Nine,
        first: Seat::One,
        private: true,
        repetition: false,
        clock: TERMS.clock,
        owner: Some(ada()),
        invited: None,
        tournament: None,
        commentary: false,
    };
    let offer = Some(Offer {
        kind: OfferKind::Draw,
        from: ada(),
    });
    MatchState {
        info,
        cards: Some(onitama::Cards::InOrder(vec![onitama::Card::Fox])),
        roster,
        now: update(ply().view),
        actions: ply().view.legal(),
        offer,
    }
}

pub fn match_events() -> Vec<MatchEvent> {
    let state = match_state();
    let (roster, offer) = (state.roster.clone(), state.offer.clone());
    let now = state.now.clone();
    let update = |view| Update {
        view,
        ..now.clone()
    };
    let analysis = Analysis {
        goal: Some(tribe::Site::Cave(tribe::Monster::LAST)),
        id: id(),
        rev: 1,
        ply: 2,
        seat: Seat::Two,
        value: Value::Eval(-5),
        best: None,
    };
    let [.., expedition] = views();
    let (monster, [round, ..]) = (tribe::Monster::LAST, rounds());
    let best = BestRun {
        merit: run_merit(),
        place: 2,
        out_of: 9,
    };
    let end_of_run = Update {
        notes: vec![
            Note::Round { monster, round },
            Note::Wares,
            Note::Bought(tribe::Item::Shield),
            Note::Found(tribe::Item::Coin),
        ],
        run: Some(Box::new(Run {
            day: Some(20_000),
            counts: true,
            best: Some(best),
            personal_best: Some(best),
        })),
        ..update(expedition)
    };
    let others = [
        MatchEvent::Update(end_of_run),
        MatchEvent::Snapshot(state.into()),
        MatchEvent::Roster(id(), roster.into()),
        MatchEvent::Offer(id(), offer),
        MatchEvent::Chat {
            id: id(),
            from: ada(),
            text: "gg".into(),
            number: 2,
            ply: 3,
            earlier: true,
        },
        MatchEvent::Left(id()),
        MatchEvent::History(id(), vec![ply()]),
        MatchEvent::Analysis(analysis),
        MatchEvent::Commentary(Box::new(Commentary {
            id: id(),
            ply: 2,
            value: Value::Win(3),
            turning_points: vec![TurningPoint {
                ply: 2,
                seat: Seat::Two,
                action: action(),
                before: Value::Draw,
                after: Value::Loss(3),
            }],
        })),
        MatchEvent::Record(record().into()),
    ];
    let updates = views().map(update).map(MatchEvent::Update);
    updates.into_iter().chain(others).collect()
}

pub fn lobby_events() -> Vec<LobbyEvent> {
    let listing = Listing {
        id: id(),
        variant: Variant::Nine,
        seats: seats().into(),
        clock: TERMS.clock,
        ply: 3,
        spectators: 4,
        rated: true,
        commentary: true,
        ratings: [Some(1500), None],
        board: Some(ply().view),
    };
    let seek = Seek {
        name: ada(),
        terms: TERMS,
        rating: Some(1400),
    };
    let lobby = Lobby {
        matches: vec![listing],
        next: Some(8),
        online: vec![ada()],
        online_count: 1,
        seeks: vec![seek],
        tournaments: vec![tournament_info()],
    };
    vec![
        LobbyEvent::Page(lobby.into()),
        LobbyEvent::Challenge(Challenge {
            id: id(),
            from: ada(),
            terms: TERMS,
            size: Some(7),
            chosen: Some(parlor_protocol::Chosen::Pool),
            seat: Seat::Two,
        }),
        LobbyEvent::ChallengeEnded(id()),
        LobbyEvent::Seek(Some(TERMS)),
        LobbyEvent::Results(vec![played()]),
        LobbyEvent::Turns(vec![Turn {
            chosen: None,
            id: id(),
            variant: Variant::Nine,
            seats: seats().into(),
            clock: Some(Clock::Days(3)),
            ply: 3,
            time_left_ms: Some(70_000),
        }]),
        LobbyEvent::Ended(match_state().into()),
    ]
}

pub fn people_events() -> Vec<PeopleEvent> {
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
    let access = Access {
        role: Role::Owner,
        voice: Voice::Muted,
        coach: Coach::ClosedFor(vec![Variant::Nine]),
    };
    let leaderboard = Leaderboard {
        ranking: Ranking::Rating(Game::Onitama),
        rows: vec![(ada(), rating)],
    };
    let profile = Profile {
        name: ada(),
        merits: vec![(Ranking::Runs(Variant::Merchant), run_merit())],
        history: vec![played()],
        next: None,
        head_to_head: vec![(ada(), tally)],
        progress: progress::Progress {
            levels: vec![progress::LevelScore {
                variant: Variant::Nine,
                level: Level::Easy,
                tally,
            }],
            courses: vec![progress::Course {
                skill: progress::Skill::Puzzles(Variant::Nine),
                ratings: vec![1000, 1100],
            }],
        },
        trophies: vec![Trophy {
            place: 2,
            tournament: tournament_info(),
        }],
    };
    let reports = vec![parlor_protocol::Report {
        id: id(),
        from: ada(),
        text: "t".into(),
        time: 5,
    }];
    let visitor = parlor_protocol::Visitor {
        subject: "ada".into(),
        name: Some(ada()),
        address: "::1".into(),
        other_names: vec![ada()],
        muted: true,
    };
    let overview = parlor_protocol::Overview {
        online: vec![visitor],
        muted: vec![],
        banned: vec!["ada".into()],
        moderators: vec![ada()],
        locked: true,
        reports: reports.clone(),
    };
    let transcript = parlor_protocol::Transcript {
        id: id(),
        seats: vec![Occupant::Open],
        reports,
        chat: vec![(ada(), "t".into())],
    };
    vec![
        PeopleEvent::Access(access),
        PeopleEvent::Notice("hi".into()),
        PeopleEvent::Leaderboard(leaderboard),
        PeopleEvent::Profile(profile.into()),
        PeopleEvent::Code {
            name: ada(),
            code: "c".into(),
            seconds: 600,
        },
        PeopleEvent::Devices(vec![parlor_protocol::Device {
            id: id(),
            current: true,
            online: false,
            added: None,
            seen: Some(5),
        }]),
        PeopleEvent::Notifications {
            key: "k".into(),
            endpoint: Some("e".into()),
        },
        PeopleEvent::Receipt("t".into()),
        PeopleEvent::Blocked(vec![ada()]),
        PeopleEvent::Download {
            lines: vec!["{}".into()],
            next: Some(5),
        },
        PeopleEvent::Overview(overview.into()),
        PeopleEvent::Transcript(transcript.into()),
    ]
}

pub fn tournament_events() -> Vec<TournamentEvent> {
    let ruling = Some(Ruling::Forfeit(Seat::Two));
    let standing = Standing {
        player: Occupant::Person(ada()),
        place: Some(3),
        struck: true,
        points: 1.5,
        buchholz: 2.0,
        sonneborn_berger: 0.25,
        wins: 1,
        status: tournament::Status::Away,
    };
    let board = Board {
        id: id(),
        seats: seats(),
        played: Some(WIN),
        ruling,
        struck: true,
    };
    let round = Round {
        boards: vec![board],
        byes: vec![],
    };
    let tournament = Box::new(Tournament {
        info: tournament_info(),
        standings: vec![standing],
        rounds: vec![round],
        games: 2,
        size: None,
        starts_at: Some(256),
        rounds_chosen: Some(5),
        wait: Some(Wait::NextRound(9000)),
        removed: seats().into(),
    });
    let game = ExportedGame {
        round: 3,
        game: Some(2),
        record: record(),
        ruling,
    };
    let season = Box::new(Season {
        title: "s".into(),
        played: vec![tournament_info()],
        coming: vec![],
        rows: vec![SeasonRow {
            place: 1,
            player: Occupant::Person(ada()),
            points: 1.5,
            wins: 1,
            results: vec![Some(1.5)],
        }],
    });
    vec![
        TournamentEvent::List(Programme {
            tournaments: vec![tournament_info()],
            seasons: vec!["s".into()],
            featured: Some(id()),
        }),
        TournamentEvent::Season(season.clone()),
        TournamentEvent::SeasonTable(season),
        TournamentEvent::State(tournament.clone()),
        TournamentEvent::Crosstable(tournament),
        TournamentEvent::Games {
            info: tournament_info().into(),
            games: vec![game],
        },
    ]
}

pub fn study_events() -> Vec<StudyEvent> {
    let saved = study::Saved {
        id: id(),
        title: "t".into(),
        variant: Variant::Nine,
        owner: ada(),
        shared: true,
        rev: 2,
        time: 7,
    };
    let annotation = study::Annotation {
        mark: Some(study::Mark::Dubious),
        comment: "c".into(),
    };
    let line = Line {
        title: Some("t".into()),
        branches: vec![study::Branch {
            parent: 0,
            ply: ply(),
            result: None,
        }],
        annotations: [(2, annotation)].into(),
        saved: Some(saved.clone()),
        plies: vec![ply()],
        players: [None, Some("bob".into())],
        result: Some(WIN),
        ..Line::new(Variant::Nine, ply())
    };
    let candidate = Candidate {
        severity: Some(Severity::Blunder),
        ..Candidate::new(action(), "q".into(), Value::Loss(4))
    };
    let exploration = Exploration {
        candidates: vec![candidate],
        depth: 9,
        building: Some(40),
        last: true,
        ..Exploration::new(Variant::Nine, "p".into(), Seat::Two)
    };
    let judgement = Judgement {
        best: Some(action()),
        played: Some((action(), Value::Draw)),
        severity: Some(Severity::Mistake),
        accuracy: [Some(90), None],
        ..Judgement::new(3, 7, Seat::Two, Value::Eval(-20))
    };
    let puzzle = Puzzle {
        status: Some(study::Status::Shown),
        plies: vec![ply()],
        refutation: Some(study::Refutation {
            plies: vec![ply()],
            value: Value::Draw,
        }),
        hint: vec![action()],
        rating: 1200,
        your_rating: 900,
        rating_change: Some(-8),
        origin: Some((id(), 5)),
        ..Puzzle::new(id(), Variant::Nine, ply().view, 3)
    };
    vec![
        StudyEvent::Line(line.into()),
        StudyEvent::Explored(exploration),
        StudyEvent::Judged(judgement),
        StudyEvent::Puzzle(puzzle.into()),
        StudyEvent::Solving(50),
        StudyEvent::Saved(saved.clone()),
        StudyEvent::Studies(vec![saved]),
    ]
}

pub fn events() -> Vec<Event> {
    let mut all = vec![
        Event::Greeting {
            server: ServerId([7; 16]),
            password: true,
            public_url: Some("u".into()),
        },
        Event::Welcome(ada()),
        Event::Ready,
        Event::Done,
        Event::Error(Code::NotFound.because("no")),
        Event::Ping,
    ];
    all.extend(match_events().into_iter().map(Event::from));
    all.extend(lobby_events().into_iter().map(Event::from));
    all.extend(people_events().into_iter().map(Event::from));
    all.extend(tournament_events().into_iter().map(Event::from));
    all.extend(study_events().into_iter().map(Event::from));
    all
}
