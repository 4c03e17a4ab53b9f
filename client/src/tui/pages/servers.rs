//! The servers to choose from.

use parlor_protocol::{Invitation, Landing, Request};

use super::{
    context::Context, effect::Effect, intent::Intent, links, menu_page::MenuContent, prompts,
    route::Route,
};
use crate::{
    net::{Remote, lan::NOTHING_FOUND},
    tui::widgets::{Menu, Row, section},
};

#[derive(Clone, Copy)]
pub struct Servers {
    pub watching: bool,
}

impl Servers {
    fn follow(self, link: Invitation, tls: bool) -> Intent {
        let landing = link.landing.clone();
        let connect = Effect::Connect(Remote::invited(link, tls));
        let then = match landing {
            Landing::Match(id) => Intent::send(Request::enter(id, self.watching)),
            Landing::Tournament(id) => Route::tournament(id, self.watching).into(),
            Landing::Lobby | Landing::Study(_) | Landing::Position(..) => match landing.studied() {
                Some(source) => Route::studying(source).into(),
                None => return self.visit(connect),
            },
        };
        Intent::ConnectThen(connect, then.into())
    }

    fn visit(self, connect: Effect) -> Intent {
        if self.watching {
            Intent::ConnectThen(connect, Intent::Open(Route::Tv).into())
        } else {
            connect.into()
        }
    }
}

impl MenuContent for Servers {
    fn title(&self, _cx: &Context) -> String {
        "Servers".into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let mut choices = Vec::new();
        for server in &cx.servers {
            let visit = self.visit(links::connect(server, cx));
            choices.push(Row::link(server.describe(), visit));
        }
        let (page, tls) = (*self, cx.tls);
        let ask = prompts::address(move |link| page.follow(link, tls));
        choices.push(Row::link("Type an address…", ask));
        let mut parts = vec![section("Choose a server", choices)];
        if cx.servers.iter().all(|server| server.title.is_none()) {
            parts.push(Row::paragraph(NOTHING_FOUND, cx.theme.plain));
        }
        Menu::single(parts)
    }
}
