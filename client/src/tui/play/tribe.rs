//! Save the Tribe: the map, the soldier, the fight or the shop, and the log.

use crossterm::event::KeyCode;
use parlor_protocol::{
    text,
    tribe::{Action, Cell, MAX_HEALTH, Mode, Monster, Position, Site},
};
use ratatui::style::Style;

use super::{Context, grid::Grid};
use crate::{
    tui::{
        act::PlayAct,
        canvas::{ALERT, Area, BLUE, BOLD, Button, Canvas, FAINT, GOLD, GREEN, PLAIN, solid},
    },
    words,
};

type Scene = parlor_protocol::Scene<Position, Action>;

const SIDE_WIDTH: i32 = 21;

fn act(action: Action) -> PlayAct {
    PlayAct::Action(action.into())
}

pub fn wanted(scene: &Scene) -> &'static str {
    match scene.position.status.mode {
        Mode::Fight { .. } => "Fight: 1 attack, 2 escape, 3 drink an elixir.",
        Mode::Shop => "Shop: 1 buy an elixir, 2 buy a shield, 3 leave.",
        Mode::Explore | Mode::Over => {
            "Step into a cave to fight, or to learn of its key. The artifact is in 7."
        }
    }
}

pub fn key(scene: &Scene, key: KeyCode) -> Option<PlayAct> {
    let letter = match key {
        KeyCode::Up => 'w',
        KeyCode::Down => 's',
        KeyCode::Left => 'a',
        KeyCode::Right => 'd',
        KeyCode::Char(letter) => letter,
        _ => return None,
    };
    scene
        .position
        .status
        .mode
        .menu()
        .iter()
        .find(|action| action.key() == letter)
        .copied()
        .map(act)
}

/// A click on a cell steps towards it, by the open way if the other is blocked.
fn towards(scene: &Scene, goal: Cell) -> Option<Action> {
    let here = scene.position.status.cell;
    let gaps = |cell: Cell| {
        [
            cell.row().abs_diff(goal.row()),
            cell.column().abs_diff(goal.column()),
        ]
    };
    let distance = |cell| gaps(cell).map(|gap| gap * gap).iter().sum::<u8>();
    let steps = scene
        .legal
        .iter()
        .filter_map(|&action| Some((action, here.step(action)?)));
    let open = steps.filter(|&(_, next)| {
        goal != here && (next == goal || scene.position.map.site(next).is_none())
    });
    open.min_by_key(|&(_, next)| distance(next))
        .map(|(action, _)| action)
}

/// The three states of a cave differ in shape as well as in colour.
fn sign(position: &Position, site: Site) -> (String, Style) {
    match site {
        Site::Cave(monster) if position.cleared.contains(monster) => {
            (format!("✓{monster} "), FAINT)
        }
        Site::Cave(monster) if position.status.keys.contains(monster) => {
            (format!("<{monster}>"), solid(GOLD))
        }
        Site::Cave(monster) => (format!("[{monster}]"), ALERT),
        Site::Spring if position.spring_spent => (" @ ".into(), FAINT),
        Site::Spring => ("≈@≈".into(), BLUE),
        Site::Merchant => (" $ ".into(), solid(BLUE)),
    }
}

fn draw_map(canvas: &mut Canvas<'_>, grid: Grid, cx: &Context<'_>, scene: &Scene) {
    let position = &scene.position;
    grid.draw(
        canvas,
        |row| (row + 1).to_string(),
        |column| (column + 1).to_string(),
    );
    for cell in Cell::all() {
        let area = grid.cell(i32::from(cell.row()) - 1, i32::from(cell.column()) - 1);
        let soldier = (cell == position.status.cell).then(|| (" S ".into(), solid(GREEN)));
        if let Some((text, style)) =
            soldier.or_else(|| position.map.site(cell).map(|site| sign(position, site)))
        {
            canvas.fill(area, " ", style);
            canvas.centred(area.row(area.h / 2), &text, style);
        }
        if let Some(action) = towards(scene, cell).filter(|_| cx.active) {
            canvas.hit(area, act(action).into());
        }
    }
}

fn draw_health(canvas: &mut Canvas<'_>, area: Area, who: &str, health: u8, full: u8, style: Style) {
    canvas.line(area, who, BOLD);
    canvas.put(
        area.right() - 7,
        area.y,
        &format!("{:>7}", format!("{health}/{full}")),
        BOLD,
    );
    canvas.bar(
        area.row(1),
        f32::from(health) / f32::from(full.max(1)),
        style,
    );
}

