//! The picture of an Onitama position: where the board and the cards go.

use parlor_protocol::{
    Scene, Seat,
    onitama::{Action, Position},
};

use super::{
    card::{CardSize, Dealt, SIZES},
    input::square_at,
    squares,
};
use crate::tui::{
    boards::{
        marks::{Cell, Marks},
        selection::Spot,
    },
    widgets::{Area, Canvas, Grid, Theme},
};

/// The cards lie in a column on the board's left: a hand, the spare, and the other hand.
struct Layout {
    grid: Grid,
    cards: Area,
    card: CardSize,
}

impl Layout {
    /// With the largest cards that leave the board at least as tall as they are. `None` if no cards fit.
    fn fit(side: i32, room: Area, theme: &Theme) -> Option<Self> {
        let labels = if side > 9 { 3 } else { 2 };
        let with = |card: CardSize| {
            let column = 2 * card.w + 1;
            let gap = if card.w > 10 { 3 } else { 1 };
            let rest = Area::new(room.x, room.y, room.w - column - gap - labels, room.h - 1);
            let mut grid = Grid::fit(side, rest, theme);
            let height = grid.area.h.max(3 * card.h + 2);
            let whole = room.centre(column + gap + grid.area.w + labels, height);
            grid.area.x = whole.x + column + gap;
            grid.area.y =
                (whole.y + (height - grid.area.h) / 2).min(room.bottom() - 1 - grid.area.h);
            let cards = whole.with_width(column);
            (whole.w <= room.w && whole.h <= room.h).then_some(Self { grid, cards, card })
        };
        let mut layouts: Vec<Self> = SIZES.into_iter().filter_map(with).collect();
        let is_balanced = |layout: &Self| layout.grid.area.h >= layout.cards.h;
        match layouts.iter().position(is_balanced) {
            Some(index) => Some(layouts.swap_remove(index)),
            None => layouts.pop(),
        }
    }
}

pub fn board(
    canvas: &mut Canvas<'_, Spot>,
    area: Area,
    scene: &Scene<Position, Action>,
    marks: &Marks<'_>,
) {
    let theme = canvas.theme;
    let position = &scene.position;
    let side = i32::from(position.size.get());
    let Some(Layout {
        grid,
        cards,
        card: size,
    }) = Layout::fit(side, area, theme).filter(|_| !marks.bare)
    else {
        let grid = Grid::fit(side, area, theme);
        if grid.area.h <= area.h && grid.area.w <= area.w {
            return squares::draw(canvas, grid, scene, marks);
        }
        return canvas.centred(area, &format!("{side} × {side}"), theme.faint);
    };

    let at = |row, column| square_at(position, marks.flipped, Cell::new(row, column));
    let rank = |row| at(row, 0).map(|square| (square.rank() + 1).to_string());
    let file = |column| at(0, column).map(|square| square.file_letter().to_string());
    grid.draw_labels(
        canvas,
        |row| rank(row).unwrap_or_default(),
        |column| file(column).unwrap_or_default(),
    );

    for seat in Seat::ALL {
        let is_on_top = (seat == Seat::One) != marks.flipped;
        let row = if is_on_top {
            cards.with_height(size.h)
        } else {
            cards.foot(size.h)
        };
        for (x, card) in [row.x, row.right() - size.w]
            .into_iter()
            .zip(position.sides[seat].hand)
        {
            let area = Area::new(x, row.y, size.w, size.h);
            Dealt {
                card,
                owner: Some(seat),
                area,
                size,
            }
            .draw(canvas, scene, marks);
        }
    }
    let area = cards.centre(size.w, size.h);
    Dealt {
        card: position.spare,
        owner: None,
        area,
        size,
    }
    .draw(canvas, scene, marks);
    canvas.put(area.right() + 1, area.middle().y, "spare", theme.faint);
    squares::draw(canvas, grid, scene, marks);
}
