//! The desert, with the soldier and the sites.

use parlor_protocol::{
    Scene,
    tribe::{Action, Cell, Monster, Position, Routes, Site},
};
use ratatui::style::Style;

use super::sprites;
use crate::tui::{
    boards::{marks::Marks, selection::Spot},
    widgets::{Area, Canvas, Grid, Pixel, Theme, mix, solid},
};

fn place(grid: Grid, cell: Cell) -> Area {
    grid.cell(i32::from(cell.row()) - 1, i32::from(cell.column()) - 1)
}

pub fn draw(
    canvas: &mut Canvas<'_, Spot>,
    grid: Grid,
    scene: &Scene<Position, Action>,
    marks: &Marks<'_>,
) {
    if canvas.theme.is_painted() {
        paint(canvas, grid, scene, marks);
    } else {
        grid.draw_lines(canvas);
        for cell in Cell::all() {
            if let Some((text, style)) = sign(canvas.theme, &scene.position, cell) {
                draw_sign(canvas, place(grid, cell), &text, style);
            }
        }
    }
    if marks.choosing {
        for cell in Cell::all() {
            canvas.hit(place(grid, cell), Spot::Cell(cell));
        }
    }
}

/// A cell too narrow for all of a sign shows its middle.
fn draw_sign(canvas: &mut Canvas<'_, Spot>, cell: Area, text: &str, style: Style) {
    let Area { x, y, .. } = cell.middle();
    if cell.w >= 3 {
        canvas.put(x - 1, y, text, style);
    } else {
        canvas.put(
            x,
            y,
            &text.chars().skip(1).take(1).collect::<String>(),
            style,
        );
    }
}

/// What stands on a cell, in three characters. The states of a cave differ in shape as well as in colour.
fn sign(theme: &Theme, position: &Position, cell: Cell) -> Option<(String, Style)> {
    if cell == position.status.cell {
        return Some((" S ".into(), solid(theme.soldier)));
    }
    Some(match position.map.site(cell)? {
        Site::Cave(monster) if position.cleared.contains(monster) => {
            (format!("✓{monster} "), theme.faint)
        }
        Site::Cave(monster) if position.status.keys.contains(monster) => {
            (format!("<{monster}>"), solid(theme.accent))
        }
        Site::Cave(monster @ Monster::LAST) => (format!("★{monster}★"), theme.accent),
        Site::Cave(monster) => (format!("[{monster}]"), theme.plain),
        Site::Spring if position.spring_spent => (" @ ".into(), theme.faint),
        Site::Spring => ("≈@≈".into(), theme.reachable),
        Site::Merchant => (" $ ".into(), solid(theme.reachable)),
    })
}

/// The cells that a click under the mouse, or the hinted step, would lead through.
fn way_ahead(
    canvas: &Canvas<'_, Spot>,
    grid: Grid,
    position: &Position,
    marks: &Marks<'_>,
) -> Vec<Cell> {
    let hovered = Cell::all().find(|&cell| marks.choosing && canvas.is_hovered(place(grid, cell)));
    let steps = match marks.hint.and_then(|action| Action::try_from(action).ok()) {
        Some(action) => vec![action],
        None => hovered
            .map(|goal| Routes::new(position).to(goal))
            .unwrap_or_default(),
    };
    let walk = |cell: &mut Cell, action| {
        *cell = cell.step(action)?;
        Some(*cell)
    };
    steps.into_iter().scan(position.status.cell, walk).collect()
}

fn paint(
    canvas: &mut Canvas<'_, Spot>,
    grid: Grid,
    scene: &Scene<Position, Action>,
    marks: &Marks<'_>,
) {
    let theme = canvas.theme;
    let desert = &theme.desert;
    let position = &scene.position;
    let way = way_ahead(canvas, grid, position, marks);
    for cell in Cell::all() {
        let area = place(grid, cell);
        let sand = desert.sand[cell.index() % 2];
        canvas.wash(
            area,
            if way.contains(&cell) {
                mix(desert.white, sand, 0.5)
            } else {
                sand
            },
        );
        if let Some(site) = position.map.site(cell) {
            paint_site(canvas, area, position, site);
        } else if cell.index() * cell.index() % 11 == 3 {
            sprites::DUNE.draw(canvas, Pixel::top_left(area), grid.pitch);
        }
    }
    let here = Pixel::top_left(place(grid, position.status.cell));
    let corner = match (marks.motion, came_from(position, marks)) {
        (Some(progress), Some(before)) => {
            Pixel::top_left(place(grid, before)).towards(here, progress)
        }
        _ => here,
    };
    let on_whole_pixels = Pixel {
        x: corner.x.round(),
        y: corner.y.round(),
    };
    sprites::SOLDIER.draw(canvas, on_whole_pixels, grid.pitch);
}

/// Where the soldier stood before a step. One that met something has a note, and left him where he was.
fn came_from(position: &Position, marks: &Marks<'_>) -> Option<Cell> {
    let last = Action::try_from(marks.last?)
        .ok()
        .filter(|_| marks.notes.is_empty())?;
    Cell::all().find(|cell| cell.step(last) == Some(position.status.cell))
}

fn paint_site(canvas: &mut Canvas<'_, Spot>, cell: Area, position: &Position, site: Site) {
    let theme = canvas.theme;
    let desert = &theme.desert;
    let mut draw = |sprite: sprites::Sprite| sprite.draw(canvas, Pixel::top_left(cell), cell.h);
    let (text, colour) = match site {
        Site::Spring if position.spring_spent => return draw(sprites::DRY_SPRING),
        Site::Spring => return draw(sprites::SPRING),
        Site::Merchant => {
            draw(sprites::TENT);
            (" $ ".into(), desert.gold)
        }
        Site::Cave(monster) if position.cleared.contains(monster) => {
            draw(sprites::RUBBLE);
            (format!("✓{monster} "), desert.dark)
        }
        Site::Cave(monster) => {
            draw(if monster == Monster::LAST {
                sprites::SHRINE
            } else {
                sprites::CAVE
            });
            if position.status.keys.contains(monster) {
                draw(sprites::EYES);
                (format!(" {monster} "), desert.gold)
            } else {
                (format!("[{monster}]"), desert.steel)
            }
        }
    };
    if cell.h == 1 {
        return;
    }
    let row = cell.bottom() - 1 - i32::from(cell.h >= 7 && colour != desert.dark);
    canvas.put(cell.middle().x - 1, row, &text, theme.strong.fg(colour));
}
