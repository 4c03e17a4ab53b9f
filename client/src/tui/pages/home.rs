//! The first page: the menu on this machine, or on a shared server its lobby.

use parlor_protocol::Request;

use super::{
    context::{Context, Location},
    effect::Effect,
    intent::Intent,
    lessons, links, lobby,
    menu_page::MenuContent,
    prompts,
    route::{FormKind, Route},
    thumbnail::draw_gallery,
};
use crate::{
    tui::widgets::{Area, BIG_HEIGHT, Canvas, Menu, Row, big_text, section},
    turns::Turns,
    words,
};

pub struct HomePage;

impl MenuContent for HomePage {
    fn title(&self, cx: &Context) -> String {
        let is_local = cx.location == Location::Local;
        if is_local { "" } else { "Lobby" }.into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let mut menu = if cx.location == Location::Local {
            local_menu(cx)
        } else {
            lobby::menu(cx)
        };
        menu.widest = Some(162);
        menu
    }

    fn quit(&self) -> Intent {
        Effect::Quit.minding_guests().into()
    }

    fn draw_above(&self, canvas: &mut Canvas<'_, Intent>, room: Area, cx: &Context) -> i32 {
        if cx.location != Location::Local {
            return lobby::draw_qr_code(canvas, room, cx);
        }
        big_text(canvas, room.x, room.y, "PARLOR", cx.theme.accent);
        let beside = room.right_of(room.x + 26);
        canvas.line(beside, "Three games, to play", cx.theme.faint);
        canvas.line(beside.row(1), "alone or with friends", cx.theme.faint);
        BIG_HEIGHT + 1
    }

    fn draw_below(&self, canvas: &mut Canvas<'_, Intent>, room: Area, cx: &Context) {
        let mut boards = links::my_boards(cx);
        boards.extend(lobby::live_boards(cx));
        if !boards.is_empty() {
            draw_gallery(canvas, room, &boards);
        } else if room.h > 10 {
            canvas.heading(room, "Click a game to learn it");
            lessons::draw_games(canvas, room.below(2));
        }
    }
}

fn local_menu(cx: &Context) -> Menu<Intent> {
    let together = [
        links::form("Play a friend", FormKind::Friend),
        Row::link("Host a server", Effect::Host),
        Row::link("Join a server", Route::Servers { watching: false }),
        Row::link("Watch", Route::Servers { watching: true }),
    ];
    let you = [
        Row::link(format!("Name: {}", cx.me()), prompts::name()),
        links::my_record(cx),
        links::settings(),
    ];
    let servers = cx.servers.iter();
    let servers = servers.map(|server| Row::link(server.describe(), links::connect(server, cx)));
    let left = [
        section("Play", links::solo_games()),
        section("With others", together),
        section(
            "Study",
            links::study()
                .into_iter()
                .chain([Row::link("Open a saved game", Route::Files)]),
        ),
        section("You", you),
    ];
    let right = [
        cx.turns.iter().flat_map(turns_on).collect(),
        section("Continue", links::my_matches(cx)),
        section("Servers", servers),
    ];
    Menu::split(25, left, right)
}

/// The most pressing of the games that wait on one server. Each leads straight to its board, and a challenge to the lobby.
fn turns_on(Turns { remote, games, .. }: &Turns) -> Vec<Row<Intent>> {
    const MOST: usize = 3;
    let connect = Effect::Connect(remote.clone());
    let to_lobby = || Intent::All(vec![connect.clone().into()]);
    let rows = games.iter().take(MOST).map(|turn| {
        if turn.challenger().is_some() {
            return Row::link(words::turn(turn), to_lobby());
        }
        let open = Intent::send(Request::watch(turn.id));
        Row::link(
            words::turn(turn),
            Intent::ConnectThen(connect.clone(), open.into()),
        )
    });
    let more = games.len().saturating_sub(MOST);
    let more = (more > 0).then(|| Row::link(format!("and {more} more"), to_lobby()));
    section(
        format!("Your turn on {}", remote.address.short()),
        rows.chain(more),
    )
}
