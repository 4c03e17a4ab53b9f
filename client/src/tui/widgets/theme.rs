//! Every colour and style of the full screen, by what it means.

use ratatui::style::{Color, Modifier, Style};

/// How things look. No other file names a colour or a text attribute.
#[derive(Debug, Clone)]
pub struct Theme {
    /// Only ASCII characters reach the terminal.
    pub ascii: bool,
    /// Without it, styles keep their attributes and lose their colours.
    pub colour: bool,

    pub plain: Style,
    pub strong: Style,
    /// Lines, labels and remarks.
    pub faint: Style,
    /// Titles, keys, and whatever has the focus.
    pub accent: Style,
    /// Errors and danger.
    pub alert: Style,
    /// News, advice, and the last move.
    pub notice: Style,
    /// A win, good health, and the current one of several choices.
    pub good: Style,
    /// A button that cannot be pressed.
    pub disabled: Style,
    /// Laid over a button that is under the mouse.
    pub hovered: Style,

    /// A chosen piece or card.
    pub selected: Style,
    /// Where the chosen piece can go.
    pub reachable: Style,
    /// Each seat's men.
    pub morris: [Style; 2],
    /// Each seat's pieces and cards. Green, red and blue are kept for choices.
    pub onitama: [Style; 2],
    pub temples: [Style; 2],
    /// A card that cannot be played now.
    pub idle_card: Style,
    pub soldier: Style,
    /// The spring and the merchant.
    pub oasis: Style,
}

impl Theme {
    /// The terminal's own 16 colours, and among them those that read on dark and light alike.
    pub fn new(ascii: bool, colour: bool) -> Self {
        let plain = Style::new();
        let bold = plain.add_modifier(Modifier::BOLD);
        let dim = plain.add_modifier(Modifier::DIM);
        Self {
            ascii,
            colour,
            plain,
            strong: bold,
            faint: plain.fg(Color::DarkGray),
            accent: bold.fg(Color::Cyan),
            alert: bold.fg(Color::Red),
            notice: bold.fg(Color::Yellow),
            good: bold.fg(Color::Green),
            disabled: dim.fg(Color::DarkGray),
            hovered: bold.add_modifier(Modifier::UNDERLINED),
            selected: bold.fg(Color::Green),
            reachable: bold.fg(Color::LightBlue),
            morris: [bold.fg(Color::Green), bold.fg(Color::LightBlue)],
            onitama: [bold.fg(Color::Magenta), bold.fg(Color::Cyan)],
            temples: [dim.fg(Color::Magenta), dim.fg(Color::Cyan)],
            idle_card: dim,
            soldier: bold.fg(Color::Green),
            oasis: bold.fg(Color::LightBlue),
        }
    }

    /// The style as this terminal is to get it.
    pub(super) fn shown(&self, mut style: Style) -> Style {
        if !self.colour {
            style.fg = None;
            style.bg = None;
        }
        Style::reset().patch(style)
    }
}

/// The style as a solid tile. Reversing, unlike a background colour, survives `NO_COLOR`.
pub const fn solid(style: Style) -> Style {
    style.add_modifier(Modifier::REVERSED)
}
