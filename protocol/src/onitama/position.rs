use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Action, Card, Size, Square};
use crate::{ParseError, Seat, notation::number, text};

/// What stands on a square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Piece {
    /// Whose it is.
    pub seat: Seat,
    /// Whether it is the master, and not a monk.
    pub master: bool,
}

impl Piece {
    /// Its letter in the notation: `x` or `y` by seat, as a capital for a master.
    pub fn symbol(self) -> char {
        [['x', 'X'], ['y', 'Y']][self.seat][usize::from(self.master)]
    }
}

/// One player's pieces and cards. The monks and the cards are kept in order.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Side {
    /// Where the master stands; `None` once it has been captured.
    pub master: Option<Square>,
    /// Where the monks stand, by rank and then by file.
    pub monks: Vec<Square>,
    /// The two cards, in alphabetical order.
    pub hand: [Card; 2],
}

/// An Onitama board and its five cards.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// The side of the board.
    pub size: Size,
    /// Each seat's pieces and cards.
    pub sides: [Side; 2],
    /// The card that nobody holds.
    pub spare: Card,
    /// The seat to act.
    pub turn: Seat,
}

/// An action as someone wrote it. Only the rules can tell which card two bare squares mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Written {
    /// A whole action, with its card.
    Action(Action),
    /// From and to, with no card named.
    Squares(Square, Square),
}

/// An action in lower case, with one space between its card and each of its squares, and without marks
/// such as `?!`.
fn spell_out(text: &str) -> String {
    let line = text::normalise(text);
    let mut spelt = String::new();
    let mut after_digit = false;
    for symbol in line.trim_end_matches(['?', '!', '+', '#']).chars() {
        // No file is called `x`, so after a square it can only mark a capture.
        let joins = after_digit && matches!(symbol, '-' | '–' | 'x' | '×');
        if joins || symbol == ':' {
            spelt.push(' ');
        } else if after_digit && symbol.is_alphabetic() {
            spelt.extend([' ', symbol]);
        } else {
            spelt.push(symbol);
        }
        after_digit = symbol.is_ascii_digit();
    }
    text::squeeze(&spelt.replace(" - ", " "))
}

impl Position {
    /// Both home rows filled, with these cards: two for player 1, two for player 2, and the spare.
    pub fn start(size: Size, [a, b, c, d, spare]: [Card; 5], turn: Seat) -> Self {
        let side = |seat, first: Card, second: Card| {
            let temple = size.temple(seat);
            let monks = size
                .row_squares(size.row(temple))
                .filter(|&square| square != temple)
                .collect();
            Side {
                master: Some(temple),
                monks,
                hand: [first.min(second), first.max(second)],
            }
        };
        Self {
            size,
            sides: [side(Seat::One, a, b), side(Seat::Two, c, d)],
            spare,
            turn,
        }
    }

    /// The piece on a square, if there is one.
    pub fn piece(&self, square: Square) -> Option<Piece> {
        Seat::ALL.into_iter().find_map(|seat| {
            let master = self.sides[seat].master == Some(square);
            (master || self.sides[seat].monks.contains(&square)).then_some(Piece { seat, master })
        })
    }

    /// Reads `mantis e2 d3`, `mantis pass`, `e2 d3` or `3 4 2 3 mantis`, and as players write it:
    /// `Rooster c1d2`, `rooster c1-d2` or `rooster:c1d2`.
    ///
    /// # Errors
    ///
    /// If the text is in none of those forms, or names an unknown card, a square off the board or
    /// one square twice. Whether the action is legal is left to the rules.
    pub fn read_action(&self, text: &str) -> Result<Written, ParseError> {
        let line = spell_out(text);
        let square = |word| self.size.read_square(word);
        let numbered = |row, column| {
            let last = self.size.get() - 1;
            let (row, column) = (
                number(row, 0..=last, "a row")?,
                number(column, 0..=last, "a column")?,
            );
            Ok(Square::new(column, last - row))
        };
        let (card, from, to) = match line.split(' ').collect::<Vec<_>>()[..] {
            [card, "pass"] | ["pass", card] => {
                return Ok(Written::Action(Action::pass(card.parse()?)));
            }
            [from, to] => (None, square(from)?, square(to)?),
            [card, from, to] => (Some(card.parse()?), square(from)?, square(to)?),
            [a, b, c, d] => (None, numbered(a, b)?, numbered(c, d)?),
            [a, b, c, d, card] => (Some(card.parse()?), numbered(a, b)?, numbered(c, d)?),
            _ => {
                return Err(ParseError::expected(
                    "an action (a card, then from and to: mantis e2 d3)",
                    text,
                ));
            }
        };
        if from == to {
            return Err(ParseError::new(format!(
                "a piece must leave its square, and {from} is named twice"
            )));
        }
        Ok(card.map_or(Written::Squares(from, to), |card| {
            Written::Action(Action::step(card, from, to))
        }))
    }

