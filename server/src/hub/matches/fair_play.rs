//! Every way to the engine passes here: exploring, reviews, hints, puzzles and computer players. None may tell
//! someone what to do in a game of theirs against a person, or in a puzzle that is still to be rated.

use std::{ops::RangeInclusive, rc::Rc};

use parlor_engine::Vicinity;
use parlor_games::{AnyGame, Table};
use parlor_protocol::{
    Access, Coach, Code, Id, Name, Refusal, Seat, Variant,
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

/// The positions that someone would have the engine's word on.
#[derive(Default)]
pub struct Inquiry {
    /// Those that they have chosen.
    chosen: Vicinity,
    /// Those that a game only passes through.
    passed: Vicinity,
}

impl Inquiry {
    pub fn about(game: AnyGame) -> Self {
        Self {
            chosen: Vicinity::from_iter([game]),
            ..Self::default()
        }
    }

    /// These plies of a game, of which the last is the chosen one.
    pub fn along(table: &Table, plies: RangeInclusive<u32>) -> Self {
        let earlier = table.games(*plies.start()).take(plies.size_hint().0);
        Self {
            passed: earlier.collect(),
            ..Self::about(table.game_at(*plies.end()))
        }
    }

    /// Refuses it if it bears on a live game of theirs. Otherwise, any open puzzle that it bears on counts as shown.
    pub async fn admit(self, runner: &Rc<Runner>, who: &Name) -> Result<(), Refusal> {
        self.check_games(runner, who, None).await?;
        self.give_up_puzzles(runner, who).await
    }

    /// The first half of that. The match `own` is not counted.
    pub async fn check_games(
        &self,
        runner: &Rc<Runner>,
        who: &Name,
        own: Option<Id>,
    ) -> Result<(), Refusal> {
        let contests = runner.rights.contests_of(who);
        for id in contests
            .iter()
            .map(|it| it.id)
            .filter(|&id| Some(id) != own)
        {
            let room = runner.room(id).await?;
            if self.bears_on(&room.state()) {
                return Err(Code::NotAllowed.because(format!(
                    "the engine gives no help with this position while you are playing it in match {id}"
                )));
            }
        }
        Ok(())
    }

    fn bears_on(&self, live: &Match) -> bool {
        let is_opening = live.header().position.is_none() && live.table().ply() < OPENING;
        let vicinity = Vicinity::of_game(live.table());
        vicinity.meets(&self.chosen) || (!is_opening && vicinity.meets(&self.passed))
    }

    async fn give_up_puzzles(self, runner: &Runner, who: &Name) -> Result<(), Refusal> {
        let person = who.clone();
        let mut open = runner
            .store
            .read(move |db| db.open_puzzles(&person))
            .await?;
        if open.is_empty() {
            return Ok(());
        }
        let shown = worker::run(move || {
            open.retain(|puzzle| self.solves(puzzle));
            open
        });
        for OpenPuzzle { id, .. } in shown.await.unwrap_or_default() {
            let (person, day) = (who.clone(), runner.ids.today().day);
            let give_up = Write::rows(move |db| db.rate_attempt(&person, id, false, day));
            runner.store.write(give_up).await?;
            let why =
                format!("Asking the engine about puzzle {id} counts as looking at its solution.");
            runner.rights.explain(who, &why);
        }
        Ok(())
    }

    fn solves(&self, puzzle: &OpenPuzzle) -> bool {
        let games = puzzle
            .positions
            .iter()
            .flat_map(|it| AnyGame::parse(puzzle.variant, it));
        let mut vicinities = games.map(|game| Vicinity::of(&game));
        vicinities.any(|it| it.meets(&self.chosen) || it.meets(&self.passed))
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
            let mut contests = runner.rights.contests_of(who);
            contests.retain(|it| it.id != self.id);
            if self.is_set_up {
                let access = Access {
                    coach: Coach::ClosedFor(closed_variants(&contests)),
                    ..Access::default()
                };
                permission::check_access(&access, self.variant, Ability::Analyse)?;
            }
            if !self.is_ordinary {
                let inquiry = Inquiry::about(self.game);
                inquiry.check_games(runner, who, Some(self.id)).await?;
                inquiry.give_up_puzzles(runner, who).await?;
            } else if !contests.is_empty() {
                let inquiry = Inquiry {
                    passed: Vicinity::from_iter([self.game]),
                    ..Inquiry::default()
                };
                inquiry.check_games(runner, who, Some(self.id)).await?;
            }
        }
        Ok(())
    }
}
