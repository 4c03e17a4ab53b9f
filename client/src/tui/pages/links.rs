//! Rows that several menus have.

use parlor_protocol::Name;

use super::{
    context::Context,
    effect::Effect,
    intent::Intent,
    route::{FormKind, Route, Source},
};
use crate::{net::discover::Found, tui::widgets::Row, words};

pub fn form(text: &str, kind: FormKind) -> Row<Intent> {
    Row::link(text, Route::Form(kind))
}

/// The games that need nobody else.
pub fn solo_games() -> [Row<Intent>; 3] {
    [
        form("Play the computer", FormKind::Computer),
        form("Play at this keyboard", FormKind::Keyboard),
        form("Save the Tribe", FormKind::Tribe),
    ]
}

pub fn person(text: impl ToString, name: &Name) -> Row<Intent> {
    Row::link(text, Route::profile(name))
}

pub fn my_record(cx: &Context) -> Row<Intent> {
    person("My record", cx.me())
}

pub fn bell(cx: &Context) -> Row<Intent> {
    let text = if cx.bell { "Bell: on" } else { "Bell: off" };
    Row::link(text, Intent::ToggleBell)
}

pub fn my_matches(cx: &Context) -> impl Iterator<Item = Row<Intent>> {
    cx.model.my_matches().into_iter().map(|known| {
        let text = words::saved(known.state(), cx.me());
        Row::link(text, Route::Match(known.id(), Source::Server))
    })
}

pub fn connect(server: &Found, cx: &Context) -> Effect {
    Effect::Connect {
        address: server.address.clone(),
        tls: server.encrypt(cx.tls),
    }
}

/// The rows, or a remark if there are none.
pub fn or_remark(
    rows: impl Iterator<Item = Row<Intent>>,
    remark: &str,
    cx: &Context,
) -> Vec<Row<Intent>> {
    let mut rows: Vec<_> = rows.collect();
    if rows.is_empty() {
        rows.push(Row::text(remark, cx.theme.faint));
    }
    rows
}
