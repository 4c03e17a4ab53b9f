//! What the new-game form has been told, and the request that comes of it.

use parlor_protocol::{
    Clock, Game, Level, LobbyRequest, Request, Seat, Setup, Variant, Who, club::Terms,
    onitama::Cards,
};

use crate::tui::pages::route::FormKind;

pub const CLOCKS: [Clock; 4] = [
    Clock::new(60, 1),
    Clock::new(180, 2),
    Clock::new(300, 3),
    Clock::new(900, 10),
];

/// For friends who are seldom online together.
pub const USUAL_DAYS: Clock = Clock::Days(3);

const USUAL_CLOCK: Clock = CLOCKS[2];

/// One button of the form.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Choice {
    Game(Game),
    Variant(Variant),
    Daily(Variant),
    Size(u8),
    Level(Level),
    /// `None` leaves it to chance.
    Seat(Option<Seat>),
    Clock(Option<Clock>),
    /// The other side's clock, if it is not the same.
    Odds(Option<Clock>),
    /// The variant's own, in place of any that were chosen.
    UsualCards,
    Rated(bool),
    Commentary(bool),
    /// Whether the friend is beyond the local network.
    Far(bool),
}

#[derive(Debug)]
pub struct Choices {
    variant: Variant,
    daily: bool,
    size: u8,
    level: Level,
    seat: Option<Seat>,
    clock: Option<Clock>,
    /// A quick match has a clock of its own, since strangers should start with one.
    quick_clock: Option<Clock>,
    odds: Option<Clock>,
    cards: Option<Cards>,
    rated: bool,
    commentary: bool,
    far: bool,
    /// The form that is open.
    kind: FormKind,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            variant: Variant::Six,
            daily: false,
            size: 5,
            level: Level::Easy,
            seat: Some(Seat::One),
            clock: None,
            quick_clock: Some(USUAL_CLOCK),
            odds: None,
            cards: None,
            rated: true,
            commentary: false,
            far: false,
            kind: FormKind::Computer,
        }
    }
}

impl Choices {
    pub fn variant(&self) -> Variant {
        self.variant
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    fn clock(&self) -> Option<Clock> {
        match self.kind {
            FormKind::Quick => self.quick_clock,
            FormKind::Tribe => None,
            _ => self.clock,
        }
    }

    /// The usual clocks, and the chosen one if it is another.
    pub fn clocks(&self) -> Vec<Option<Clock>> {
        let mut clocks = Vec::from(CLOCKS.map(Some));
        let untimed = if self.kind == FormKind::Quick {
            clocks.len()
        } else {
            0
        };
        clocks.insert(untimed, None);
        if self.kind.is_between_people() {
            clocks.push(Some(USUAL_DAYS));
        }
        if !clocks.contains(&self.clock()) {
            clocks.push(self.clock());
        }
        clocks
    }

    /// The cards that were chosen, if this form plays with them.
    pub fn cards(&self) -> Option<&Cards> {
        let has_use = self.variant.game() == Game::Onitama && self.kind != FormKind::Quick;
        self.cards.as_ref().filter(|_| has_use)
    }

    pub fn choose_cards(&mut self, cards: Cards) {
        self.cards = Some(cards);
    }

    pub fn may_give_odds(&self) -> bool {
        self.kind != FormKind::Quick && matches!(self.clock(), Some(Clock::Minutes { .. }))
    }

    /// What the other side may have: the same, a usual clock, or the chosen one if it is another.
    pub fn other_clocks(&self) -> Vec<Option<Clock>> {
        let mut clocks = vec![None];
        clocks.extend(CLOCKS.map(Some));
        if !clocks.contains(&self.odds) {
            clocks.push(self.odds);
        }
        clocks
    }

    /// Both sides' clocks, for a user in this seat.
    fn clock_from(&self, seat: Seat) -> Option<Clock> {
        let own = self.clock()?;
        let mut clocks = [self.odds.filter(|_| self.may_give_odds()).unwrap_or(own); 2];
        clocks[seat] = own;
        Some(Clock::odds(clocks).unwrap_or(own))
    }

    /// Why a game for two cannot count for the ratings.
    pub fn why_casual(&self) -> Option<&'static str> {
        match self.clock_from(Seat::One) {
            None => Some("no clock"),
            Some(clock) if clock.has_odds() => Some("odds"),
            Some(_) => self.cards().map(|_| "chosen cards"),
        }
    }

