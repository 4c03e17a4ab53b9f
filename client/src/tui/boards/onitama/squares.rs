//! The picture of the Onitama board: its squares, their marks, and the pieces.

use parlor_protocol::{
    Scene, Seat,
    onitama::{Action, Piece, Position, Square},
};

use super::{
    input::{ends_on, reach, square_at, steps, threat},
    pieces,
};
use crate::tui::{
    boards::{
        highlight::{CURSOR, Highlight},
        marks::{Cell, Label, Marks},
        selection::Spot,
    },
    widgets::{Area, Canvas, DragRole, Grid, Painting, Pixel, ink, mix, solid},
};

struct Place {
    square: Square,
    cell: Cell,
    area: Area,
    piece: Option<Piece>,
    highlight: Option<Highlight>,
}

struct Picture<'a> {
    scene: &'a Scene<Position, Action>,
    marks: &'a Marks<'a>,
    grid: Grid,
    places: Vec<Place>,
}

pub fn draw(
    canvas: &mut Canvas<'_, Spot>,
    grid: Grid,
    scene: &Scene<Position, Action>,
    marks: &Marks<'_>,
) {
    let picture = Picture::new(grid, scene, marks);
    if canvas.theme.is_painted() {
        picture.paint(canvas);
    } else {
        picture.type_out(canvas);
    }
    for place in &picture.places {
        picture.draw_signs(canvas, place);
        if let Some(label) = picture.label(place.square) {
            canvas.centred(place.area.foot(1), &label.text, label.style(canvas.theme));
        }
        canvas.drag_role(
            place.area,
            picture.drag_role(place),
            Spot::Square(place.square),
        );
    }
}

fn squares_of(action: Option<parlor_protocol::Action>) -> Option<(Square, Square)> {
    Action::try_from(action?).ok()?.squares()
}

/// The squares that an opposing piece or card reaches, and the piece's own.
fn inspected(position: &Position, spot: Spot) -> Vec<Square> {
    let mut squares = Vec::new();
    for seat in Seat::ALL {
        for action in reach(position, seat) {
            let Some((from, to)) = action.squares() else {
                continue;
            };
            let is_open = position.piece(to).is_none_or(|piece| piece.seat != seat);
            if spot == Spot::Square(from) {
                squares.push(from);
            }
            if is_open && [Spot::Square(from), Spot::Card(action.card)].contains(&spot) {
                squares.push(to);
            }
        }
    }
    squares
}

/// What is marked.
impl<'a> Picture<'a> {
    fn new(grid: Grid, scene: &'a Scene<Position, Action>, marks: &'a Marks<'a>) -> Self {
        let position = &scene.position;
        let selection = marks.selection;
        let has_begun = marks.choosing && (selection.piece.is_some() || selection.card.is_some());
        let reachable: Vec<Square> = steps(scene, selection.card, selection.square())
            .filter(|_| has_begun)
            .map(|step| step.to)
            .collect();
        let inspected = selection
            .inspected
            .map(|spot| inspected(position, spot))
            .unwrap_or_default();
        let threat = marks.warning.then(|| threat(position)).flatten();
        let highlight = |square| {
            let touches = |action| {
                squares_of(action).is_some_and(|(from, to)| from == square || to == square)
            };
            let ranked = [
                (
                    selection.refused == Some(Spot::Square(square)),
                    Highlight::Refused,
                ),
                (selection.square() == Some(square), Highlight::Selected),
                (selection.ambiguous == Some(square), Highlight::Ambiguous),
                (
                    reachable.contains(&square) && position.piece(square).is_some(),
                    Highlight::Capture,
                ),
                (reachable.contains(&square), Highlight::Reachable),
                (inspected.contains(&square), Highlight::Inspected),
                (
                    touches(marks.hint) || touches(marks.premove),
                    Highlight::Planned,
                ),
                (
                    threat.is_some_and(|action| ends_on(action, square)),
                    Highlight::Danger,
                ),
                (touches(marks.last), Highlight::Last),
            ];
            ranked
                .into_iter()
                .find_map(|(holds, highlight)| holds.then_some(highlight))
        };
        let side = i32::from(position.size.get());
        let cells = (0..side).flat_map(|row| (0..side).map(move |column| Cell::new(row, column)));
        let places = cells.filter_map(|cell| {
            let square = square_at(position, marks.flipped, cell)?;
            Some(Place {
                square,
                cell,
                area: grid.cell(cell.row, cell.column),
                piece: position.piece(square),
                highlight: highlight(square),
            })
        });
        Self {
            scene,
            marks,
            grid,
            places: places.collect(),
        }
    }

    fn drag_role(&self, place: &Place) -> DragRole {
        let selection = self.marks.selection;
        let is_destination = matches!(
            place.highlight,
            Some(Highlight::Reachable | Highlight::Capture)
        );
        if is_destination && selection.piece.is_some() {
            DragRole::Target
        } else if steps(self.scene, selection.card, Some(place.square))
            .next()
            .is_some()
        {
            DragRole::Handle
        } else {
            DragRole::None
        }
    }

