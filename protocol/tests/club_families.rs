//! The frames of the tournament and moderation families, which must never change.
#![cfg(test)]

use parlor_protocol::{
    Clock, Id, Level, Name, Occupant, Outcome, Reason, Record, Seat, Variant,
    club::{Format, Plan, Played, Stage, Terms, Tournament, TournamentInfo},
    family::{
        AnyEvent, AnyRequest, moderation,
        tournaments::{Details, Event, ExportedGame, Options, Order, Request},
    },
    wire::{self, Delivery},
};

const TERMS: Terms = Terms {
    variant: Variant::Deck,
    clock: Some(Clock::new(300, 3)),
};
const WIN: Outcome = Outcome::win(Seat::Two, Reason::Resigned);

fn id() -> Id {
    "k7qm".parse().unwrap()
}

fn ada() -> Name {
    "ada".parse().unwrap()
}

fn options() -> Options {
    let mut options = Options::default();
    options.games = 2;
    options.size = 7.try_into().ok();
    options.players = Some(256);
    options
}

fn requests() -> Vec<AnyRequest> {
    use moderation::Request::*;
    let plan = Plan {
        title: None,
        format: Format::Swiss,
        terms: TERMS,
        rounds: Some(5),
        players: None,
    };
    let (game, winner) = (id(), Some(Seat::Two));
    let orders = [
        Order::Result { game, winner },
        Order::Remove(Occupant::Person(ada())),
        Order::Readmit(Occupant::Computer(Level::Easy)),
        Order::Pause,
        Order::Resume,
        Order::Title(Some("t".into())),
    ];
    let others = [
        Request::Open(plan, options()),
        Request::Crosstable(id()),
        Request::Games(id(), Some(3)),
        Request::Results,
    ];
    let arbitrate = |order| Request::Arbitrate(id(), order);
    let on_subject = [Kick, Mute, Unmute, Ban, Unban].map(|order| order("ada".into()));
    let owners = on_subject
        .into_iter()
        .chain([Sanctions, Release(ada()), End(id())]);
    let arbiters = orders.map(arbitrate).into_iter().chain(others);
    let all = arbiters.map(AnyRequest::from);
    all.chain(owners.map(AnyRequest::from)).collect()
}

fn events() -> Vec<AnyEvent> {
    let mut details = Details::default();
    details.options = options();
    details.paused = true;
    details.rulings = vec![(id(), Some(WIN))];
    details.away = vec![Occupant::Person(ada())];
    details.removed = vec![Occupant::Computer(Level::Easy)];
    let tournament = Tournament {
        info: TournamentInfo {
            id: id(),
            title: "t".into(),
            organiser: ada(),
            format: Format::Swiss,
            terms: TERMS,
            stage: Stage::Open,
            players: 0,
            round: 0,
            rounds: 1,
        },
        standings: Vec::new(),
        rounds: Vec::new(),
    };
    let record = Record {
        id: id(),
        variant: Variant::Six,
        created: 9,
        players: Vec::new(),
        start: None,
        scenario: None,
        repetition: true,
        clock: None,
        actions: Vec::new(),
        result: None,
    };
    let mut game = ExportedGame::new(3, record);
    (game.game, game.ruling) = (Some(2), Some(WIN));
    let played = Played {
        id: id(),
        variant: Variant::Six,
        seats: Vec::new(),
        result: WIN,
        plies: 8,
        ended: 9,
    };
    let mut sanctions = moderation::Sanctions::default();
    sanctions.banned = vec!["ada".into()];
    let (title, games) = ("t".into(), vec![game]);
    vec![
        Event::Details(id(), details.clone()).into(),
        Event::Crosstable(tournament.into(), details).into(),
        Event::Games {
            id: id(),
            title,
            games,
        }
        .into(),
        Event::Results(vec![played]).into(),
        moderation::Event::Report("t".into()).into(),
        moderation::Event::Sanctions(sanctions).into(),
    ]
}

#[test]
fn frames_never_change_and_come_back_whole() {
    let mut frames = Vec::new();
    for request in requests() {
        let frame = wire::encode(&request);
        assert_eq!(AnyRequest::decode(&frame).unwrap(), Some(request));
        frames.push(hex::encode(frame));
    }
    for event in events() {
        let frame = wire::encode(&(Delivery::Reply, &event));
        assert_eq!(AnyEvent::decode(&frame).unwrap().1, Some(event));
        frames.push(hex::encode(frame));
    }
    let golden = include_str!("golden-club-frames.txt").lines();
    assert_eq!(frames, golden.collect::<Vec<_>>());
}
