//! Keys and picks on the Onitama board. A piece and a card can be chosen in either order.

use crossterm::event::KeyCode;
use parlor_protocol::{
    Scene, Seat,
    onitama::{Action, Card, Position, Square},
};

use crate::tui::boards::{
    board::{Gesture, Progress, heading},
    marks::Cell,
    selection::{Selection, Spot},
};

/// A legal action that moves a piece.
pub struct Step {
    pub action: Action,
    pub to: Square,
}

/// The legal steps that agree with a card and a piece, as far as those are chosen.
pub fn steps(
    scene: &Scene<Position, Action>,
    card: Option<Card>,
    piece: Option<Square>,
) -> impl Iterator<Item = Step> {
    scene.legal.iter().filter_map(move |&action| {
        let (from, to) = action.squares()?;
        let card_agrees = card.is_none_or(|card| card == action.card);
        let piece_agrees = piece.is_none_or(|piece| piece == from);
        (card_agrees && piece_agrees).then_some(Step { action, to })
    })
}

/// The square that is shown at `cell`.
pub fn square_at(position: &Position, flipped: bool, cell: Cell) -> Option<Square> {
    let last = i32::from(position.size.get()) - 1;
    let unflip = |index: i32| if flipped { last - index } else { index };
    let row = unflip(cell.row).try_into().ok()?;
    let column = unflip(cell.column).try_into().ok()?;
    position.size.at(row, column)
}

pub fn key(
    position: &Position,
    key: KeyCode,
    cursor: Option<Cell>,
    flipped: bool,
) -> Option<Gesture> {
    let last = i32::from(position.size.get()) - 1;
    let hand = position.sides[position.turn].hand;
    Some(match (key, cursor, heading(key)) {
        (KeyCode::Char('1'), ..) => Gesture::Pick(Spot::Card(hand[0])),
        (KeyCode::Char('2'), ..) => Gesture::Pick(Spot::Card(hand[1])),
        (KeyCode::Char('v'), ..) => Gesture::Flip,
        (KeyCode::Enter | KeyCode::Char(' '), Some(cursor), _) => {
            Gesture::Pick(Spot::Square(square_at(position, flipped, cursor)?))
        }
        (_, Some(cursor), Some(step)) => Gesture::Cursor(Cell {
            row: (cursor.row + step.row).clamp(0, last),
            column: (cursor.column + step.column).clamp(0, last),
        }),
        // The cursor first shows on the temple of the side that is to move.
        (KeyCode::Enter, None, _) | (_, None, Some(_)) => {
            let is_at_bottom = (position.turn == Seat::One) == flipped;
            let row = if is_at_bottom { last } else { 0 };
            Gesture::Cursor(Cell::new(row, last / 2))
        }
        _ => return None,
    })
}

pub fn pick_card(
    scene: &Scene<Position, Action>,
    mut selection: Selection,
    card: Card,
) -> Progress {
    let piece = selection.square();
    let steps: Vec<Step> = steps(scene, Some(card), piece).collect();
    if let Some(step) = steps
        .iter()
        .find(|step| Some(step.to) == selection.ambiguous)
    {
        return Progress::Complete(step.action.into());
    }
    if scene.legal.contains(&Action::pass(card)) {
        return Progress::Complete(Action::pass(card).into());
    }
    if selection.card == Some(card) {
        selection.card = None;
        return Progress::Selected(selection);
    }
    if !steps.is_empty() {
        selection.card = Some(card);
        return Progress::Selected(selection);
    }
    let hand = scene.position.sides[scene.position.turn].hand;
    Progress::Refused(match piece {
        _ if !hand.contains(&card) => format!("You do not hold {card}."),
        Some(from) => format!("{card} has no step for {from}."),
        None => format!("{card} has no step for any piece."),
    })
}

pub fn pick_square(
    scene: &Scene<Position, Action>,
    mut selection: Selection,
    square: Square,
) -> Progress {
    let piece = selection.square();
    selection.ambiguous = None;
    let ways: Vec<Step> = steps(scene, selection.card, piece)
        .filter(|step| piece.is_some() && step.to == square)
        .collect();
    let can_move = steps(scene, selection.card, Some(square)).next().is_some();
    match &ways[..] {
        [only] => return Progress::Complete(only.action.into()),
        [_, ..] => selection.ambiguous = Some(square),
        [] if piece == Some(square) => selection.piece = None,
        [] if can_move => selection.piece = Some(Spot::Square(square)),
        [] => return Progress::Refused(why_not(&scene.position, selection, square)),
    }
    Progress::Selected(selection)
}

fn why_not(position: &Position, selection: Selection, square: Square) -> String {
    let is_ours = position
        .piece(square)
        .is_some_and(|piece| piece.seat == position.turn);
    let with = selection.card.map(|card| format!(" with {card}"));
    let with = with.unwrap_or_default();
    match selection.square() {
        _ if is_ours => format!("The piece on {square} has no move{with}."),
        Some(from) => format!("{from} cannot reach {square}{with}."),
        None => "Choose one of your own pieces first.".into(),
    }
}
