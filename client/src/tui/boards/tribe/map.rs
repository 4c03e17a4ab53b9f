//! The desert, with the soldier and the sites.

use parlor_protocol::{
    Scene,
    tribe::{Action, Cell, Position, Site},
};
use ratatui::style::Style;

use crate::tui::{
    boards::selection::Spot,
    widgets::{Canvas, Grid, Theme, solid},
};

pub fn draw(
    canvas: &mut Canvas<'_, Spot>,
    grid: Grid,
    scene: &Scene<Position, Action>,
    choosing: bool,
) {
    let number = |index: i32| (index + 1).to_string();
    grid.draw(canvas, number, number);
    for cell in Cell::all() {
        let area = grid.cell(i32::from(cell.row()) - 1, i32::from(cell.column()) - 1);
        if let Some((text, style)) = sign(canvas.theme, &scene.position, cell) {
            canvas.fill(area, " ", style);
            canvas.centred(area.row(area.h / 2), &text, style);
        }
        if choosing && let Some(action) = towards(scene, cell) {
            canvas.hit(area, Spot::Action(action.into()));
        }
    }
}

/// What stands on a cell. The three states of a cave differ in shape as well as in colour.
fn sign(theme: &Theme, position: &Position, cell: Cell) -> Option<(String, Style)> {
    if cell == position.status.cell {
        return Some((" S ".into(), solid(theme.soldier)));
    }
    Some(match position.map.site(cell)? {
        Site::Cave(monster) if position.cleared.contains(monster) => {
            (format!("✓{monster} "), theme.faint)
        }
        Site::Cave(monster) if position.status.keys.contains(monster) => {
            (format!("<{monster}>"), solid(theme.notice))
        }
        Site::Cave(monster) => (format!("[{monster}]"), theme.alert),
        Site::Spring if position.spring_spent => (" @ ".into(), theme.faint),
        Site::Spring => ("≈@≈".into(), theme.oasis),
        Site::Merchant => (" $ ".into(), solid(theme.oasis)),
    })
}

/// A click on a cell steps towards it, by the open way if the other is blocked.
fn towards(scene: &Scene<Position, Action>, goal: Cell) -> Option<Action> {
    let here = scene.position.status.cell;
    if goal == here {
        return None;
    }
    let distance = |cell: Cell| {
        let rows = cell.row().abs_diff(goal.row());
        let columns = cell.column().abs_diff(goal.column());
        rows * rows + columns * columns
    };
    let steps = scene
        .legal
        .iter()
        .filter_map(|&action| Some((action, here.step(action)?)));
    let open = steps.filter(|&(_, next)| next == goal || scene.position.map.site(next).is_none());
    let (action, _) = open.min_by_key(|&(_, next)| distance(next))?;
    Some(action)
}
