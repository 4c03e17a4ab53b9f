//! The five cards of a game, and the 30 ways in which they can lie.

use parlor_games::{
    Rules,
    onitama::{Onitama, Small},
};
use parlor_protocol::{Seat, onitama::Card};

/// The five cards of an Onitama game, whoever holds them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Deal([Card; 5]);

impl Deal {
    /// `None` with a card of Sensei's Path. Those can leave a small army with no step, and the solver knows no pass.
    pub(crate) fn of(game: &Onitama<Small>) -> Option<Self> {
        let ([a, b], [c, d]) = (game.hand(Seat::One), game.hand(Seat::Two));
        let mut cards = [a, b, c, d, game.spare()];
        cards.sort();
        (!cards.into_iter().any(Card::is_of_path)).then_some(Self(cards))
    }

    /// In alphabetical order.
    pub(super) fn cards(self) -> [Card; 5] {
        self.0
    }

    pub(crate) fn joined(self, separator: &str) -> String {
        self.0.map(|card| card.to_string()).join(separator)
    }
}

pub const LAYOUTS: usize = 30;
pub const CARDS: usize = Card::ALL.len();

/// Who holds which card.
#[derive(Debug, Clone, Copy)]
pub struct Layout {
    /// The mover's.
    pub hand: [Card; 2],
    pub spare: Card,
    /// The layout that the other side meets once the mover has played each card of the hand.
    pub after: [usize; 2],
}

pub struct Layouts {
    all: Vec<Layout>,
    /// By the mover's two cards and the spare.
    numbers: Vec<[Option<u8>; CARDS]>,
}

impl Layouts {
    pub fn new(Deal(cards): Deal) -> Self {
        let mut lays = Vec::new();
        let mut numbers = vec![[None; CARDS]; CARDS * CARDS];
        for spare in cards {
            let held = cards.into_iter().filter(|&card| card != spare);
            for first in held.clone() {
                for second in held.clone().filter(|&second| first < second) {
                    let hand = [first, second];
                    let waiting: Vec<Card> = held.clone().filter(|it| !hand.contains(it)).collect();
                    numbers[first as usize * CARDS + second as usize][spare as usize] =
                        Some(lays.len() as u8);
                    lays.push((hand, waiting, spare));
                }
            }
        }
        let find = |waiting: &[Card], played: Card| {
            lays.iter()
                .take_while(|(hand, _, spare)| hand != waiting || *spare != played)
                .count()
        };
        let all = lays.iter().map(|(hand, waiting, spare)| Layout {
            hand: *hand,
            spare: *spare,
            after: hand.map(|played| find(waiting, played)),
        });
        let all = all.collect();
        Self { all, numbers }
    }

    /// By number.
    pub fn all(&self) -> &[Layout] {
        &self.all
    }

    /// The number of a game's layout, if it is played with these cards.
    #[inline]
    pub fn number(&self, game: &Onitama<Small>) -> Option<usize> {
        let of = |[first, second]: [Card; 2]| {
            self.numbers[first as usize * CARDS + second as usize][game.spare() as usize]
        };
        of(game.hand(!game.turn()))?;
        of(game.hand(game.turn())).map(usize::from)
    }
}
