//! Drawing that cannot leave the screen, and that notes what a click on each place stands for.

use ratatui::{buffer::Buffer, layout::Position, style::Style};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{
    area::Area,
    text::{fit, to_ascii, width, wrap},
    theme::Theme,
};

/// What can be clicked in a picture. What was drawn later lies on top.
#[derive(Debug)]
pub struct Hits<T>(Vec<(Area, T)>);

impl<T> Default for Hits<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Hits<T> {
    pub fn at(&self, pointer: Position) -> Option<&(Area, T)> {
        let mut top_first = self.0.iter().rev();
        top_first.find(|(area, _)| area.contains(pointer.x.into(), pointer.y.into()))
    }

    #[cfg(test)]
    pub fn middles(&self) -> impl Iterator<Item = (u16, u16, &T)> {
        self.0.iter().map(|(area, target)| {
            let (x, y) = (area.x + area.w / 2, area.y + area.h / 2);
            (x as u16, y as u16, target)
        })
    }
}

/// The screen, for a component whose clicks are `T`s.
pub struct Canvas<'a, T> {
    pub theme: &'a Theme,
    buffer: &'a mut Buffer,
    pointer: Option<Position>,
    hits: Hits<T>,
}

impl<'a, T> Canvas<'a, T> {
    pub fn new(buffer: &'a mut Buffer, theme: &'a Theme, pointer: Option<Position>) -> Self {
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
        self.hits.0.push((area, target.into()));
    }

    pub fn is_hovered(&self, area: Area) -> bool {
        self.pointer
            .is_some_and(|pointer| area.contains(pointer.x.into(), pointer.y.into()))
    }

    /// Draws a component that has clicks of its own type, and translates them with `wrap`.
    pub fn nested<U>(&mut self, wrap: impl Fn(U) -> T, draw: impl FnOnce(&mut Canvas<'_, U>)) {
        let mut inner = Canvas::new(self.buffer, self.theme, self.pointer);
        draw(&mut inner);
        for (area, target) in inner.hits.0 {
            self.hits.0.push((area, wrap(target)));
        }
    }

    /// Draws a component as a picture alone: the mouse does nothing to it.
    pub fn inert<U>(&mut self, draw: impl FnOnce(&mut Canvas<'_, U>)) {
        draw(&mut Canvas::new(self.buffer, self.theme, None));
    }

    /// Returns the column after the text.
    pub fn put(&mut self, mut x: i32, y: i32, text: &str, style: Style) -> i32 {
        let style = self.theme.shown(style);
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

    /// A title with a line running on from it.
    pub fn heading(&mut self, area: Area, title: &str) {
        self.fill(area.row(0), "─", self.theme.faint);
        self.line(area, &format!("{title} "), self.theme.strong);
    }

    /// An empty box with a title.
    pub fn frame(&mut self, area: Area, title: &str, style: Style) {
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
        self.fill(area, "░", self.theme.faint);
        self.fill(area.with_width(filled), "█", style);
    }
}
