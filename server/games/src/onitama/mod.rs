//! Onitama, on boards from 5 by 5 to 15 by 15.

mod grid;

pub use grid::{Bits, Grid, Large, Small, Wide};
use parlor_protocol::{
    Note, Outcome, Reason, Seat,
    onitama::{Action, Card, Position, Side, Square, Written},
};

use crate::{Illegal, Rules, rules::rule};

/// The cards of the `classic` variant: player 1's, player 2's and the spare.
pub const CLASSIC: [Card; 5] = [
    Card::Crab,
    Card::Horse,
    Card::Mantis,
    Card::Rooster,
    Card::Dragon,
];

/// A game of Onitama on the grid `G`.
///
/// ```
/// use parlor_games::{Rules, onitama::{Onitama, Small}};
///
/// let position = "xxX.x/...../...x./....y/yyY.y 2 crab,horse mantis,rooster dragon".parse()?;
/// let game = Onitama::new(Small, &position);
/// assert_eq!(game.read("e2 d3")?, game.read("3 4 2 3 mantis")?);
/// let next = game.play_text("mantis e2 d3")?.position();
/// assert_eq!(next.to_string(), "xxX.x/...../...y./...../yyY.y 1 crab,horse dragon,rooster mantis");
/// assert!(game.play_text("mantis pass").is_err());
/// # Ok::<(), parlor_games::Illegal>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Onitama<G: Grid> {
    grid: G,
    pieces: [G::Set; 2],
    /// Both sides' masters; `pieces` tells whose each is.
    masters: G::Set,
    /// Each in alphabetical order, so that equal positions are equal values.
    hands: [[Card; 2]; 2],
    spare: Card,
    turn: Seat,
}

impl<G: Grid> Onitama<G> {
    /// `grid` must have the position's size.
    pub fn new(grid: G, position: &Position) -> Self {
        let gather = |squares: &[Square]| {
            squares
                .iter()
                .fold(G::Set::EMPTY, |set, &square| set | grid.set(square))
        };
        let sides = position.sides.each_ref();
        let masters = sides.map(|side| gather(side.master.as_slice()));
        Self {
            grid,
            pieces: Seat::ALL.map(|seat| gather(&sides[seat].monks) | masters[seat]),
            masters: masters[0] | masters[1],
            hands: sides.map(|side| side.hand),
            spare: position.spare,
            turn: position.turn,
        }
    }

    /// How the squares are numbered in this game's sets.
    #[inline]
    pub fn grid(&self) -> G {
        self.grid
    }

    /// A side's monks and master.
    #[inline]
    pub fn pieces(&self, seat: Seat) -> G::Set {
        self.pieces[seat]
    }

    /// A side's master, as a set that is empty once it has been captured.
    #[inline]
    pub fn master(&self, seat: Seat) -> G::Set {
        self.pieces[seat] & self.masters
    }

    /// A side's two cards, in alphabetical order.
    #[inline]
    pub fn hand(&self, seat: Seat) -> [Card; 2] {
        self.hands[seat]
    }

    /// The card that nobody holds.
    #[inline]
    pub fn spare(&self) -> Card {
        self.spare
    }

    /// Visits the steps that end on one of `goals`.
    #[inline]
    pub fn for_each_step(&self, goals: G::Set, mut visit: impl FnMut(Action)) {
        let own = self.pieces[self.turn];
        for from in own.members() {
            for card in self.hands[self.turn] {
                for to in (self.grid.targets(self.turn, card, from) & goals & !own).members() {
                    visit(Action::step(
                        card,
                        self.grid.square(from),
                        self.grid.square(to),
                    ));
                }
            }
        }
    }

    #[inline]
    fn count_steps(&self) -> u32 {
        let (own, [first, second]) = (self.pieces[self.turn], self.hands[self.turn]);
        let free = |card, from| self.grid.targets(self.turn, card, from) & !own;
        own.members()
            .map(|from| Bits::count_both(free(first, from), free(second, from)))
            .sum()
    }

    fn has(&self, set: G::Set, square: Square) -> bool {
        self.grid.size().contains(square) && set.meets(self.grid.set(square))
    }

    /// The rules of a step that hold whichever card is used.
    fn check_squares(&self, from: Square, to: Square) -> Result<(), Illegal> {
        rule!(
            self.has(self.pieces[self.turn], from),
            "you have no piece on {from}"
        );
        rule!(
            !self.has(self.pieces[self.turn], to),
            "your own piece stands on {to}"
        );
        Ok(())
    }

