//! What surrounds every page: the header and the footer.

use ratatui::style::Style;

use crate::tui::{
    pages::{Context, Effect, Intent, Location, Route},
    widgets::{self, Area, Canvas, KeyHint, Toast, solid, width},
};

const LEAST_COLUMNS: i32 = 80;
const LEAST_ROWS: i32 = 24;

pub fn fits(screen: Area) -> bool {
    screen.w >= LEAST_COLUMNS && screen.h >= LEAST_ROWS
}

pub fn draw_too_small<T>(canvas: &mut Canvas<'_, T>) {
    let screen @ Area { w, h, .. } = canvas.area();
    let text =
        format!("Too small: Parlor needs {LEAST_COLUMNS}x{LEAST_ROWS}, and this is {w}x{h}.");
    canvas.paragraph(screen, &text, canvas.theme.strong);
}

pub fn draw_header(
    canvas: &mut Canvas<'_, Intent>,
    title: &str,
    connecting: Option<&str>,
    cx: &Context,
) {
    let line = canvas.area().row(0);
    let after_logo = canvas.put(line.x, line.y, " Parlor ", solid(cx.theme.accent));
    let after_title = canvas.line(line.right_of(after_logo + 1), title, cx.theme.strong);
    let (status, style) = connection_status(connecting, cx);
    let room = line.inset(1, 0);
    let start = (room.right() - width(&status)).max(after_title + 2);
    canvas.line(room.right_of(start), &status, style);
}

fn connection_status(connecting: Option<&str>, cx: &Context) -> (String, Style) {
    let theme = &cx.theme;
    if let Some(address) = connecting {
        return (format!("connecting to {address}…"), theme.notice);
    }
    if cx.model.is_down() {
        return (
            " connection lost, reconnecting… ".into(),
            solid(theme.alert),
        );
    }
    if let Some(percent) = cx.model.solving() {
        return (format!("solving the game: {percent}%"), theme.notice);
    }
    let me = cx.me();
    let text = match &cx.location {
        Location::Local => me.to_string(),
        Location::Replay => "replay".into(),
        Location::Hosting(_) => format!("{me} · hosting"),
        Location::Remote(address) => format!("{me} · {address}"),
    };
    (text, theme.plain)
}

/// The page's own hints, and then those that every page has.
pub fn draw_footer(
    canvas: &mut Canvas<'_, Intent>,
    mut hints: Vec<KeyHint<Intent>>,
    route: &Route,
    toast: Option<&Toast>,
) {
    hints.push(KeyHint::clickable("?", "help", Intent::Help));
    hints.push(if *route == Route::Home {
        KeyHint::clickable("q", "quit", Effect::Quit.minding_guests())
    } else {
        KeyHint::clickable("Esc", "back", Intent::Back)
    });
    let screen = canvas.area();
    widgets::draw_footer(canvas, screen.row(screen.h - 1).inset(1, 0), hints, toast);
}
