//! The picture of the Morris board.

use parlor_protocol::{
    Note, Scene, Seat,
    morris::{Action, Point, Points, Position, Shape},
};

use super::input::cell_of;
use crate::tui::{
    boards::{board::Brackets, marks::Marks, selection::Spot},
    widgets::{Area, Canvas, Theme, solid},
};

/// Where a board's points fall on the screen.
#[derive(Clone, Copy)]
struct Layout {
    shape: Shape,
    area: Area,
    /// Rows from one line of points to the next. Columns are twice that.
    step: i32,
    /// There is room for men three rows tall.
    large: bool,
}

impl Layout {
    fn fit(shape: Shape, room: Area) -> Self {
        let gaps = shape.side() as i32 - 1;
        let across = (room.w - 9) / (2 * gaps);
        let step_for = |man_height: i32| ((room.h - man_height) / gaps).min(across).max(1);
        let large = step_for(3) >= 4;
        let step = step_for(if large { 3 } else { 1 });
        let area = room.centre(2 * step * gaps + 1, step * gaps + 1);
        Self {
            shape,
            area,
            step,
            large,
        }
    }

    /// The one character at a point.
    fn centre(self, point: Point) -> Area {
        let cell = cell_of(self.shape, point);
        let x = self.area.x + 2 * self.step * cell.column;
        Area::new(x, self.area.y + self.step * cell.row, 1, 1)
    }

    /// Where a click means this point.
    fn surroundings(self, point: Point) -> Area {
        self.centre(point)
            .inset(1 - self.step, -((self.step - 1) / 2))
    }
}

pub fn board(
    canvas: &mut Canvas<'_, Spot>,
    area: Area,
    scene: &Scene<Position, Action>,
    marks: &Marks<'_>,
) {
    let theme = canvas.theme;
    let layout = Layout::fit(scene.position.shape, area);
    draw_lines(canvas, layout, mill(marks));

    let legal = if marks.choosing {
        &scene.legal[..]
    } else {
        &[]
    };
    for point in layout.shape.points() {
        let Area { x, y, .. } = layout.centre(point);
        let owner = scene.position.owner(point);
        if let Some(seat) = owner {
            draw_man(canvas, layout, point, seat);
        } else {
            let style = if is_reachable(point, marks, legal) {
                solid(theme.reachable)
            } else if marks.choosing && canvas.is_hovered(layout.surroundings(point)) {
                solid(theme.strong)
            } else {
                theme.strong
            };
            canvas.put(x - 1, y, &format!(" {point} "), style);
        }
        if let Some(brackets) = brackets(theme, layout.shape, point, marks, legal) {
            let reach = 2 + i32::from(layout.large && owner.is_some());
            canvas.put(x - reach, y, brackets.left, brackets.style);
            canvas.put(x + reach, y, brackets.right, brackets.style);
        }
        canvas.hit(layout.surroundings(point), Spot::Point(point));
    }
}

fn ours(action: Option<parlor_protocol::Action>) -> Option<Action> {
    action?.try_into().ok()
}

/// The mill just closed. It stays lit through the removal that it earned.
fn mill(marks: &Marks<'_>) -> Points {
    let notes = match (ours(marks.last), marks.earlier.last()) {
        (Some(Action::Remove(_)), Some(before)) => &before.notes,
        _ => marks.notes,
    };
    for note in notes {
        if let Note::Mill { points, .. } = note {
            return *points;
        }
    }
    Points::default()
}

fn draw_lines(canvas: &mut Canvas<'_, Spot>, layout: Layout, mill: Points) {
    let theme = canvas.theme;
    for line in layout.shape.lines() {
        let points: Points = line.chars().filter_map(Point::from_letter).collect();
        let (Some(first), Some(last)) = (points.min(), points.max()) else {
            continue;
        };
        let (start, end) = (layout.centre(first), layout.centre(last));
        let area = Area::new(
            start.x,
            start.y,
            end.right() - start.x,
            end.bottom() - start.y,
        );
        let lit = points.len() == 3 && (points - mill).is_empty();
        let (across, down, style) = if lit {
            ("━", "┃", theme.notice)
        } else {
            ("─", "│", theme.faint)
        };
        canvas.fill(area, if area.h == 1 { across } else { down }, style);
    }
}

/// Player 1's men are solid and player 2's are rings, so that they differ without colour. Each
/// shows its point's letter.
fn draw_man(canvas: &mut Canvas<'_, Spot>, layout: Layout, point: Point, seat: Seat) {
    let theme = canvas.theme;
    let style = theme.morris[seat];
    let rows: &[&str] = match (seat, layout.large, theme.ascii) {
        (Seat::One, true, false) => &[" ▄▄▄ ", "█████", " ▀▀▀ "],
        (Seat::Two, true, false) => &["╭───╮", "│   │", "╰───╯"],
        (Seat::One, true, true) => &[" ### ", "## ##", " ### "],
        (Seat::Two, true, true) => &[" @@@ ", "@@ @@", " @@@ "],
        (Seat::One, false, false) => &["▐ ▌"],
        (Seat::Two, false, false) => &["( )"],
        (Seat::One, false, true) => &["# #"],
        (Seat::Two, false, true) => &["@ @"],
    };
    let Area { x, y, .. } = layout.centre(point);
    let extra = i32::from(layout.large);
    for (y, row) in (y - extra..).zip(rows) {
        canvas.put(x - 1 - extra, y, row, style);
    }
    let is_filled = seat == Seat::One && !theme.ascii;
    canvas.put(
        x,
        y,
        &point.to_string(),
        if is_filled { solid(style) } else { style },
    );
}

fn is_reachable(point: Point, marks: &Marks<'_>, legal: &[Action]) -> bool {
    let from = marks.selection.point();
    from.is_some_and(|from| legal.contains(&Action::Move(from, point)))
}

/// The most pressing of the marks that a point has.
fn brackets(
    theme: &Theme,
    shape: Shape,
    point: Point,
    marks: &Marks<'_>,
    legal: &[Action],
) -> Option<Brackets> {
    let is_part_of = |action| match ours(action) {
        Some(Action::Put(at) | Action::Remove(at)) => at == point,
        Some(Action::Move(from, to)) => from == point || to == point,
        None => false,
    };
    Some(if marks.selection.refused == Some(Spot::Point(point)) {
        Brackets::new("!", "!", solid(theme.alert))
    } else if marks.cursor == Some(cell_of(shape, point)) {
        Brackets::new("▸", "◂", solid(theme.accent))
    } else if marks.selection.point() == Some(point) {
        Brackets::new("[", "]", solid(theme.selected))
    } else if is_part_of(marks.hint) {
        Brackets::new("?", "?", solid(theme.notice))
    } else if legal.contains(&Action::Remove(point)) {
        Brackets::new("×", "×", solid(theme.alert))
    } else if is_reachable(point, marks, legal) {
        Brackets::new("•", "•", theme.reachable)
    } else if ours(marks.last) == Some(Action::Remove(point)) {
        Brackets::new("×", "×", theme.plain)
    } else if is_part_of(marks.last) {
        Brackets::new("»", "«", theme.notice)
    } else {
        return None;
    })
}
