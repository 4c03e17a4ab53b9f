//! The picture of a Morris man.

use parlor_protocol::Seat;

use crate::tui::widgets::{Area, Canvas, Painting, Pixel, Theme, ink, mix, solid};

/// A solid disc. A large one has a turned groove, as a wooden man has.
pub fn paint(painting: &mut Painting, theme: &Theme, centre: Pixel, radius: f32, seat: Seat) {
    let colour = ink(theme.morris[seat]);
    if radius > 5.5 {
        painting.disc(centre, radius, mix(colour, theme.desert.dark, 0.25));
        painting.disc(centre, radius - 1.5, colour);
    } else {
        painting.disc(centre, radius, colour);
    }
}

/// Player 1's men are solid and player 2's are rings, so that they differ without colour. Each shows `letter`.
pub fn type_out<T>(canvas: &mut Canvas<'_, T>, at: Area, is_large: bool, seat: Seat, letter: &str) {
    let theme = canvas.theme;
    let style = theme.morris[seat];
    let rows: &[&str] = match (seat, is_large, theme.ascii) {
        (Seat::One, true, false) => &["▗▄▄▄▖", "█████", "▝▀▀▀▘"],
        (Seat::Two, true, false) => &["┏━━━┓", "┃   ┃", "┗━━━┛"],
        (Seat::One, true, true) => &[" ### ", "## ##", " ### "],
        (Seat::Two, true, true) => &[" @@@ ", "@@ @@", " @@@ "],
        (Seat::One, false, false) => &["▐ ▌"],
        (Seat::Two, false, false) => &["( )"],
        (Seat::One, false, true) => &["# #"],
        (Seat::Two, false, true) => &["@ @"],
    };
    let extra = i32::from(is_large);
    for (y, row) in (at.y - extra..).zip(rows) {
        canvas.put(at.x - 1 - extra, y, row, style);
    }
    let is_filled = seat == Seat::One && !theme.ascii;
    canvas.put(
        at.x,
        at.y,
        letter,
        if is_filled { solid(style) } else { style },
    );
}
