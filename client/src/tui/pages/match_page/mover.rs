//! From keys and clicks on the board to moves: at once, after the answer to the last one, as a premove, or as a walk.

use crossterm::event::KeyCode;
use parlor_protocol::{Action, Command, Play};

use super::{
    state::{Sent, Shown, Viewpoint},
    status,
};
use crate::{
    model::KnownMatch,
    tui::{
        boards::{KeyUse, Pick, Spot, board},
        pages::{
            context::Context,
            intent::{Intent, Outbox},
        },
    },
};

/// How many inputs are kept while a move waits for its answer.
const TYPE_AHEAD: usize = 64;

#[derive(Clone, Copy)]
pub enum Input {
    Key(KeyCode),
    Pick(Spot),
}

/// The input that has yet to become moves.
#[derive(Default)]
pub struct Backlog {
    /// What came while a move was on its way, so that fast typing loses nothing.
    type_ahead: Vec<Input>,
    /// A far spot that is being walked to.
    destination: Option<Spot>,
}

impl Backlog {
    pub fn is_walking(&self) -> bool {
        self.destination.is_some()
    }

    pub fn stop_walking(&mut self) {
        self.destination = None;
    }
}

/// The parts of the page that moving needs, lent for one event.
pub struct Mover<'a> {
    pub cx: &'a Context,
    pub known: &'a KnownMatch,
    pub viewpoint: &'a mut Viewpoint,
    pub backlog: &'a mut Backlog,
    pub out: &'a mut Outbox,
}

impl Mover<'_> {
    fn shown(&self) -> Shown<'_> {
        Shown {
            cx: self.cx,
            known: self.known,
            viewpoint: self.viewpoint,
        }
    }

    /// Returns whether the board has a use for the input.
    pub fn input(&mut self, input: Input) -> bool {
        self.backlog.stop_walking();
        if self.viewpoint.sent.is_some() {
            if self.backlog.type_ahead.len() < TYPE_AHEAD {
                self.backlog.type_ahead.push(input);
            }
            return true;
        }
        let spot = match input {
            Input::Pick(spot) => spot,
            Input::Key(key) => {
                let imagined = self.shown().premove_view();
                let (view, _) = self.known.at(self.viewpoint.earlier_ply);
                match self
                    .viewpoint
                    .chooser
                    .key(imagined.as_ref().unwrap_or(view), key)
                {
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
        let (view, _) = self.known.at(self.viewpoint.earlier_ply);
        if self.shown().may_move() {
            match self.viewpoint.chooser.pick(view, spot) {
                Pick::Partial => {}
                Pick::Refused(why) => self.out.warn(why),
                Pick::Move(action) => {
                    self.backlog.destination = board(view).is_far(spot).then_some(spot);
                    self.send(action);
                }
            }
        } else if let Some(imagined) = self.shown().premove_view() {
            self.viewpoint.premove = None;
            match self.viewpoint.chooser.pick(&imagined, spot) {
                Pick::Partial => {}
                Pick::Refused(why) => self.out.warn(why),
                Pick::Move(action) => self.viewpoint.premove = Some(action),
            }
        } else if !self.viewpoint.chooser.inspect(view, spot) {
            let why = status::why_no_move(self.shown());
            self.out.warn(why);
            self.viewpoint.chooser.refuse(spot);
        }
    }

    fn send(&mut self, action: Action) {
        self.viewpoint.chooser.clear();
        self.viewpoint.hinting = false;
        self.viewpoint.sent = Some(Sent {
            action,
            at: self.cx.now,
        });
        let (play, rev) = (Play::Action(action), Some(self.known.state().now.rev));
        self.out.push(Intent::command(
            self.known.id(),
            Command::Move { play, rev },
        ));
    }

    /// The server has answered the move that was sent, so the input that waited goes on.
    pub fn answered(&mut self) {
        self.viewpoint.sent = None;
        for input in std::mem::take(&mut self.backlog.type_ahead) {
            self.input(input);
        }
    }

    /// Plays the premove or the next step of a walk, if its time has come.
    pub fn go_on(&mut self) {
        if self.viewpoint.sent.is_some() {
            return;
        }
        if !self.shown().may_move() {
            self.backlog.stop_walking();
        } else if let Some(action) = self.viewpoint.premove.take() {
            if self.known.state().now.view.legal().contains(&action) {
                self.send(action);
            } else {
                self.out
                    .tell(format!("Your premove, {action}, is not legal now."));
            }
        } else if self.viewpoint.glide.progress(self.cx.now).is_none()
            && let Some(spot) = self.backlog.destination.take()
        {
            self.pick(spot);
        }
    }
}
