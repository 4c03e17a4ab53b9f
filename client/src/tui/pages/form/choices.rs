//! What the new-game form has been told, and the request that comes of it.

use parlor_protocol::{
    Clock, Game, Level, LobbyRequest, Request, Seat, Setup, Variant, Who, club::Terms,
};

use crate::tui::pages::route::FormKind;

pub const CLOCKS: [Clock; 4] = [
    Clock::new(60, 1),
    Clock::new(180, 2),
    Clock::new(300, 3),
    Clock::new(900, 10),
];

/// One button of the form.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Choice {
    Game(Game),
    Variant(Variant),
    Daily,
    Size(u8),
    Level(Level),
    /// `None` leaves it to chance.
    Seat(Option<Seat>),
    Clock(Option<Clock>),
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
    far: bool,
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
            far: false,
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

    /// The clock, if it is none of those that the form lists.
    pub fn own_clock(&self) -> Option<Clock> {
        self.clock.filter(|clock| !CLOCKS.contains(clock))
    }

    /// Changes whatever this kind of form does not offer.
    pub fn suit(&mut self, kind: &FormKind) {
        let is_tribe = self.variant.game() == Game::Tribe;
        if *kind == FormKind::Tribe && !is_tribe {
            self.choose(Choice::Game(Game::Tribe));
        } else if *kind != FormKind::Tribe && is_tribe {
            self.choose(Choice::Game(Game::Morris));
        }
        if let FormKind::FirstGame(game) = *kind {
            self.choose(Choice::Game(game));
        }
    }

    pub fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Game(game) => self.choose(Choice::Variant(game.variants()[0])),
            Choice::Variant(variant) => {
                self.variant = variant;
                self.daily = false;
            }
            Choice::Daily => {
                self.variant = Variant::Generated;
                self.daily = true;
            }
            Choice::Size(size) => self.size = size,
            Choice::Level(level) => self.level = level,
            Choice::Seat(seat) => self.seat = seat,
            Choice::Clock(clock) => self.clock = clock,
            Choice::Far(far) => self.far = far,
        }
    }

    pub fn is_chosen(&self, choice: Choice) -> bool {
        match choice {
            Choice::Game(game) => game == self.variant.game(),
            Choice::Variant(variant) => variant == self.variant && !self.daily,
            Choice::Daily => self.daily,
            Choice::Size(size) => size == self.size,
            Choice::Level(level) => level == self.level,
            Choice::Seat(seat) => seat == self.seat,
            Choice::Clock(clock) => clock == self.clock,
            Choice::Far(far) => far == self.far,
        }
    }

    pub fn request(&self, kind: &FormKind, is_local: bool) -> Request {
        let terms = Terms::new(
            self.variant,
            self.clock.filter(|_| *kind != FormKind::Tribe),
        );
        let other = match kind {
            FormKind::Quick => return LobbyRequest::Seek(Some(terms)).into(),
            FormKind::Computer | FormKind::FirstGame(_) => Who::Computer(self.level),
            FormKind::Keyboard | FormKind::Tribe => Who::Me,
            FormKind::Friend | FormKind::Open | FormKind::Challenge(_) => Who::Open,
        };
        let mut seats = [other; 2];
        let by_chance = || if rand::random() { Seat::One } else { Seat::Two };
        seats[self.seat.unwrap_or_else(by_chance)] = Who::Me;
        let mut setup = Setup::new(self.variant).seated(seats);
        setup.size = (self.variant.game() == Game::Onitama).then_some(self.size);
        setup.clock = terms.clock;
        setup.daily = self.daily;
        setup.private = is_local || *kind == FormKind::Friend;
        if let FormKind::Challenge(name) = kind {
            setup.opponent = Some(name.clone());
        }
        Request::create(setup)
    }
}
