//! The one way in which a page asks for anything.

use parlor_protocol::{Command, Id, Request};

use super::{
    effect::Effect,
    form::FormMessage,
    lesson::LessonMessage,
    match_page::MatchMessage,
    new_tournament::PlanChoice,
    route::Route,
    settings::Setting,
    study::{AnalysisMessage, EditorMessage, PuzzleMessage},
};
use crate::tui::{
    boards::Spot,
    widgets::{Dialog, Toast},
};

/// Rows, buttons and a dialog's answers each stand for one of these, so whatever a click can do, a key can too.
#[derive(Debug, Clone, PartialEq)]
pub enum Intent {
    Open(Route),
    /// After a question, if the page has unsaved work.
    Back,
    /// The same with no question.
    Discard,
    Help,
    Ask(Box<Dialog<Intent>>),
    Tell(Toast),
    /// Takes away a warning that may no longer be true.
    WithdrawWarning,
    Set(Setting),
    /// For the page in view.
    Page(Message),
    /// For the shell.
    Effect(Effect),
    /// Sends a request whose reply only the page in view hears of: it opens no page, and shows no refusal.
    Quietly(Request),
    /// Goes to another server by the effect, and goes on once there.
    ConnectThen(Effect, Box<Intent>),
    /// One after the other.
    All(Vec<Intent>),
}

/// A change to a page's own state.
#[derive(Debug, Clone, PartialEq)]
pub enum Message {
    /// On any page with a board.
    Pick(Spot),
    Match(MatchMessage),
    Form(FormMessage),
    Plan(PlanChoice),
    Lesson(LessonMessage),
    Analysis(AnalysisMessage),
    Editor(EditorMessage),
    Puzzle(PuzzleMessage),
}

/// A message has reached another page than its own, which can be replaced while a dialog is open.
pub struct WrongPage;

impl Intent {
    pub fn send(request: impl Into<Request>) -> Self {
        Self::Effect(Effect::Send(request.into()))
    }

    pub fn command(id: Id, command: Command) -> Self {
        Self::send(Request::command(id, command))
    }

    /// The same, after a question.
    pub fn confirmed(self, question: impl ToString) -> Self {
        Dialog::confirm("Are you sure?", &question.to_string(), self).into()
    }
}

macro_rules! intents_from {
    ($($value:ident: $type:ty => $intent:expr,)+) => {$(
        impl From<$type> for Intent {
            fn from($value: $type) -> Self {
                $intent
            }
        }
    )+};
}

intents_from! {
    route: Route => Self::Open(route),
    dialog: Dialog<Intent> => Self::Ask(Box::new(dialog)),
    effect: Effect => Self::Effect(effect),
    spot: Spot => Self::Page(Message::Pick(spot)),
    message: MatchMessage => Self::Page(Message::Match(message)),
    message: FormMessage => Self::Page(Message::Form(message)),
    choice: PlanChoice => Self::Page(Message::Plan(choice)),
    message: LessonMessage => Self::Page(Message::Lesson(message)),
    message: AnalysisMessage => Self::Page(Message::Analysis(message)),
    message: PuzzleMessage => Self::Page(Message::Puzzle(message)),
    message: EditorMessage => Self::Page(Message::Editor(message)),
}

/// What a page has asked for. The app carries it out in order, once the page has had its turn.
#[derive(Default)]
pub struct Intents(pub Vec<Intent>);

impl Intents {
    pub fn push(&mut self, intent: impl Into<Intent>) {
        self.0.push(intent.into());
    }

    pub fn send(&mut self, request: impl Into<Request>) {
        self.push(Intent::send(request));
    }

    pub fn tell(&mut self, text: impl ToString) {
        self.push(Intent::Tell(Toast::Info(text.to_string())));
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.push(Intent::Tell(Toast::Error(text.to_string())));
    }
}
