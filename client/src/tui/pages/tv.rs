//! The TV while it has no match to show: the latest results.

use parlor_protocol::{Event, Lobby, LobbyRequest, MatchEvent, Request, club::Played};

use super::{
    context::Context,
    intent::{Intent, Intents},
    menu_page::MenuContent,
    route::{Origin, Route},
};
use crate::{
    tui::widgets::{Menu, Row, section},
    words,
};

#[derive(Default)]
pub struct Tv {
    /// The lobby when a match was last asked for. It is asked for again when that changes.
    tried: Lobby,
}

impl Tv {
    fn tune_in(&mut self, cx: &Context, out: &mut Intents) {
        self.tried.clone_from(cx.model.lobby());
        out.send(LobbyRequest::Tv);
        out.push(Intent::Quietly(LobbyRequest::Results.into()));
    }
}

impl MenuContent for Tv {
    fn title(&self, _cx: &Context) -> String {
        "TV".into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let row = |played: &Played| {
            Row::link(
                words::played(played),
                Intent::send(Request::watch(played.id)),
            )
        };
        let mut menu = Menu::single([section(
            "Latest results",
            cx.model.results().iter().map(row),
        )]);
        menu.banner = vec![
            ("Nobody is playing just now.".into(), cx.theme.strong),
            ("The TV starts with the next match.".into(), cx.theme.plain),
        ];
        menu
    }

    fn enter(&mut self, cx: &Context, out: &mut Intents) {
        self.tune_in(cx, out);
    }

    fn refresh(&mut self, cx: &Context, out: &mut Intents) {
        let lobby = cx.model.lobby();
        if *lobby != self.tried && !lobby.matches.is_empty() {
            self.tune_in(cx, out);
        }
    }

    fn reply(&mut self, request: &Request, reply: &Event, _cx: &Context, out: &mut Intents) {
        if *request == LobbyRequest::Tv.into()
            && let Event::Match(MatchEvent::Snapshot(state)) = reply
        {
            out.push(Route::Match(state.id(), Origin::Tv));
        }
    }
}
