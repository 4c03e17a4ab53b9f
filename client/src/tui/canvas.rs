//! Drawing that cannot leave the screen, and that notes what a click on each place would do.

use ratatui::{
    buffer::Buffer,
    style::{Color, Modifier, Style},
};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::act::Act;

// The terminal's own 16 colours, and among them those that read on dark and light backgrounds alike.
pub const PLAIN: Style = Style::new();
pub const BOLD: Style = PLAIN.add_modifier(Modifier::BOLD);
pub const FAINT: Style = PLAIN.fg(Color::DarkGray);
pub const ACCENT: Style = BOLD.fg(Color::Cyan);
pub const ALERT: Style = BOLD.fg(Color::Red);
pub const GOLD: Style = BOLD.fg(Color::Yellow);
pub const GREEN: Style = BOLD.fg(Color::Green);
pub const BLUE: Style = BOLD.fg(Color::LightBlue);

/// The style as a solid tile. Reversing, unlike a background colour, survives `NO_COLOR`.
pub const fn solid(style: Style) -> Style {
    style.add_modifier(Modifier::REVERSED)
}

pub fn width(text: &str) -> i32 {
    text.graphemes(true).map(|piece| piece.width() as i32).sum()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Area {
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    pub const fn right(self) -> i32 {
        self.x + self.w
    }

    pub const fn bottom(self) -> i32 {
        self.y + self.h
    }

    pub const fn centre(self, w: i32, h: i32) -> Self {
        Self::new(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)
    }

    pub const fn inset(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y, self.w - 2 * x, self.h - 2 * y)
    }

    pub const fn row(self, row: i32) -> Self {
        Self::new(self.x, self.y + row, self.w, 1)
    }

    /// What is left below the first `rows` rows.
    pub const fn below(self, rows: i32) -> Self {
        Self::new(self.x, self.y + rows, self.w, self.h - rows)
    }

    /// What is left from column `x` on.
    pub const fn right_of(self, x: i32) -> Self {
        Self::new(x, self.y, self.right() - x, self.h)
    }

    fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }
}

/// What can be clicked in the picture last drawn.
#[derive(Debug, Default)]
pub struct Hits(Vec<(Area, Act)>);

impl Hits {
    pub fn at(&self, x: u16, y: u16) -> Option<&Act> {
        self.0
            .iter()
            .rev()
            .find(|(area, _)| area.contains(x.into(), y.into()))
            .map(|(_, act)| act)
    }

