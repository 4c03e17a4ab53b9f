use parlor_protocol::{
    Action, Note, Outcome, ParseError, Play, Seat, Variant, View,
    morris::Shape,
    onitama::{Cards, Position, Size},
    tribe::Scenario,
};

use crate::{
    Dice, Illegal, Rules, Stream,
    morris::Morris,
    onitama::{self, Large, Onitama, Small},
    tribe::{self, Tribe},
};

/// Everything that decides a starting position.
#[derive(Debug, Clone, Copy)]
pub struct Start<'a> {
    /// What is played.
    pub variant: Variant,
    /// The side of an Onitama board.
    pub size: Option<Size>,
    /// Onitama's cards, in place of the variant's own.
    pub cards: Option<&'a Cards>,
    /// A position in notation, in place of the variant's own start.
    pub position: Option<&'a str>,
    /// A recorded Tribe run's map and rolls, in place of those that the seed gives.
    pub scenario: Option<&'a Scenario>,
    /// Decides the deal, the map and the rolls.
    pub seed: u64,
    /// Lays out the map in place of `seed`, so that runs can share a map but not their dice.
    pub layout_seed: Option<u64>,
}

impl Start<'_> {
    /// The variant's own start.
    pub fn new(variant: Variant, seed: u64) -> Self {
        Self {
            variant,
            size: None,
            cards: None,
            position: None,
            scenario: None,
            seed,
            layout_seed: None,
        }
    }

    fn layout(&self) -> Dice {
        Dice::new(self.layout_seed.unwrap_or(self.seed), Stream::Layout)
    }

    /// Refuses a setting that was given to a game which has no `what`.
    fn refuse<T>(&self, setting: Option<T>, what: &str) -> Result<(), ParseError> {
        let game = self.variant.game();
        match setting {
            Some(_) => Err(ParseError::new(format!("{game} has no {what}"))),
            None => Ok(()),
        }
    }

    fn morris(&self, shape: Shape) -> Result<AnyGame, ParseError> {
        self.refuse(self.size, "size to choose")?;
        self.refuse(self.cards, "cards")?;
        self.refuse(self.scenario, "map")?;
        let game = match self.position {
            Some(text) => Morris::parse(shape, text)?,
            None => Morris::start(shape),
        };
        Ok(AnyGame::Morris(game))
    }

    /// Onitama's first position, with the chosen cards or else the variant's.
    fn deal(&self, size: Size) -> Result<Position, ParseError> {
        self.cards.map(Cards::check).transpose()?;
        let mut deck = match self.cards {
            Some(cards) => cards.list().to_vec(),
            None if self.variant == Variant::Classic => onitama::CLASSIC.into(),
            None => self.variant.cards().collect(),
        };
        let is_in_order = self.cards.map_or(self.variant == Variant::Classic, |it| {
            matches!(it, Cards::InOrder(_))
        });
        if !is_in_order {
            deck.sort();
            self.layout().shuffle(&mut deck);
        }
        let cards = deck.first_chunk().copied().unwrap_or(onitama::CLASSIC);
        let first = if self.variant == Variant::Classic {
            Seat::One
        } else {
            cards[4].starter()
        };
        Ok(Position::start(size, cards, first))
    }

    fn onitama(&self) -> Result<AnyGame, ParseError> {
        self.refuse(self.scenario, "map")?;
        let position = match self.position {
            Some(_) if self.cards.is_some() => {
                return Err(ParseError::new("a position has its own cards"));
            }
            Some(text) => text.parse()?,
            None => self.deal(self.size.unwrap_or(Size::STANDARD))?,
        };
        if let Some(size) = self.size.filter(|&size| size != position.size) {
            let found = position.size;
            let message = format!("the position has size {found}, not {size}");
            return Err(ParseError::new(message));
        }
        Ok(match position.size {
            Size::STANDARD => AnyGame::Onitama(Onitama::new(Small, &position)),
            size => AnyGame::LargeOnitama(Onitama::new(Large(size), &position)),
        })
    }

    fn tribe(&self) -> Result<AnyGame, ParseError> {
        self.refuse(self.size, "size to choose")?;
        self.refuse(self.cards, "cards")?;
        if self.position.is_some() {
            return Err(ParseError::new(
                "a Tribe position shows only what the player knows, so no run can start from one",
            ));
        }
        let mut rolls = Dice::new(self.seed, Stream::Rolls);
        let is_expedition = self.variant == Variant::Expedition;
        let run = match self.scenario {
            Some(scenario) if scenario.chart.is_some() != is_expedition => {
                let message = "an expedition's map, and no other, has its monsters' moves";
                return Err(ParseError::new(message));
            }
            Some(scenario) => Tribe::recorded(scenario)?,
            // It has no par. A match starts from a map that the engine has surveyed.
            None if is_expedition => {
                Tribe::recorded(&tribe::draw(&mut Dice::new(self.seed, Stream::Expedition)))?
            }
            None => Tribe::new(self.variant, &mut self.layout(), &mut rolls),
        };
        Ok(AnyGame::Tribe(run))
    }
}

