//! Keys and picks on the Onitama board. A piece and a card can be chosen in either order.

use std::mem;

use crossterm::event::KeyCode;
use parlor_protocol::{
    Scene, Seat,
    onitama::{Action, Card, Position, Size, Square},
};

use crate::tui::boards::{
    board::{KeyUse, Keyboard, Progress, heading},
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

/// Every step that a seat's cards show for its pieces, whatever stands at its end.
pub fn reach(position: &Position, seat: Seat) -> Vec<Action> {
    let side = &position.sides[seat];
    let mut actions = Vec::new();
    for &from in side.master.iter().chain(&side.monks) {
        for card in side.hand {
            let ends = card
                .steps(seat)
                .filter_map(|step| position.size.step(from, step));
            actions.extend(ends.map(|to| Action::step(card, from, to)));
        }
    }
    actions
}

pub fn ends_on(action: Action, square: Square) -> bool {
    action.squares().is_some_and(|(_, to)| to == square)
}

/// An opposing step that would take the master of the side on turn.
pub fn threat(position: &Position) -> Option<Action> {
    let master = position.sides[position.turn].master?;
    let mut theirs = reach(position, !position.turn).into_iter();
    theirs.find(|&action| ends_on(action, master))
}

/// Takes a key as part of a square's name. On a large board, `a1` waits for what follows it.
fn spell(size: Size, key: KeyCode, typed: &mut String) -> KeyUse {
    let named = |name: &str| {
        let mut squares = (0..size.get()).flat_map(|row| size.row_squares(row));
        let square = squares.find(|square| square.to_string() == name);
        square.map_or(KeyUse::Used, |square| KeyUse::Picks(Spot::Square(square)))
    };
    let before = mem::take(typed);
    match key {
        KeyCode::Char(file @ 'a'..='o') if file as u8 - b'a' < size.get() => {
            typed.push(file);
            named(&before)
        }
        _ if before.is_empty() => KeyUse::Unused,
        KeyCode::Char('1') if size.get() > 9 && before.len() == 1 => {
            *typed = before + "1";
            KeyUse::Used
        }
        KeyCode::Char(digit @ '0'..='9') => named(&format!("{before}{digit}")),
        KeyCode::Enter | KeyCode::Char(' ') => named(&before),
        _ => KeyUse::Used,
    }
}

pub fn key(position: &Position, key: KeyCode, keyboard: &mut Keyboard) -> KeyUse {
    let spelt = spell(position.size, key, &mut keyboard.typed);
    if spelt != KeyUse::Unused {
        return spelt;
    }
    let last = i32::from(position.size.get()) - 1;
    let hand = position.sides[position.turn].hand;
    match (key, keyboard.cursor, heading(key)) {
        (KeyCode::Char('1'), ..) => return KeyUse::Picks(Spot::Card(hand[0])),
        (KeyCode::Char('2'), ..) => return KeyUse::Picks(Spot::Card(hand[1])),
        (KeyCode::Char('v'), ..) => keyboard.flip(),
        (KeyCode::Enter | KeyCode::Char(' '), Some(cursor), _) => {
            if let Some(square) = square_at(position, keyboard.flipped, cursor) {
                return KeyUse::Picks(Spot::Square(square));
            }
        }
        (_, Some(cursor), Some(step)) => {
            keyboard.cursor = Some(Cell {
                row: (cursor.row + step.row).clamp(0, last),
                column: (cursor.column + step.column).clamp(0, last),
            });
        }
        // The cursor first shows on the temple of the side that is to move.
        (KeyCode::Enter, None, _) | (_, None, Some(_)) => {
            let is_at_bottom = (position.turn == Seat::One) == keyboard.flipped;
            let row = if is_at_bottom { last } else { 0 };
            keyboard.cursor = Some(Cell::new(row, last / 2));
        }
        _ => return KeyUse::Unused,
    }
    KeyUse::Used
}

fn inspect(spot: Spot) -> Progress {
    Progress::Selected(Selection {
        inspected: Some(spot),
        ..Selection::default()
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
    let Position { sides, turn, .. } = &scene.position;
    if sides[!*turn].hand.contains(&card) {
        return inspect(Spot::Card(card));
    }
    let hand = sides[*turn].hand;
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
    let owner = scene.position.piece(square).map(|piece| piece.seat);
    let is_theirs = owner == Some(!scene.position.turn);
    match &ways[..] {
        [only] => return Progress::Complete(only.action.into()),
        [_, ..] => selection.ambiguous = Some(square),
        [] if piece == Some(square) => selection.piece = None,
        [] if can_move => selection.piece = Some(Spot::Square(square)),
        [] if is_theirs && piece.is_none() => return inspect(Spot::Square(square)),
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