    fn label(&self, square: Square) -> Option<&Label> {
        let selection = self.marks.selection;
        self.marks.labels.iter().find(|label| {
            let card = Action::try_from(label.action)
                .ok()
                .map(|action| action.card);
            let is_here =
                squares_of(Some(label.action)).is_some_and(|(from, to)| match selection.square() {
                    Some(picked) => from == picked && to == square,
                    None => from == square,
                });
            is_here && (selection.card.is_none() || selection.card == card)
        })
    }

    fn temple(&self, place: &Place) -> Option<Seat> {
        let size = self.scene.position.size;
        Seat::ALL
            .into_iter()
            .find(|&seat| size.temple(seat) == place.square)
    }

    fn centre(&self, square: Square) -> Option<Pixel> {
        let place = self.places.iter().find(|place| place.square == square)?;
        Some(Pixel::centre(place.area))
    }

    /// The square of the piece that is being dragged or played, and where that piece is just now.
    fn moving(&self, canvas: &Canvas<'_, Spot>) -> Option<(Square, Pixel)> {
        if let (Some(square), Some(pointer)) = (self.marks.selection.square(), canvas.dragged_to())
        {
            return Some((square, Pixel::centre(pointer)));
        }
        let (from, to) = squares_of(self.marks.last)?;
        Some((
            to,
            self.centre(from)?
                .towards(self.centre(to)?, self.marks.motion?),
        ))
    }
}

/// How it is drawn.
impl Picture<'_> {
    fn paint(&self, canvas: &mut Canvas<'_, Spot>) {
        let theme = canvas.theme;
        let pitch = self.grid.pitch;
        let moving = self.moving(canvas);
        for place in &self.places {
            let mut tile = theme.tiles[(place.cell.row + place.cell.column) as usize % 2];
            let gate = self.temple(place).map(|seat| ink(theme.onitama[seat]));
            if let Some(highlight) = place.highlight {
                tile = highlight.fill(theme);
            } else if let Some(gate) = gate {
                tile = mix(tile, gate, 0.12);
            }
            canvas.wash(place.area, tile);
            let piece = place
                .piece
                .filter(|_| moving.is_none_or(|(square, _)| square != place.square));
            match (piece, gate) {
                (Some(piece), _) => pieces::paint(canvas, Pixel::centre(place.area), pitch, piece),
                (None, Some(gate)) if pitch >= 3 => {
                    let mut painting = Painting::default();
                    pieces::paint_gate(&mut painting, place.area, mix(gate, tile, 0.5));
                    canvas.paint(painting);
                }
                (None, Some(gate)) => canvas.fill(place.area.middle(), "Π", theme.plain.fg(gate)),
                (None, None) => {}
            }
            if place.highlight == Some(Highlight::Reachable) && gate.is_none() {
                self.paint_dot(canvas, place.area);
            }
        }
        if let Some((from, to)) = squares_of(self.marks.hint).filter(|_| pitch >= 3)
            && let (Some(from), Some(to)) = (self.centre(from), self.centre(to))
        {
            canvas.arrow(from, to, 0.8 * pitch as f32, theme.strong);
        }
        if let Some((square, centre)) = moving
            && let Some(piece) = self.scene.position.piece(square)
        {
            pieces::paint(canvas, centre, pitch, piece);
        }
    }

    fn paint_dot(&self, canvas: &mut Canvas<'_, Spot>, cell: Area) {
        let style = canvas.theme.reachable;
        if cell.h == 1 {
            return canvas.fill(cell.middle(), "•", style);
        }
        let mut painting = Painting::default();
        let centre = Pixel::centre(cell);
        if cell.h >= 7 {
            painting.disc(centre, cell.h as f32 / 3.0, ink(style));
        } else {
            painting.rectangle(centre.offset(-1.0, -1.0), 2.0, 2.0, ink(style));
        }
        canvas.paint(painting);
    }

    fn type_out(&self, canvas: &mut Canvas<'_, Spot>) {
        let theme = canvas.theme;
        self.grid.draw_lines(canvas);
        for place in &self.places {
            let middle = place.area.middle();
            match (place.piece, self.temple(place)) {
                (Some(piece), _) => pieces::type_out(canvas, place.area, piece),
                (None, Some(_)) => canvas.fill(place.area, "░", theme.faint),
                (None, None) if place.area.w < 3 => canvas.fill(middle, "·", theme.faint),
                (None, None) => {}
            }
        }
    }

    /// The cursor's and a highlight's signs stand at a square's sides, and leave its piece whole.
    fn draw_signs(&self, canvas: &mut Canvas<'_, Spot>, place: &Place) {
        let theme = canvas.theme;
        let is_painted = theme.is_painted();
        let ([left, right], style) = match place.highlight {
            _ if self.marks.cursor == Some(place.cell) => {
                (CURSOR, solid(theme.accent).bg(theme.page))
            }
            Some(highlight) if !is_painted => (highlight.signs(), highlight.style(theme)),
            Some(highlight) if highlight.is_signed() => (highlight.signs(), theme.strong),
            Some(_) | None => return,
        };
        let area = place.area;
        let y = if is_painted && area.h < 4 {
            area.y
        } else {
            area.middle().y
        };
        let on_the_lines = i32::from(!is_painted && area.w >= 3 && area.w <= 5);
        if area.w >= 3 {
            canvas.put(area.x - on_the_lines, y, left, style);
        }
        canvas.put(area.right() - 1 + on_the_lines, y, right, style);
    }
}
