//! Beside the map: the soldier's health and pack, and the fight, the shop or the hints.

use parlor_protocol::{
    Scene, text,
    tribe::{Action, MAX_HEALTH, Mode, Monster, Position},
};
use ratatui::style::Style;

use crate::tui::{
    boards::selection::Spot,
    widgets::{Area, Button, Canvas, solid},
};

/// The soldier's health turns red at this.
const LOW_HEALTH: u8 = 30;

pub fn draw(
    canvas: &mut Canvas<'_, Spot>,
    area: Area,
    scene: &Scene<Position, Action>,
    choosing: bool,
) {
    let theme = canvas.theme;
    let position = &scene.position;
    let status = position.status;
    let style = if status.health > LOW_HEALTH {
        theme.good
    } else {
        theme.alert
    };
    draw_health(canvas, area, "Health", status.health, MAX_HEALTH, style);
    draw_pack(canvas, area.below(2), position);

    let rest = area.below(6);
    let menu = match status.mode {
        Mode::Fight { monster, health } => {
            let name = format!("Monster {monster}");
            let full = position.strengths[monster].unwrap_or(health);
            canvas.heading(rest, "Fight");
            draw_health(canvas, rest.below(1), &name, health, full, theme.alert);
            rest.below(4)
        }
        Mode::Shop => {
            let prices = "An elixir costs 1. A shield costs 2, and adds 5 defence.";
            canvas.heading(rest, "Merchant");
            canvas.paragraph(rest.below(1), prices, theme.plain);
            rest.below(5)
        }
        Mode::Explore | Mode::Over => {
            draw_hints(canvas, rest.with_height(rest.h - 3), position);
            return draw_legend(canvas, rest.below(rest.h - 3));
        }
    };
    for (y, &action) in (menu.y..).zip(status.mode.menu()) {
        let label = format!("{} {action:<10}", action.key());
        Button::new(label, Spot::Action(action.into()))
            .enabled(choosing && scene.legal.contains(&action))
            .draw(canvas, menu.x, y, false);
    }
}

fn draw_health(
    canvas: &mut Canvas<'_, Spot>,
    area: Area,
    who: &str,
    health: u8,
    full: u8,
    style: Style,
) {
    let strong = canvas.theme.strong;
    let figures = format!("{health}/{full}");
    canvas.line(area, who, strong);
    canvas.put(area.right() - 7, area.y, &format!("{figures:>7}"), strong);
    canvas.bar(
        area.row(1),
        f32::from(health) / f32::from(full.max(1)),
        style,
    );
}

fn draw_pack(canvas: &mut Canvas<'_, Spot>, area: Area, position: &Position) {
    let status = position.status;
    let between_keys = if status.keys.iter().count() > 6 {
        ""
    } else {
        " "
    };
    let keys = status.keys.to_string().replace(',', between_keys);
    let coins = match position.map.merchant {
        Some(_) => format!("  Coins {}", status.coins),
        None => String::new(),
    };
    let lines = [
        format!("Keys     {keys}"),
        format!("Elixirs  {}{coins}", status.elixirs),
        format!("Defence  {}", status.defence),
    ];
    for (row, line) in (0..).zip(&lines) {
        canvas.line(area.row(row), line, canvas.theme.plain);
    }
}

fn draw_hints(canvas: &mut Canvas<'_, Spot>, area: Area, position: &Position) {
    let theme = canvas.theme;
    canvas.heading(area, "Hints");
    let hinted = Monster::ALL
        .into_iter()
        .filter(|&monster| !position.hints[monster].is_empty());
    for (row, monster) in (1..area.h).zip(hinted) {
        let holders = text::list(position.hints[monster].iter(), "or");
        let is_held = position.status.keys.contains(monster);
        let style = if is_held { theme.faint } else { theme.plain };
        canvas.line(
            area.row(row),
            &format!("Key {monster} is with {holders}"),
            style,
        );
    }
}

fn draw_legend(canvas: &mut Canvas<'_, Spot>, area: Area) {
    let theme = canvas.theme;
    let legend = [
        ("<n>", solid(theme.notice), "you have the key"),
        ("[n]", theme.alert, "locked  ✓ cleared"),
        ("≈@≈", theme.oasis, "spring  $ shop"),
    ];
    for (row, (sign, style, meaning)) in (0..).zip(legend) {
        let line = area.row(row);
        canvas.put(line.x, line.y, sign, style);
        canvas.line(line.right_of(line.x + 4), meaning, theme.faint);
    }
}
