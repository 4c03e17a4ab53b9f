//! The picture of one square of the Onitama board.

use parlor_protocol::{
    Scene, Seat,
    onitama::{Action, Piece, Position, Square},
};

use super::input::steps;
use crate::tui::{
    boards::{board::Brackets, marks::Marks, selection::Spot},
    widgets::{Area, Canvas, Theme, solid},
};

pub fn draw(
    canvas: &mut Canvas<'_, Spot>,
    cell: Area,
    scene: &Scene<Position, Action>,
    marks: &Marks<'_>,
    square: Square,
    has_cursor: bool,
) {
    let theme = canvas.theme;
    let middle = middle(cell);
    let highlight = highlight(theme, scene, marks, square);
    if let Some(highlight) = highlight {
        let symbol = scene.position.piece(square).map_or('•', Piece::symbol);
        canvas.fill(cell, " ", highlight.style);
        canvas.put(middle.x, middle.y, &symbol.to_string(), highlight.style);
    } else {
        draw_plain(canvas, cell, &scene.position, square);
    }

    let cursor = has_cursor.then_some(Brackets::new("▸", "◂", solid(theme.accent)));
    let last = touches(marks.last, square).then_some(Brackets::new("»", "«", theme.notice));
    if let Some(brackets) = cursor.or(highlight).or(last) {
        // The last move and the cursor sit on the lines of a narrow cell, to leave its piece whole.
        let outside = i32::from(cell.w == 3 && (highlight.is_none() || has_cursor));
        if cell.w >= 3 {
            canvas.put(cell.x - outside, middle.y, brackets.left, brackets.style);
        }
        canvas.put(
            cell.right() - 1 + outside,
            middle.y,
            brackets.right,
            brackets.style,
        );
    }
    canvas.hit(cell, Spot::Square(square));
}

/// With an even number of rows, the lower of the middle two, which leaves a piece room for its head.
fn middle(cell: Area) -> Area {
    Area {
        y: cell.y + cell.h / 2,
        ..cell.centre(1, 1)
    }
}

fn touches(action: Option<parlor_protocol::Action>, square: Square) -> bool {
    let action = action.and_then(|action| Action::try_from(action).ok());
    let squares = action.and_then(Action::squares);
    squares.is_some_and(|(from, to)| from == square || to == square)
}

/// The colour and the signs of a square that plays a part in the move being chosen or advised.
fn highlight(
    theme: &Theme,
    scene: &Scene<Position, Action>,
    marks: &Marks<'_>,
    square: Square,
) -> Option<Brackets> {
    let selection = marks.selection;
    let has_begun = selection.piece.is_some() || selection.card.is_some();
    let is_reachable = marks.choosing
        && has_begun
        && steps(scene, selection.card, selection.square()).any(|step| step.to == square);
    Some(if selection.refused == Some(Spot::Square(square)) {
        Brackets::new("!", "!", solid(theme.alert))
    } else if selection.square() == Some(square) {
        Brackets::new("[", "]", solid(theme.selected))
    } else if selection.ambiguous == Some(square) {
        Brackets::new("?", "?", solid(theme.reachable))
    } else if is_reachable && scene.position.piece(square).is_some() {
        Brackets::new("×", "×", solid(theme.reachable))
    } else if is_reachable {
        Brackets::new(" ", " ", solid(theme.reachable))
    } else if touches(marks.hint, square) {
        Brackets::new("?", "?", solid(theme.notice))
    } else {
        return None;
    })
}

fn draw_plain(canvas: &mut Canvas<'_, Spot>, cell: Area, position: &Position, square: Square) {
    let theme = canvas.theme;
    let temple = Seat::ALL
        .into_iter()
        .find(|&seat| position.size.temple(seat) == square);
    if let Some(seat) = temple {
        canvas.fill(cell, "░", theme.temples[seat]);
    }
    if let Some(piece) = position.piece(square) {
        draw_piece(canvas, cell, piece);
    } else if cell.w < 3 && temple.is_none() {
        canvas.fill(middle(cell), "·", theme.faint);
    }
}

fn draw_piece(canvas: &mut Canvas<'_, Spot>, cell: Area, piece: Piece) {
    let ascii = canvas.theme.ascii;
    let style = canvas.theme.onitama[piece.seat];
    let middle = middle(cell);
    let is_tiny = cell.w < 3;
    let is_tall = cell.h >= 2 && !ascii;
    let rows: &[&str] = match (piece.master, is_tall) {
        _ if is_tiny => &[],
        (true, true) => &["▄ █ ▄", "█████", "▀▀▀▀▀"],
        (false, true) => &["  ▄  ", " ▟█▙ ", " ▀▀▀ "],
        (true, false) => &[if ascii { "< >" } else { "███" }],
        (false, false) => &[if ascii { "   " } else { "▐ ▌" }],
    };
    let top = middle.y - rows.len() as i32 / 2;
    for (y, row) in (top..cell.bottom()).zip(rows) {
        canvas.put(middle.x - row.chars().count() as i32 / 2, y, row, style);
    }
    let is_filled = piece.master || !(ascii || is_tiny);
    let style = if is_filled { solid(style) } else { style };
    canvas.put(middle.x, middle.y, &piece.symbol().to_string(), style);
}
