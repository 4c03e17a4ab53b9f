//! Beside an expedition's map: the soldier, what each cave holds, and what each choice would come to.

use parlor_protocol::{
    Scene,
    tribe::{Action, Expedition, MAX_HEALTH, MAX_STAMINA, Mode, Monster, Move, Position, Tactic},
};
use ratatui::style::Style;

use super::{
    sidebar::{LOW_HEALTH, draw_health, draw_story},
    sprites::{self, Portrait},
};
use crate::{
    tui::{
        boards::{marks::Marks, selection::Spot},
        widgets::{Area, Button, Canvas, Theme, width},
    },
    words,
};

/// A monster's four moves fit on one line of this.
pub const NARROWEST_SIDEBAR: i32 = 46;
/// Seven caves and a few lines of story fit in this.
pub const TALLEST_SIDEBAR: i32 = 28;
/// The rows that a lesson's words get.
const NARRATION_HEIGHT: i32 = 4;
/// Where a choice's forecast begins.
const FORECAST_COLUMN: i32 = 17;

type Run = Scene<Position, Action>;

pub fn draw(
    canvas: &mut Canvas<'_, Spot>,
    area: Area,
    scene: &Run,
    expedition: &Expedition,
    marks: &Marks<'_>,
) {
    let gap = i32::from(area.h > 24);
    let card = area.with_height(4 + 2 * gap);
    draw_soldier(canvas, card, &scene.position, expedition, gap);

    let rest = area.below(card.h + 1);
    let kept = marks.narration.map_or(0, |_| NARRATION_HEIGHT + 1);
    let room = rest.with_height(rest.h - kept);
    let used = match scene.position.status.mode {
        Mode::Fight { monster, health } => {
            let used = draw_monster(canvas, room, (monster, health), scene, expedition, marks);
            used + draw_choices(canvas, room.below(used), scene, marks)
        }
        Mode::Shop => {
            let used = draw_choices(canvas, room, scene, marks) + 1;
            used + draw_caves(canvas, room.below(used), &scene.position, expedition, marks)
        }
        Mode::Explore => draw_caves(canvas, room, &scene.position, expedition, marks),
        Mode::Over => 0,
    };
    let rest = rest.below(used + i32::from(used > 0));
    if rest.h >= 2 {
        draw_story(canvas, rest, marks);
    }
}

fn draw_soldier(
    canvas: &mut Canvas<'_, Spot>,
    card: Area,
    position: &Position,
    expedition: &Expedition,
    gap: i32,
) {
    let (theme, status) = (canvas.theme, position.status);
    canvas.card(card);
    let area = card.inset(1, gap);
    let goal = match position.cleared.contains(Monster::LAST) {
        true => "★ The artifact is yours",
        false => "★ Defeat the Djinn",
    };
    canvas.line(area, goal, theme.accent);
    let score = format!("Score {}  par {}", expedition.score, expedition.chart.par);
    canvas.put(area.right() - width(&score), area.y, &score, theme.strong);

    let style = match status.health > LOW_HEALTH {
        true => theme.good,
        false => theme.alert,
    };
    let after = canvas.put(area.x, area.y + 1, "Health ", theme.faint);
    let bar = area.row(1).right_of(after + 1);
    draw_health(canvas, bar, status.health, MAX_HEALTH, style);

    let pips = (0..MAX_STAMINA).map(|pip| {
        if pip < expedition.stamina {
            '●'
        } else {
            '○'
        }
    });
    let stamina = match theme.ascii {
        true => format!("{}/{MAX_STAMINA}", expedition.stamina),
        false => pips.collect(),
    };
    let rows = [
        [
            ("Stamina", stamina),
            ("Might", expedition.might.to_string()),
            ("Defence", status.defence.to_string()),
        ],
        [
            ("Elixirs", status.elixirs.to_string()),
            ("Coins", status.coins.to_string()),
            ("Position", status.cell.to_string()),
        ],
    ];
    for (y, fields) in (area.y + 2..).zip(rows) {
        for (x, (name, value)) in (area.x..).step_by(15).zip(fields) {
            let after = canvas.put(x, y, name, theme.faint);
            canvas.put(after + 1, y, &value, theme.strong);
        }
    }
}

/// The moves that only a bash stops have one colour, and the one that only a block stops has another.
fn move_style(theme: &Theme, coming: Move) -> Style {
    match coming.tactic {
        Tactic::Strike => theme.plain,
        Tactic::Sting | Tactic::Howl | Tactic::Feed => theme.notice,
        Tactic::Crush => theme.alert,
        Tactic::Storm => theme.accent,
        Tactic::Rest => theme.good,
    }
}

