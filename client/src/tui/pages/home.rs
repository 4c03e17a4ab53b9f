//! The first page: the menu on this machine, or on a shared server its lobby.

use super::{
    context::{Context, Location},
    effect::Effect,
    intent::{Intent, Outbox, PageMessage},
    links, lobby,
    menu_page::MenuContent,
    prompts,
    route::{FormKind, Route},
};
use crate::tui::widgets::{Menu, Row, section};

const LOGO: &[&str] = &[
    "┏━┓ ┏━┓ ┏━┓ ╻   ┏━┓ ┏━┓",
    "┣━┛ ┣━┫ ┣┳┛ ┃   ┃ ┃ ┣┳┛",
    "╹   ╹ ╹ ╹┗╸ ┗━╸ ┗━┛ ╹┗╸",
];

const GAMES: [(&str, &str); 3] = [
    ("Morris", "Line up three men, and take one of theirs."),
    ("Onitama", "A duel in which cards decide how pieces move."),
    (
        "Save the Tribe",
        "Seven caves, seven monsters, one artifact.",
    ),
];

pub struct Home;

#[derive(Debug, PartialEq)]
struct AskName;

impl MenuContent for Home {
    fn title(&self, cx: &Context) -> String {
        let is_local = cx.location == Location::Local;
        if is_local { "" } else { "Lobby" }.into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        if cx.location == Location::Local {
            local_menu(cx)
        } else {
            lobby::menu(cx)
        }
    }

    fn quit(&self) -> Intent {
        Effect::Quit.minding_guests().into()
    }

    fn update(&mut self, message: &PageMessage, _cx: &Context, out: &mut Outbox) {
        if let Some(AskName) = message.get() {
            out.ask(prompts::name());
        }
        lobby::update(message, out);
    }
}

fn local_menu(cx: &Context) -> Menu<Intent> {
    let theme = &cx.theme;
    let together = [
        links::form("Play a friend", FormKind::Friend),
        Row::link("Host a server", Effect::Host),
        Row::link("Join a server", Route::Servers { watching: false }),
        Row::link("Watch", Route::Servers { watching: true }),
    ];
    let you = [
        Row::link(format!("Name: {}", cx.me()), Intent::page(AskName)),
        links::my_record(cx),
        links::bell(cx),
    ];
    let servers = cx.servers.iter();
    let servers = servers.map(|server| Row::link(server.describe(), links::connect(server, cx)));
    let games = GAMES
        .into_iter()
        .flat_map(|(name, what)| [Row::text(name, theme.strong), Row::text(what, theme.faint)]);

    let left = [
        section("Play", links::solo_games()),
        section("With others", together),
        section("You", you),
    ];
    let right = [
        section("Continue", links::my_matches(cx)),
        section("Servers", servers),
        section("The games", games),
    ];
    let logo = if theme.ascii { &["P A R L O R"] } else { LOGO };
    let mut menu = Menu::split(25, left, right);
    menu.banner = logo
        .iter()
        .map(|&line| (line.into(), theme.accent))
        .collect();
    menu
}
