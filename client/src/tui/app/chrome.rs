//! What surrounds every page: the header and the footer.

use ratatui::style::Style;

use crate::{
    model::KnownMatch,
    net::NetError,
    tui::{
        pages::{Context, Effect, Intent, Location, Origin, Route},
        widgets::{self, Area, Canvas, KeyHint, Toast, solid, width},
    },
    words,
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

/// A match of ours that is not in view, and whose clock runs all the same.
pub fn other_clock<'a>(route: &Route, cx: &'a Context) -> Option<&'a KnownMatch> {
    cx.model
        .pressing()
        .filter(|known| route.match_id() != Some(known.id()))
}

/// In the lobby and at a board: the way to the next game that waits for our move.
pub fn next_game(route: &Route, cx: &Context) -> Option<Route> {
    let is_offered = matches!(route, Route::Home | Route::Match(_, Origin::Server));
    let next = *cx.model.turns(route.match_id()).first()?;
    is_offered.then_some(Route::Match(next, Origin::Server))
}

pub fn draw_header(
    canvas: &mut Canvas<'_, Intent>,
    title: &str,
    connecting: Option<&str>,
    route: &Route,
    cx: &Context,
) {
    let line = canvas.area().row(0);
    let mut x = canvas.put(line.x, line.y, " Parlor ", solid(cx.theme.accent)) + 1;
    if let Some(known) = other_clock(route, cx) {
        x = draw_clock(canvas, line.right_of(x), known, cx) + 1;
    }
    let after_title = canvas.line(line.right_of(x), title, cx.theme.strong);
    let (status, style) = connection_status(connecting, cx);
    let room = line.inset(1, 0);
    let start = (room.right() - width(&status)).max(after_title + 2);
    canvas.line(room.right_of(start), &status, style);
}

/// The clock that runs, which leads to its match. Returns the column after it.
fn draw_clock(
    canvas: &mut Canvas<'_, Intent>,
    line: Area,
    known: &KnownMatch,
    cx: &Context,
) -> i32 {
    let state = known.state();
    let left = known.running_clock_ms(cx.now);
    let (whose, style) = if state.awaits(cx.me()) {
        ("Your", cx.theme.alert)
    } else {
        ("Their", cx.theme.notice)
    };
    let event = state.info.tournament.map_or("", |_| " Tournament game ·");
    let left = left.map(|left| words::clock(left) + " ");
    let text = format!("{event} {whose} move {}", left.unwrap_or_default());
    canvas.hit(
        line.with_width(width(&text)),
        Route::Match(known.id(), Origin::Server),
    );
    canvas.put(line.x, line.y, &text, solid(style))
}

fn connection_status(connecting: Option<&str>, cx: &Context) -> (String, Style) {
    let theme = &cx.theme;
    if let Some(address) = connecting {
        return (format!("connecting to {address}…"), theme.notice);
    }
    if let Some(NetError::Stopped(_)) = cx.model.outage() {
        return (
            " the host has stopped, reconnecting… ".into(),
            solid(theme.notice),
        );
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
    (text, theme.faint)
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
