//! The bodies of the fuzz targets in `fuzz/`. They live here so that the tests keep them compiling.

use std::{
    io,
    net::{IpAddr, Ipv4Addr},
    time::Instant,
};

use parlor_games::{AnyGame, Start};
use parlor_json::Conversation;
use parlor_protocol::{
    Action, Address, Clock, Command, Event, Game, Id, Level, LobbyRequest, Login, MatchEvent,
    MatchRequest, Name, Page, PeopleRequest, Play, Record, Request, Setup, StudyRequest,
    TournamentCommand, TournamentEvent, TournamentRequest, Variant, Who,
    club::Terms,
    text,
    tournament::{Format, Plan},
    wire::{self, Delivery, Hello},
};
use parlor_records::{self as record, SavedGame};
use parlor_server::{Listener, Policy, Stream};
use tokio::{io::DuplexStream, sync::mpsc, task::LocalSet};
use tokio_util::{bytes::BytesMut, codec::Decoder};

use crate::bot;

/// Whatever decodes comes back whole, and is safe to print, as a board and as JSON.
pub fn frames(bytes: &[u8]) {
    let (mut codec, mut stream) = (wire::codec(wire::MAX_REQUEST), BytesMut::from(bytes));
    let framed = std::iter::from_fn(|| codec.decode(&mut stream).ok()?).map(Vec::from);
    let mut conversation = Conversation::new("ada".parse().unwrap());
    for frame in framed.chain([bytes.to_vec()]) {
        let mut shown = Hello::decode(&frame)
            .and_then(|hello| hello.refusal)
            .unwrap_or_default()
            .to_string();
        if let Ok(request) = wire::decode::<Request>(&frame) {
            assert_eq!(
                wire::decode::<Request>(&wire::encode(&request)).unwrap(),
                request
            );
        }
        if let Ok(login) = wire::decode::<Login>(&frame) {
            assert!(wire::decode::<Login>(&wire::encode(&login)).unwrap() == login);
        }
        if let Ok((_, event)) = wire::decode_event(&frame) {
            shown.extend(conversation.write(Delivery::Push, &event, Instant::now()));
        }
        if let Ok((_, Event::Match(MatchEvent::Update(update)))) = wire::decode_event(&frame) {
            shown.extend(
                [
                    update.view.board(),
                    update.view.legal_text(),
                    vec![update.view.position()],
                ]
                .concat(),
            );
            shown.extend(update.notes.iter().map(ToString::to_string));
        }
        assert!(!shown.contains(text::is_unsafe));
    }
}

/// The first line is tried as a position, and the others as actions from it or from the start.
pub fn notation(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let first = text.lines().next().unwrap_or_default();
    let _ = (
        first.parse::<Name>(),
        first.parse::<Address>(),
        first.parse::<Clock>(),
    );
    for &variant in Game::ALL.iter().flat_map(|game| game.variants()) {
        let mut game = AnyGame::parse(variant, first)
            .or_else(|_| AnyGame::new(Start::new(variant, 0)))
            .unwrap();
        for line in text.lines().take(32) {
            let listed = |action: &Action| game.actions().contains(action);
            let Ok(action) = game.read(&Play::Text(line.into())) else {
                continue;
            };
            assert_eq!(game.play(action).is_ok(), listed(&action));
            game = game.play(action).unwrap_or(game);
        }
        assert!(
            variant.game() == Game::Tribe || AnyGame::parse(variant, &game.position()) == Ok(game)
        );
    }
}

/// A file is read or refused in safe words. Whatever of a game is legal is written as a list, and must be read
/// back as the same actions.
pub fn records(bytes: &[u8]) {
    let games = match record::read(&String::from_utf8_lossy(bytes), None) {
        Ok(games) => games,
        Err(error) => return assert!(!error.to_string().contains(text::is_unsafe)),
    };
    for played in games.iter().filter_map(legal_part) {
        let Some(list) = record::write_list(&played) else {
            continue;
        };
        let again = record::read_one(&list, None).unwrap();
        assert_eq!(legal_part(&again), Some(played), "{list}");
    }
}

fn legal_part(saved: &SavedGame) -> Option<Record> {
    let variant = saved.setup.variant;
    let position = saved.setup.position.as_deref();
    let start = AnyGame::new(Start {
        position,
        ..Start::new(variant, 0)
    })
    .ok()?;
    let mut game = start;
    let play = |(_, written): &(usize, String)| {
        let action = game.read(&Play::text(written)).ok()?;
        game = game.play(action).ok()?;
        Some(action)
    };
    Some(Record {
        id: Id::from_number(0, 1),
        variant,
        created: 0,
        players: Vec::new(),
        start: (variant.game() != Game::Tribe).then(|| start.position().into()),
        scenario: None,
        repetition: false,
        clock: None,
        actions: saved.actions.iter().map_while(play).collect(),
        result: None,
    })
}