    pub fn is_over_days(&self) -> bool {
        self.clock().is_some_and(Clock::is_days)
    }

    /// Whether the game can count, for the ratings or a leaderboard.
    pub fn may_count(&self) -> bool {
        self.kind == FormKind::Tribe
            || (self.kind.is_between_people() && self.why_casual().is_none())
    }

    /// A friend's game is private, and a quick match would wait for someone who wants the same.
    pub fn may_have_commentary(&self) -> bool {
        matches!(self.kind, FormKind::Open | FormKind::Challenge(_))
    }

    /// Changes whatever this kind of form does not offer.
    pub fn suit(&mut self, kind: FormKind) {
        let is_tribe = self.variant.game() == Game::Tribe;
        if kind == FormKind::Tribe && !is_tribe {
            self.choose(Choice::Variant(Variant::Expedition));
        } else if kind != FormKind::Tribe && is_tribe {
            self.choose(Choice::Game(Game::Morris));
        }
        if let FormKind::FirstGame(game) = kind {
            self.choose(Choice::Game(game));
            // The side that the lesson was played from, so that the board faces the same way.
            self.seat = Some(if game == Game::Onitama {
                Seat::Two
            } else {
                Seat::One
            });
        }
        self.kind = kind;
    }

    pub fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Game(game) => self.choose(Choice::Variant(game.variants()[0])),
            Choice::Variant(variant) => {
                self.variant = variant;
                self.daily = false;
            }
            Choice::Daily(variant) => {
                self.variant = variant;
                self.daily = true;
            }
            Choice::Size(size) => self.size = size,
            Choice::Level(level) => self.level = level,
            Choice::Seat(seat) => self.seat = seat,
            Choice::Clock(clock) if self.kind == FormKind::Quick => self.quick_clock = clock,
            Choice::Clock(clock) => self.clock = clock,
            Choice::Odds(clock) => self.odds = clock,
            Choice::UsualCards => self.cards = None,
            Choice::Rated(rated) => self.rated = rated,
            Choice::Commentary(is_on) => self.commentary = is_on,
            Choice::Far(far) => self.far = far,
        }
    }

    pub fn is_chosen(&self, choice: Choice) -> bool {
        match choice {
            Choice::Game(game) => game == self.variant.game(),
            Choice::Variant(variant) => variant == self.variant && !self.daily,
            Choice::Daily(variant) => variant == self.variant && self.daily,
            Choice::Size(size) => size == self.size,
            Choice::Level(level) => level == self.level,
            Choice::Seat(seat) => seat == self.seat,
            Choice::Clock(clock) => clock == self.clock(),
            Choice::Odds(clock) => clock == self.odds,
            Choice::UsualCards => self.cards.is_none(),
            Choice::Rated(rated) => rated == self.rated,
            Choice::Commentary(is_on) => is_on == self.commentary,
            Choice::Far(far) => far == self.far,
        }
    }

    pub fn request(&self, is_local: bool) -> Request {
        let kind = &self.kind;
        let terms = Terms {
            rated: self.rated || !self.may_count(),
            commentary: self.commentary && self.may_have_commentary(),
            ..Terms::new(self.variant, self.clock())
        };
        let other = match kind {
            FormKind::Quick => return LobbyRequest::Seek(Some(terms)).into(),
            FormKind::Computer | FormKind::FirstGame(_) => Who::Computer(self.level),
            FormKind::Keyboard | FormKind::Tribe => Who::Me,
            FormKind::Friend | FormKind::Open | FormKind::Challenge(_) => Who::Open,
        };
        let mut seats = [other; 2];
        let by_chance = || if rand::random() { Seat::One } else { Seat::Two };
        let seat = if *kind == FormKind::Keyboard {
            Seat::One
        } else {
            self.seat.unwrap_or_else(by_chance)
        };
        seats[seat] = Who::Me;
        let mut setup = Setup::on(terms).seated(seats);
        setup.clock = self.clock_from(seat);
        setup.cards = self.cards().cloned();
        setup.size = (self.variant.game() == Game::Onitama).then_some(self.size);

        setup.daily = self.daily;
        setup.private = is_local || *kind == FormKind::Friend;
        if let FormKind::Challenge(name) = kind {
            setup.opponent = Some(name.clone());
        }
        Request::create(setup)
    }
}
