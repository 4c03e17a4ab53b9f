//! The picture that the pages of study share: a board, a panel on its right, and a status line below.

use parlor_protocol::study::Severity;
use ratatui::style::Style;

use crate::tui::{
    boards::Diagram,
    pages::intent::Intent,
    widgets::{Area, Button, Canvas, Theme, draw_buttons},
};

/// The line under the board.
pub struct StatusLine {
    pub text: String,
    pub style: Style,
    pub buttons: Vec<Button<Intent>>,
}

impl StatusLine {
    pub fn new(text: impl ToString, style: Style) -> Self {
        Self {
            text: text.to_string(),
            style,
            buttons: Vec::new(),
        }
    }

    pub fn with(mut self, label: &str, intent: impl Into<Intent>) -> Self {
        self.buttons.push(Button::new(label, intent));
        self
    }
}

/// Returns the inside of the panel.
pub fn draw(
    canvas: &mut Canvas<'_, Intent>,
    area: Area,
    diagram: &Diagram<'_>,
    status: &StatusLine,
    focus: Option<&Intent>,
) -> Area {
    let margin = i32::from(area.h >= 30);
    let upper = area.with_height(area.h - 1).inset(2 * margin, margin);
    let panel = upper.right_of(upper.right() - (area.w * 3 / 10).clamp(27, 46));
    let board = upper.with_width(upper.w - panel.w - margin);
    canvas.nested(Intent::from, |canvas| diagram.draw(canvas, board));

    let line = area.foot(1);
    let buttons_x = line.right() - status.buttons.iter().map(Button::width).sum::<i32>();
    let room = line.with_width(buttons_x - line.x - 1);
    canvas.line(room.right_of(room.x + 2), &status.text, status.style);
    draw_buttons(canvas, line.right_of(buttons_x), &status.buttons, focus);

    canvas.card(panel);
    panel.inset(1 + margin, margin)
}

pub fn severity_style(severity: Severity, theme: &Theme) -> Style {
    if severity == Severity::Inaccuracy {
        theme.notice
    } else {
        theme.alert
    }
}
