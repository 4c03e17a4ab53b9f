//! The picture of an Onitama position: where the board and the cards go.

use parlor_protocol::{
    Scene, Seat,
    onitama::{Action, Position},
};

use super::{
    card::{self, BARE, FRAMED},
    input::square_at,
    square,
};
use crate::tui::{
    boards::{
        marks::{Cell, Marks},
        selection::Spot,
    },
    widgets::{Area, Canvas, Grid},
};

struct Layout {
    grid: Grid,
    /// The first card of each hand. The second is to its right.
    top_hand: Area,
    bottom_hand: Area,
    spare: Area,
}

impl Layout {
    /// The hands go above and below the board, unless only a column beside it leaves room for its
    /// lines.
    fn fit(side: i32, room: Area) -> Self {
        let frames_fit = room.h >= 3 * FRAMED.h + 4 && room.w >= 2 * FRAMED.w + 2 * side + 5;
        let card = if frames_fit { FRAMED } else { BARE };
        let hand_width = 2 * card.w + 1;
        let stacked = Grid::fit(side, room.right_of(room.x + card.w + 2).inset(0, card.h));
        let beside = Grid::fit(side, room.right_of(room.x + hand_width + 1));
        let is_stacked =
            stacked.pitch >= beside.pitch.min(2) && stacked.area.h + 2 * card.h <= room.h;

        let (mut grid, column_width) = if is_stacked {
            (stacked, card.w + 1)
        } else {
            (beside, hand_width)
        };
        let column_x = room.centre(column_width + grid.area.w, 1).x;
        grid.area.x = column_x + column_width;
        // From the top of one hand to the bottom of the other.
        let hands = if is_stacked {
            let squares = grid.area.right_of(grid.area.x + 3);
            squares.centre(hand_width, squares.h).inset(0, -card.h)
        } else {
            let height = grid.area.h.max(3 * card.h + 4).min(room.h);
            Area {
                x: column_x,
                ..room.centre(hand_width, height)
            }
        };
        let column = Area::new(column_x, hands.y, column_width, hands.h);
        Self {
            grid,
            top_hand: Area::new(hands.x, hands.y, card.w, card.h),
            bottom_hand: Area::new(hands.x, hands.bottom() - card.h, card.w, card.h),
            spare: column.centre(card.w, card.h),
        }
    }
}

pub fn board(
    canvas: &mut Canvas<'_, Spot>,
    area: Area,
    scene: &Scene<Position, Action>,
    marks: &Marks<'_>,
) {
    let position = &scene.position;
    let side = i32::from(position.size.get());
    let layout = Layout::fit(side, area);

    let at = |row, column| square_at(position, marks.flipped, Cell::new(row, column));
    let rank = |row| at(row, 0).map(|square| (square.rank() + 1).to_string());
    let file = |column| at(0, column).map(|square| square.file_letter().to_string());
    layout.grid.draw(
        canvas,
        |row| rank(row).unwrap_or_default(),
        |column| file(column).unwrap_or_default(),
    );
    for row in 0..side {
        for column in 0..side {
            let Some(square) = at(row, column) else {
                continue;
            };
            let has_cursor = marks.cursor == Some(Cell::new(row, column));
            let cell = layout.grid.cell(row, column);
            square::draw(canvas, cell, scene, marks, square, has_cursor);
        }
    }

    for seat in Seat::ALL {
        let is_on_top = (seat == Seat::One) != marks.flipped;
        let mut place = if is_on_top {
            layout.top_hand
        } else {
            layout.bottom_hand
        };
        for held in position.sides[seat].hand {
            card::draw(canvas, place, scene, marks, held, Some(seat));
            place.x += place.w + 1;
        }
    }
    card::draw(canvas, layout.spare, scene, marks, position.spare, None);
}
