//! What the user can ask for, and how a page hands it to the app.

use std::{any::Any, fmt::Debug, rc::Rc};

use parlor_protocol::{Command, Id, Request};

use super::{effect::Effect, route::Route};
use crate::{
    home::Preferences,
    tui::widgets::{Dialog, Toast},
};

/// Keys and clicks both come down to these, so whatever one can do, the other can too.
#[derive(Debug, Clone, PartialEq)]
pub enum Intent {
    Open(Route),
    Back,
    Help,
    /// Asks for a code that adds this device to a name.
    AskCode,
    ToggleBell,
    Prefer(Preferences),
    Effect(Effect),
    /// Sends a request whose reply only the page in view hears of: it opens no page, and shows no refusal.
    Quietly(Request),
    /// Asks the question, and goes on if the answer is yes.
    Confirm(String, Box<Intent>),
    /// One after the other.
    All(Vec<Intent>),
    /// Goes to another server by the effect, and goes on once there.
    ConnectThen(Effect, Box<Intent>),
    /// Goes back to the page in view, as its own business.
    Page(PageMessage),
}

impl Intent {
    pub fn send(request: impl Into<Request>) -> Self {
        Self::Effect(Effect::Send(request.into()))
    }

    pub fn command(id: Id, command: Command) -> Self {
        Self::send(Request::command(id, command))
    }

    /// Wraps a value of a page's own type, which no other file need know.
    pub fn page(message: impl Any + Debug + PartialEq) -> Self {
        Self::Page(PageMessage(Rc::new(message)))
    }

    /// The same, after a question.
    pub fn confirmed(self, question: impl ToString) -> Self {
        Self::Confirm(question.to_string(), self.into())
    }
}

impl From<Route> for Intent {
    fn from(route: Route) -> Self {
        Self::Open(route)
    }
}

impl From<Effect> for Intent {
    fn from(effect: Effect) -> Self {
        Self::Effect(effect)
    }
}

/// A value of any page's own message type.
#[derive(Debug, Clone)]
pub struct PageMessage(Rc<dyn Comparable>);

impl PageMessage {
    /// `None` if it was meant for another kind of page.
    pub fn get<M: Any>(&self) -> Option<&M> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl PartialEq for PageMessage {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

trait Comparable: Any + Debug {
    fn equals(&self, other: &PageMessage) -> bool;
}

impl<M: Any + Debug + PartialEq> Comparable for M {
    fn equals(&self, other: &PageMessage) -> bool {
        other.get() == Some(self)
    }
}

pub enum Output {
    Intent(Intent),
    Toast(Toast),
    WithdrawWarning,
    Dialog(Box<Dialog<Intent>>),
}

/// What a page wants of the app. It is done in order, once the page has had its turn.
#[derive(Default)]
pub struct Outbox(Vec<Output>);

impl Outbox {
    pub fn push(&mut self, intent: impl Into<Intent>) {
        self.0.push(Output::Intent(intent.into()));
    }

    pub fn send(&mut self, request: impl Into<Request>) {
        self.push(Intent::send(request));
    }

    pub fn tell(&mut self, text: impl ToString) {
        self.0.push(Output::Toast(Toast::Info(text.to_string())));
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.0.push(Output::Toast(Toast::Error(text.to_string())));
    }

    /// Takes away a warning that may no longer be true.
    pub fn withdraw_warning(&mut self) {
        self.0.push(Output::WithdrawWarning);
    }

    pub fn ask(&mut self, dialog: Dialog<Intent>) {
        self.0.push(Output::Dialog(dialog.into()));
    }

    pub fn into_outputs(self) -> Vec<Output> {
        self.0
    }
}
