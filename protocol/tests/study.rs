//! The frames of the study family, which must never change.
#![cfg(test)]

use parlor_protocol::{
    family::{AnyEvent, AnyRequest, study::*},
    morris::{Position, Shape},
    wire::{self, Delivery},
    {Action, Id, Outcome, Play, Ply, Reason, Scene, Seat, Value, Variant, View},
};

fn id() -> Id {
    "k7qm".parse().unwrap()
}

fn put() -> Action {
    Position::start(Shape::Six).read_action("b").unwrap().into()
}

fn ply(ply: u32) -> Ply {
    let view = View::from(Scene {
        position: Position::start(Shape::Six),
        last: put().try_into().ok(),
        legal: Vec::new(),
    });
    let notes = Vec::new();
    Ply { ply, view, notes }
}

fn requests() -> Vec<Request> {
    let variant = Variant::Nine;
    let moves = Source::Moves {
        variant,
        position: Some("p".into()),
        moves: vec![Play::Action(put()), Play::text("d6")],
    };
    let text = Source::Text {
        variant: Some(variant),
        text: "1. d6".into(),
    };
    vec![
        Request::Open(moves),
        Request::Open(text),
        Request::Explore {
            variant,
            position: "p".into(),
            follow: true,
        },
        Request::Review(Source::Match(id())),
        Request::Stop,
        Request::Puzzle(Pick::Next(variant)),
        Request::Puzzle(Pick::Daily(variant)),
        Request::Puzzle(Pick::Missed(variant)),
        Request::Puzzle(Pick::Again(id())),
        Request::Answer(id(), Play::Action(put())),
        Request::Reveal(id()),
    ]
}

fn events() -> Vec<Event> {
    let mut line = Line::new(Variant::Six, ply(0));
    line.plies = vec![ply(1)];
    line.players[1] = Some("bob".into());
    line.result = Some(Outcome::win(Seat::Two, Reason::Resigned));

    let mut candidate = Candidate::new(put(), "q".into(), Value::Loss(4));
    candidate.severity = Some(Severity::Blunder);
    let mut exploration = Exploration::new(Variant::Six, "p".into(), Seat::Two);
    exploration.candidates = vec![candidate];
    exploration.depth = 9;
    exploration.last = true;

    let mut judgement = Judgement::new(3, 7, Seat::Two, Value::Eval(-20));
    judgement.best = Some(put());
    judgement.played = Some((put(), Value::Draw));
    judgement.severity = Some(Severity::Mistake);
    judgement.accuracy = [Some(90), None];

    let mut puzzle = Puzzle::new(id(), Variant::Six, ply(0).view, 3);
    puzzle.status = Some(Status::Shown);
    puzzle.plies = vec![ply(1)];
    puzzle.rating = 1200;
    puzzle.your_rating = 900;
    puzzle.rating_change = Some(-8);
    puzzle.origin = Some((id(), 5));
    vec![
        Event::Line(line.into()),
        Event::Explored(exploration),
        Event::Judged(judgement),
        Event::Puzzle(puzzle.into()),
    ]
}

#[test]
fn frames_never_change_and_come_back_whole() {
    let mut frames = String::new();
    for request in requests().into_iter().map(AnyRequest::from) {
        let frame = wire::encode(&request);
        assert_eq!(AnyRequest::decode(&frame).unwrap(), Some(request));
        frames += &(hex::encode(frame) + "\n");
    }
    for event in events().into_iter().map(AnyEvent::from) {
        let frame = wire::encode(&(Delivery::Push, &event));
        assert_eq!(AnyEvent::decode(&frame).unwrap().1, Some(event));
        frames += &(hex::encode(frame) + "\n");
    }
    assert_eq!(frames, include_str!("golden-study.txt"));
}
