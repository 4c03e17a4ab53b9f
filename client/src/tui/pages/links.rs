//! Rows that several menus have.

use parlor_protocol::{MatchState, Name, Request, Variant};

use super::{
    context::Context,
    effect::Effect,
    intent::Intent,
    route::{FormKind, Origin, Route},
    thumbnail::Thumbnail,
};
use crate::{net::lan::Listed, tui::widgets::Row, words};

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

pub fn settings() -> Row<Intent> {
    Row::link("Settings", Route::Settings)
}

pub fn study() -> Vec<Row<Intent>> {
    vec![
        Row::link("Learn a game", Route::Lessons),
        Row::link("Puzzles", Route::Puzzles),
        Row::link("Analysis board", Route::board(Variant::Six)),
        Row::link("My studies", Route::Studies { deleting: false }),
    ]
}

/// The user's unfinished matches, each with the way into it and a word on how it stands.
fn unfinished(cx: &Context) -> impl Iterator<Item = (&MatchState, Intent, String)> {
    let running = cx.model.my_matches().into_iter().map(|known| {
        let state = known.state();
        let standing = words::own_standing(state, cx.me(), known.running_clock_ms(cx.now));
        (
            state,
            Route::Match(known.id(), Origin::Server).into(),
            standing,
        )
    });
    let paused = cx.model.paused().map(|state| {
        (
            state,
            Intent::send(Request::watch(state.id())),
            "paused".into(),
        )
    });
    paused.chain(running)
}

pub fn my_matches(cx: &Context) -> impl Iterator<Item = Row<Intent>> {
    unfinished(cx).map(|(state, open, standing)| {
        let (players, game) = (words::players(state), words::title(state));
        // A narrow screen cuts the end off, and a deadline matters more than the game's name.
        match state.info.is_over_days() {
            true => Row::link(format!("{players}, {standing}  {game}"), open),
            false => Row::link(format!("{players}  {game}, {standing}"), open),
        }
    })
}

pub fn my_boards(cx: &Context) -> Vec<Thumbnail<'_>> {
    let boards = unfinished(cx).map(|(state, target, remark)| Thumbnail {
        view: &state.now.view,
        title: words::players(state),
        remark,
        value: None,
        target,
    });
    boards.collect()
}

pub fn connect(server: &Listed, cx: &Context) -> Effect {
    Effect::Connect(server.chosen(cx.tls))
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
