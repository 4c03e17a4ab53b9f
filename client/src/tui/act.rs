//! The two vocabularies of the full screen: what the user can do, and what the screen wants done outside.

use parlor_protocol::{
    Action, Address, Fingerprint, Id, Name, Record, Request,
    morris::Point,
    onitama::{Card, Square},
};

use super::{
    dialog::Field,
    pages::{Choice, Page},
};

/// Keys and clicks both come down to these, so whatever one can do, the other can too.
#[derive(Debug, Clone, PartialEq)]
pub enum Act {
    Open(Page),
    Back,
    Help,
    Ask(Field),
    /// Takes the dialog's text.
    Submit,

    Do(Effect),
    Send(Request),
    /// Asks first.
    Confirm(&'static str, Request),
    /// Goes to a match that we are in already.
    Show(Id),
    Choose(Choice),
    /// Starts what the form describes.
    Begin,
    Bell,
    Play(PlayAct),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlayAct {
    Point(Point),
    Square(Square),
    Card(Card),
    Action(Action),
    /// Shows the position after this many plies; any number past the last is the live one.
    View(u32),
    Flip,
    Hint,
    Evaluate,
    Review,
    PlayOn,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    Send(Request),
    /// The effect inside, after a question if guests are playing on our server.
    Leave(Box<Effect>),
    GoLocal,
    Host,
    Connect(Address, bool),
    /// Each of these three tries the latest connection again.
    Rename(Name),
    Password(String),
    Trust(Address, Fingerprint),
    /// A dialog was closed, so a connection that it was about is not to be tried again.
    Dismissed,
    SetBell(bool),
    Save(Box<Record>),
    Ring,
    Quit,
}

impl From<PlayAct> for Act {
    fn from(act: PlayAct) -> Self {
        Self::Play(act)
    }
}

impl Act {
    pub fn leave(effect: Effect) -> Self {
        Self::Do(Effect::Leave(effect.into()))
    }
}
