//! What is stored of a match: a header, and an entry for each change. `store::forms` turns them into bytes.

use parlor_games::Start;
use parlor_protocol::{
    Action, Challenge, Chosen, Id, Info, Lapse, Occupant, Outcome, Reason, Seat, Variant,
    club::Terms,
    onitama::{Cards, Size},
    tribe::Scenario,
};

use crate::rating::Board;

/// A day's shared map.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Daily {
    /// Days since 1970, in UTC.
    pub day: u64,
    pub layout_seed: u64,
}

/// How a match began. It holds the seed, so it never goes to a client.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Header {
    pub id: Id,
    pub info: Info,
    pub size: Option<Size>,
    pub cards: Option<Cards>,
    pub position: Option<String>,
    pub scenario: Option<Scenario>,
    pub daily: Option<Daily>,
    pub seed: u64,
    /// A game of one player has its second seat open for ever.
    pub seats: [Occupant; 2],
    pub pace_ms: u32,
    /// Whether the result counts, unless an undo or a change of player spoils it.
    pub ranked: bool,
    /// Seconds since 1970.
    pub created: u64,
}

impl Header {
    /// The leaderboard of the daily map, if this is a run of one.
    pub fn daily_board(&self) -> Option<Board> {
        Some(Board::Day(self.daily?.day, self.info.variant))
    }

    /// An expedition's map, once it has one.
    pub fn expedition(&self) -> Option<&Scenario> {
        self.scenario.as_ref().filter(|it| it.chart.is_some())
    }

    /// The seed of an expedition's map, while the engine has yet to survey it.
    pub fn unsurveyed(&self) -> Option<u64> {
        let is_wanted = self.info.variant == Variant::Expedition && self.scenario.is_none();
        is_wanted.then(|| self.daily.map_or(self.seed, |daily| daily.layout_seed))
    }

    /// What its creator has chosen of the start.
    pub fn chosen(&self) -> Option<Chosen> {
        match (&self.position, &self.cards) {
            (Some(_), _) => Some(Chosen::Position),
            (None, Some(Cards::InOrder(_))) => Some(Chosen::Cards),
            (None, Some(Cards::Pool(_))) => Some(Chosen::Pool),
            (None, None) => None,
        }
    }

    /// Whether it has its variant's own start, the usual board, and no odds on the clock.
    pub fn is_standard(&self) -> bool {
        self.chosen().is_none()
            && self.size.is_none_or(|size| size == Size::STANDARD)
            && self.info.clock.is_none_or(|clock| !clock.has_odds())
    }

    /// What the invited person is told, if there is one.
    pub fn challenge(&self) -> Option<Challenge> {
        self.info.invited.as_ref()?;
        Some(Challenge {
            id: self.id,
            from: self.info.owner.clone()?,
            terms: Terms {
                variant: self.info.variant,
                clock: self.info.clock,
                rated: self.ranked,
                commentary: self.info.commentary,
            },
            size: self.size.filter(|&it| it != Size::STANDARD).map(Size::get),
            chosen: self.chosen(),
            seat: if self.seats[Seat::One] == Occupant::Open {
                Seat::One
            } else {
                Seat::Two
            },
        })
    }

    pub fn start(&self) -> Start<'_> {
        Start {
            variant: self.info.variant,
            size: self.size,
            cards: self.cards.as_ref(),
            position: self.position.as_deref(),
            scenario: self.scenario.as_ref(),
            seed: self.seed,
            layout_seed: self.daily.map(|daily| daily.layout_seed),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Change {
    Play(Action),
    Sit([Occupant; 2]),
    /// Back to this ply with any result lifted, and with these seats.
    Rewind(u32, [Occupant; 2]),
    End(Outcome),
    /// A tournament game ended because a player never came; it is not rated.
    Forfeit(Outcome),
    Rematch(Id),
    /// The run is not ranked, since its player has had a hint, or has another at the same daily map.
    Practise([Occupant; 2]),
    /// A challenge is called off for what its receiver did.
    Lapse(Lapse),
    /// This seat is given time, and the game is casual from now on.
    Gift(Seat),
}

impl Change {
    /// Calls a match off.
    pub const ABORTED: Self = Self::End(Outcome::no_winner(Reason::Aborted));
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub change: Change,
    /// Each seat's time left once the change is made.
    pub clocks_ms: Option<[u32; 2]>,
}
