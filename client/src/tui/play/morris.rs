//! The Morris board.

use crossterm::event::KeyCode;
use parlor_protocol::{
    Note, Seat,
    morris::{Action, Phase, Point, Points, Position},
};
use ratatui::style::Style;

use super::{Cell, Context, Keyed, Picked, Picking};
use crate::tui::{
    act::PlayAct,
    canvas::{ACCENT, ALERT, Area, BLUE, BOLD, Canvas, FAINT, GOLD, GREEN, PLAIN, solid},
};

type Scene = parlor_protocol::Scene<Position, Action>;

pub const COLOURS: [Style; 2] = [GREEN, BLUE];

fn selected(picked: Picked) -> Option<Point> {
    if let Some(PlayAct::Point(point)) = picked.piece {
        Some(point)
    } else {
        None
    }
}

pub fn wanted(picked: Picked, scene: &Scene) -> String {
    match (scene.position.phase(), selected(picked)) {
        (Phase::Put, _) => "put a man on an empty point. Three in a line take one.".into(),
        (Phase::Remove, _) => "a mill! Remove one of the marked men.".into(),
        (Phase::Move, None) => "choose a man to move.".into(),
        (Phase::Move, Some(from)) => format!("choose where {from} goes."),
    }
}

pub fn key(cx: &Context<'_>, scene: &Scene, key: KeyCode, heading: Option<Cell>) -> Option<Keyed> {
    let shape = scene.position.shape;
    let at = |(row, column): Cell| shape.at(row.try_into().ok()?, column.try_into().ok()?);
    let point = match (key, cx.play.cursor, heading) {
        (KeyCode::Char(' ') | KeyCode::Enter, Some(cursor), _) => at(cursor),
        (KeyCode::Char(letter), ..) => {
            Point::from_letter(letter).filter(|&point| shape.points().contains(point))
        }
        (_, None, Some(_)) => return Some(Keyed::Cursor((0, 0))),
        (_, Some((row, column)), Some((down, right))) => {
            // The nearest point that way, with one straight ahead before any to the side.
            let places = shape
                .points()
                .filter_map(|point| shape.place(point))
                .map(|(r, c)| (r as i32, c as i32));
            let ahead = |&(r, c): &Cell| (r - row) * down + (c - column) * right;
            let aside = |&(r, c): &Cell| ((r - row) * right + (c - column) * down).abs();
            let nearest = places
                .filter(|place| ahead(place) > 0)
                .min_by_key(|place| (aside(place), ahead(place)));
            return nearest.map(Keyed::Cursor);
        }
        _ => None,
    };
    point.map(PlayAct::Point).map(Keyed::Act)
}

pub fn pick(picked: Picked, scene: &Scene, point: Point) -> Picking {
    let (position, from) = (&scene.position, selected(picked));
    let candidates = [
        Some(Action::Put(point)),
        Some(Action::Remove(point)),
        from.map(|from| Action::Move(from, point)),
    ];
    if let Some(action) = candidates
        .into_iter()
        .flatten()
        .find(|action| scene.legal.contains(action))
    {
        return Picking::Move(action.into());
    }
    if scene
        .legal
        .iter()
        .any(|action| matches!(action, Action::Move(from, _) if *from == point))
    {
        return Picking::Picked(Picked {
            piece: (from != Some(point)).then_some(PlayAct::Point(point)),
            ..picked
        });
    }
    Picking::Invalid(match (position.phase(), position.owner(point), from) {
        (Phase::Remove, ..) => format!("{point} is not one of the marked men."),
        (Phase::Move, Some(owner), _) if owner == position.turn => {
            format!("The man on {point} has nowhere to go.")
        }
        (Phase::Move, None, Some(from)) => {
            format!("{from} cannot reach {point}. Men slide along a line to the next point.")
        }
        (Phase::Move, _, None) => "Choose one of your own men first.".into(),
        _ => format!("{point} is taken."),
    })
}

/// Player 1's men are solid and player 2's are rings, so that they differ without colour. Each shows its point's letter.
fn draw_man(canvas: &mut Canvas<'_>, (x, y): (i32, i32), seat: Seat, letter: &str, large: bool) {
    let rows: &[&str] = match (seat, large, canvas.look.ascii) {
        (Seat::One, true, false) => &[" ▄▄▄ ", "█████", " ▀▀▀ "],
        (Seat::Two, true, false) => &["╭───╮", "│   │", "╰───╯"],
        (Seat::One, true, true) => &[" ### ", "## ##", " ### "],
        (Seat::Two, true, true) => &[" @@@ ", "@@ @@", " @@@ "],
        (Seat::One, false, false) => &["▐ ▌"],
        (Seat::Two, false, false) => &["( )"],
        (Seat::One, false, true) => &["# #"],
        (Seat::Two, false, true) => &["@ @"],
    };
    for (y, row) in (y - i32::from(large)..).zip(rows) {
        canvas.put(x - 1 - i32::from(large), y, row, COLOURS[seat]);
    }
    canvas.put(
        x,
        y,
        letter,
        if seat == Seat::One && !canvas.look.ascii {
            solid(COLOURS[seat])
        } else {
            COLOURS[seat]
        },
    );
}

