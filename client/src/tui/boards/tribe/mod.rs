//! Save the Tribe: the map, the soldier, the fight or the shop, and the story.

mod expedition;
mod map;
mod sidebar;
mod sprites;

use crossterm::event::KeyCode;
use parlor_protocol::{
    Scene, Seat,
    morris::Naming,
    tribe::{Action, Cell, Mode, Position, Routes},
};

use super::{
    board::{Badge, Board, BoardKeys, KeyUse, Keyboard, Progress},
    marks::Marks,
    selection::{Selection, Spot},
};
use crate::{
    tui::widgets::{Area, Canvas, Grid, Theme},
    words,
};

const NARROWEST_SIDEBAR: i32 = 33;
const WIDEST_SIDEBAR: i32 = 66;
const GAP: i32 = 2;

impl Board for Scene<Position, Action> {
    fn draw(&self, canvas: &mut Canvas<'_, Spot>, area: Area, marks: &Marks<'_>) {
        let theme = canvas.theme;
        let side = i32::from(Cell::SIDE);
        let narrowest = match self.position.expedition {
            Some(_) => expedition::NARROWEST_SIDEBAR,
            None => NARROWEST_SIDEBAR,
        };
        let room = area.with_width(area.w - narrowest - GAP);
        if marks.bare || room.w < 2 * side || room.h < 2 * side {
            return map::draw(canvas, Grid::fit(side, area, theme), self, marks);
        }
        let mut grid = Grid::fit(side, room, theme);
        let sidebar = (area.w - grid.area.w - GAP - 2).clamp(narrowest, WIDEST_SIDEBAR);
        let tallest = self
            .position
            .expedition
            .map_or(21, |_| expedition::TALLEST_SIDEBAR);
        let whole = area.centre(
            grid.area.w + GAP + sidebar,
            grid.area.h.max(tallest).min(area.h),
        );
        (grid.area.x, grid.area.y) = (whole.x, whole.y);
        map::draw(canvas, grid, self, marks);
        let beside = whole.right_of(grid.area.right() + GAP);
        match &self.position.expedition {
            Some(it) => expedition::draw(canvas, beside, self, it, marks),
            None => sidebar::draw(canvas, beside, self, marks),
        }
    }

    fn key(&self, key: KeyCode, _keyboard: &mut Keyboard) -> KeyUse {
        let letter = match key {
            KeyCode::Up => 'w',
            KeyCode::Down => 's',
            KeyCode::Left => 'a',
            KeyCode::Right => 'd',
            KeyCode::Char(letter) => letter,
            _ => return KeyUse::Unused,
        };
        let menu = self.position.menu();
        match menu
            .iter()
            .find(|&&action| self.position.key(action) == letter)
        {
            Some(&action) => KeyUse::Picks(Spot::Action(action.into())),
            None => KeyUse::Unused,
        }
    }

    fn pick(&self, selection: Selection, spot: Spot, _: Naming) -> Progress {
        let action = match spot {
            Spot::Action(action) => Some(action),
            Spot::Cell(goal) => Routes::new(&self.position)
                .to(goal)
                .first()
                .map(|&step| step.into()),
            Spot::Point(_) | Spot::Square(_) | Spot::Card(_) => None,
        };
        action.map_or(Progress::Selected(selection), Progress::Complete)
    }

    fn is_far(&self, spot: Spot) -> bool {
        matches!(spot, Spot::Cell(goal) if Routes::new(&self.position).to(goal).len() > 1)
    }

    fn prompt(&self, _selection: Selection, _player: &str, _: Naming) -> String {
        let wanted = match self.position.status.mode {
            _ if self.position.expedition.is_some() => return words::run_task(&self.position),
            Mode::Fight { .. } => "Fight: 1 attack, 2 escape, 3 elixir.",
            Mode::Shop => "Shop: 1 elixir, 2 shield, 3 leave.",
            Mode::Explore | Mode::Over => "Step into a cave, even a [locked] one.",
        };
        wanted.into()
    }

    fn keys(&self, _: Naming) -> BoardKeys {
        BoardKeys {
            keys: "WASD",
            meaning: "move",
            can_flip: false,
            help: "W A S D or the arrows step. A click walks there.  Numbers fight and buy",
        }
    }

    fn badge(&self, _seat: Seat, theme: &Theme) -> Badge {
        Badge {
            sign: "S",
            style: theme.soldier,
        }
    }
}
