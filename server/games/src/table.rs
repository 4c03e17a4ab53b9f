use std::iter::successors;

use parlor_protocol::{Action, MAX_PLIES, Note, Outcome, Ply, Reason, View};
use rustc_hash::FxHashMap;

use crate::{AnyGame, Illegal, any::Repeatable, rules::rule};

/// Turns of Morris with no put and no removal that draw under the `repetition` option.
pub const NO_PROGRESS: u8 = 100;

/// Every so many plies a whole position is kept. The others are played again when they are wanted.
const STRIDE: usize = 32;

#[derive(Debug, Clone, Copy)]
struct Step {
    game: AnyGame,
    /// The action that led here.
    action: Option<Action>,
    quiet_turns: u8,
    outcome: Option<Outcome>,
}

impl Step {
    /// The next step, not yet judged.
    fn after(&self, action: Action) -> Result<Self, Illegal> {
        let game = self.game.play(action)?;
        let quiet_turns = if self.game.counts_towards_no_progress(&game) {
            self.quiet_turns.saturating_add(1)
        } else {
            0
        };
        Ok(Self {
            game,
            action: Some(action),
            quiet_turns,
            outcome: None,
        })
    }

    fn view(&self, playable: bool) -> View {
        self.game
            .view(self.action, playable && self.outcome.is_none())
    }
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
    actions: Vec<Action>,
    /// The past steps at each multiple of [`STRIDE`].
    checkpoints: Vec<Step>,
    now: Step,
    /// What the last action caused.
    notes: Vec<Note>,
    /// How often each position has occurred; kept only under the `repetition` option.
    seen: Option<FxHashMap<Option<Repeatable>, u8>>,
}

impl Table {
    /// `repetition` means nothing in Save the Tribe.
    pub fn new(game: AnyGame, repetition: bool) -> Self {
        let repetition = repetition && game.repeatable().is_some();
        let now = Step {
            game,
            action: None,
            quiet_turns: 0,
            outcome: game.outcome(),
        };
        let seen = repetition.then(|| [(game.repeatable(), 1)].into_iter().collect());
        Self {
            actions: Vec::new(),
            checkpoints: Vec::new(),
            now,
            notes: Vec::new(),
            seen,
        }
    }

    /// The present position.
    pub fn game(&self) -> &AnyGame {
        &self.now.game
    }

    /// How many actions have been played and not taken back.
    pub fn ply(&self) -> u32 {
        self.actions.len() as u32
    }

    /// How the game ended, by its own rules or by those that need a history.
    pub fn outcome(&self) -> Option<Outcome> {
        self.now.outcome
    }

    /// The steps from this ply up to the present one, which is left out.
    fn past(&self, from: u32) -> impl Iterator<Item = Step> {
        let checkpoint = from as usize / STRIDE;
        let skipped = from as usize % STRIDE;
        let mut actions = self.actions.iter().skip(checkpoint * STRIDE);
        let steps = successors(self.checkpoints.get(checkpoint).copied(), move |step| {
            step.after(*actions.next()?).ok()
        });
        steps
            .skip(skipped)
            .take(self.ply().saturating_sub(from) as usize)
    }

    /// Any ply past the last is the present one.
    fn step(&self, ply: u32) -> Step {
        if ply < self.ply() {
            self.past(ply).next().unwrap_or(self.now)
        } else {
            self.now
        }
    }

    /// The position after `ply` actions. Any ply past the last is the present one.
    pub fn game_at(&self, ply: u32) -> AnyGame {
        self.step(ply).game
    }

    /// Each position from this ply to the present, in one pass.
    pub fn games(&self, from: u32) -> impl Iterator<Item = AnyGame> {
        self.past(from).chain([self.now]).map(|step| step.game)
    }

    /// What a client draws after `ply` actions. Unless `playable`, it offers no action.
    pub fn view_at(&self, ply: u32, playable: bool) -> View {
        self.step(ply).view(playable)
    }

