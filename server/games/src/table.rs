use parlor_protocol::{Action, MAX_PLIES, Note, Outcome, Reason, View, morris};
use rustc_hash::FxHashMap;

use crate::{AnyGame, Illegal, rules::rule};

/// Turns of Morris's moving phase without a removal that draw under the `repetition` option.
const NO_PROGRESS: u8 = 100;

#[derive(Debug, Clone, Copy)]
struct Step {
    game: AnyGame,
    /// The action that led here.
    action: Option<Action>,
    quiet_turns: u8,
    outcome: Option<Outcome>,
}

/// A game with its history. A ply costs the same however many came before it.
///
/// ```
/// use parlor_games::{AnyGame, Start, Table};
/// use parlor_protocol::{Play, Variant};
///
/// let mut table = Table::new(AnyGame::new(Start::new(Variant::Six, 0))?, false);
/// table.play(table.game().read(&Play::text("a"))?)?;
/// assert_eq!(table.ply(), 1);
/// table.rewind(0);
/// assert_eq!(table.game().position(), "................ 1 6 6");
/// # Ok::<(), parlor_games::Illegal>(())
/// ```
#[derive(Debug, Clone)]
pub struct Table {
    past: Vec<Step>,
    now: Step,
    /// How often each position has occurred; kept only under the `repetition` option.
    seen: Option<FxHashMap<AnyGame, u8>>,
}

impl Table {
    /// `repetition` means nothing in Save the Tribe.
    pub fn new(game: AnyGame, repetition: bool) -> Self {
        let repetition = repetition && !matches!(game, AnyGame::Tribe(_));
        let now = Step { game, action: None, quiet_turns: 0, outcome: game.outcome() };
        Self { past: Vec::new(), now, seen: repetition.then(|| [(game, 1)].into_iter().collect()) }
    }

    pub fn game(&self) -> &AnyGame {
        &self.now.game
    }

    pub fn ply(&self) -> u32 {
        self.past.len() as u32
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.now.outcome
    }

    /// Any ply past the last is the present one.
    fn step(&self, ply: u32) -> &Step {
        self.past.get(ply as usize).unwrap_or(&self.now)
    }

    pub fn game_at(&self, ply: u32) -> &AnyGame {
        &self.step(ply).game
    }

    pub fn view_at(&self, ply: u32, playable: bool) -> View {
        let step = self.step(ply);
        step.game.view(step.action, playable && step.outcome.is_none())
    }

    /// What the action that led to this ply caused.
    pub fn notes_at(&self, ply: u32) -> Vec<Note> {
        let ply = ply.min(self.ply());
        self.step(ply).action.map(|action| self.game_at(ply - 1).notes(action)).unwrap_or_default()
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.past.iter().chain([&self.now]).filter_map(|step| step.action)
    }

    /// The latest positions before `ply` that would count towards a repetition, oldest first.
    pub fn before(&self, ply: u32) -> Vec<AnyGame> {
        let span = if self.seen.is_some() { NO_PROGRESS.into() } else { 0 };
        (ply.saturating_sub(span)..ply.min(self.ply())).map(|ply| *self.game_at(ply)).collect()
    }

    fn next(&self, action: Action) -> Result<Step, Illegal> {
        rule!(self.now.outcome.is_none(), "the game is over");
        let game = self.now.game.play(action)?;
        let quiet_turns = match action {
            Action::Morris(morris::Action::Move(..)) => self.now.quiet_turns.saturating_add(1),
            _ => 0,
        };
        let drawn = self.seen.as_ref().and_then(|seen| {
            let third_time = seen.get(&game).is_some_and(|&times| times >= 2);
            let stalled = quiet_turns >= NO_PROGRESS && !game.is_mid_turn();
            third_time.then_some(Reason::Repetition).or(stalled.then_some(Reason::NoProgress))
        });
        let limit = (self.ply() + 1 >= MAX_PLIES).then_some(Reason::MoveLimit);
        let outcome = game.outcome().or(drawn.or(limit).map(Outcome::no_winner));
        Ok(Step { game, action: Some(action), quiet_turns, outcome })
    }

    /// Checks an action, and tells whether it would end the game, without playing it.
    pub fn preview(&self, action: Action) -> Result<Option<Outcome>, Illegal> {
        self.next(action).map(|step| step.outcome)
    }

    pub fn play(&mut self, action: Action) -> Result<(), Illegal> {
        let next = self.next(action)?;
        if let Some(seen) = &mut self.seen {
            *seen.entry(next.game).or_default() += 1;
        }
        self.past.push(std::mem::replace(&mut self.now, next));
        Ok(())
    }

    /// Takes back every action after `ply`.
    pub fn rewind(&mut self, ply: u32) {
        while self.ply() > ply
            && let Some(earlier) = self.past.pop()
        {
            let undone = std::mem::replace(&mut self.now, earlier);
            if let Some(times) = self.seen.as_mut().and_then(|seen| seen.get_mut(&undone.game)) {
                *times -= 1;
            }
        }
    }

    /// The plies at which earlier turns began, the latest first.
    pub fn turn_starts(&self) -> impl Iterator<Item = u32> {
        (0..self.ply()).rev().filter(|&ply| ply == 0 || !self.game_at(ply).is_mid_turn())
    }
}