/// The merchant's prices, and the caves that are left, the open ones first. Returns the rows used.
fn draw_caves(
    canvas: &mut Canvas<'_, Spot>,
    room: Area,
    position: &Position,
    expedition: &Expedition,
    marks: &Marks<'_>,
) -> i32 {
    let theme = canvas.theme;
    let is_exploring = position.status.mode == Mode::Explore;
    let is_open = |monster| position.status.keys.contains(monster);
    let mut caves = Vec::from(Monster::ALL);
    caves.retain(|&monster| !position.cleared.contains(monster));
    caves.sort_by_key(|&monster| !is_open(monster));
    caves.truncate(((room.h - i32::from(is_exploring)) / 2).max(0) as usize);
    // Every run must face the Djinn, so it is the last to lose its place.
    if !caves.contains(&Monster::LAST)
        && let Some(last) = caves.last_mut()
    {
        *last = Monster::LAST;
    }

    let mut used = 0;
    for monster in caves {
        let (x, y) = (room.x, room.y + used);
        let (sign, style) = match is_open(monster) {
            true => (format!("<{monster}>"), theme.accent),
            false => (format!("[{monster}]"), theme.plain),
        };
        let health = position.strengths[monster].unwrap_or_default();
        let name = format!("{sign} {:<8} {health:>3}  ", monster.name());
        let after = canvas.put(x, y, &name, style);
        let spoils = words::spoils(position, monster);
        canvas.line(room.row(used).right_of(after), &spoils, theme.strong);
        let mut x = x + 4;
        for coming in expedition.chart.foes[monster].moves {
            let style = match is_open(monster) {
                true => move_style(theme, coming),
                false => theme.faint,
            };
            x = canvas.put(x, y + 1, &coming.to_string(), style) + 2;
        }
        if marks.choosing && is_exploring {
            let cave = Spot::Cell(position.map.caves[monster]);
            canvas.hit(room.below(used).with_height(2), cave);
        }
        used += 2;
    }
    if let (true, Some(cell)) = (is_exploring, position.map.merchant) {
        let after = canvas.put(room.x, room.y + used, " $  Merchant      ", theme.reachable);
        let prices = words::prices(position).unwrap_or_default();
        canvas.put(after - 1, room.y + used, &prices, theme.plain);
        if marks.choosing {
            canvas.hit(room.row(used), Spot::Cell(cell));
        }
        used += 1;
    }
    used
}

/// Its picture, its health and its coming moves. Returns the rows used.
fn draw_monster(
    canvas: &mut Canvas<'_, Spot>,
    room: Area,
    (monster, health): (Monster, u8),
    scene: &Run,
    expedition: &Expedition,
    marks: &Marks<'_>,
) -> i32 {
    const WORDS: i32 = 6;
    const WORDS_WIDTH: i32 = 20;
    let theme = canvas.theme;
    let choices = scene.position.menu().len() as i32;
    let scale =
        ((room.w - WORDS_WIDTH) / Portrait::COLUMNS).min((room.h - choices - 8) / Portrait::ROWS);
    let scale = scale.max(1);
    let height = (scale * Portrait::ROWS + 2 * i32::from(room.h > 17)).max(WORDS);
    let picture = Area::new(room.x, room.y, scale * Portrait::COLUMNS + 2, height);
    // It reels from a blow.
    let was_hit = [Action::Attack, Action::Bash]
        .map(|it| Some(it.into()))
        .contains(&marks.last);
    let reel = |progress| if progress < 0.6 { 1 } else { -1 };
    let shift = marks.motion.filter(|_| was_hit).map_or(0, reel);
    sprites::monster(monster).draw(canvas, picture, shift);

    let words = room
        .with_height(height)
        .centre(room.w, WORDS)
        .right_of(picture.right() + 1);
    canvas.line(words, &format!("{monster} {}", monster.name()), theme.alert);
    let full = scene.position.strengths[monster].unwrap_or(health);
    draw_health(canvas, words.row(1), health, full, theme.alert);
    for (row, coming) in (2..).zip(expedition.chart.foes[monster].moves) {
        let (when, lead, style) = match row {
            2 => (
                "▸ next ",
                theme.accent,
                theme.strong.patch(move_style(theme, coming)),
            ),
            _ => ("  then ", theme.faint, move_style(theme, coming)),
        };
        let after = canvas.put(words.x, words.y + row, when, lead);
        canvas.put(after, words.y + row, &coming.to_string(), style);
    }
    height + i32::from(room.h > height + choices)
}

/// A button for each action of a fight or the shop, and what it would come to. Returns the rows used.
fn draw_choices(canvas: &mut Canvas<'_, Spot>, area: Area, scene: &Run, marks: &Marks<'_>) -> i32 {
    let (theme, position) = (canvas.theme, &scene.position);
    for (row, &action) in (0..).zip(position.menu()) {
        let is_legal = scene.legal.contains(&action);
        let cost = words::stamina_change(action).unwrap_or_default();
        let name = format!("{:<6} {cost}", action.as_str());
        let label = format!("{} {:<10}", position.key(action), name.trim_end());
        Button::new(label, Spot::Action(action.into()))
            .enabled(marks.choosing && is_legal)
            .current(marks.hint == Some(action.into()))
            .draw(canvas, area.x, area.y + row, false);
        let style = match words::last_warning(position, action) {
            Some(_) => theme.alert,
            None if is_legal => theme.plain,
            None => theme.faint,
        };
        let forecast = words::forecast(position, action).unwrap_or_default();
        canvas.line(
            area.row(row).right_of(area.x + FORECAST_COLUMN),
            &forecast,
            style,
        );
    }
    position.menu().len() as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_moves_colour_tells_which_answer_stops_it() {
        let theme = Theme::new(false, true);
        let colour = |coming: &str| move_style(&theme, coming.parse().unwrap()).fg;
        assert_eq!(colour("sting 9"), colour("howl 4"));
        assert_ne!(colour("sting 9"), colour("crush 9"));
    }
}