/// A game of whichever kind. This is the one place that lists them all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum AnyGame {
    /// Any Morris.
    Morris(Morris),
    /// Onitama on the standard board.
    Onitama(Onitama<Small>),
    /// Onitama on any larger board.
    LargeOnitama(Onitama<Large>),
    /// Save the Tribe.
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
    /// The game at its start.
    ///
    /// # Errors
    ///
    /// If the position or the scenario is not well formed, or the game takes no such setting.
    pub fn new(start: Start<'_>) -> Result<Self, ParseError> {
        match start.variant {
            Variant::Six => start.morris(Shape::Six),
            Variant::Nine => start.morris(Shape::Nine),
            Variant::Twelve => start.morris(Shape::Twelve),
            Variant::Lasker => start.morris(Shape::Lasker),
            Variant::Classic | Variant::Deck | Variant::Path => start.onitama(),
            Variant::Merchant | Variant::NoMerchant | Variant::Generated | Variant::Expedition => {
                start.tribe()
            }
        }
    }

    /// A game at this position, given in notation.
    ///
    /// # Errors
    ///
    /// If the text is no position of this variant.
    pub fn parse(variant: Variant, position: &str) -> Result<Self, ParseError> {
        Self::new(Start {
            position: Some(position),
            ..Start::new(variant, 0)
        })
    }

    /// The seat to act.
    pub fn turn(&self) -> Seat {
        each!(self, game => game.turn())
    }

    /// How the game ended by its own rules; `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        each!(self, game => game.outcome())
    }

    /// The legal actions; none once the game is over.
    pub fn actions(&self) -> Vec<Action> {
        each!(self, game => game.actions().into_iter().map(Action::from).collect())
    }

    /// The action that a player sent, whether as a value or as text.
    ///
    /// # Errors
    ///
    /// If the text names no action. [`play`](Self::play) says whether the action is legal.
    pub fn read(&self, play: &Play) -> Result<Action, Illegal> {
        match play {
            Play::Action(action) => Ok(*action),
            Play::Text(text) => each!(self, game => game.read(text).map(Action::from)),
        }
    }

    /// The action that a player sent, and the removal after it if they sent a whole turn such as `d6-d5xf4`.
    ///
    /// # Errors
    ///
    /// If the text names no action, or any of its actions is illegal.
    pub fn read_turn(&self, play: &Play) -> Result<(Action, Option<Action>), Illegal> {
        if let (Self::Morris(game), Play::Text(text)) = (self, play) {
            let (first, removal) = game.read_turn(text)?;
            return Ok((first.into(), removal.map(Action::from)));
        }
        let action = self.read(play)?;
        self.play(action).map(|_| (action, None))
    }

    /// The game after an action.
    ///
    /// # Errors
    ///
    /// If the game is over, or the action breaks a rule or belongs to another game.
    pub fn play(&self, action: Action) -> Result<Self, Illegal> {
        let mut next = *self;
        each!(&mut next, game => *game = game.play(narrow(game, action)?)?);
        Ok(next)
    }

    /// What a legal action causes.
    pub fn notes(&self, action: Action) -> Vec<Note> {
        each!(self, game => match narrow(game, action) {
            Ok(action) => game.notes(action),
            Err(_) => Vec::new(),
        })
    }

    /// What a client draws; see [`Rules::scene`].
    pub fn view(&self, last: Option<Action>, playable: bool) -> View {
        each!(self, game => game.scene(last, playable).into())
    }

    /// The position in notation.
    pub fn position(&self) -> String {
        self.view(None, false).position()
    }

    /// What a game with hidden dice is replayed from, in place of its first position.
    pub fn scenario(&self) -> Option<Scenario> {
        match self {
            Self::Tribe(run) => Some(run.scenario()),
            Self::Morris(_) | Self::Onitama(_) | Self::LargeOnitama(_) => None,
        }
    }

    /// The leaves of the game tree at `depth`; see [`Rules::perft`].
    pub fn perft(&self, depth: u32) -> u64 {
        each!(self, game => game.perft(depth))
    }

    /// Whether the seat on turn has played the first half of its turn.
    pub fn is_mid_turn(&self) -> bool {
        match self {
            Self::Morris(game) => game.position().removing,
            Self::Onitama(_) | Self::LargeOnitama(_) | Self::Tribe(_) => false,
        }
    }

    /// Whether the action that leads to `next` counts towards [`NO_PROGRESS`](crate::NO_PROGRESS), as a Morris
    /// move does. Any other action starts the count again.
    pub fn counts_towards_no_progress(&self, next: &Self) -> bool {
        let (Self::Morris(game), Self::Morris(next)) = (self, next) else {
            return false;
        };
        !game.position().removing && game.position().hand == next.position().hand
    }

    /// What the `repetition` option counts; `None` in a game for which it means nothing.
    pub(crate) fn repeatable(&self) -> Option<Repeatable> {
        match *self {
            Self::Morris(game) => Some(Repeatable::Morris(game)),
            Self::Onitama(game) => Some(Repeatable::Onitama(game)),
            Self::LargeOnitama(game) => Some(Repeatable::LargeOnitama(game)),
            Self::Tribe(_) => None,
        }
    }
}

/// A table keeps one for each ply, and a run would make each twice as large.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Repeatable {
    Morris(Morris),
    Onitama(Onitama<Small>),
    LargeOnitama(Onitama<Large>),
}
