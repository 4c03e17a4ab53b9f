//! The list of a server's tournaments and seasons.

use parlor_protocol::{TournamentRequest, tournament::TournamentInfo};

use super::{
    context::Context,
    intent::{Intent, Intents},
    links,
    menu_page::MenuContent,
    route::Route,
};
use crate::{
    tui::widgets::{Button, Menu, Row, section},
    words,
};

#[derive(Default)]
pub struct Tournaments {
    /// Those in the lobby when the list was last asked for. It is asked for again when they change.
    current: Vec<TournamentInfo>,
}

impl MenuContent for Tournaments {
    fn title(&self, _cx: &Context) -> String {
        "Tournaments".into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let open = Button::new("Open a tournament", Route::NewTournament);
        let programme = cx.model.tournaments().programme();
        let seasons = programme.seasons.iter();
        let seasons = seasons.map(|name| Row::link(name, Route::Season(name.clone())));
        let rows = programme.tournaments.iter().flat_map(|info| {
            [
                Row::link(
                    format!("{}  {}", info.id, words::tournament_heading(info)),
                    Route::Tournament(info.id),
                ),
                Row::text(format!("  {}", words::tournament(info)), cx.theme.faint),
            ]
        });
        Menu::single([
            vec![Row::Buttons("", vec![open]), Row::Gap],
            section("Seasons", seasons),
            section("On this server", links::or_remark(rows, "None yet.", cx)),
        ])
    }

    fn enter(&mut self, cx: &Context, out: &mut Intents) {
        self.current.clone_from(&cx.model.lobby().tournaments);
        out.send(TournamentRequest::List);
    }

    fn refresh(&mut self, cx: &Context, out: &mut Intents) {
        if self.current != cx.model.lobby().tournaments {
            self.enter(cx, out);
        }
    }
}
