//! Drawing that cannot leave the screen, and that notes what a click on each place stands for.

use std::f32::consts::PI;

use ratatui::{
    buffer::Buffer,
    layout::Position,
    style::{Color, Style},
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{
    area::Area,
    hits::{DragRole, Hit, Hits},
    painting::{Painting, Pixel},
    text::{fit, to_ascii, width, wrap},
    theme::{Theme, ink, mix, solid},
};

/// The mouse.
#[derive(Debug, Clone, Copy)]
pub struct Pointer {
    pub position: Position,
    /// It carries something from where its button was pressed.
    pub is_dragging: bool,
}

/// The screen, for a component whose clicks are `T`s.
pub struct Canvas<'a, T> {
    pub theme: &'a Theme,
    buffer: &'a mut Buffer,
    pointer: Option<Pointer>,
    hits: Hits<T>,
}

impl<'a, T> Canvas<'a, T> {
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme, pointer: Option<Pointer>) -> Self {
        Self {
            theme,
            buffer,
            pointer,
            hits: Hits::default(),
        }
    }

    pub fn finish(self) -> Hits<T> {
        self.hits
    }

    /// The whole screen.
    pub fn area(&self) -> Area {
        let size = self.buffer.area;
        Area::new(0, 0, size.width.into(), size.height.into())
    }

    /// Makes `area` clickable.
    pub fn hit(&mut self, area: Area, target: impl Into<T>) {
        self.drag_role(area, DragRole::None, target);
    }

    /// Makes `area` clickable, and gives it a part in dragging.
    pub fn drag_role(&mut self, area: Area, drag_role: DragRole, target: impl Into<T>) {
        let target = target.into();
        self.hits.0.push(Hit {
            area,
            drag_role,
            target,
        });
    }

    pub fn is_hovered(&self, area: Area) -> bool {
        let position = self.pointer.map(|pointer| pointer.position);
        position.is_some_and(|at| area.contains(at.x.into(), at.y.into()))
    }

    /// The character that something is being dragged over.
    pub fn dragged_to(&self) -> Option<Area> {
        let at = self.pointer.filter(|pointer| pointer.is_dragging)?.position;
        Some(Area::new(at.x.into(), at.y.into(), 1, 1))
    }

    /// Draws a component that has clicks of its own type, and translates them with `wrap`.
    pub fn nested<U>(&mut self, wrap: impl Fn(U) -> T, draw: impl FnOnce(&mut Canvas<'_, U>)) {
        let mut inner = Canvas::new(self.buffer, self.theme, self.pointer);
        draw(&mut inner);
        for hit in inner.hits.0 {
            self.drag_role(hit.area, hit.drag_role, wrap(hit.target));
        }
    }

    /// Draws a component as a picture alone: the mouse does nothing to it.
    pub fn inert<U>(&mut self, draw: impl FnOnce(&mut Canvas<'_, U>)) {
        draw(&mut Canvas::new(self.buffer, self.theme, None));
    }

    /// Returns the column after the text. A style with no background keeps the one that is there.
    pub fn put(&mut self, mut x: i32, y: i32, text: &str, style: Style) -> i32 {
        let screen = self.area();
        for piece in text.graphemes(true) {
            if piece.contains(char::is_control) {
                continue;
            }
            let columns = piece.width() as i32;
            if columns > 0 && screen.contains(x, y) && screen.contains(x + columns - 1, y) {
                self.put_grapheme(x as u16, y as u16, piece, style);
            }
            x += columns;
        }
        x
    }

    fn put_grapheme(&mut self, x: u16, y: u16, piece: &str, style: Style) {
        // Half of a wide character would push the rest of its row aside.
        if let Some(before) = self.buffer.cell_mut((x.saturating_sub(1), y))
            && before.symbol().width() > 1
        {
            before.set_symbol(" ");
        }
        let ground = self.buffer[(x, y)].bg;
        let style = Style::reset().bg(ground).patch(style);
        if self.theme.ascii {
            let ascii = to_ascii(piece.chars().next().unwrap_or(' '));
            let shown = ascii.to_string().repeat(piece.width());
            self.buffer.set_string(x, y, shown, style);
        } else {
            self.buffer.set_string(x, y, piece, style);
        }
    }

    /// One line within `area`'s width, cut short with an ellipsis if need be. Returns the column
    /// after it.
    pub fn line(&mut self, area: Area, text: &str, style: Style) -> i32 {
        if width(text) <= area.w {
            return self.put(area.x, area.y, text, style);
        }
        if area.w <= 0 {
            return area.x;
        }
        let cut = fit(text, area.w - 1) + "…";
        self.put(area.x, area.y, &cut, style)
    }

    pub fn centred(&mut self, area: Area, text: &str, style: Style) {
        self.line(area.centre(width(text).min(area.w), 1), text, style);
    }

    /// Wrapped text, as much as fits.
    pub fn paragraph(&mut self, area: Area, text: &str, style: Style) {
        for (row, line) in (0..area.h).zip(wrap(text, area.w)) {
            self.line(area.row(row), &line, style);
        }
    }

    /// The last lines of a list of paragraphs that fit.
    pub fn tail(&mut self, area: Area, latest_first: impl Iterator<Item = (String, Style)>) {
        let lines = latest_first.flat_map(|(text, style)| {
            let lines = wrap(&text, area.w).into_iter().rev();
            lines.map(move |line| (line, style))
        });
        let lines: Vec<_> = lines.take(area.h.max(0) as usize).collect();
        for (row, (line, style)) in (0..).zip(lines.iter().rev()) {
            self.line(area.row(row), line, *style);
        }
    }

    pub fn fill(&mut self, area: Area, symbol: &str, style: Style) {
        let line = symbol.repeat(area.w.max(0) as usize);
        for y in area.y..area.bottom() {
            self.put(area.x, y, &line, style);
        }
    }

    /// Empties `area`, and gives it a background.
    pub fn wash(&mut self, area: Area, colour: Color) {
        let inside = area.within(self.area());
        for y in inside.y..inside.bottom() {
            // The ends may cut a wide character in two, which `put` mends.
            self.put(inside.x, y, " ", Style::new());
            for x in inside.x..inside.right() {
                let cell = &mut self.buffer[(x as u16, y as u16)];
                cell.reset();
                cell.bg = colour;
            }
        }
    }

    /// Shows a painting over the backgrounds that are there.
    pub fn paint(&mut self, painting: Painting) {
        for ((x, y), layers) in painting.cells {
            if self.area().contains(x, y)
                && let Some(block) = layers.over(self.buffer[(x as u16, y as u16)].bg)
            {
                let style = match block.front {
                    // As a foreground, this would be the terminal's colour for text.
                    Color::Reset if block.back != Color::Reset => {
                        solid(Style::new().fg(block.back).bg(Color::Reset))
                    }
                    front => Style::new().fg(front).bg(block.back),
                };
                self.put_grapheme(x as u16, y as u16, block.symbol, style);
            }
        }
    }

    /// An arrow from the edge of a piece of this radius. Where that is too small for a shape, it is one character.
    pub fn arrow(&mut self, from: Pixel, to: Pixel, radius: f32, style: Style) {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let length = dx.hypot(dy).max(1.0);
        if radius >= 4.0 {
            let mut painting = Painting::default();
            let tail = from.towards(to, 0.8 * radius / length);
            painting.arrow(
                tail,
                from.towards(to, 1.0 + 0.5 / length),
                (radius / 4.0).max(1.4),
                ink(style),
            );
            return self.paint(painting);
        }
        let eighth = (dy.atan2(dx) * 4.0 / PI).round() as i32;
        let sign = ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"][eighth.rem_euclid(8) as usize];
        let place = to.towards(from, (radius.min(2.0) / length).min(0.5));
        self.put(place.x as i32, (place.y / 2.0) as i32, sign, style);
    }

    /// Fades all that is drawn, so that a dialog stands out.
    pub fn fade(&mut self) {
        for cell in &mut self.buffer.content {
            cell.fg = mix(cell.fg, self.theme.page, 0.5);
            cell.bg = mix(cell.bg, self.theme.page, 0.5);
        }
    }

    /// An empty panel, raised from the page where the colours allow.
    pub fn card(&mut self, area: Area) {
        self.wash(area, self.theme.surface);
    }

    /// A title with a line running on from it.
    pub fn heading(&mut self, area: Area, title: &str) {
        self.fill(area.row(0), "─", self.theme.rule);
        self.line(area, &format!("{title} "), self.theme.strong);
    }

    /// An empty box with a title.
    pub fn frame(&mut self, area: Area, title: &str, style: Style) {
        self.card(area);
        let inside = (area.w - 2).max(0) as usize;
        let across = "─".repeat(inside);
        let blank = " ".repeat(inside);
        self.put(area.x, area.y, &format!("╭{across}╮"), style);
        for y in area.y + 1..area.bottom() - 1 {
            self.put(area.x, y, &format!("│{blank}│"), style);
        }
        self.put(area.x, area.bottom() - 1, &format!("╰{across}╯"), style);
        if !title.is_empty() {
            self.centred(area.row(0).inset(1, 0), &format!(" {title} "), style);
        }
    }

    /// A bar filled to `share`, from 0 to 1.
    pub fn bar(&mut self, area: Area, share: f32, style: Style) {
        let filled = (share.clamp(0.0, 1.0) * area.w as f32).ceil() as i32;
        if self.theme.has_surfaces() && self.theme.is_painted() {
            self.fill(area, "▆", Style::new().fg(ink(self.theme.rule)));
            self.fill(area.with_width(filled), "▆", style);
        } else {
            self.fill(area, "░", self.theme.faint);
            self.fill(area.with_width(filled), "█", style);
        }
    }
}
