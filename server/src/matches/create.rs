//! From a client's wish to a match's header.

use parlor_games::AnyGame;
use parlor_protocol::{
    Clock, Code, Game, Id, Info, Level, Name, Occupant, Refusal, Setup, Variant, Who, onitama::Size,
};

use super::log::{Daily, Header};

const DEFAULT_PACE_MS: u32 = 500;
const MAX_PACE_MS: u32 = 3_600_000;

/// What a new match needs from the world outside the state machine.
#[derive(Debug, Clone, Copy)]
pub struct Fresh {
    pub id: Id,
    pub seed: u64,
    pub today: Daily,
    pub created: u64,
}

pub(super) fn occupant(who: Who, me: &Name) -> Occupant {
    match who {
        Who::Me => Occupant::Person(me.clone()),
        Who::Open => Occupant::Open,
        Who::Computer(level) => Occupant::Computer(level),
    }
}

fn require(holds: bool, message: &str) -> Result<(), Refusal> {
    if holds {
        Ok(())
    } else {
        Err(Code::BadRequest.because(message))
    }
}

impl Header {
    pub fn new(setup: Setup, creator: &Name, fresh: Fresh) -> Result<Self, Refusal> {
        let (variant, game) = (setup.variant, setup.variant.game());
        let seats = match (game.seats(), setup.seats.as_deref()) {
            (_, None) => [Who::Me, Who::Open],
            (1, Some(&[only])) => [only, Who::Open],
            (2, Some(&[first, second])) => [first, second],
            (n, Some(given)) => {
                return Err(Code::BadRequest.because(format!(
                    "seats must list {n} for {game}, not {}",
                    given.len()
                )));
            }
        };
        let pace_ms = setup.pace_ms.unwrap_or(DEFAULT_PACE_MS);
        require(
            pace_ms <= MAX_PACE_MS,
            "pace_ms is at most 3600000, an hour",
        )?;
        require(
            setup.seed.is_none_or(|seed| seed < Setup::SEED_LIMIT),
            "a seed must be below 2^53",
        )?;
        require(
            setup.clock.is_none() || game != Game::Tribe,
            "Save the Tribe has no clock",
        )?;
        require(
            !setup.daily
                || (Variant::DAILY.contains(&variant)
                    && setup.seed.is_none()
                    && setup.scenario.is_none()),
            "the daily map is tribe's generated or expedition variant, with no seed",
        )?;
        // Anyone could otherwise have the engine's word on a puzzle, or on a game of their own, by watching.
        require(
            !setup.commentary || (game.seats() == 2 && setup.position.is_none()),
            "commentary is for Morris and Onitama, from the usual start",
        )?;
        if let Some(opponent) = &setup.opponent {
            require(opponent != creator, "you cannot challenge yourself")?;
            require(
                game.seats() == 2 && seats.contains(&Who::Me) && seats.contains(&Who::Open),
                "a challenge needs one seat for you and one open",
            )?;
        }
        // Two computers that can avoid losing would otherwise go on to the move limit.
        let strong = |who: &Who| matches!(who, Who::Computer(level) if *level > Level::Random);
        let repetition = setup
            .repetition
            .unwrap_or(variant.draws_by_default() || seats.iter().all(strong));
        let size = setup.size.map(Size::try_from).transpose()?;
        let ranked = setup.rated
            && match game {
                Game::Tribe => setup.seed.is_none() && setup.scenario.is_none(),
                Game::Morris | Game::Onitama => setup.clock.is_some(),
            };
        let mut header = Self {
            id: fresh.id,
            info: Info {
                variant,
                first: parlor_protocol::Seat::One,
                private: setup.private,
                repetition: repetition && game != Game::Tribe,
                clock: setup.clock.map(Clock::checked).transpose()?,
                owner: Some(creator.clone()),
                invited: setup.opponent,
                tournament: None,
                commentary: setup.commentary,
            },
            size,
            cards: setup.cards,
            position: setup.position,
            scenario: setup.scenario,
            daily: setup.daily.then_some(fresh.today),
            seed: setup.seed.unwrap_or(fresh.seed),
            seats: seats.map(|who| occupant(who, creator)),
            pace_ms,
            ranked,
            created: fresh.created,
        };
        header.ranked &= game == Game::Tribe || header.is_standard();
        header.info.first = AnyGame::new(header.start())?.turn();
        Ok(header)
    }

    /// The same game again, with new dice and these seats, which the players have swapped.
    pub(super) fn again(&self, seats: [Occupant; 2], fresh: Fresh) -> Result<Self, Refusal> {
        let mut header = Self {
            id: fresh.id,
            seed: fresh.seed,
            created: fresh.created,
            seats,
            ..self.clone()
        };
        if header.info.variant == Variant::Expedition {
            // It has no dice, so it gets a new map. A reset plays the same one again.
            header.ranked |= header.daily.take().is_some();
            header.scenario = None;
        }
        header.info.clock = self.info.clock.map(Clock::swapped);
        header.info.invited = None;
        header.info.tournament = None;
        header.info.first = AnyGame::new(header.start())?.turn();
        header.ranked &= match header.info.variant.game() {
            // Only the first try at a daily map counts.
            Game::Tribe => header.daily.is_none(),
            // The first release rated games with no clock.
            Game::Morris | Game::Onitama => header.info.clock.is_some(),
        };
        Ok(header)
    }
}
