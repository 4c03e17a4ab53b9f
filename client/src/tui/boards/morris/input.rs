//! Keys and picks on the Morris board.

use std::mem;

use crossterm::event::KeyCode;
use parlor_protocol::{
    Scene,
    morris::{Action, Naming, Phase, Point, Points, Position, Shape},
};

use crate::tui::boards::{
    board::{KeyUse, Keyboard, Progress, heading},
    marks::Cell,
    selection::{Selection, Spot},
};

/// Where a point lies on its board's grid.
pub fn cell_of(shape: Shape, point: Point) -> Cell {
    let (row, column) = shape.place(point).unwrap_or_default();
    Cell::new(row as i32, column as i32)
}

pub fn key(shape: Shape, key: KeyCode, keyboard: &mut Keyboard) -> KeyUse {
    let file = mem::take(&mut keyboard.typed);
    let cursor = &mut keyboard.cursor;
    if let Some(step) = heading(key) {
        let next = cursor.map(|cursor| nearest(shape, cursor, step).unwrap_or(cursor));
        *cursor = Some(next.unwrap_or_default());
        return KeyUse::Used;
    }
    let named = match key {
        KeyCode::Enter | KeyCode::Char(' ') => shape
            .points()
            .find(|&point| Some(cell_of(shape, point)) == *cursor),
        KeyCode::Char(letter) if !keyboard.naming.is_by_coordinates(shape) => {
            Point::from_letter(letter)
        }
        KeyCode::Char(letter @ 'a'..='g') => {
            keyboard.typed.push(letter);
            return KeyUse::Used;
        }
        KeyCode::Char(rank) => {
            let name = format!("{file}{rank}");
            shape
                .points()
                .find(|&point| shape.write_point(point) == name)
        }
        _ => None,
    };
    match named.filter(|&point| shape.points().contains(point)) {
        Some(point) => KeyUse::Picks(Spot::Point(point)),
        None if file.is_empty() => KeyUse::Unused,
        None => KeyUse::Used,
    }
}

/// Where the man on `from` could go, were those points empty.
pub fn reach(position: &Position, from: Point) -> Points {
    let Some(owner) = position.owner(from) else {
        return Points::EMPTY;
    };
    let around = if position.flies(owner) {
        position.shape.points()
    } else {
        position.shape.neighbours(from)
    };
    around - position.men[owner]
}

/// The nearest point in the direction of `step`, with one straight ahead before any to the side.
fn nearest(shape: Shape, from: Cell, step: Cell) -> Option<Cell> {
    let ahead =
        |to: &Cell| (to.row - from.row) * step.row + (to.column - from.column) * step.column;
    let aside =
        |to: &Cell| (to.row - from.row) * step.column + (to.column - from.column) * step.row;
    shape
        .points()
        .map(|point| cell_of(shape, point))
        .filter(|cell| ahead(cell) > 0)
        .min_by_key(|cell| (aside(cell).abs(), ahead(cell)))
}

pub fn pick(
    scene: &Scene<Position, Action>,
    selection: Selection,
    point: Point,
    naming: Naming,
) -> Progress {
    let from = selection.point();
    let ends_here = |action: &&Action| match **action {
        Action::Put(at) => from.is_none() && at == point,
        Action::Remove(at) => at == point,
        Action::Move(start, end) => Some(start) == from && end == point,
    };
    if let Some(&action) = scene.legal.iter().find(ends_here) {
        return Progress::Complete(action.into());
    }
    let starts_here = |action: &Action| matches!(action, Action::Move(start, _) if *start == point);
    if scene.legal.iter().any(starts_here) {
        // Picking the selected man again lets it go.
        let piece = (from != Some(point)).then_some(Spot::Point(point));
        return Progress::Selected(Selection { piece, ..selection });
    }
    let position = &scene.position;
    let is_theirs = position.owner(point) == Some(!position.turn);
    let phase = if position.may_put_or_move() {
        Phase::Move
    } else {
        position.phase()
    };
    if is_theirs && phase == Phase::Move && from.is_none() {
        let inspected = Some(Spot::Point(point));
        return Progress::Selected(Selection {
            inspected,
            ..selection
        });
    }
    let (owner, name) = (position.owner(point), |point| {
        naming.point(position.shape, point)
    });
    let (point, from) = (name(point), from.map(name));
    Progress::Refused(match (phase, owner, from) {
        (Phase::Remove, ..) => format!("{point} is not one of the marked men."),
        (Phase::Move, Some(owner), _) if owner == position.turn => {
            format!("The man on {point} has nowhere to go.")
        }
        (Phase::Move, None, Some(from)) => {
            format!("{from} cannot reach {point}. Men slide along a line to the next point.")
        }
        (Phase::Move, _, None) => "Choose one of your own men first.".into(),
        (Phase::Put, ..) | (Phase::Move, Some(_), Some(_)) => format!("{point} is taken."),
    })
}
