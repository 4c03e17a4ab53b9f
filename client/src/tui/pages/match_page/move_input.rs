//! From keys and clicks on the board to moves: at once, after the answer to the last one, as a premove, or as a walk.

use crossterm::event::KeyCode;
use parlor_protocol::{Action, Command, Play, View};

use super::{
    state::{Sent, Shown, UiState},
    status,
};
use crate::{
    model::KnownMatch,
    tui::{
        boards::{KeyUse, PickResult, Spot, board},
        pages::{
            context::Context,
            intent::{Intent, Intents},
        },
    },
    words,
};

/// How many inputs are kept while a move waits for its answer.
const TYPE_AHEAD: usize = 64;

#[derive(Clone, Copy)]
pub enum BoardEvent {
    Key(KeyCode),
    Pick(Spot),
}

/// The input that has yet to become moves.
#[derive(Default)]
pub struct PendingInput {
    /// What came while a move was on its way, so that fast typing loses nothing.
    type_ahead: Vec<BoardEvent>,
    /// A far spot that is being walked to.
    destination: Option<Spot>,
}

impl PendingInput {
    pub fn is_walking(&self) -> bool {
        self.destination.is_some()
    }

    pub fn stop_walking(&mut self) {
        self.destination = None;
    }
}

/// The parts of the page that moving needs, lent for one event.
pub struct MoveInput<'a> {
    pub cx: &'a Context,
    pub known: &'a KnownMatch,
    pub ui: &'a mut UiState,
    pub pending: &'a mut PendingInput,
    pub out: &'a mut Intents,
}

impl MoveInput<'_> {
    fn shown(&self) -> Shown<'_> {
        Shown {
            cx: self.cx,
            known: self.known,
            ui: self.ui,
        }
    }

    /// Returns whether the board has a use for the input.
    pub fn input(&mut self, input: BoardEvent) -> bool {
        self.pending.stop_walking();
        if self.ui.sent.is_some() {
            if self.pending.type_ahead.len() < TYPE_AHEAD {
                self.pending.type_ahead.push(input);
            }
            return true;
        }
        let spot = match input {
            BoardEvent::Pick(spot) => spot,
            BoardEvent::Key(key) => {
                let imagined = self.shown().premove_view();
                let (view, _) = self.known.at(self.ui.earlier_ply);
                match self.ui.chooser.key(imagined.as_ref().unwrap_or(view), key) {
                    KeyUse::Picks(spot) => spot,
                    KeyUse::Used => return true,
                    KeyUse::Unused => return false,
                }
            }
        };
        self.pick(spot);
        true
    }

    fn pick(&mut self, spot: Spot) {
        let (view, _) = self.known.at(self.ui.earlier_ply);
        if self.shown().may_move() {
            match self.ui.chooser.pick(view, spot) {
                PickResult::Partial => {}
                PickResult::Refused(why) => self.out.warn(why),
                PickResult::Move(action) if self.asks_first(view, action) => {}
                PickResult::Move(action) => {
                    self.pending.destination = board(view).is_far(spot).then_some(spot);
                    self.send(action);
                }
            }
        } else if let Some(imagined) = self.shown().premove_view() {
            self.ui.premove = None;
            match self.ui.chooser.pick(&imagined, spot) {
                PickResult::Partial => {}
                PickResult::Refused(why) => self.out.warn(why),
                PickResult::Move(action) => self.ui.premove = Some(action),
            }
        } else if !self.ui.chooser.inspect(view, spot) {
            let why = status::why_no_move(self.shown());
            self.out.warn(why);
            self.ui.chooser.refuse(spot);
        }
    }

    fn send(&mut self, action: Action) {
        self.ui.chooser.clear();
        self.ui.hinting &= self.shown().is_solo();
        self.ui.sent = Some(Sent {
            action,
            at: self.cx.now,
        });
        self.out.push(self.command(action));
    }

    fn command(&self, action: Action) -> Intent {
        let (play, rev) = (Play::Action(action), Some(self.known.state().now.rev));
        Intent::command(self.known.id(), Command::Move { play, rev })
    }

    /// Asks before an action that the board shows to be fatal, and says whether it has.
    fn asks_first(&mut self, view: &View, action: Action) -> bool {
        let (View::Tribe(scene), Action::Tribe(answer)) = (view, action) else {
            return false;
        };
        let Some(warning) = words::last_warning(&scene.position, answer) else {
            return false;
        };
        self.out.push(
            self.command(action)
                .confirmed(format!("{warning} Go ahead?")),
        );
        true
    }

    /// The server has answered the move that was sent, so the input that waited goes on.
    pub fn answered(&mut self) {
        self.ui.sent = None;
        for input in std::mem::take(&mut self.pending.type_ahead) {
            self.input(input);
        }
    }

    /// Plays the premove or the next step of a walk, if its time has come.
    pub fn go_on(&mut self) {
        if self.ui.sent.is_some() {
            return;
        }
        if !self.shown().may_move() {
            self.pending.stop_walking();
        } else if let Some(action) = self.ui.premove.take() {
            if self.known.state().now.view.legal().contains(&action) {
                self.send(action);
            } else {
                let action = self.shown().notation().action(action);
                self.out
                    .tell(format!("Your premove, {action}, is not legal now."));
            }
        } else if self.ui.animation.progress(self.cx.now).is_none()
            && let Some(spot) = self.pending.destination.take()
        {
            self.pick(spot);
        }
    }
}
