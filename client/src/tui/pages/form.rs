//! The new-game form. It remembers its choices from one game to the next.

use parlor_protocol::{
    Clock, Game, Level, Name, Request, Seat, Setup, Variant, Who,
    club::{Format, Plan, Terms},
};

use super::{Layout, Row, note};
use crate::{
    tui::{act::Act, canvas::Button},
    words,
};

const CLOCKS: [Clock; 4] = [
    Clock::new(60, 1),
    Clock::new(180, 2),
    Clock::new(300, 3),
    Clock::new(900, 10),
];

/// What the form is for.
#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    Computer,
    Keyboard,
    Tribe,
    Friend,
    Open,
    Quick,
    Challenge(Name),
    Tournament,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Choice {
    Game(Game),
    Variant(Variant),
    Daily,
    Size(u8),
    Level(Level),
    Seat(Seat),
    Clock(Option<Clock>),
    Format(Format),
}

#[derive(Debug, Clone)]
pub struct Form {
    variant: Variant,
    daily: bool,
    size: u8,
    level: Level,
    seat: Seat,
    clock: Option<Clock>,
    format: Format,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            variant: Variant::Six,
            daily: false,
            size: 5,
            level: Level::Easy,
            seat: Seat::One,
            clock: None,
            format: Format::Swiss,
        }
    }
}

impl Form {
    pub fn prepare(&mut self, kind: &Kind) {
        if (*kind == Kind::Tribe) != (self.variant.game() == Game::Tribe) {
            self.choose(Choice::Game(if *kind == Kind::Tribe {
                Game::Tribe
            } else {
                Game::Morris
            }));
        }
        if *kind == Kind::Tournament {
            self.clock.get_or_insert(CLOCKS[2]);
        }
    }

    pub fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Game(game) => (self.variant, self.daily) = (game.variants()[0], false),
            Choice::Variant(variant) => (self.variant, self.daily) = (variant, false),
            Choice::Daily => (self.variant, self.daily) = (Variant::Generated, true),
            Choice::Size(size) => self.size = size,
            Choice::Level(level) => self.level = level,
            Choice::Seat(seat) => self.seat = seat,
            Choice::Clock(clock) => self.clock = clock,
            Choice::Format(format) => self.format = format,
        }
    }

    fn is_chosen(&self, choice: Choice) -> bool {
        match choice {
            Choice::Game(game) => game == self.variant.game(),
            Choice::Variant(variant) => variant == self.variant && !self.daily,
            Choice::Daily => self.daily,
            Choice::Size(size) => size == self.size,
            Choice::Level(level) => level == self.level,
            Choice::Seat(seat) => seat == self.seat,
            Choice::Clock(clock) => clock == self.clock,
            Choice::Format(format) => format == self.format,
        }
    }

    pub fn request(&self, kind: &Kind, is_local: bool) -> Request {
        let terms = Terms {
            variant: self.variant,
            clock: self.clock.filter(|_| *kind != Kind::Tribe),
        };
        let other = match kind {
            Kind::Quick => return Request::Seek(Some(terms)),
            Kind::Tournament => {
                return Request::OpenTournament(Plan {
                    title: None,
                    format: self.format,
                    terms,
                    rounds: None,
                    players: None,
                });
            }
            Kind::Computer => Who::Computer(self.level),
            Kind::Keyboard | Kind::Tribe => Who::Me,
            Kind::Friend | Kind::Open | Kind::Challenge(_) => Who::Open,
        };
        let setup = Setup {
            size: (self.variant.game() == Game::Onitama).then_some(self.size),
            clock: terms.clock,
            daily: self.daily,
            private: is_local || *kind == Kind::Friend,
            opponent: if let Kind::Challenge(name) = kind {
                Some(name.clone())
            } else {
                None
            },
            ..Setup::new(self.variant)
        };
        Request::Create(
            setup
                .seated(Seat::ALL.map(|seat| if seat == self.seat { Who::Me } else { other }))
                .into(),
        )
    }

    pub(super) fn layout(&self, kind: &Kind) -> Layout {
        let (game, is_paired) = (
            self.variant.game(),
            matches!(kind, Kind::Quick | Kind::Tournament),
        );
        let mut rows = Vec::new();
        let mut offer = |wanted: bool, label, choices: Vec<(String, Choice)>| {
            let button = |(text, choice)| {
                Button::new(text, Act::Choose(choice)).current(self.is_chosen(choice))
            };
            rows.extend(
                wanted
                    .then(|| {
                        [
                            Row::Buttons(label, choices.into_iter().map(button).collect()),
                            Row::Gap,
                        ]
                    })
                    .into_iter()
                    .flatten(),
            );
        };
        offer(
            game != Game::Tribe,
            "Game",
            [Game::Morris, Game::Onitama]
                .map(|game| (game.title().into(), Choice::Game(game)))
                .into(),
        );
        let variants = game
            .variants()
            .iter()
            .map(|&variant| (variant.to_string(), Choice::Variant(variant)));
        offer(
            true,
            "Variant",
            variants
                .chain((game == Game::Tribe).then(|| ("today's map".into(), Choice::Daily)))
                .collect(),
        );
        offer(
            game == Game::Onitama && !is_paired,
            "Size",
            (5..=15)
                .step_by(2)
                .map(|size| (size.to_string(), Choice::Size(size)))
                .collect(),
        );
        offer(
            *kind == Kind::Computer,
            "Opponent",
            Level::ALL
                .map(|level| (level.to_string(), Choice::Level(level)))
                .into(),
        );
        let has_sides = !is_paired && !matches!(kind, Kind::Keyboard | Kind::Tribe);
        offer(
            has_sides,
            "You are",
            Seat::ALL
                .map(|seat| (format!("player {seat}"), Choice::Seat(seat)))
                .into(),
        );
        offer(
            *kind == Kind::Tournament,
            "Format",
            Format::ALL
                .map(|format| (words::format(format).into(), Choice::Format(format)))
                .into(),
        );
        let untimed = (*kind != Kind::Tournament).then(|| ("none".into(), Choice::Clock(None)));
        offer(
            game != Game::Tribe,
            "Clock",
            untimed
                .into_iter()
                .chain(CLOCKS.map(|clock| (clock.to_string(), Choice::Clock(Some(clock)))))
                .collect(),
        );
        rows.extend([
            Row::Buttons(" ", vec![Button::new("   Start   ", Act::Begin)]),
            Row::Gap,
            Row::Heading(self.variant.title().into()),
        ]);
        let about = if game == Game::Tribe {
            vec![words::STORY]
        } else {
            words::rules(self.variant)[..2].to_vec()
        };
        rows.extend(about.into_iter().flat_map(|text| note(text, 72)));

        let title = match kind {
            Kind::Computer => "Play the computer".into(),
            Kind::Keyboard => "Play at this keyboard".into(),
            Kind::Tribe => "Save the Tribe".into(),
            Kind::Friend => "Play a friend".into(),
            Kind::Open => "Open a match".into(),
            Kind::Quick => "Quick match".into(),
            Kind::Challenge(name) => format!("Challenge {name}"),
            Kind::Tournament => "Open a tournament".into(),
        };
        Layout {
            title,
            columns: [rows, Vec::new()],
            start: Some(Act::Begin),
            ..Layout::default()
        }
    }
}
