//! The lessons to choose from.

use parlor_lessons::Lesson;
use parlor_protocol::{Game, Variant};

use super::{
    context::Context,
    intent::Intent,
    menu_page::MenuContent,
    route::Route,
    samples,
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

/// The lesson for what the game's form offers first.
fn first_lesson(game: Game) -> Variant {
    match game {
        Game::Morris | Game::Onitama => game.variants()[0],
        Game::Tribe => Variant::Expedition,
    }
}

/// A board of each game, which opens its lesson.
pub fn draw_games(canvas: &mut Canvas<'_, Intent>, area: Area) {
    let views = Game::ALL.map(samples::of);
    let thumbnails = Game::ALL
        .into_iter()
        .zip(&views)
        .filter_map(|(game, view)| {
            Some(Thumbnail {
                value: None,
                view: view.as_ref()?,
                title: game.title().into(),
                remark: motto(game).into(),
                target: Route::Lesson(first_lesson(game)).into(),
            })
        });
    let thumbnails: Vec<_> = thumbnails.collect();
    // Where three large ones do not fit side by side, the desert is the one that needs its size.
    match &thumbnails[..] {
        [morris, onitama, desert] if (74..133).contains(&area.w) && area.h >= 27 => {
            let area = area.centre(74, area.h);
            let stacked = if area.h >= 35 { 17 } else { 13 };
            morris.draw(canvas, Area::new(area.x, area.y, 31, stacked));
            onitama.draw(canvas, Area::new(area.x, area.y + stacked + 1, 31, stacked));
            desert.draw(canvas, Area::new(area.x + 32, area.y, 42, 23));
        }
        _ => draw_gallery(canvas, area, &thumbnails),
    }
}

impl MenuContent for Lessons {
    fn title(&self, _cx: &Context) -> String {
        "Learn a game".into()
    }

    fn menu(&self, _cx: &Context) -> Menu<Intent> {
        let rows = Lesson::ALL.map(|it| Row::link(Lesson::title_of(it), Route::Lesson(it)));
        let mut menu = Menu::single([section("Two minutes each, played on the board", rows)]);
        menu.widest = Some(134);
        menu
    }

    fn draw_below(&self, canvas: &mut Canvas<'_, Intent>, room: Area, _cx: &Context) {
        draw_games(canvas, room);
    }
}
