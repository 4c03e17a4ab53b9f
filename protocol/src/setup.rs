//! What is chosen when a match is made.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    Clock, Name, ParseError,
    club::Terms,
    morris::Shape,
    onitama::{Card, Cards},
    text,
    tribe::Scenario,
};

word_enum! {
    /// One of Parlor's games. A [`Variant`] says which form of it.
    Game, "a game" {
        /// Morris, on either board.
        Morris = "morris",
        /// Onitama, on a board of any size.
        Onitama = "onitama",
        /// Save the Tribe, for one player.
        Tribe = "tribe",
    }
}

impl Game {
    /// The game's variants, the default first.
    pub const fn variants(self) -> &'static [Variant] {
        match self {
            Self::Morris => &[
                Variant::Six,
                Variant::Nine,
                Variant::Twelve,
                Variant::Lasker,
            ],
            Self::Onitama => &[Variant::Classic, Variant::Deck, Variant::Path],
            Self::Tribe => &[
                Variant::Merchant,
                Variant::NoMerchant,
                Variant::Generated,
                Variant::Expedition,
            ],
        }
    }

    /// How many players it has.
    pub const fn seats(self) -> usize {
        match self {
            Self::Morris | Self::Onitama => 2,
            Self::Tribe => 1,
        }
    }

    /// Its name in a heading.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Morris => "Morris",
            Self::Onitama => "Onitama",
            Self::Tribe => "Save the Tribe",
        }
    }
}

/// A game together with its variant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Variant {
    /// Six Men's Morris.
    Six,
    /// Nine Men's Morris.
    Nine,
    /// Twelve Men's Morris.
    Twelve,
    /// Lasker Morris.
    Lasker,
    /// Onitama with the same five cards every time.
    Classic,
    /// Onitama with five of the sixteen cards, dealt from the seed.
    Deck,
    /// The same, with the sixteen cards of Sensei's Path among them.
    Path,
    /// Save the Tribe on its fixed map, with the merchant.
    Merchant,
    /// Save the Tribe's `classic`.
    NoMerchant,
    /// Save the Tribe on a map laid out from the seed.
    Generated,
    /// Save the Tribe with monsters that show their moves, a score and a par.
    Expedition,
}

impl Variant {
    /// Those that have a map of the day.
    pub const DAILY: [Self; 2] = [Self::Expedition, Self::Generated];

    /// The variant that "today's map" means to someone who has chosen this one.
    #[must_use]
    pub fn daily(self) -> Self {
        if Self::DAILY.contains(&self) {
            self
        } else {
            Self::Generated
        }
    }

    /// The variant of `game` with this name, or the default one.
    ///
    /// # Errors
    ///
    /// If the game has no variant of that name. The message lists those that it has.
    pub fn parse(game: Game, name: Option<&str>) -> Result<Self, ParseError> {
        let all = game.variants();
        let Some(name) = name else { return Ok(all[0]) };
        let word = text::normalise(name);
        all.iter()
            .copied()
            .find(|variant| variant.as_str() == word)
            .ok_or_else(|| {
                ParseError::expected(
                    format_args!("a variant of {game} ({})", text::list(all, "or")),
                    name,
                )
            })
    }

    /// The game that this is a variant of.
    pub const fn game(self) -> Game {
        match self {
            Self::Six | Self::Nine | Self::Twelve | Self::Lasker => Game::Morris,
            Self::Classic | Self::Deck | Self::Path => Game::Onitama,
            Self::Merchant | Self::NoMerchant | Self::Generated | Self::Expedition => Game::Tribe,
        }
    }

    /// The board and the rules, if it is a variant of Morris.
    pub fn shape(self) -> Option<Shape> {
        Shape::ALL.into_iter().find(|shape| shape.variant() == self)
    }

    /// The cards that a game of Onitama is dealt from, or set up with, in alphabetical order.
    pub fn cards(self) -> impl Iterator<Item = Card> {
        let is_included = move |card: &Card| self == Self::Path || !card.is_of_path();
        Card::ALL.into_iter().filter(is_included)
    }

    /// Whether the `repetition` option is on unless it is turned off.
    pub fn draws_by_default(self) -> bool {
        self.shape().is_some_and(Shape::is_large)
    }

