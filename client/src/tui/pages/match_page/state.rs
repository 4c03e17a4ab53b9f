//! How the user is looking at a match, and what follows from that and the match together.

use parlor_protocol::{
    Action, Command, Id, MatchState, OfferKind, Seat, View, permission::Ability,
};

use crate::{
    model::KnownMatch,
    tui::{
        boards::{Badge, Board, Diagram, Marks, MoveChooser, board},
        pages::{context::Context, intent::Intent, route::Source},
    },
};

/// What the parts of the page draw from, beside the match itself.
pub struct Viewpoint {
    pub source: Source,
    /// The match was over when it was opened, so it is a record, and is not to be rewound.
    pub read_only: bool,
    /// An earlier position that is shown in place of the live one.
    pub earlier_ply: Option<u32>,
    pub chooser: MoveChooser,
    pub hinting: bool,
    pub evaluating: bool,
    pub reviewing: bool,
    /// The button that Tab has reached.
    pub focus: Option<Intent>,
}

/// A match as it is shown just now.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub cx: &'a Context,
    pub known: &'a KnownMatch,
    pub viewpoint: &'a Viewpoint,
}

impl<'a> Shown<'a> {
    pub fn id(self) -> Id {
        self.known.id()
    }

    pub fn state(self) -> &'a MatchState {
        self.known.state()
    }

    pub fn ply(self) -> u32 {
        self.viewpoint.earlier_ply.unwrap_or(self.state().now.ply)
    }

    pub fn view(self) -> &'a View {
        self.known.at(self.viewpoint.earlier_ply).0
    }

    pub fn board(self) -> &'a dyn Board {
        board(self.view())
    }

    pub fn badge(self, seat: Seat) -> Badge {
        self.board().badge(seat, &self.cx.theme)
    }

    /// Whether to offer this: the server must allow it, and a record is left as it is.
    pub fn may(self, ability: Ability) -> bool {
        let rewinds = matches!(
            ability,
            Ability::Propose(OfferKind::Undo | OfferKind::Reset)
        );
        let is_withheld = match self.viewpoint.source {
            Source::File => ability != Ability::Analyse,
            Source::Server | Source::Tv => self.viewpoint.read_only && rewinds,
        };
        !is_withheld && self.cx.model.may(self.id(), ability)
    }

    /// Whether the user can move in the position shown.
    pub fn may_move(self) -> bool {
        self.viewpoint.earlier_ply.is_none() && self.may(Ability::Move)
    }

    pub fn command(self, command: Command) -> Intent {
        Intent::command(self.id(), command)
    }

    /// The coach's action for the position shown, when it has been asked for.
    pub fn hint(self) -> Option<Action> {
        let analysis = self.known.analyses().get(&self.ply())?;
        analysis.best.filter(|_| self.viewpoint.hinting)
    }

    pub fn diagram(self) -> Diagram<'a> {
        let (view, notes) = self.known.at(self.viewpoint.earlier_ply);
        let marks = Marks {
            choosing: self.may_move(),
            hint: self.hint(),
            notes,
            earlier: self
                .known
                .plies()
                .get(..self.ply() as usize)
                .unwrap_or_default(),
            ..self.viewpoint.chooser.marks(view)
        };
        Diagram { view, marks }
    }
}
