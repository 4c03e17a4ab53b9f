//! What the match page's keys and clicks ask of it.

use parlor_protocol::Level;

use crate::tui::{boards::Spot, pages::intent::Intent};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Message {
    Pick(Spot),
    /// Shows the position after this many plies.
    ShowPly(u32),
    ShowLive,
    Flip,
    ToggleHint,
    ToggleEvaluation,
    Chat,
    TypeMove,
    HideEnding,
    AskLevel,
    SetLevel(Level),
}

impl From<Message> for Intent {
    fn from(message: Message) -> Self {
        Self::page(message)
    }
}

/// What a click on the board stands for.
pub fn pick(spot: Spot) -> Intent {
    Message::Pick(spot).into()
}
