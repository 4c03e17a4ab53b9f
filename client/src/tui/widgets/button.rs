//! A label in brackets that can be pressed.

use ratatui::style::Style;

use super::{area::Area, canvas::Canvas, text::width, theme::solid};

#[derive(Debug, Clone, PartialEq)]
pub struct Button<T> {
    label: String,
    /// What pressing it stands for.
    pub target: T,
    pub enabled: bool,
    /// It is the one in force among several choices.
    pub current: bool,
    is_flat: bool,
}

impl<T: Clone> Button<T> {
    pub fn new(label: impl ToString, target: impl Into<T>) -> Self {
        Self {
            label: label.to_string(),
            target: target.into(),
            enabled: true,
            current: false,
            is_flat: false,
        }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub fn current(self, current: bool) -> Self {
        Self { current, ..self }
    }

    /// With no background, for a place where it would run into the button above or below.
    pub fn flat(mut self) -> Self {
        self.is_flat = true;
        self
    }

    /// The same button, standing for something else.
    pub fn map<U>(self, wrap: impl FnOnce(T) -> U) -> Button<U> {
        Button {
            label: self.label,
            target: wrap(self.target),
            enabled: self.enabled,
            current: self.current,
            is_flat: self.is_flat,
        }
    }

    /// With its brackets and the space after it.
    pub fn width(&self) -> i32 {
        width(&self.label) + 3
    }

    pub fn draw(&self, canvas: &mut Canvas<'_, T>, x: i32, y: i32, focused: bool) {
        let theme = canvas.theme;
        let area = Area::new(x, y, self.width() - 1, 1);
        let (left, right, mut style) = if focused {
            ("▸", "◂", solid(theme.accent))
        } else if self.current {
            ("[", "]", solid(theme.good))
        } else if self.enabled && self.is_flat {
            ("[", "]", theme.accent)
        } else if self.enabled {
            ("[", "]", theme.plain.bg(theme.control))
        } else {
            (" ", " ", theme.disabled)
        };
        // A button with a background of its own shows no brackets. They stay, for whatever reads the text.
        let is_filled = self.current || (self.enabled && !self.is_flat);
        let edge = match style.fg {
            Some(colour) if theme.has_surfaces() && is_filled && !focused => {
                let fill = if self.current { colour } else { theme.control };
                Style::new().fg(fill).bg(fill)
            }
            Some(_) | None => style,
        };
        if self.enabled && !focused && canvas.is_hovered(area) {
            style = style.patch(theme.hovered);
        }
        let start = canvas.put(x, y, left, edge);
        let end = canvas.put(start, y, &self.label, style);
        canvas.put(end, y, right, edge);
        if self.enabled {
            canvas.hit(area, self.target.clone());
        }
    }
}

/// Draws buttons side by side from the left of `area`. The one that stands for `focus` is marked.
pub fn draw_buttons<T: Clone + PartialEq>(
    canvas: &mut Canvas<'_, T>,
    area: Area,
    buttons: &[Button<T>],
    focus: Option<&T>,
) {
    let mut x = area.x;
    for button in buttons {
        button.draw(canvas, x, area.y, focus == Some(&button.target));
        x += button.width();
    }
}

/// Draws buttons on as many lines as they need, each `step` rows high, and returns what is left below them.
pub fn draw_wrapped<T: Clone + PartialEq>(
    canvas: &mut Canvas<'_, T>,
    area: Area,
    buttons: &[Button<T>],
    focus: Option<&T>,
    step: i32,
) -> Area {
    let (mut x, mut row) = (area.x, 0);
    for button in buttons {
        if x > area.x && x + button.width() - 1 > area.right() {
            (x, row) = (area.x, row + step);
        }
        button.draw(canvas, x, area.y + row, focus == Some(&button.target));
        x += button.width();
    }
    area.below(row + step)
}
