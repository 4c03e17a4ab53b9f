use parlor_protocol::{
    Action, Game, Note, Outcome, ParseError, Play, Seat, Variant, View,
    morris::Shape,
    onitama::{Position, Size},
    tribe::Scenario,
};

use crate::{
    Dice, Illegal, Rules, Stream,
    morris::Morris,
    onitama::{self, Large, Onitama, Small},
    tribe::Tribe,
};

/// Everything that decides a starting position.
#[derive(Debug, Clone, Copy)]
pub struct Start<'a> {
    pub variant: Variant,
    pub size: Option<Size>,
    pub position: Option<&'a str>,
    pub scenario: Option<&'a Scenario>,
    pub seed: u64,
    /// Lays out the map in place of `seed`, so that runs can share a map but not their dice.
    pub layout_seed: Option<u64>,
}

impl Start<'_> {
    pub fn new(variant: Variant, seed: u64) -> Self {
        Self {
            variant,
            size: None,
            position: None,
            scenario: None,
            seed,
            layout_seed: None,
        }
    }
}

/// A game of whichever kind. This is the one place that lists them all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum AnyGame {
    Morris(Morris),
    Onitama(Onitama<Small>),
    LargeOnitama(Onitama<Large>),
    Tribe(Tribe),
}

macro_rules! each {
    ($any:expr, $game:ident => $body:expr) => {
        match $any {
            AnyGame::Morris($game) => $body,
            AnyGame::Onitama($game) => $body,
            AnyGame::LargeOnitama($game) => $body,
            AnyGame::Tribe($game) => $body,
        }
    };
}

fn narrow<R: Rules>(_: &R, action: Action) -> Result<R::Action, Illegal> {
    action
        .try_into()
        .map_err(|_| Illegal(format!("{action} is an action of another game")))
}

impl AnyGame {
    pub fn new(start: Start<'_>) -> Result<Self, ParseError> {
        let Start {
            variant,
            size,
            position,
            scenario,
            seed,
            layout_seed,
        } = start;
        let game = variant.game();
        if size.is_some() && game != Game::Onitama {
            return Err(ParseError::new(format!("{game} has no size to choose")));
        }
        if scenario.is_some() && game != Game::Tribe {
            return Err(ParseError::new(format!("{game} has no map")));
        }
        let mut layout = Dice::new(layout_seed.unwrap_or(seed), Stream::Layout);
        match (game, position) {
            (Game::Morris, _) => {
                let shape = if variant == Variant::Nine {
                    Shape::Nine
                } else {
                    Shape::Six
                };
                position
                    .map_or(Ok(Morris::start(shape)), |text| Morris::parse(shape, text))
                    .map(Self::Morris)
            }
            (Game::Onitama, Some(text)) => {
                let position: Position = text.parse()?;
                match size {
                    Some(size) if size != position.size => Err(ParseError::new(format!(
                        "the position has size {}, not {size}",
                        position.size
                    ))),
                    _ => Ok(Self::onitama(&position)),
                }
            }
            (Game::Onitama, None) => {
                let size = size.unwrap_or(Size::STANDARD);
                let dealt = variant == Variant::Deck;
                Ok(Self::onitama(&if dealt {
                    onitama::deal(size, &mut layout)
                } else {
                    onitama::classic(size)
                }))
            }
            (Game::Tribe, Some(_)) => Err(ParseError::new(
                "a Tribe position shows only what the player knows, so no run can start from one",
            )),
            (Game::Tribe, None) => match scenario {
                Some(scenario) => Tribe::recorded(scenario).map(Self::Tribe),
                None => Ok(Self::Tribe(Tribe::new(
                    variant,
                    &mut layout,
                    &mut Dice::new(seed, Stream::Rolls),
                ))),
            },
        }
    }

    /// A game at this position, given in notation.
    pub fn parse(variant: Variant, position: &str) -> Result<Self, ParseError> {
        Self::new(Start {
            position: Some(position),
            ..Start::new(variant, 0)
        })
    }

    fn onitama(position: &Position) -> Self {
        match position.size {
            Size::STANDARD => Self::Onitama(Onitama::new(Small, position)),
            size => Self::LargeOnitama(Onitama::new(Large(size), position)),
        }
    }

    pub fn turn(&self) -> Seat {
        each!(self, game => game.turn())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        each!(self, game => game.outcome())
    }

    pub fn actions(&self) -> Vec<Action> {
        each!(self, game => game.actions().into_iter().map(Action::from).collect())
    }

    pub fn read(&self, play: &Play) -> Result<Action, Illegal> {
        match play {
            Play::Action(action) => Ok(*action),
            Play::Text(text) => each!(self, game => game.read(text).map(Action::from)),
        }
    }

    pub fn play(&self, action: Action) -> Result<Self, Illegal> {
        let mut next = *self;
        each!(&mut next, game => *game = game.play(narrow(game, action)?)?);
        Ok(next)
    }

    pub fn notes(&self, action: Action) -> Vec<Note> {
        each!(self, game => narrow(game, action).map(|action| game.notes(action)).unwrap_or_default())
    }

    pub fn view(&self, last: Option<Action>, playable: bool) -> View {
        each!(self, game => game.scene(last, playable).into())
    }

    /// The position in notation.
    pub fn position(&self) -> String {
        self.view(None, false).position()
    }

    pub fn perft(&self, depth: u32) -> u64 {
        each!(self, game => game.perft(depth))
    }

    /// Whether the seat on turn has played the first half of its turn.
    pub fn is_mid_turn(&self) -> bool {
        matches!(self, Self::Morris(game) if game.position().removing)
    }
}
