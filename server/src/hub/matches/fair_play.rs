//! Every way to the engine passes here: exploring, reviews, hints, puzzles and computer players. None may tell
//! someone what to do in a game of theirs against a person, or in a puzzle that is still to be rated.

use std::{ops::RangeInclusive, rc::Rc};

use parlor_engine::Vicinity;
use parlor_games::{AnyGame, Table};
use parlor_protocol::{
    Access, Coach, Code, Id, Name, PeopleEvent, Refusal, Seat, Variant,
    permission::{self, Ability},
};

use super::runner::Runner;
use crate::{
    hub::people::closed_variants,
    matches::Match,
    store::{OpenPuzzle, Write},
    worker,
};

/// Games from the usual start have so few positions in their first plies that others pass through them by chance.
const OPENING: u32 = 6;

/// What someone would have the engine's word on.
pub enum Inquiry {
    /// A position that they have chosen.
    Chosen(AnyGame),
    /// These plies of a game. They have chosen the last, and the game only passes through the others.
    Plies(Box<Table>, RangeInclusive<u32>),
    /// A position that an ordinary game against a computer passes through.
    Passed(AnyGame),
    /// A position of a puzzle that they are solving.
    Puzzle(AnyGame),
}

impl Inquiry {
    /// Refuses it if it bears on a live game of theirs, other than the match `own`. Otherwise, any open puzzle that
    /// it bears on counts as shown.
    pub async fn admit(
        self,
        runner: &Rc<Runner>,
        who: &Name,
        own: Option<Id>,
    ) -> Result<(), Refusal> {
        let mut games = Vec::new();
        for contest in runner.rights.contests_of(who) {
            if Some(contest.id) != own {
                games.push(LiveGame::of(&runner.room(contest.id).await?.state()));
            }
        }
        let person = who.clone();
        let puzzles = match self {
            Self::Chosen(_) | Self::Plies(..) => {
                runner
                    .store
                    .read(move |db| db.open_puzzles(&person))
                    .await?
            }
            Self::Passed(_) | Self::Puzzle(_) => Vec::new(),
        };
        if games.is_empty() && puzzles.is_empty() {
            return Ok(());
        }
        for id in worker::answer(move || self.compare(&games, &puzzles)).await? {
            let (person, day) = (who.clone(), runner.ids.today().day);
            let give_up = Write::rows(move |db| db.rate_attempt(&person, id, false, day));
            runner.store.write(give_up).await?;
            let why =
                format!("Asking the engine about puzzle {id} counts as looking at its solution.");
            runner.people.tell(who, PeopleEvent::Notice(why.into()));
        }
        Ok(())
    }

    /// The puzzles that it bears on. It takes long for a long game.
    fn compare(self, games: &[LiveGame], puzzles: &[OpenPuzzle]) -> Result<Vec<Id>, Refusal> {
        let (chosen, passed) = match self {
            Self::Chosen(game) | Self::Puzzle(game) => (Some(game), Vec::new()),
            Self::Passed(game) => (None, vec![game]),
            Self::Plies(table, plies) => {
                let all = table.games(*plies.start()).take(plies.clone().count());
                (Some(table.game_at(*plies.end())), all.collect())
            }
        };
        let (chosen, passed) = (Vicinity::from_iter(chosen), Vicinity::from_iter(passed));
        for game in games {
            let vicinity = Vicinity::around(&game.latest);
            if vicinity.meets(&chosen) || (!game.is_opening && vicinity.meets(&passed)) {
                return Err(Code::NotAllowed.because(format!(
                    "the engine gives no help with this position while you are playing it in match {}",
                    game.id
                )));
            }
        }
        let is_shown = |puzzle: &&OpenPuzzle| {
            let games = puzzle
                .positions
                .iter()
                .flat_map(|it| AnyGame::parse(puzzle.variant, it));
            let mut vicinities = games.map(|game| Vicinity::around(&[game]));
            vicinities.any(|it| it.meets(&chosen) || it.meets(&passed))
        };
        Ok(puzzles.iter().filter(is_shown).map(|it| it.id).collect())
    }
}

struct LiveGame {
    id: Id,
    /// The positions from the start of the last turn to the present.
    latest: Vec<AnyGame>,
    is_opening: bool,
}

impl LiveGame {
    fn of(state: &Match) -> Self {
        let table = state.table();
        let last_turn = table.turn_starts().next().unwrap_or_default();
        Self {
            id: state.id(),
            latest: table.games(last_turn).collect(),
            is_opening: state.header().position.is_none() && table.ply() < OPENING,
        }
    }
}

/// A computer's turn, as a question from those who run its match.
pub struct ComputersTurn {
    id: Id,
    askers: Vec<Name>,
    game: AnyGame,
    variant: Variant,
    is_set_up: bool,
    /// Whether the computer has played its side from the usual start, so that nobody has chosen the position.
    is_ordinary: bool,
}

impl ComputersTurn {
    pub fn of(state: &Match) -> Self {
        let (header, game) = (state.header(), *state.table().game());
        let holders = Seat::ALL.map(|seat| state.holder(seat));
        let mut askers: Vec<Name> = holders.into_iter().flatten().cloned().collect();
        if askers.is_empty() {
            askers.extend(header.info.owner.clone());
        }
        // Nobody chooses the positions of a tournament.
        askers.retain(|_| header.info.tournament.is_none());
        let is_set_up = header.position.is_some();
        Self {
            id: state.id(),
            askers,
            game,
            variant: header.info.variant,
            is_set_up,
            is_ordinary: !is_set_up && header.seats[game.turn()].level().is_some(),
        }
    }

    pub fn askers(&self) -> &[Name] {
        &self.askers
    }

    /// Whether the computer may play now.
    pub async fn admit(&self, runner: &Rc<Runner>) -> Result<(), Refusal> {
        for who in &self.askers {
            if self.is_set_up {
                let mut contests = runner.rights.contests_of(who);
                contests.retain(|it| it.id != self.id);
                let access = Access {
                    coach: Coach::ClosedFor(closed_variants(&contests)),
                    ..Access::default()
                };
                permission::check_access(&access, self.variant, Ability::Analyse)?;
            }
            let inquiry = match self.is_ordinary {
                true => Inquiry::Passed(self.game),
                false => Inquiry::Chosen(self.game),
            };
            inquiry.admit(runner, who, Some(self.id)).await?;
        }
        Ok(())
    }
}