struct Streams(mpsc::Receiver<DuplexStream>);

impl Listener for Streams {
    async fn accept(&mut self) -> io::Result<(Box<dyn Stream>, IpAddr)> {
        Ok((
            Box::new(self.0.recv().await.ok_or(io::ErrorKind::NotConnected)?),
            Ipv4Addr::LOCALHOST.into(),
        ))
    }
}

/// Points a request at something that exists, which a fuzzer could not guess, and keeps computers from
/// thinking for long.
fn aim(request: &mut Request, matches: &[Id], tournament: Id, choice: u8) -> bool {
    let (target, quick) = (
        matches[usize::from(choice) % matches.len()],
        |who: &Who| !matches!(who, Who::Computer(level) if *level > Level::Random),
    );
    let is_wanted = match request {
        Request::Match(id, request) => {
            *id = target;
            match request {
                MatchRequest::Command(Command::Seat(_, who)) => quick(who),
                MatchRequest::Command(Command::Seats(seats)) => seats.iter().all(quick),
                MatchRequest::Analyse { .. } => false,
                _ => true,
            }
        }
        Request::Tournament(TournamentRequest::Command(id, command)) => {
            *id = tournament;
            !matches!(command, TournamentCommand::Add(level) if *level > Level::Random)
        }
        Request::Tournament(
            TournamentRequest::Crosstable(id)
            | TournamentRequest::Games(id, _)
            | TournamentRequest::Again(id),
        ) => {
            *id = tournament;
            true
        }
        Request::Lobby(LobbyRequest::Create(setup)) => {
            !setup.commentary && setup.seats.iter().flatten().all(quick)
        }
        Request::Study(request) => matches!(
            request,
            StudyRequest::Open(_)
                | StudyRequest::Stop
                | StudyRequest::List
                | StudyRequest::Save(_)
                | StudyRequest::Share(..)
                | StudyRequest::Delete(_)
        ),
        // The first may end the sender's connection, and the second has no reply.
        Request::People(PeopleRequest::Erase(_)) | Request::Pong => false,
        Request::Lobby(_) | Request::People(_) | Request::Tournament(_) => true,
    };
    is_wanted && wire::encode(request).len() <= wire::MAX_REQUEST
}

/// Three people send a real server the requests in `bytes`, each behind one byte that picks its sender and
/// its match. Every one must be answered, and the server must go on serving.
pub fn requests(mut bytes: &[u8]) {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()
        .unwrap();
    LocalSet::new().block_on(&runtime, async {
        let (streams, arrivals) = mpsc::channel(4);
        // With its usual rate, the server would spend most of the time making costly requests wait.
        let mut policy = Policy::standard().unwrap();
        policy.max_rate = 0;
        tokio::task::spawn_local(parlor_server::serve_simulated(Streams(arrivals), None, policy));
        let mut people = Vec::new();
        for name in ["a", "b", "c"] {
            let (ours, theirs) = tokio::io::duplex(1 << 20);
            streams.send(theirs).await.unwrap();
            people.push(bot::over(ours, name).await.unwrap());
        }
        let mut matches = Vec::new();
        for variant in [Variant::Six, Variant::Classic, Variant::Merchant] {
            matches.extend(people[0].ask(&Request::create(Setup::new(variant))).await.unwrap().match_id());
        }
        let plan = Plan::new(Format::Swiss, Terms::new(Variant::Six, None));
        let Ok(Event::Tournament(TournamentEvent::State(opened))) = people[0].ask(&TournamentRequest::Open(plan).into()).await else { panic!("no tournament") };

        while let Some((&choice, rest)) = bytes.split_first() {
            bytes = rest;
            let Ok(mut request) = wire::take::<Request>(&mut bytes) else { continue };
            if aim(&mut request, &matches, opened.info.id, choice / 3) {
                let person = &mut people[usize::from(choice % 3)];
                person.send(&request);
                loop {
                    let (delivery, event) = person.next().await.unwrap();
                    matches.extend(event.match_id().filter(|id| !matches.contains(id)));
                    if delivery == Delivery::Reply {
                        assert!(!matches!(event, Event::Error(refusal) if refusal.code == parlor_protocol::Code::Storage));
                        break;
                    }
                }
            }
        }
        assert!(people[2].ask(&LobbyRequest::List { page: Page::default(), follow: false }.into()).await.is_ok());
    });
}
