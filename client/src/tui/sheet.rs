//! All that the screen knows of one match.

use std::{
    collections::{BTreeMap, VecDeque},
    time::Instant,
};

use parlor_protocol::{Analysis, Event, MatchState, Name, Note, Ply, Seat, Text, View};

const CHAT_KEPT: usize = 200;
/// A turn is a mistake if it gives away this much, on the scale from -1 (lost) to 1 (won).
const MISTAKE: f32 = 0.35;

pub struct Sheet {
    pub state: MatchState,
    /// When the clocks stood as `state` says.
    clocks_read: Instant,
    /// Every position from the start that has arrived, with no gaps.
    pub plies: Vec<Ply>,
    pub analyses: BTreeMap<u32, Analysis>,
    pub chat: VecDeque<(Name, Text)>,
}

impl Sheet {
    pub fn new(state: MatchState, now: Instant) -> Self {
        let mut sheet = Self {
            state,
            clocks_read: now,
            plies: Vec::new(),
            analyses: BTreeMap::new(),
            chat: VecDeque::new(),
        };
        sheet.file_position();
        sheet
    }

    pub fn apply(&mut self, event: &Event, now: Instant) {
        match event {
            Event::Chat { from, text, .. } => {
                self.chat.push_back((from.clone(), text.clone()));
                self.chat.drain(..self.chat.len().saturating_sub(CHAT_KEPT));
            }
            Event::Analysis(analysis) if analysis.rev == self.state.now.rev => {
                self.analyses.extend([(analysis.ply, *analysis)])
            }
            Event::History(_, plies) => {
                for ply in plies {
                    if ply.ply as usize == self.plies.len() && ply.ply <= self.state.now.ply {
                        self.plies.push(ply.clone());
                    }
                }
            }
            Event::Snapshot(new) => {
                let agreed = self
                    .state
                    .actions
                    .iter()
                    .zip(&new.actions)
                    .take_while(|(old, new)| old == new)
                    .count();
                self.keep(agreed as u32);
            }
            Event::Update(update) => self.keep(update.ply),
            _ => {}
        }
        self.state.apply(event);
        if matches!(event, Event::Snapshot(_) | Event::Update(_)) {
            self.clocks_read = now;
            self.file_position();
        }
    }

    /// Forgets what came after `ply`, which has been undone.
    fn keep(&mut self, ply: u32) {
        self.plies.truncate(ply as usize + 1);
        self.analyses.retain(|&at, _| at <= ply);
    }

    fn file_position(&mut self) {
        let now = &self.state.now;
        if self.plies.len() == now.ply as usize {
            self.plies.push(Ply {
                ply: now.ply,
                view: now.view.clone(),
                notes: now.notes.clone(),
            });
        }
    }

    /// The first ply whose position has yet to be asked for.
    pub fn missing(&self) -> Option<u32> {
        Some(self.plies.len() as u32).filter(|&ply| ply <= self.state.now.ply)
    }

    /// An earlier position, or the live one.
    pub fn at(&self, ply: Option<u32>) -> (&View, &[Note]) {
        match ply.and_then(|ply| self.plies.get(ply as usize)) {
            Some(ply) => (&ply.view, &ply.notes),
            None => (&self.state.now.view, &self.state.now.notes),
        }
    }

    pub fn time_left_ms(&self, seat: Seat, now: Instant) -> Option<u32> {
        let spent = if self.state.ticking() == Some(seat) {
            now.saturating_duration_since(self.clocks_read).as_millis()
        } else {
            0
        };
        Some(self.state.now.clocks_ms?[seat].saturating_sub(spent.try_into().unwrap_or(u32::MAX)))
    }

    /// The coach's word on the position before, if the action that led to `ply` was a mistake.
    pub fn mistake(&self, ply: u32) -> Option<&Analysis> {
        let (before, after) = (
            self.analyses.get(&ply.checked_sub(1)?)?,
            self.analyses.get(&ply)?,
        );
        let given_away = before.value.advantage() - after.value_for(before.seat).advantage();
        (given_away >= MISTAKE && before.best.as_ref() != self.state.actions.get(ply as usize - 1))
            .then_some(before)
    }
}
