//! The ways in which a place on a board is marked.

use ratatui::style::{Color, Style};

use crate::tui::widgets::{Theme, solid};

/// Each has a colour, and a pair of signs for where there is none.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Highlight {
    Refused,
    Selected,
    /// Both cards lead here.
    Ambiguous,
    Reachable,
    /// The piece here can be taken by the move being chosen.
    Capture,
    /// A man that a mill may remove, or a master that is under attack.
    Danger,
    /// An opposing piece that is being looked at, and where it can go.
    Inspected,
    /// Part of a hint or a premove.
    Planned,
    Last,
}

impl Highlight {
    pub fn fill(self, theme: &Theme) -> Color {
        let fills = &theme.highlights;
        match self {
            Self::Refused | Self::Danger => fills.danger,
            Self::Selected => fills.selected,
            Self::Ambiguous | Self::Reachable | Self::Capture => fills.reachable,
            Self::Inspected | Self::Planned => fills.aside,
            Self::Last => fills.last,
        }
    }

    /// For its signs on a typed board.
    pub fn style(self, theme: &Theme) -> Style {
        match self {
            Self::Refused | Self::Danger => solid(theme.alert),
            Self::Selected => solid(theme.selected),
            Self::Ambiguous | Self::Reachable | Self::Capture => solid(theme.reachable),
            Self::Inspected | Self::Planned => solid(theme.notice),
            Self::Last => theme.notice,
        }
    }

    pub fn signs(self) -> [&'static str; 2] {
        match self {
            Self::Refused => ["!", "!"],
            Self::Selected => ["[", "]"],
            Self::Ambiguous | Self::Planned => ["?", "?"],
            Self::Reachable => ["•", "•"],
            Self::Capture | Self::Danger => ["×", "×"],
            Self::Inspected => [":", ":"],
            Self::Last => ["»", "«"],
        }
    }

    /// Whether a painted board shows its signs too, so that red is never told from green by colour alone.
    pub fn is_signed(self) -> bool {
        matches!(self, Self::Refused | Self::Ambiguous | Self::Danger)
    }
}

pub const CURSOR: [&str; 2] = ["▸", "◂"];