pub fn draw(canvas: &mut Canvas<'_>, area: Area, cx: &Context<'_>, scene: &Scene) {
    let (position, shape) = (&scene.position, scene.position.shape);
    let gaps = shape.side() as i32 - 1;
    let fit = |margin: i32| {
        ((area.h - margin) / gaps)
            .min((area.w - 9) / (2 * gaps))
            .max(1)
    };
    let large = fit(3) >= 4;
    let step = fit(if large { 3 } else { 1 });
    let board = area.centre(2 * step * gaps + 1, step * gaps + 1);
    let place = |point| {
        shape
            .place(point)
            .map(|(row, column)| (row as i32, column as i32))
            .unwrap_or_default()
    };
    let spot = |point| {
        (
            board.x + 2 * step * place(point).1,
            board.y + step * place(point).0,
        )
    };

    // The mill stays lit through the removal that it earned.
    let earlier = cx
        .ply
        .checked_sub(1)
        .filter(|_| matches!(scene.last, Some(Action::Remove(_))))
        .map(|ply| cx.sheet.at(Some(ply)).1);
    let mill = |note: &Note| {
        if let Note::Mill { points, .. } = note {
            Some(*points)
        } else {
            None
        }
    };
    let mill = earlier
        .unwrap_or(cx.notes)
        .iter()
        .find_map(mill)
        .unwrap_or_default();
    for line in shape.lines() {
        let points: Points = line.chars().filter_map(Point::from_letter).collect();
        let (Some((x, y)), Some((right, bottom))) =
            (points.min().map(spot), points.max().map(spot))
        else {
            continue;
        };
        let lit = points.len() == 3 && (points - mill).is_empty();
        let symbol = [["│", "─"], ["┃", "━"]][usize::from(lit)][usize::from(y == bottom)];
        canvas.fill(
            Area::new(x, y, right - x + 1, bottom - y + 1),
            symbol,
            if lit { GOLD } else { FAINT },
        );
    }

    let (from, legal) = (
        selected(cx.play.picked),
        if cx.active { &scene.legal[..] } else { &[] },
    );
    let involves = |action: Option<Action>, point| match action {
        Some(Action::Put(at) | Action::Remove(at)) => at == point,
        Some(Action::Move(from, to)) => from == point || to == point,
        None => false,
    };
    for point in shape.points() {
        let ((x, y), act, letter) = (spot(point), PlayAct::Point(point), point.to_string());
        let reachable = from.is_some_and(|from| legal.contains(&Action::Move(from, point)));
        match position.owner(point) {
            Some(seat) => draw_man(canvas, (x, y), seat, &letter, large),
            None => {
                let lit = cx.active && canvas.hover == Some(&act.into());
                canvas.put(
                    x - 1,
                    y,
                    &format!(" {letter} "),
                    if reachable {
                        solid(BLUE)
                    } else if lit {
                        solid(BOLD)
                    } else {
                        BOLD
                    },
                );
            }
        }
        let marks = match () {
            () if cx.play.picked.invalid == Some(act) => Some(("!", "!", solid(ALERT))),
            () if cx.play.cursor == Some(place(point)) => Some(("▸", "◂", solid(ACCENT))),
            () if from == Some(point) => Some(("[", "]", solid(GREEN))),
            () if involves(cx.advice().and_then(|action| action.try_into().ok()), point) => {
                Some(("?", "?", solid(GOLD)))
            }
            () if legal.contains(&Action::Remove(point)) => Some(("×", "×", solid(ALERT))),
            () if reachable => Some(("•", "•", BLUE)),
            () if scene.last == Some(Action::Remove(point)) => Some(("×", "×", PLAIN)),
            () => involves(scene.last, point).then_some(("»", "«", GOLD)),
        };
        if let Some((left, right, style)) = marks {
            let reach = 2 + i32::from(large && position.owner(point).is_some());
            canvas.put(x - reach, y, left, style);
            canvas.put(x + reach, y, right, style);
        }
        canvas.hit(
            Area::new(
                x - step + 1,
                y - (step - 1) / 2,
                2 * step - 1,
                (step - 1) / 2 * 2 + 1,
            ),
            act.into(),
        );
    }
}