    /// What the action that led to this ply caused.
    pub fn notes_at(&self, ply: u32) -> Vec<Note> {
        match ply {
            _ if ply >= self.ply() => self.notes.clone(),
            0 => Vec::new(),
            _ => self.game_at(ply - 1).notes(self.actions[ply as usize - 1]),
        }
    }

    /// Each ply from this one to the present, in one pass.
    pub fn plies(&self, from: u32) -> impl Iterator<Item = Ply> {
        let mut before = from.checked_sub(1).map(|ply| self.game_at(ply));
        (from..=self.ply())
            .zip(self.past(from).chain([self.now]))
            .map(move |(ply, step)| {
                let notes = before
                    .replace(step.game)
                    .zip(step.action)
                    .map(|(game, action)| game.notes(action));
                Ply {
                    ply,
                    view: step.view(true),
                    notes: notes.unwrap_or_default(),
                }
            })
    }

    /// The actions that led to the present position, in order.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.actions.iter().copied()
    }

    /// The latest positions before `ply` that would count towards a repetition, oldest first.
    pub fn before(&self, ply: u32) -> Vec<AnyGame> {
        let span = if self.seen.is_some() {
            ply.min(NO_PROGRESS.into())
        } else {
            0
        };
        self.past(ply - span)
            .take(span as usize)
            .map(|step| step.game)
            .collect()
    }

    fn next(&self, action: Action) -> Result<Step, Illegal> {
        rule!(self.now.outcome.is_none(), "the game is over");
        let step = self.now.after(action)?;
        let drawn = || self.draw_by_rule(&step).map(Outcome::no_winner);
        let outcome = step.game.outcome().or_else(drawn);
        Ok(Step { outcome, ..step })
    }

    /// Why the game would be drawn if this were its next step.
    fn draw_by_rule(&self, step: &Step) -> Option<Reason> {
        if let Some(seen) = &self.seen {
            if seen
                .get(&step.game.repeatable())
                .is_some_and(|&times| times >= 2)
            {
                return Some(Reason::Repetition);
            }
            if step.quiet_turns >= NO_PROGRESS && !step.game.is_mid_turn() {
                return Some(Reason::NoProgress);
            }
        }
        (self.ply() + 1 >= MAX_PLIES).then_some(Reason::MoveLimit)
    }

    /// Checks an action, and tells whether it would end the game, without playing it.
    ///
    /// # Errors
    ///
    /// If the game is over, or the action is illegal.
    pub fn preview(&self, action: Action) -> Result<Option<Outcome>, Illegal> {
        self.next(action).map(|step| step.outcome)
    }

    /// Plays an action.
    ///
    /// # Errors
    ///
    /// If the game is over, or the action is illegal. Nothing changes then.
    pub fn play(&mut self, action: Action) -> Result<(), Illegal> {
        let next = self.next(action)?;
        if let Some(seen) = &mut self.seen {
            *seen.entry(next.game.repeatable()).or_default() += 1;
        }
        if self.actions.len().is_multiple_of(STRIDE) {
            self.checkpoints.push(self.now);
        }
        self.actions.push(action);
        self.notes = self.now.game.notes(action);
        self.now = next;
        Ok(())
    }

    /// Takes back every action after `ply`.
    pub fn rewind(&mut self, ply: u32) {
        if ply >= self.ply() {
            return;
        }
        self.seen = self.seen.take().map(|mut seen| {
            for undone in self.past(ply + 1).chain([self.now]) {
                seen.entry(undone.game.repeatable())
                    .and_modify(|times| *times -= 1);
            }
            seen
        });
        self.notes = self.notes_at(ply);
        self.now = self.step(ply);
        self.actions.truncate(ply as usize);
        self.checkpoints
            .truncate(self.actions.len().div_ceil(STRIDE));
    }

    /// The plies at which earlier turns began, the latest first.
    pub fn turn_starts(&self) -> impl Iterator<Item = u32> {
        (0..self.ply())
            .rev()
            .filter(|&ply| ply == 0 || !self.actions[ply as usize].continues_turn())
    }
}
