//! A season: its table of points, and its tournaments.

use parlor_protocol::{Text, TournamentRequest, season::Season, text};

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

pub struct SeasonPage {
    pub name: Text,
}

/// The season of this name, once it has come.
pub fn known<'a>(name: &Text, cx: &'a Context) -> Option<&'a Season> {
    let key = |name: &Text| text::normalise(name.as_str());
    let season = cx.model.tournaments().season()?;
    (key(&season.title) == key(name)).then_some(season)
}

impl MenuContent for SeasonPage {
    fn title(&self, _cx: &Context) -> String {
        format!("Season {}", self.name)
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let Some(season) = known(&self.name, cx) else {
            return Menu::single([]);
        };
        let save = Intent::send(TournamentRequest::SeasonTable(self.name.clone()));
        let save = Button::new("Save the table", save).enabled(!season.rows.is_empty());
        let rows = season.rows.iter().map(|row| match row.player.person() {
            Some(name) => links::person(words::season_row(row), name),
            None => Row::text(words::season_row(row), cx.theme.plain),
        });
        let head = season
            .rows
            .first()
            .map(|_| Row::text(words::SEASON_HEAD, cx.theme.faint));
        let all = season.played.iter().chain(&season.coming).rev();
        let tournaments =
            all.map(|info| Row::link(words::tournament_heading(info), Route::Tournament(info.id)));
        let mut menu = Menu::single([
            vec![Row::Buttons("", vec![save]), Row::Gap],
            section("Table", head.into_iter().chain(rows)),
            section("Tournaments", tournaments),
        ]);
        menu.banner = vec![(words::season_progress(season), cx.theme.strong)];
        menu
    }

    fn enter(&mut self, _cx: &Context, out: &mut Intents) {
        out.send(TournamentRequest::Season(self.name.clone()));
    }
}
