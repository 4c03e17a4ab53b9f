//! Beside the map: the goal, the soldier, whomever he has met, and the story so far.

use parlor_protocol::{
    Scene,
    tribe::{Action, MAX_HEALTH, Mode, Monster, Position},
};
use ratatui::style::Style;

use super::sprites::{self, Portrait};
use crate::{
    tui::{
        boards::{marks::Marks, selection::Spot},
        widgets::{Area, Button, Canvas, width, wrap},
    },
    words,
};

/// The soldier's health turns red at this.
pub const LOW_HEALTH: u8 = 30;
/// The least rows that the story gets.
const STORY_HEIGHT: i32 = 5;

pub fn draw(
    canvas: &mut Canvas<'_, Spot>,
    area: Area,
    scene: &Scene<Position, Action>,
    marks: &Marks<'_>,
) {
    let position = &scene.position;
    let is_roomy = area.h > 24;
    let gap = i32::from(is_roomy);
    let card = area.with_height(5 + 3 * gap);
    draw_soldier(canvas, card, position, gap);

    let mut rest = area.below(card.h + 1);
    let used = match position.status.mode {
        Mode::Fight { .. } | Mode::Shop => draw_meeting(
            canvas,
            rest.with_height(rest.h - STORY_HEIGHT),
            scene,
            marks,
        ),
        Mode::Explore => draw_hints(canvas, rest, position),
        Mode::Over => 0,
    };
    rest = rest.below(used + i32::from(used > 0));
    draw_story(canvas, rest, marks);
}

fn draw_soldier(canvas: &mut Canvas<'_, Spot>, card: Area, position: &Position, gap: i32) {
    let theme = canvas.theme;
    let status = position.status;
    canvas.card(card);
    let mut area = card.inset(1 + gap, gap);
    let goal = if position.cleared.contains(Monster::LAST) {
        "★ The artifact is yours"
    } else {
        "★ Win the artifact in cave 7"
    };
    canvas.line(area, goal, theme.accent);
    area = area.below(1 + gap);

    let style = if status.health > LOW_HEALTH {
        theme.good
    } else {
        theme.alert
    };
    let after = canvas.put(area.x, area.y, "Health ", theme.faint);
    draw_health(
        canvas,
        area.row(0).right_of(after + 1),
        status.health,
        MAX_HEALTH,
        style,
    );
    let keys = status.keys.to_string().replace(',', " ");
    let coins = position
        .map
        .merchant
        .map(|_| ("Coins  ", status.coins.to_string()));
    let place = ("Position", status.cell.to_string());
    let rows = [
        vec![("Keys   ", keys)],
        vec![
            ("Elixirs", status.elixirs.to_string()),
            ("Defence ", status.defence.to_string()),
        ],
        coins.into_iter().chain([place]).collect(),
    ];
    for (y, fields) in (area.y + 1..).zip(rows) {
        for (x, (name, value)) in (area.x..).step_by(14).zip(fields) {
            let after = canvas.put(x, y, name, theme.faint);
            canvas.put(after + 1, y, &value, theme.strong);
        }
    }
}

pub fn draw_health(canvas: &mut Canvas<'_, Spot>, line: Area, health: u8, full: u8, style: Style) {
    let figures = format!("{health:>0$}/{full}", full.to_string().len());
    let bar = line.with_width(line.w - width(&figures) - 1);
    canvas.bar(bar, f32::from(health) / f32::from(full.max(1)), style);
    canvas.put(bar.right() + 1, line.y, &figures, canvas.theme.strong);
}

/// A monster or the merchant, with what can be done about them. Returns the rows used.
fn draw_meeting(
    canvas: &mut Canvas<'_, Spot>,
    room: Area,
    scene: &Scene<Position, Action>,
    marks: &Marks<'_>,
) -> i32 {
    const WORDS: i32 = 6;
    let theme = canvas.theme;
    let mode = scene.position.status.mode;
    let scale = (room.w / Portrait::COLUMNS).min((room.h - WORDS - 3) / Portrait::ROWS);
    let (picture, words) = if scale >= 2 {
        let picture = room.with_height(scale * Portrait::ROWS + 2);
        (picture, room.below(picture.h + 1).with_height(WORDS))
    } else {
        let picture = Area::new(
            room.x,
            room.y,
            Portrait::COLUMNS + 2,
            room.h.clamp(WORDS, WORDS + 2),
        );
        (
            picture,
            picture
                .centre(0, WORDS)
                .right_of(picture.right() + 1)
                .with_width(room.w - picture.w - 1),
        )
    };
    if let Mode::Fight { monster, health } = mode {
        let full = scene.position.strengths[monster].unwrap_or(health);
        // It reels from a blow.
        let was_hit = marks.last == Some(Action::Attack.into());
        let shift = marks
            .motion
            .filter(|_| was_hit)
            .map_or(0, |progress| if progress < 0.6 { 1 } else { -1 });
        sprites::monster(monster).draw(canvas, picture, shift);
        canvas.line(words, &format!("{monster} {}", monster.name()), theme.alert);
        draw_health(canvas, words.row(1), health, full, theme.alert);
    } else {
        sprites::MERCHANT.draw(canvas, picture, 0);
        canvas.line(words, "Merchant", theme.accent);
        canvas.line(words.row(1), "Prices in coins", theme.faint);
    }
    for (y, &action) in (words.y + 3..).zip(scene.position.menu()) {
        let name = match action {
            Action::BuyElixir => "elixir: 1",
            Action::BuyShield => "shield: 2",
            _ => action.as_str(),
        };
        Button::new(
            format!("{} {name:<10}", scene.position.key(action)),
            Spot::Action(action.into()),
        )
        .enabled(marks.choosing && scene.legal.contains(&action))
        .current(marks.hint == Some(action.into()))
        .draw(canvas, words.x, y, false);
    }
    words.bottom().max(picture.bottom()) - room.y
}

/// What locked caves have told, of the keys that are still to find. Returns the rows used.
fn draw_hints(canvas: &mut Canvas<'_, Spot>, area: Area, position: &Position) -> i32 {
    let mut used = 0;
    for hint in Monster::ALL
        .into_iter()
        .filter_map(|key| words::key_hint(position, key))
    {
        for line in wrap(&hint, area.w) {
            canvas.line(area.row(used), &line, canvas.theme.notice);
            used += 1;
        }
    }
    used
}

pub fn draw_story(canvas: &mut Canvas<'_, Spot>, area: Area, marks: &Marks<'_>) {
    let theme = canvas.theme;
    if let Some(text) = marks.narration {
        canvas.card(area);
        return canvas.paragraph(area.inset(1, i32::from(area.h > 7)), text, theme.strong);
    }
    canvas.heading(area, "Story");
    let page = area.below(1);
    let latest = marks
        .notes
        .iter()
        .rev()
        .map(|note| (words::note(note), theme.strong));
    let earlier = marks.earlier.iter().flat_map(|ply| &ply.notes).rev();
    let mut events = latest
        .chain(earlier.map(|note| (words::note(note), theme.plain)))
        .peekable();
    if events.peek().is_none() {
        return canvas.paragraph(page, words::STORY, theme.plain);
    }
    let opening = [
        (String::new(), theme.faint),
        (words::STORY.into(), theme.faint),
    ];
    canvas.tail(page, events.chain(opening));
}
