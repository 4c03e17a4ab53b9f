//! The picture of the Morris board.

use parlor_protocol::{
    Note, Scene, Seat,
    morris::{Action, Point, Points, Position},
};
use ratatui::style::Style;

use super::{
    input::{cell_of, reach},
    layout::Layout,
    men,
};
use crate::tui::{
    boards::{
        board::Board,
        highlight::{CURSOR, Highlight},
        marks::{Label, Marks},
        selection::Spot,
    },
    widgets::{Area, Canvas, DragRole, Painting, Pixel, ink, solid, width},
};

struct Picture<'a> {
    scene: &'a Scene<Position, Action>,
    marks: &'a Marks<'a>,
    layout: Layout,
}

pub fn board(
    canvas: &mut Canvas<'_, Spot>,
    area: Area,
    scene: &Scene<Position, Action>,
    marks: &Marks<'_>,
) {
    let layout = Layout::fit(scene.position.shape, area);
    let picture = Picture {
        scene,
        marks,
        layout,
    };
    let is_painted = canvas.theme.is_painted();
    if is_painted {
        picture.paint_plate(canvas);
    }
    picture.draw_lines(canvas);
    if layout.step == 1 || (layout.step == 2 && marks.bare) {
        picture.draw_miniature(canvas);
    } else if is_painted {
        picture.paint_points(canvas);
    } else {
        picture.type_points(canvas);
    }
    if picture.is_by_coordinates() && layout.step > 1 && !marks.bare {
        picture.draw_coordinates(canvas);
    }
    for point in layout.shape.points() {
        let centre = layout.centre(point);
        if let Some(label) = picture.label(point) {
            let y = centre.y + i32::from(layout.step > 1);
            let x = centre.x - width(&label.text) / 2;
            canvas.put(x, y, &label.text, label.style(canvas.theme));
        }
        canvas.drag_role(
            layout.surroundings(point),
            picture.drag_role(point),
            Spot::Point(point),
        );
    }
}

fn ours(action: Option<parlor_protocol::Action>) -> Option<Action> {
    action?.try_into().ok()
}

fn touches(action: Option<parlor_protocol::Action>, point: Point) -> bool {
    match ours(action) {
        Some(Action::Put(at) | Action::Remove(at)) => at == point,
        Some(Action::Move(from, to)) => from == point || to == point,
        None => false,
    }
}

/// What is marked.
impl Picture<'_> {
    fn offers(&self, action: Action) -> bool {
        self.marks.choosing && self.scene.legal.contains(&action)
    }

    fn is_reachable(&self, point: Point) -> bool {
        let from = self.marks.selection.point();
        from.is_some_and(|from| self.offers(Action::Move(from, point)))
    }

    fn is_inspected(&self, point: Point) -> bool {
        let Some(Spot::Point(man)) = self.marks.selection.inspected else {
            return false;
        };
        let position = &self.scene.position;
        man == point || (reach(position, man).contains(point) && position.owner(point).is_none())
    }

    fn drag_role(&self, point: Point) -> DragRole {
        let starts_here =
            |action: &Action| matches!(action, Action::Move(from, _) if *from == point);
        if self.is_reachable(point) {
            DragRole::Target
        } else if self.scene.legal.iter().any(starts_here) {
            DragRole::Handle
        } else {
            DragRole::None
        }
    }

    /// The most pressing of the marks that a point has.
    fn highlight(&self, point: Point) -> Option<Highlight> {
        let marks = self.marks;
        Some(if marks.selection.refused == Some(Spot::Point(point)) {
            Highlight::Refused
        } else if marks.selection.point() == Some(point) {
            Highlight::Selected
        } else if touches(marks.hint, point) || touches(marks.premove, point) {
            Highlight::Planned
        } else if self.offers(Action::Remove(point)) {
            Highlight::Danger
        } else if self.is_reachable(point) {
            Highlight::Reachable
        } else if self.is_inspected(point) {
            Highlight::Inspected
        } else if touches(marks.last, point) {
            Highlight::Last
        } else {
            return None;
        })
    }

    fn is_by_coordinates(&self) -> bool {
        self.marks.naming.is_by_coordinates(self.layout.shape)
    }

    fn has_cursor(&self, point: Point) -> bool {
        self.marks.cursor == Some(cell_of(self.layout.shape, point))
    }

    fn label(&self, point: Point) -> Option<&Label> {
        let picked = self.marks.selection.point();
        self.marks
            .labels
            .iter()
            .find(|label| match (ours(Some(label.action)), picked) {
                (Some(Action::Put(at) | Action::Remove(at)), _) => picked.is_none() && at == point,
                (Some(Action::Move(from, _)), None) => from == point,
                (Some(Action::Move(from, to)), Some(picked)) => from == picked && to == point,
                (None, _) => false,
            })
    }

    /// The mill just closed. It stays lit through the removal that it earned.
    fn mill(&self) -> Points {
        let marks = self.marks;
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
}