fn draw_side(canvas: &mut Canvas<'_>, area: Area, cx: &Context<'_>, scene: &Scene) {
    let (position, status) = (&scene.position, scene.position.status);
    draw_health(
        canvas,
        area,
        "Health",
        status.health,
        MAX_HEALTH,
        if status.health > 30 { GREEN } else { ALERT },
    );
    let coins = position
        .map
        .merchant
        .map(|_| format!("  Coins {}", status.coins))
        .unwrap_or_default();
    let pack = [
        format!(
            "Keys     {}",
            status.keys.to_string().replace(
                ',',
                if status.keys.iter().count() > 6 {
                    ""
                } else {
                    " "
                }
            )
        ),
        format!("Elixirs  {}{coins}", status.elixirs),
        format!("Defence  {}", status.defence),
    ];
    for (row, line) in (2..).zip(&pack) {
        canvas.line(area.row(row), line, PLAIN);
    }

    let mut rest = area.below(6);
    match status.mode {
        Mode::Fight { monster, health } => {
            canvas.heading(rest, "Fight");
            draw_health(
                canvas,
                rest.below(1),
                &format!("Monster {monster}"),
                health,
                position.strengths[monster].unwrap_or(health),
                ALERT,
            );
            rest = rest.below(4);
        }
        Mode::Shop => {
            canvas.heading(rest, "Merchant");
            canvas.paragraph(
                rest.below(1),
                "An elixir costs 1. A shield costs 2, and adds 5 defence.",
                PLAIN,
            );
            rest = rest.below(5);
        }
        Mode::Explore | Mode::Over => return draw_hints(canvas, rest, position),
    }
    for (row, &action) in (0..).zip(status.mode.menu()) {
        let button = Button::new(format!("{} {action:<10}", action.key()), act(action).into());
        canvas.button(
            rest.x,
            rest.y + row,
            &button.available(cx.active && scene.legal.contains(&action)),
            false,
        );
    }
}

fn draw_hints(canvas: &mut Canvas<'_>, area: Area, position: &Position) {
    let mut legend = area.below(area.h - 3);
    for (sign, style, meaning) in [
        ("<n>", solid(GOLD), "you have the key"),
        ("[n]", ALERT, "locked  ✓ cleared"),
        ("≈@≈", BLUE, "spring  $ shop"),
    ] {
        canvas.put(legend.x, legend.y, sign, style);
        canvas.line(legend.right_of(legend.x + 4), meaning, FAINT);
        legend = legend.below(1);
    }
    canvas.heading(area, "Hints");
    let hinted = Monster::ALL
        .into_iter()
        .filter(|&monster| !position.hints[monster].is_empty());
    for (row, monster) in (1..area.h - 3).zip(hinted) {
        let style = if position.status.keys.contains(monster) {
            FAINT
        } else {
            PLAIN
        };
        canvas.line(
            area.row(row),
            &format!(
                "Key {monster} is with {}",
                text::list(position.hints[monster].iter(), "or")
            ),
            style,
        );
    }
}

pub fn draw(canvas: &mut Canvas<'_>, area: Area, cx: &Context<'_>, scene: &Scene) {
    let grid = Grid::fit(
        Cell::SIDE.into(),
        Area::new(area.x, area.y, area.w - SIDE_WIDTH - 2, area.h - 6),
    );
    let whole = area.centre(grid.area.w + 1 + SIDE_WIDTH, area.h);
    let mut grid = grid;
    (grid.area.x, grid.area.y) = (whole.x - 1, area.y + i32::from(area.h > 24));
    draw_map(canvas, grid, cx, scene);
    draw_side(
        canvas,
        Area::new(
            whole.right() - SIDE_WIDTH,
            grid.area.y,
            SIDE_WIDTH,
            grid.area.h,
        ),
        cx,
        scene,
    );

    let log = whole.below(grid.area.bottom() - area.y);
    canvas.heading(log, "Log");
    let earlier = cx
        .sheet
        .plies
        .iter()
        .take(cx.ply as usize)
        .rev()
        .flat_map(|ply| ply.notes.iter().rev());
    let latest = cx.notes.iter().rev().map(|note| (note.to_string(), BOLD));
    canvas.tail(
        log.below(1),
        latest
            .chain(earlier.map(|note| (note.to_string(), PLAIN)))
            .chain([(words::STORY.into(), PLAIN)]),
    );
}
