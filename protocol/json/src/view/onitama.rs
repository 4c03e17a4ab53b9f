use parlor_protocol::{
    Scene, Seat, Variant,
    onitama::{self, Position, Square},
};
use serde::Serialize;

use crate::word::{Word, words};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "OnitamaFields"))]
pub struct View {
    turn: u8,
    size: u8,
    temples: [Word<Square>; 2],
    pieces: Vec<Piece>,
    hands: [[Card; 2]; 2],
    spare: Card,
    legal: Vec<Action>,
    last: Option<Action>,
}

impl From<&Scene<Position, onitama::Action>> for View {
    fn from(scene: &Scene<Position, onitama::Action>) -> Self {
        let position = &scene.position;
        let pieces = Seat::ALL.into_iter().flat_map(|seat| {
            let side = &position.sides[seat];
            let squares = side.master.iter().chain(&side.monks);
            squares.map(move |&square| Piece::new(position, seat, square))
        });
        Self {
            turn: position.turn.number(),
            size: position.size.get(),
            temples: Seat::ALL.map(|seat| Word(position.size.temple(seat))),
            pieces: pieces.collect(),
            hands: Seat::ALL.map(|seat| position.sides[seat].hand.map(Card::from)),
            spare: position.spare.into(),
            legal: scene.legal.iter().copied().map(Action::from).collect(),
            last: scene.last.map(Action::from),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Piece {
    square: Word<Square>,
    seat: u8,
    master: bool,
    /// Where its side's cards would take it, if it were to move now.
    reach: Vec<Word<Square>>,
}

impl Piece {
    fn new(position: &Position, seat: Seat, square: Square) -> Self {
        let side = &position.sides[seat];
        let steps = side.hand.iter().flat_map(|card| card.steps(seat));
        let mut reach: Vec<Square> = steps
            .filter_map(|step| position.size.step(square, step))
            .filter(|&to| position.piece(to).is_none_or(|piece| piece.seat != seat))
            .collect();
        reach.sort();
        reach.dedup();
        Self {
            square: Word(square),
            seat: seat.number(),
            master: side.master == Some(square),
            reach: words(reach),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Card {
    name: &'static str,
    stamp: &'static str,
    steps: &'static [(i8, i8)],
}

pub fn cards(variant: Variant) -> Vec<Card> {
    variant.cards().map(Card::from).collect()
}

impl From<onitama::Card> for Card {
    fn from(card: onitama::Card) -> Self {
        Self {
            name: card.as_str(),
            stamp: ["blue", "red"][card.starter()],
            steps: card.pattern(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "OnitamaAction"))]
pub struct Action {
    r#move: Word<onitama::Action>,
    card: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    from: Option<Word<Square>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    to: Option<Word<Square>>,
}

impl From<onitama::Action> for Action {
    fn from(action: onitama::Action) -> Self {
        let (from, to) = action.squares().unzip();
        Self {
            r#move: Word(action),
            card: action.card.as_str(),
            from: from.map(Word),
            to: to.map(Word),
        }
    }
}
