//! An id that may be a tournament's or a match's. This page finds out which, and makes way for it.

use parlor_protocol::{Event, Id, Request, TournamentCommand, TournamentRequest};

use super::{
    context::Context,
    intent::{Intent, Intents},
    menu_page::MenuContent,
    route::Route,
};
use crate::tui::widgets::Menu;

pub struct FindPage {
    pub id: Id,
    pub watching: bool,
}

impl FindPage {
    fn follow(&self) -> Request {
        TournamentRequest::Command(self.id, TournamentCommand::Follow).into()
    }
}

impl MenuContent for FindPage {
    fn title(&self, _cx: &Context) -> String {
        self.id.to_string()
    }

    fn menu(&self, _cx: &Context) -> Menu<Intent> {
        Menu::single([])
    }

    fn enter(&mut self, _cx: &Context, out: &mut Intents) {
        out.push(Intent::Quietly(self.follow()));
    }

    fn reply(&mut self, request: &Request, reply: &Event, _cx: &Context, out: &mut Intents) {
        if *request != self.follow() {
            return;
        }
        if let Event::Tournament(_) = reply {
            return out.push(Route::tournament(self.id, self.watching));
        }
        out.push(Intent::Back);
        out.send(Request::enter(self.id, self.watching));
    }
}