    #[cfg(test)]
    pub fn middles(&self) -> impl Iterator<Item = (u16, u16, &Act)> {
        self.0.iter().map(|(area, act)| {
            (
                (area.x + area.w / 2) as u16,
                (area.y + area.h / 2) as u16,
                act,
            )
        })
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Look {
    pub ascii: bool,
    pub colour: bool,
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    hits: Hits,
    pub look: Look,
    pub hover: Option<&'a Act>,
}

/// The nearest ASCII to each character that Parlor draws with.
fn to_ascii(symbol: char) -> char {
    match symbol {
        _ if symbol.is_ascii() => symbol,
        '─' | '▀' | '▄' => '-',
        '━' => '=',
        '│' | '▐' | '▌' => '|',
        '┃' | '█' | '▅'..='▇' => '#',
        '\u{2500}'..='\u{257f}' => '+',
        '▁'..='▃' => '_',
        '░' | '·' | '…' => '.',
        '■' | '◆' | '•' => '*',
        '●' | '○' => 'o',
        '▸' | '→' | '»' => '>',
        '◂' | '←' | '«' => '<',
        '↑' => '^',
        '↓' | '✓' => 'v',
        '≈' => '~',
        '×' => 'x',
        _ => '?',
    }
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, look: Look, hover: Option<&'a Act>) -> Self {
        Self {
            buffer,
            hits: Hits::default(),
            look,
            hover,
        }
    }

    pub fn area(&self) -> Area {
        Area::new(
            0,
            0,
            self.buffer.area.width.into(),
            self.buffer.area.height.into(),
        )
    }

    pub fn finish(self) -> Hits {
        self.hits
    }

    /// Returns the column after the text.
    pub fn put(&mut self, mut x: i32, y: i32, text: &str, style: Style) -> i32 {
        let style = if self.look.colour {
            style
        } else {
            Style {
                fg: None,
                bg: None,
                ..style
            }
        };
        for piece in text
            .graphemes(true)
            .filter(|piece| !piece.contains(char::is_control))
        {
            let columns = piece.width() as i32;
            let screen = self.area();
            if columns > 0 && screen.contains(x, y) && screen.contains(x + columns - 1, y) {
                let ascii = || {
                    to_ascii(piece.chars().next().unwrap_or(' '))
                        .to_string()
                        .repeat(columns as usize)
                };
                let shown = if self.look.ascii { &ascii() } else { piece };
                // Half of a wide character would push the rest of its row aside.
                if let Some(before) = self
                    .buffer
                    .cell_mut(((x - 1).max(0) as u16, y as u16))
                    .filter(|cell| cell.symbol().width() > 1)
                {
                    before.set_symbol(" ");
                }
                self.buffer
                    .set_string(x as u16, y as u16, shown, Style::reset().patch(style));
            }
            x += columns;
        }
        x
    }

    /// One line within `area`'s width, cut short with an ellipsis if need be.
    pub fn line(&mut self, area: Area, text: &str, style: Style) -> i32 {
        if width(text) <= area.w {
            return self.put(area.x, area.y, text, style);
        }
        let mut room = area.w - 1;
        let fits = |piece: &&str| {
            room -= width(piece);
            room >= 0
        };
        let cut: String = text
            .graphemes(true)
            .take_while(fits)
            .chain((area.w > 0).then_some("…"))
            .collect();
        self.put(area.x, area.y, &cut, style)
    }

    pub fn centred(&mut self, area: Area, text: &str, style: Style) {
        self.line(area.centre(width(text).min(area.w), 1), text, style);
    }

    /// Wrapped text, as much as fits. Returns the rows used.
    pub fn paragraph(&mut self, area: Area, text: &str, style: Style) -> i32 {
        let lines = crate::wrap::wrap(text, area.w.max(1) as usize);
        (0..area.h)
            .zip(&lines)
            .map(|(row, line)| self.line(area.row(row), line, style))
            .count() as i32
    }

    /// The last lines of a list of paragraphs that fit.
    pub fn tail(&mut self, area: Area, latest_first: impl Iterator<Item = (String, Style)>) {
        let lines = latest_first.flat_map(|(text, style)| {
            crate::wrap::wrap(&text, area.w.max(1) as usize)
                .into_iter()
                .rev()
                .map(move |line| (line, style))
        });
        let lines: Vec<_> = lines.take(area.h.max(0) as usize).collect();
        for (row, (line, style)) in (0..).zip(lines.iter().rev()) {
            self.line(area.row(row), line, *style);
        }
    }

    pub fn fill(&mut self, area: Area, symbol: &str, style: Style) {
        for y in area.y..area.bottom() {
            self.put(area.x, y, &symbol.repeat(area.w.max(0) as usize), style);
        }
    }

    /// A title with a line running on from it.
    pub fn heading(&mut self, area: Area, title: &str) {
        self.fill(area.row(0), "─", FAINT);
        self.line(area, &format!("{title} "), BOLD);
    }

    /// An empty box with a title.
    pub fn frame(&mut self, area: Area, title: &str, style: Style) {
        let (across, blank) = (
            "─".repeat((area.w - 2).max(0) as usize),
            " ".repeat((area.w - 2).max(0) as usize),
        );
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
        self.fill(area, "░", FAINT);
        self.fill(
            Area {
                w: (share.clamp(0.0, 1.0) * area.w as f32).ceil() as i32,
                ..area
            },
            "█",
            style,
        );
    }

    pub fn hit(&mut self, area: Area, act: Act) {
        self.hits.0.push((area, act));
    }

    /// Makes all that is drawn so far unclickable, as behind a dialog.
    pub fn forget_hits(&mut self) {
        self.hits.0.clear();
    }

    /// Returns the column after the button.
    pub fn button(&mut self, x: i32, y: i32, button: &Button, focused: bool) -> i32 {
        let style = match button.state {
            State::Ready => PLAIN,
            State::Current | State::Fixed => solid(GREEN),
            State::Unavailable => FAINT.add_modifier(Modifier::DIM),
        };
        let lit = button.is_usable() && self.hover == Some(&button.act);
        let style = if focused {
            solid(ACCENT)
        } else if lit {
            style.patch(BOLD).add_modifier(Modifier::UNDERLINED)
        } else {
            style
        };
        let (left, right) = match button.state {
            _ if focused => ("▸", "◂"),
            State::Unavailable => (" ", " "),
            _ => ("[", "]"),
        };
        let end = self.put(x, y, &format!("{left}{}{right}", button.label), style);
        if button.is_usable() {
            self.hit(Area::new(x, y, end - x, 1), button.act.clone());
        }
        end
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum State {
    Ready,
    Current,
    Unavailable,
    /// Current, and not ours to change.
    Fixed,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Button {
    pub label: String,
    pub act: Act,
    pub state: State,
}

impl Button {
    pub fn new(label: impl ToString, act: Act) -> Self {
        Self {
            label: label.to_string(),
            act,
            state: State::Ready,
        }
    }

    pub fn current(self, is: bool) -> Self {
        let current = if self.is_usable() {
            State::Current
        } else {
            State::Fixed
        };
        Self {
            state: if is { current } else { self.state },
            ..self
        }
    }

    pub fn is_usable(&self) -> bool {
        matches!(self.state, State::Ready | State::Current)
    }

    pub fn available(self, is: bool) -> Self {
        Self {
            state: if is { self.state } else { State::Unavailable },
            ..self
        }
    }

    /// With its brackets and the space after it.
    pub fn width(&self) -> i32 {
        width(&self.label) + 3
    }
}
