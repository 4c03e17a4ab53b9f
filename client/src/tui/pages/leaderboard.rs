//! The best players and runs, with a tab for each ranking.

use parlor_protocol::{PeopleRequest, Variant, club::Ranking};

use super::{
    context::Context,
    intent::{Intent, Intents},
    links,
    menu_page::MenuContent,
    route::Route,
};
use crate::tui::widgets::{Button, Menu, Row, section};

pub struct Leaderboard {
    pub ranking: Ranking,
}

impl Leaderboard {
    fn tab(&self, ranking: Ranking) -> Button<Intent> {
        let label = match ranking {
            Ranking::Rating(game) => game.title(),
            Ranking::Runs(variant) => variant.as_str(),
            Ranking::Daily(Variant::Expedition) => "today's expedition",
            Ranking::Daily(_) => "today's map",
        };
        Button::new(label, Route::Leaderboard(ranking)).current(ranking == self.ranking)
    }
}

impl MenuContent for Leaderboard {
    fn title(&self, _cx: &Context) -> String {
        "Leaderboards".into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        // One row would not fit the narrowest screen.
        let is_expedition = |it: &Ranking| {
            matches!(
                it,
                Ranking::Runs(Variant::Expedition) | Ranking::Daily(Variant::Expedition)
            )
        };
        let groups = Ranking::ALL.chunk_by(|one, next| is_expedition(one) == is_expedition(next));
        let tabs =
            groups.map(|group| Row::Choices("", group.iter().map(|&it| self.tab(it)).collect()));
        let tabs = tabs.flat_map(|row| [row, Row::Gap]).collect();
        let board = cx
            .model
            .leaderboard()
            .filter(|board| board.ranking == self.ranking);
        let entries = board.into_iter().flat_map(|board| &board.rows);
        let rows = (1..).zip(entries).map(|(place, (name, merit))| {
            links::person(format!("{place:>3}  {:<28}{name}", merit.to_string()), name)
        });
        let rows = links::or_remark(rows, "Nobody is ranked yet.", cx);
        let mut menu = Menu::single([tabs, section(self.ranking.title(), rows)]);
        menu.start = Some(Route::Leaderboard(self.ranking).into());
        menu
    }

    fn enter(&mut self, _cx: &Context, out: &mut Intents) {
        out.send(PeopleRequest::Leaderboard(self.ranking));
    }
}
