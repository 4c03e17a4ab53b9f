//! The choice of a puzzle.

use parlor_protocol::{Game, Variant, study::Pick};

use crate::tui::{
    pages::{context::Context, intent::Intent, menu_page::MenuContent, route::Route},
    widgets::{Menu, Row, section},
};

const ABOUT: &str = "Each is a proven win in 2 to 6 of your own turns, with one way to start. \
    Solve it at the first try to raise your rating, and get a harder one.";

pub struct Puzzles;

impl MenuContent for Puzzles {
    fn title(&self, _cx: &Context) -> String {
        "Puzzles".into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let of = |variant: Variant| {
            let rows = [
                Row::link("Next puzzle", Route::Puzzle(Pick::Next(variant))),
                Row::link("Today's puzzle", Route::Puzzle(Pick::Daily(variant))),
                Row::link("Wins that you missed", Route::Puzzle(Pick::Missed(variant))),
            ];
            section(variant.title(), rows)
        };
        let [left, right] =
            [Game::Morris, Game::Onitama].map(|game| game.variants().iter().copied().map(of));
        let mut menu = Menu::split(30, left, right);
        let lines = ABOUT.split_inclusive(". ");
        menu.banner = lines
            .map(|line| (line.trim().into(), cx.theme.faint))
            .collect();
        menu
    }
}