    fn leads(&self, card: Card, from: Square, to: Square) -> bool {
        self.has(
            self.grid.targets(self.turn, card, self.grid.index(from)),
            to,
        )
    }
}

impl<G: Grid> Rules for Onitama<G> {
    type Action = Action;
    type Position = Position;

    #[inline]
    fn turn(&self) -> Seat {
        self.turn
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        for seat in Seat::ALL {
            if self.master(!seat) == G::Set::EMPTY {
                return Some(Outcome::win(seat, Reason::MasterCaptured));
            }
        }
        for seat in Seat::ALL {
            if self.master(seat) == self.grid.temple(!seat) {
                return Some(Outcome::win(seat, Reason::TempleReached));
            }
        }
        None
    }

    fn position(&self) -> Position {
        let squares = |set: G::Set| set.members().map(|index| self.grid.square(index));
        let side = |seat| Side {
            master: squares(self.master(seat)).next(),
            monks: squares(self.pieces[seat] & !self.masters).collect(),
            hand: self.hands[seat],
        };
        Position {
            size: self.grid.size(),
            sides: Seat::ALL.map(side),
            spare: self.spare,
            turn: self.turn,
        }
    }

    #[inline]
    fn for_each_action(&self, mut visit: impl FnMut(Action)) {
        let mut stuck = true;
        self.for_each_step(!G::Set::EMPTY, |action| {
            stuck = false;
            visit(action);
        });
        if stuck {
            self.hands[self.turn]
                .into_iter()
                .map(Action::pass)
                .for_each(visit);
        }
    }

    #[inline]
    fn count_actions(&self) -> u64 {
        match self.count_steps() {
            0 => 2,
            steps => steps.into(),
        }
    }

    fn check(&self, action: Action) -> Result<(), Illegal> {
        let (card, [first, second]) = (action.card, self.hands[self.turn]);
        rule!(
            card == first || card == second,
            "you hold {first} and {second}, not {card}"
        );
        if let Some((from, to)) = action.squares() {
            self.check_squares(from, to)?;
            rule!(
                self.leads(card, from, to),
                "{card} has no step from {from} to {to}"
            );
        } else {
            rule!(
                self.count_steps() == 0,
                "you may pass only when you have no move at all"
            );
            rule!(
                action == Action::pass(card),
                "a piece must leave its square"
            );
        }
        Ok(())
    }

    #[inline]
    fn after(&self, action: Action) -> Self {
        let (mut next, turn) = (*self, self.turn);
        if let Some((from, to)) = action.squares() {
            let (from, to) = (self.grid.set(from), self.grid.set(to));
            next.pieces[turn] = self.pieces[turn] ^ from ^ to;
            next.pieces[!turn] = self.pieces[!turn] & !to;
            next.masters = if self.masters.meets(from) {
                (self.masters ^ from) | to
            } else {
                self.masters & !to
            };
        }
        let [first, second] = self.hands[turn];
        let kept = if first == action.card { second } else { first };
        next.hands[turn] = if kept < self.spare {
            [kept, self.spare]
        } else {
            [self.spare, kept]
        };
        next.spare = action.card;
        next.turn = !turn;
        next
    }

    fn read(&self, text: &str) -> Result<Action, Illegal> {
        let (from, to) = match self.position().read_action(text)? {
            Written::Action(action) => return Ok(action),
            Written::Squares(from, to) => (from, to),
        };
        self.check_squares(from, to)?;
        let [first, second] = self.hands[self.turn];
        let (by_first, by_second) = (self.leads(first, from, to), self.leads(second, from, to));
        rule!(
            by_first || by_second,
            "neither {first} nor {second} has a step from {from} to {to}"
        );
        rule!(
            by_first != by_second,
            "both {first} and {second} lead from {from} to {to}, so name the card"
        );
        Ok(Action::step(
            if by_first { first } else { second },
            from,
            to,
        ))
    }

    fn notes(&self, action: Action) -> Vec<Note> {
        let taken = action
            .squares()
            .map(|(_, to)| to)
            .filter(|&to| self.has(self.pieces[!self.turn], to));
        let note = |square| Note::Capture {
            seat: self.turn,
            square,
            master: self.has(self.masters, square),
        };
        taken.map(note).into_iter().collect()
    }
}
