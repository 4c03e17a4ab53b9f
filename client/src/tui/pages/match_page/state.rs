//! How the user is looking at a match, and what follows from that and the match together.

use std::time::{Duration, Instant};

use parlor_protocol::{
    Action, Command, Id, Level, MatchState, Occupant, OfferKind, Outcome, Seat, View,
    permission::Ability,
};

use crate::{
    model::KnownMatch,
    tui::{
        boards::{Animation, Badge, Board, Diagram, Marks, MoveChooser, Spot, board},
        pages::{context::Context, intent::Intent, route::Origin},
        widgets::{Area, Canvas},
    },
    words,
};

/// A move that has had no answer for this long is shown as waiting.
const SLOW_ANSWER: Duration = Duration::from_millis(400);

/// A move on its way to the server.
#[derive(Clone, Copy)]
pub struct Sent {
    pub action: Action,
    pub at: Instant,
}

impl Sent {
    pub fn overdue(self) -> Instant {
        self.at + SLOW_ANSWER
    }
}

/// What the parts of the page draw from, beside the match itself.
pub struct UiState {
    pub origin: Origin,
    /// The match was over when it was opened, so it is a record, and is not to be rewound.
    pub read_only: bool,
    /// An earlier position that is shown in place of the live one.
    pub earlier_ply: Option<u32>,
    pub chooser: MoveChooser,
    /// What to play as soon as it is the user's turn.
    pub premove: Option<Action>,
    pub sent: Option<Sent>,
    pub animation: Animation,
    /// The computer that played last, which HvR and RvR seat again.
    pub level: Level,
    pub hinting: bool,
    pub evaluating: bool,
    /// The user has seen the ending, and put its card away.
    pub ending_hidden: bool,
    /// The button that Tab has reached.
    pub focus: Option<Intent>,
}

impl UiState {
    /// The user's move, if the server is slow to take it.
    pub fn unsent(&self, now: Instant) -> Option<Action> {
        self.sent
            .filter(|sent| sent.overdue() <= now)
            .map(|sent| sent.action)
    }
}

/// A match as it is shown just now.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub cx: &'a Context,
    pub known: &'a KnownMatch,
    pub ui: &'a UiState,
}

impl<'a> Shown<'a> {
    pub fn id(self) -> Id {
        self.known.id()
    }

    pub fn state(self) -> &'a MatchState {
        self.known.state()
    }

    pub fn ply(self) -> u32 {
        self.ui.earlier_ply.unwrap_or(self.state().now.ply)
    }

    pub fn view(self) -> &'a View {
        self.known.at(self.ui.earlier_ply).0
    }

    /// The position in which a premove is chosen, while the other side is to move.
    pub fn premove_view(self) -> Option<View> {
        let state = self.state();
        let seat = self
            .only_seat()
            .filter(|&seat| state.turn() == Some(!seat))?;
        let is_live = self.ui.earlier_ply.is_none() && !state.is_waiting();
        board(self.view()).imagine(seat).filter(|_| is_live)
    }

    /// Asks the board on which the user's hand is.
    pub fn with_board<R>(self, ask: impl FnOnce(&dyn Board) -> R) -> R {
        ask(board(self.premove_view().as_ref().unwrap_or(self.view())))
    }

    /// How to write what is played from the position shown.
    pub fn notation(self) -> words::Notation {
        self.cx.notation(self.view())
    }

    /// The action that led to this ply, as the list of moves has it.
    pub fn played(self, ply: u32, action: Action) -> String {
        let known = self.known.plies().get(ply as usize);
        self.notation()
            .played(action, known.map_or(&[], |ply| &ply.notes))
    }

    pub fn badge(self, seat: Seat) -> Badge {
        board(self.view()).badge(seat, &self.cx.theme)
    }

    pub fn is_solo(self) -> bool {
        self.state().roster.seats.len() == 1
    }

    /// Whether the user waits for someone to take the open seat.
    pub fn is_inviting(self) -> bool {
        self.state().is_waiting() && self.state().is_run_by(self.cx.me())
    }

    pub fn is_rated(self) -> bool {
        self.state().now.rated
    }

    pub fn status(self) -> words::Status {
        let reader = (self.ui.origin != Origin::File).then(|| self.cx.me());
        words::status(self.state(), reader)
    }

    /// The user's seat, unless they have none or both.
    pub fn only_seat(self) -> Option<Seat> {
        match self.state().seats_of(self.cx.me())[..] {
            [seat] if self.ui.origin != Origin::File => Some(seat),
            _ => None,
        }
    }

    /// Whether the user is more than a spectator.
    pub fn has_controls(self) -> bool {
        let me = self.cx.me();
        self.ui.origin != Origin::File
            && (self.state().is_run_by(me) || self.known.is_played_by(me))
    }

    pub fn computer_level(self) -> Option<Level> {
        self.state().roster.seats.iter().find_map(Occupant::level)
    }

    /// Whether to offer this: the server must allow it, and a record is left as it is.
    pub fn may(self, ability: Ability) -> bool {
        let rewinds = matches!(
            ability,
            Ability::Propose(OfferKind::Undo | OfferKind::Reset)
        );
        let is_withheld = match self.ui.origin {
            Origin::File => ability != Ability::Analyse,
            Origin::Server | Origin::Tv => self.ui.read_only && rewinds,
        };
        !is_withheld && self.cx.model.may(self.id(), ability)
    }

    /// Whether the user can move in the position shown.
    pub fn may_move(self) -> bool {
        self.ui.earlier_ply.is_none() && self.may(Ability::Move)
    }

    pub fn command(self, command: Command) -> Intent {
        Intent::command(self.id(), command)
    }

    /// The coach's action for the position shown, when it has been asked for.
    pub fn hint(self) -> Option<Action> {
        let analysis = self.known.analyses().get(&self.ply())?;
        analysis.best.filter(|_| self.ui.hinting)
    }

    /// A danger that is pointed out, against the lower levels alone.
    pub fn warning(self) -> Option<String> {
        let is_gentle = matches!(
            self.computer_level()?,
            Level::Random | Level::Easy | Level::Medium
        );
        board(self.view())
            .warning()
            .filter(|_| is_gentle && self.may_move())
    }

    /// The result, while its card is over the board: from the end of the last move until it is put away.
    pub fn announced_result(self) -> Option<Outcome> {
        let ui = self.ui;
        let is_moving = ui.animation.progress(self.cx.now).is_some();
        let is_elsewhere = ui.read_only || ui.earlier_ply.is_some();
        self.state()
            .now
            .result
            .filter(|_| !(ui.ending_hidden || is_moving || is_elsewhere))
    }

    pub fn draw_board(self, canvas: &mut Canvas<'_, Spot>, area: Area) {
        let ui = self.ui;
        let (view, notes) = self.known.at(ui.earlier_ply);
        let imagined = self.premove_view().filter(|_| ui.chooser.has_selection());
        let plies = self.known.plies();
        let marks = Marks {
            choosing: self.may_move() || imagined.is_some(),
            hint: self.hint(),
            premove: ui.premove.or(ui.unsent(self.cx.now)),
            warning: self.warning().is_some(),
            motion: ui.animation.progress(self.cx.now),
            notes,
            earlier: plies.get(..self.ply() as usize).unwrap_or_default(),
            ..ui.chooser.marks(view)
        };
        let view = imagined.as_ref().unwrap_or(view);
        Diagram { view, marks }.draw(canvas, area);
    }
}