    fn symbols(&self, row: u8, empty: char) -> impl Iterator<Item = char> {
        self.size
            .row_squares(row)
            .map(move |square| self.piece(square).map_or(empty, Piece::symbol))
    }

    /// The board with a label on every side: as in the notation, or numbered from 0 at the top left.
    pub fn board(&self, numeric: bool) -> Vec<String> {
        let side = self.size.get();
        let width = if side > 9 { 2 } else { 1 };
        let header = |label: &dyn Fn(u8) -> char| {
            let labels: String = (0..side).flat_map(|column| [' ', label(column)]).collect();
            format!("{:width$}{labels}", "")
        };
        // A column is one character wide, so a two-digit number is written downwards.
        let mut labels = Vec::new();
        if numeric && side > 10 {
            labels.push(header(&|column| if column < 10 { ' ' } else { '1' }));
        }
        labels.push(header(&|column| {
            char::from(if numeric {
                b'0' + column % 10
            } else {
                b'a' + column
            })
        }));
        let rule = format!("{:width$}{}+", "", "+-".repeat(side.into()));
        let mut lines = labels.clone();
        for row in 0..side {
            let label = if numeric { row } else { side - row };
            let cells: String = self
                .symbols(row, ' ')
                .flat_map(|symbol| [symbol, '|'])
                .collect();
            lines.extend([rule.clone(), format!("{label:>width$}|{cells}{label}")]);
        }
        lines.push(rule);
        lines.extend(labels);
        lines
    }

    fn place(&mut self, square: Square, symbol: char) -> Result<(), ParseError> {
        let seat = match symbol {
            '.' => return Ok(()),
            'x' | 'X' => Seat::One,
            'y' | 'Y' => Seat::Two,
            _ => {
                return Err(ParseError::expected(
                    "a piece or an empty square (X x Y y .)",
                    &symbol.to_string(),
                ));
            }
        };
        if symbol.is_lowercase() {
            self.sides[seat].monks.push(square);
        } else if self.sides[seat].master.replace(square).is_some() {
            return Err(ParseError::new(format!("player {seat} has two masters")));
        }
        Ok(())
    }
}

/// Case tells a master from a monk, so the rows are the one place where it matters.
impl FromStr for Position {
    type Err = ParseError;

    fn from_str(s: &str) -> Result<Self, ParseError> {
        let line = text::squeeze(s)
            .replace(" ,", ",")
            .replace(", ", ",")
            .replace(" /", "/")
            .replace("/ ", "/");
        let [rows, turn, first, second, spare] = line.split(' ').collect::<Vec<_>>()[..] else {
            return Err(ParseError::new(
                "an Onitama position is its rows, the seat to act, both hands and the spare, as in \
                 \"xxXxx/...../...../...../yyYyy 1 crab,horse mantis,rooster dragon\"",
            ));
        };
        let side = |hand: &str| {
            let (a, b) = hand
                .split_once(',')
                .ok_or_else(|| ParseError::expected("two cards (crab,horse)", hand))?;
            let (a, b): (Card, Card) = (a.parse()?, b.parse()?);
            Ok::<_, ParseError>(Side {
                master: None,
                monks: Vec::new(),
                hand: [a.min(b), a.max(b)],
            })
        };
        let size: Size = rows.split('/').count().to_string().parse()?;
        let mut position = Self {
            size,
            sides: [side(first)?, side(second)?],
            spare: spare.parse()?,
            turn: turn.parse()?,
        };
        for (rank, row) in (0..).zip(rows.rsplit('/')) {
            let found = row.chars().count();
            if found != usize::from(size.get()) {
                return Err(ParseError::new(format!(
                    "the board must be square, but it has {size} rows and row {} has {found} squares",
                    rank + 1
                )));
            }
            for (file, symbol) in (0..).zip(row.chars()) {
                position.place(Square::new(file, rank), symbol)?;
            }
        }
        let mut cards = [position.sides[0].hand, position.sides[1].hand].concat();
        cards.push(position.spare);
        cards.sort();
        if let Some(pair) = cards.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(ParseError::new(format!(
                "the card {} is there twice",
                pair[0]
            )));
        }
        match [position.sides[0].master, position.sides[1].master] {
            [None, None] => Err(ParseError::new("there is no master (X or Y) on the board")),
            masters if masters == [Seat::Two, Seat::One].map(|seat| Some(size.temple(seat))) => {
                Err(ParseError::new(
                    "both masters stand on the opposing temples",
                ))
            }
            _ => Ok(position),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<String> = (0..self.size.get())
            .map(|row| self.symbols(row, '.').collect())
            .collect();
        let [[a, b], [c, d]] = [self.sides[0].hand, self.sides[1].hand];
        write!(
            f,
            "{} {} {a},{b} {c},{d} {}",
            rows.join("/"),
            self.turn,
            self.spare
        )
    }
}
