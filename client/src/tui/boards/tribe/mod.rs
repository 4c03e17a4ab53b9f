//! Save the Tribe: the map, the soldier, the fight or the shop, and the log.

mod map;
mod sidebar;

use crossterm::event::KeyCode;
use parlor_protocol::{
    Scene, Seat,
    tribe::{self, Action, Mode, Position},
};

use super::{
    board::{Badge, Board, Controls, Gesture, Progress},
    marks::{Cell, Marks},
    selection::{Selection, Spot},
};
use crate::{
    tui::widgets::{Area, Canvas, Grid, Theme},
    words,
};

const SIDEBAR_WIDTH: i32 = 21;
/// The least rows that the log gets.
const LOG_HEIGHT: i32 = 6;

impl Board for Scene<Position, Action> {
    fn draw(&self, canvas: &mut Canvas<'_, Spot>, area: Area, marks: &Marks<'_>) {
        let room = Area::new(
            area.x,
            area.y,
            area.w - SIDEBAR_WIDTH - 2,
            area.h - LOG_HEIGHT,
        );
        let mut grid = Grid::fit(tribe::Cell::SIDE.into(), room);
        let whole = area.centre(grid.area.w + 1 + SIDEBAR_WIDTH, area.h);
        grid.area.x = whole.x - 1;
        grid.area.y = area.y + i32::from(area.h > 24);
        let sidebar = grid
            .area
            .right_of(whole.right() - SIDEBAR_WIDTH)
            .with_width(SIDEBAR_WIDTH);

        map::draw(canvas, grid, self, marks.choosing);
        sidebar::draw(canvas, sidebar, self, marks.choosing);
        draw_log(canvas, whole.below(grid.area.bottom() - area.y), marks);
    }

    fn key(&self, key: KeyCode, _cursor: Option<Cell>, _flipped: bool) -> Option<Gesture> {
        let letter = match key {
            KeyCode::Up => 'w',
            KeyCode::Down => 's',
            KeyCode::Left => 'a',
            KeyCode::Right => 'd',
            KeyCode::Char(letter) => letter,
            _ => return None,
        };
        let menu = self.position.status.mode.menu();
        let &action = menu.iter().find(|action| action.key() == letter)?;
        Some(Gesture::Pick(Spot::Action(action.into())))
    }

    fn pick(&self, selection: Selection, spot: Spot) -> Progress {
        let Spot::Action(action) = spot else {
            return Progress::Selected(selection);
        };
        Progress::Complete(action)
    }

    fn prompt(&self, _selection: Selection, _player: &str) -> String {
        let wanted = match self.position.status.mode {
            Mode::Fight { .. } => "Fight: 1 attack, 2 escape, 3 drink an elixir.",
            Mode::Shop => "Shop: 1 buy an elixir, 2 buy a shield, 3 leave.",
            Mode::Explore | Mode::Over => {
                "Step into a cave to fight, or to learn of its key. The artifact is in 7."
            }
        };
        wanted.into()
    }

    fn controls(&self) -> Controls {
        Controls {
            keys: "WASD",
            meaning: "move",
            can_flip: false,
            help: "W A S D, the arrows or a click move you.  1 2 3  fight and buy",
        }
    }

    fn badge(&self, _seat: Seat, theme: &Theme) -> Badge {
        Badge {
            sign: "S",
            style: theme.soldier,
        }
    }

    fn draw_summary(&self, canvas: &mut Canvas<'_, Spot>, line: Area, _seat: Seat, ply: u32) {
        canvas.line(line, &format!("actions: {ply}"), canvas.theme.faint);
    }
}

fn draw_log(canvas: &mut Canvas<'_, Spot>, area: Area, marks: &Marks<'_>) {
    let theme = canvas.theme;
    let latest = marks
        .notes
        .iter()
        .rev()
        .map(|note| (note.to_string(), theme.strong));
    let earlier = marks.earlier.iter().flat_map(|ply| &ply.notes).rev();
    let earlier = earlier.map(|note| (note.to_string(), theme.plain));
    let story = (words::STORY.into(), theme.plain);
    canvas.heading(area, "Log");
    canvas.tail(area.below(1), latest.chain(earlier).chain([story]));
}
