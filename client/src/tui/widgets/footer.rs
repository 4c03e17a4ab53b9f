//! The line at the foot of the screen: the keys that work, or a piece of news.

use super::{area::Area, canvas::Canvas, text::width};

/// A key and what it does.
pub struct KeyHint<T> {
    key: &'static str,
    meaning: &'static str,
    click: Option<T>,
    is_spare: bool,
}

impl<T> KeyHint<T> {
    pub fn new(key: &'static str, meaning: &'static str) -> Self {
        Self {
            key,
            meaning,
            click: None,
            is_spare: false,
        }
    }

    /// A hint that can be clicked to do what its key does.
    pub fn clickable(key: &'static str, meaning: &'static str, click: impl Into<T>) -> Self {
        Self {
            click: Some(click.into()),
            ..Self::new(key, meaning)
        }
    }

    /// It is left out where there is no room for all the hints.
    pub fn spare(mut self) -> Self {
        self.is_spare = true;
        self
    }

    /// With the gap after it.
    fn width(&self) -> i32 {
        width(self.key) + width(self.meaning) + 3
    }
}

/// A line that stays until the next key or click.
#[derive(Debug, Clone, PartialEq)]
pub enum Toast {
    Info(String),
    Error(String),
}

/// A toast takes the place of all hints but the last, the way back, which a mouse needs.
pub fn draw_footer<T>(
    canvas: &mut Canvas<'_, T>,
    area: Area,
    mut hints: Vec<KeyHint<T>>,
    toast: Option<&Toast>,
) {
    let theme = canvas.theme;
    if toast.is_some() {
        hints.drain(..hints.len().saturating_sub(1));
    }
    let start =
        |hints: &[KeyHint<T>]| area.right() + 2 - hints.iter().map(KeyHint::width).sum::<i32>();
    if start(&hints) < area.x {
        hints.retain(|hint| !hint.is_spare);
    }
    let mut x = start(&hints);
    if let Some(toast) = toast {
        let (text, style) = match toast {
            Toast::Info(text) => (text, theme.notice),
            Toast::Error(text) => (text, theme.alert),
        };
        canvas.line(area.with_width(x - area.x - 1), text, style);
    }
    for hint in hints {
        let place = Area::new(x, area.y, hint.width() - 2, 1);
        let lit = hint.click.is_some() && canvas.is_hovered(place);
        let style = if lit { theme.strong } else { theme.faint };
        let after_key = canvas.put(x, area.y, hint.key, theme.accent);
        canvas.put(after_key + 1, area.y, hint.meaning, style);
        x += hint.width();
        if let Some(click) = hint.click {
            canvas.hit(place, click);
        }
    }
}
