//! The lessons to choose from.

use parlor_protocol::Game;

use super::{
    context::Context,
    intent::Intent,
    menu_page::MenuContent,
    route::Route,
    showcase,
    thumbnail::{Thumbnail, draw_gallery},
};
use crate::tui::widgets::{Area, Canvas, Menu, Row, section};

pub struct Lessons;

fn motto(game: Game) -> &'static str {
    match game {
        Game::Morris => "Line up three men",
        Game::Onitama => "A duel with five cards",
        Game::Tribe => "Seven caves to brave",
    }
}

/// A board of each game, which opens its lesson.
pub fn draw_games(canvas: &mut Canvas<'_, Intent>, area: Area) {
    let views = Game::ALL.map(showcase::of);
    let thumbnails = Game::ALL
        .into_iter()
        .zip(&views)
        .filter_map(|(game, view)| {
            Some(Thumbnail {
                view: view.as_ref()?,
                title: game.title().into(),
                remark: motto(game).into(),
                target: Route::Lesson(game).into(),
            })
        });
    draw_gallery(canvas, area, &thumbnails.collect::<Vec<_>>());
}

impl MenuContent for Lessons {
    fn title(&self, _cx: &Context) -> String {
        "Learn a game".into()
    }

    fn menu(&self, _cx: &Context) -> Menu<Intent> {
        let rows = Game::ALL.map(|game| Row::link(game.title(), Route::Lesson(game)));
        let mut menu = Menu::single([section("Two minutes each, played on the board", rows)]);
        menu.widest = Some(134);
        menu
    }

    fn draw_below(&self, canvas: &mut Canvas<'_, Intent>, room: Area, _cx: &Context) {
        draw_games(canvas, room);
    }
}