/// How it is drawn.
impl Picture<'_> {
    fn paint_plate(&self, canvas: &mut Canvas<'_, Spot>) {
        let wood = &canvas.theme.wood;
        let plate = self.layout.plate();
        // The frame needs a row that no man reaches into.
        if self.layout.radius() > (self.layout.step / 2 * 2 - 1) as f32 {
            return canvas.wash(plate, wood.face);
        }
        canvas.wash(plate, wood.edge);
        canvas.wash(plate.inset(1, 1), wood.face);
        let inner_half = Style::new().fg(wood.face);
        canvas.fill(plate.inset(1, 0).row(0), "▄", inner_half);
        canvas.fill(plate.inset(1, 0).foot(1), "▀", inner_half);
    }

    fn draw_lines(&self, canvas: &mut Canvas<'_, Spot>) {
        let theme = canvas.theme;
        let mill = self.mill();
        let is_heavy = self.layout.step >= 5 && theme.is_painted();
        for line in self.layout.shape.lines() {
            let points: Points = line.chars().filter_map(Point::from_letter).collect();
            let (Some(first), Some(last)) = (points.min(), points.max()) else {
                continue;
            };
            let (start, end) = (self.layout.centre(first), self.layout.centre(last));
            let area = Area::new(
                start.x,
                start.y,
                end.right() - start.x,
                end.bottom() - start.y,
            );
            let is_lit = points.len() == 3 && (points - mill).is_empty();
            let (across, down) = match (is_lit, is_heavy) {
                (true, true) => ("═", "║"),
                (true, false) | (false, true) => ("━", "┃"),
                (false, false) => ("─", "│"),
            };
            let style = if is_lit {
                theme.accent
            } else {
                Style::new().fg(theme.wood.line)
            };
            if start.x == end.x || start.y == end.y {
                canvas.fill(area, if area.h == 1 { across } else { down }, style);
                continue;
            }
            let (sign, run) = if start.x < end.x {
                ("╲", 2)
            } else {
                ("╱", -2)
            };
            for row in 1..end.y - start.y {
                canvas.put(start.x + run * row, start.y + row, sign, style);
            }
        }
    }

    /// The ranks on the plate's left edge, and the files on its bottom one.
    fn draw_coordinates(&self, canvas: &mut Canvas<'_, Spot>) {
        let (theme, layout) = (canvas.theme, self.layout);
        let plate = layout.plate();
        for point in layout.shape.points() {
            let (at, name) = (layout.centre(point), layout.shape.write_point(point));
            let (file, rank) = name.split_at(1);
            if !theme.is_painted() {
                canvas.put(plate.x, at.y, rank, theme.faint);
                canvas.put(at.x, plate.bottom() - 1, file, theme.faint);
                continue;
            }
            let on_wood = theme.plain.fg(theme.wood.label).bg(theme.wood.face);
            canvas.put(plate.x + i32::from(layout.step > 3), at.y, rank, on_wood);
            // On a small board, a man of the lowest rank reaches into the edge.
            let man = self.scene.position.owner(point);
            let style = match man.filter(|_| at.y + 2 == plate.bottom() && layout.step == 3) {
                Some(seat) => on_wood.fg(theme.wood.engraving).bg(ink(theme.morris[seat])),
                None => on_wood,
            };
            canvas.put(at.x, plate.bottom() - 1, file, style);
        }
    }

    /// One character a point.
    fn draw_miniature(&self, canvas: &mut Canvas<'_, Spot>) {
        let theme = canvas.theme;
        for point in self.layout.shape.points() {
            let Area { x, y, .. } = self.layout.centre(point);
            let (sign, mut style) = match self.scene.position.owner(point) {
                Some(seat) => {
                    let badge = self.scene.badge(seat, theme);
                    (badge.sign, badge.style)
                }
                None => (
                    self.layout.junction(point),
                    Style::new().fg(theme.wood.line),
                ),
            };
            if let Some(highlight) = self.highlight(point) {
                style = style.bg(highlight.fill(theme));
            }
            canvas.put(x, y, sign, style);
        }
    }

    fn type_points(&self, canvas: &mut Canvas<'_, Spot>) {
        let theme = canvas.theme;
        let is_large = self.layout.step >= 4;
        for point in self.layout.shape.points() {
            let at = self.layout.centre(point);
            let owner = self.scene.position.owner(point);
            let sign = match owner {
                _ if !self.is_by_coordinates() => &point.to_string(),
                Some(seat) if theme.ascii => self.scene.badge(seat, theme).sign,
                Some(_) => " ",
                None => "·",
            };
            if let Some(seat) = owner {
                men::type_out(canvas, at, is_large, seat, sign);
            } else {
                canvas.put(at.x - 1, at.y, &format!(" {sign} "), theme.faint);
            }
            let cursor = self
                .has_cursor(point)
                .then_some((CURSOR, solid(theme.accent)));
            let signs = self
                .highlight(point)
                .map(|it| (it.signs(), it.style(theme)));
            if let Some(([left, right], style)) = cursor.or(signs) {
                let reach = 2 + i32::from(is_large && owner.is_some());
                canvas.put(at.x - reach, at.y, left, style);
                canvas.put(at.x + reach, at.y, right, style);
            }
        }
    }

    /// The man that is not at rest on its point, being dragged or played: whose, where, and how large.
    fn moving_man(&self, canvas: &Canvas<'_, Spot>) -> Option<Moving> {
        let Self {
            scene,
            marks,
            layout,
        } = *self;
        if let (Some(point), Some(pointer)) = (marks.selection.point(), canvas.dragged_to()) {
            let seat = scene.position.owner(point)?;
            return Some(Moving {
                point,
                seat,
                centre: Pixel::centre(pointer),
                scale: 1.0,
            });
        }
        let progress = marks.motion?;
        let (point, centre, scale) = match ours(marks.last)? {
            Action::Put(at) => (at, layout.pixel(at), 0.4 + 0.6 * progress),
            Action::Remove(at) => (at, layout.pixel(at), 1.0 - progress),
            Action::Move(from, to) => (
                to,
                layout.pixel(from).towards(layout.pixel(to), progress),
                1.0,
            ),
        };
        // After a removal, it is the turn of the man's owner.
        let seat = scene.position.owner(point).unwrap_or(scene.position.turn);
        Some(Moving {
            point,
            seat,
            centre,
            scale,
        })
    }

    fn paint_points(&self, canvas: &mut Canvas<'_, Spot>) {
        let theme = canvas.theme;
        let layout = self.layout;
        let radius = layout.radius();
        let moving = self.moving_man(canvas);
        let resting = |point| {
            let is_moving = moving.as_ref().is_some_and(|man| man.point == point);
            self.scene.position.owner(point).filter(|_| !is_moving)
        };

        let mut painting = Painting::default();
        for point in layout.shape.points() {
            let centre = layout.pixel(point);
            let is_hovered = self.marks.choosing && canvas.is_hovered(layout.surroundings(point));
            let is_offered = is_hovered
                && self.marks.selection.piece.is_none()
                && self.offers(Action::Put(point));
            let highlight = self
                .highlight(point)
                .or(is_offered.then_some(Highlight::Reachable));
            match (highlight.map(|it| it.fill(theme)), resting(point)) {
                (Some(fill), Some(_)) if layout.step < 5 => {
                    canvas.wash(
                        layout.centre(point).inset(-3, -1).within(layout.plate()),
                        fill,
                    );
                }
                (Some(fill), Some(_)) => painting.disc(centre, radius + 1.8, fill),
                // It is square, so as not to be taken for a man.
                (Some(fill), None) => {
                    let rows = i32::from(layout.step >= 5);
                    canvas.wash(layout.centre(point).inset(-1 - 2 * rows, -rows), fill);
                }
                (None, _) => {}
            }
            if let Some(seat) = resting(point) {
                men::paint(&mut painting, theme, centre, radius, seat);
            }
        }
        canvas.paint(painting);
        for point in layout.shape.points() {
            self.draw_name(canvas, point, resting(point));
        }

        let mut above = Painting::default();
        if let Some(Action::Move(from, to)) = ours(self.marks.hint) {
            let (from, to) = (layout.pixel(from), layout.pixel(to));
            canvas.arrow(from, to, radius, theme.strong);
        }
        if let Some(man) = moving {
            men::paint(&mut above, theme, man.centre, radius * man.scale, man.seat);
        }
        canvas.paint(above);
    }

    /// An empty point is a dot. Where points go by letters, that has its letter beside it, and a man carries his.
    fn draw_name(&self, canvas: &mut Canvas<'_, Spot>, point: Point, man: Option<Seat>) {
        let theme = canvas.theme;
        let Area { x, y, .. } = self.layout.centre(point);
        let highlight = self.highlight(point);
        let is_lettered = !self.marks.bare && !self.is_by_coordinates();
        let letter = match man {
            _ if is_lettered => point.to_string(),
            None if !self.marks.bare => "·".into(),
            _ => " ".into(),
        };
        let style = match (man, highlight) {
            (Some(seat), _) => theme
                .plain
                .fg(theme.wood.engraving)
                .bg(ink(theme.morris[seat])),
            (None, Some(highlight)) => theme.strong.bg(highlight.fill(theme)),
            (None, None) => theme.plain.fg(theme.wood.label),
        };
        if man.is_some() || highlight.is_some() {
            let was_removed = highlight == Some(Highlight::Last)
                && ours(self.marks.last) == Some(Action::Remove(point));
            canvas.put(x, y, if was_removed { "×" } else { &letter }, style);
        } else {
            canvas.put(x, y, "●", theme.plain.fg(theme.wood.line));
            if is_lettered {
                canvas.put(
                    x + 1 + i32::from(self.layout.step > 3),
                    y - 1,
                    &letter,
                    style,
                );
            }
        }
        let signs = highlight.filter(|it| it.is_signed()).map(Highlight::signs);
        let cursor = self
            .has_cursor(point)
            .then_some((CURSOR, solid(theme.accent).bg(theme.page)));
        if let Some(([left, right], style)) = cursor.or(signs.map(|signs| (signs, style))) {
            canvas.put(x - 1, y, left, style);
            canvas.put(x + 1, y, right, style);
        }
    }
}

struct Moving {
    point: Point,
    seat: Seat,
    centre: Pixel,
    scale: f32,
}