    /// Its name in commands. Two games may each have a variant of the same name.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Six => "six",
            Self::Nine => "nine",
            Self::Twelve => "twelve",
            Self::Lasker => "lasker",
            Self::Classic | Self::NoMerchant => "classic",
            Self::Deck => "deck",
            Self::Path => "path",
            Self::Merchant => "merchant",
            Self::Generated => "generated",
            Self::Expedition => "expedition",
        }
    }

    /// Its name in a heading, the game included.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Six => "Six Men's Morris",
            Self::Nine => "Nine Men's Morris",
            Self::Twelve => "Twelve Men's Morris",
            Self::Lasker => "Lasker Morris",
            Self::Classic => "Onitama",
            Self::Deck => "Onitama, deck",
            Self::Path => "Onitama, Sensei's Path",
            Self::Merchant => "Save the Tribe",
            Self::NoMerchant => "Tribe, classic",
            Self::Generated => "Tribe, new map",
            Self::Expedition => "Tribe, expedition",
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

word_enum! {
    /// A computer player, weakest first.
    Level, "a computer level" {
        /// Picks evenly among the legal actions.
        Random = "random",
        /// Takes a win in one, and often overlooks the reply.
        Easy = "easy",
        /// Sees two turns ahead.
        Medium = "medium",
        /// Sees several turns ahead, and can still be beaten.
        Hard = "hard",
        /// The engine's full strength, which is perfect in Six Men's Morris.
        Best = "best",
    }
}

/// Who is to sit in a seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Who {
    /// The person who asks.
    Me,
    /// Nobody yet: the seat waits for someone to join.
    Open,
    /// A computer of this level.
    Computer(Level),
}

impl FromStr for Who {
    type Err = ParseError;

    fn from_str(s: &str) -> Result<Self, ParseError> {
        match text::normalise(s).as_str() {
            "me" | "human" => Ok(Self::Me),
            "open" => Ok(Self::Open),
            "computer" => Ok(Self::Computer(Level::Random)),
            word => word.parse().map(Self::Computer).map_err(|_| {
                ParseError::expected("a player (me, open, random, easy, medium, hard, best)", s)
            }),
        }
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Me => "me",
            Self::Open => "open",
            Self::Computer(level) => level.as_str(),
        })
    }
}

/// A wish for a new match. `None` leaves a choice to the server's default.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// What is played.
    pub variant: Variant,
    /// The side of an Onitama board.
    pub size: Option<u8>,
    /// Onitama's cards, in place of the variant's.
    pub cards: Option<Cards>,
    /// Where to start, in notation. Save the Tribe takes none.
    pub position: Option<String>,
    /// Decides the deal, the map, the rolls and the computers' choices. It must be below
    /// [`SEED_LIMIT`](Self::SEED_LIMIT).
    pub seed: Option<u64>,
    /// Whether repetition, and in Morris a lack of progress, draws the match.
    pub repetition: Option<bool>,
    /// Seat 1 first.
    pub seats: Option<Vec<Who>>,
    /// The least time before a computer's move.
    pub pace_ms: Option<u32>,
    /// Keeps the match out of the lobby.
    pub private: bool,
    /// The time control; `None` for no clock.
    pub clock: Option<Clock>,
    /// `false` keeps the result out of the ratings and the leaderboards. A game for two with no clock is never rated.
    pub rated: bool,
    /// Gives spectators commentary.
    pub commentary: bool,
    /// Keeps the open seat for this person, and challenges them to take it.
    pub opponent: Option<Name>,
    /// Plays today's map of one of [`Variant::DAILY`].
    pub daily: bool,
    /// Plays a recorded Tribe run's map and rolls again.
    pub scenario: Option<Scenario>,
}

impl Setup {
    /// Seeds stay below this, so that JSON readers that use floats keep them exact.
    pub const SEED_LIMIT: u64 = 1 << 53;

    /// A public match of this variant, with every other choice left to the server.
    pub fn new(variant: Variant) -> Self {
        Self {
            variant,
            size: None,
            cards: None,
            position: None,
            seed: None,
            repetition: None,
            seats: None,
            pace_ms: None,
            private: false,
            clock: None,
            rated: true,
            commentary: false,
            opponent: None,
            daily: false,
            scenario: None,
        }
    }

    /// The same on these terms.
    pub fn on(terms: Terms) -> Self {
        Self {
            clock: terms.clock,
            rated: terms.rated,
            commentary: terms.commentary,
            ..Self::new(terms.variant)
        }
    }

    /// The same wish with these seats; a one-player game takes the first alone.
    #[must_use]
    pub fn seated(mut self, seats: [Who; 2]) -> Self {
        self.seats = Some(seats[..self.variant.game().seats()].to_vec());
        self
    }
}
