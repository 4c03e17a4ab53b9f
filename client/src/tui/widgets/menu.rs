//! One or two columns of rows, with a focus that the keyboard moves.

use crossterm::event::KeyCode;
use ratatui::style::Style;

use super::{
    area::Area,
    button::{Button, draw_buttons},
    canvas::Canvas,
    text::wrap,
    theme::solid,
};

/// The most columns that a menu takes, with one column of rows and with two.
const WIDEST_SINGLE: i32 = 76;
const WIDEST_SPLIT: i32 = 104;
const LABEL_WIDTH: i32 = 10;
/// How many stops Page Up and Page Down move.
const PAGE: usize = 10;

pub enum Row<T> {
    Gap,
    Heading(String),
    Text(String, Style),
    Link(String, T),
    /// A label and its buttons.
    Buttons(&'static str, Vec<Button<T>>),
    /// A label and its buttons, of which one is chosen by moving onto it.
    Choices(&'static str, Vec<Button<T>>),
}

impl<T> Row<T> {
    pub fn text(text: impl ToString, style: Style) -> Self {
        Self::Text(text.to_string(), style)
    }

    pub fn link(text: impl ToString, target: impl Into<T>) -> Self {
        Self::Link(text.to_string(), target.into())
    }

    /// Text wrapped to suit a menu of one column.
    pub fn paragraph(text: &str, style: Style) -> Vec<Self> {
        let lines = wrap(text, WIDEST_SINGLE - 4).into_iter();
        lines.map(|line| Self::Text(line, style)).collect()
    }

    fn enabled_buttons(&self) -> impl Iterator<Item = &Button<T>> {
        let buttons = match self {
            Self::Buttons(_, buttons) | Self::Choices(_, buttons) => &buttons[..],
            Self::Gap | Self::Heading(_) | Self::Text(..) | Self::Link(..) => &[],
        };
        buttons.iter().filter(|button| button.enabled)
    }

    /// What can have the focus, from left to right.
    fn targets(&self) -> Vec<&T> {
        if let Self::Link(_, target) = self {
            return vec![target];
        }
        self.enabled_buttons()
            .map(|button| &button.target)
            .collect()
    }

    /// Where the focus lands when it comes to this row.
    fn landing(&self) -> Option<&T> {
        match self.enabled_buttons().find(|button| button.current) {
            Some(button) => Some(&button.target),
            None => self.targets().first().copied(),
        }
    }
}

/// A heading over some rows, or nothing if there are none.
pub fn section<T>(title: impl ToString, rows: impl IntoIterator<Item = Row<T>>) -> Vec<Row<T>> {
    let mut rows: Vec<Row<T>> = rows.into_iter().collect();
    if !rows.is_empty() {
        rows.insert(0, Row::Heading(title.to_string()));
        rows.push(Row::Gap);
    }
    rows
}

/// A menu's content. It is built afresh whenever it is needed; only its [`Focus`] lasts.
pub struct Menu<T> {
    /// Centred lines above the columns.
    pub banner: Vec<(String, Style)>,
    /// Where the focus starts, if not at the top.
    pub start: Option<T>,
    /// What Enter does in a row of choices.
    pub submit: Option<T>,
    /// The most columns that it takes, if not the usual number.
    pub widest: Option<i32>,
    columns: [Vec<Row<T>>; 2],
    /// The first column's width, if there is a second.
    split: Option<i32>,
}

/// A place that the focus can be in.
struct Stop<'a, T> {
    column: usize,
    row: usize,
    target: &'a T,
}

impl<T: Clone + PartialEq> Menu<T> {
    /// One column, made of sections.
    pub fn single(parts: impl IntoIterator<Item = Vec<Row<T>>>) -> Self {
        Self {
            banner: Vec::new(),
            start: None,
            submit: None,
            widest: None,
            columns: [parts.into_iter().flatten().collect(), Vec::new()],
            split: None,
        }
    }

    /// Two columns, of which the first is `left_width` wide.
    pub fn split(
        left_width: i32,
        left: impl IntoIterator<Item = Vec<Row<T>>>,
        right: impl IntoIterator<Item = Vec<Row<T>>>,
    ) -> Self {
        let mut menu = Self::single(left);
        menu.columns[1] = right.into_iter().flatten().collect();
        menu.split = Some(left_width);
        menu
    }

    /// In the order that Tab visits them.
    fn stops(&self) -> Vec<Stop<'_, T>> {
        let mut stops = Vec::new();
        for (column, rows) in self.columns.iter().enumerate() {
            for (row, content) in rows.iter().enumerate() {
                let targets = content.targets().into_iter();
                stops.extend(targets.map(|target| Stop {
                    column,
                    row,
                    target,
                }));
            }
        }
        stops
    }

    /// Where the focus is. A live list may have lost what had it.
    fn locate(&self, focus: &Focus<T>) -> Option<Stop<'_, T>> {
        let stops = self.stops();
        let find = |wanted: &Option<T>| {
            let wanted = wanted.as_ref()?;
            stops.iter().position(|stop| stop.target == wanted)
        };
        let index = find(&focus.0).or(find(&self.start)).unwrap_or(0);
        stops.into_iter().nth(index)
    }

    fn is_choice(&self, stop: &Stop<'_, T>) -> bool {
        matches!(self.columns[stop.column][stop.row], Row::Choices(..))
    }

    /// The nearest row of the other column.
    fn across(&self, from: &Stop<'_, T>) -> Option<&T> {
        let rows = self.columns[1 - from.column].iter().enumerate();
        let landings = rows.filter_map(|(index, row)| Some((index, row.landing()?)));
        let (_, nearest) = landings.min_by_key(|(index, _)| index.abs_diff(from.row))?;
        Some(nearest)
    }

    fn neighbour(&self, from: &Stop<'_, T>, key: KeyCode) -> Option<&T> {
        let rows = &self.columns[from.column];
        let mut above = rows[..from.row].iter().rev().filter_map(Row::landing);
        let mut below = rows[from.row + 1..].iter().filter_map(Row::landing);
        let beside = rows[from.row].targets();
        let place = beside.iter().position(|&other| other == from.target)?;
        let all = || self.stops().into_iter().map(|stop| stop.target);
        let is_other = |other: &&T| *other != from.target;
        match key {
            KeyCode::Up | KeyCode::Char('k') => above.next(),
            KeyCode::Down | KeyCode::Char('j') => below.next(),
            KeyCode::PageUp => above.take(PAGE).last(),
            KeyCode::PageDown => below.take(PAGE).last(),
            KeyCode::Left if place > 0 => Some(beside[place - 1]),
            KeyCode::Left if from.column == 1 => self.across(from),
            KeyCode::Right if place + 1 < beside.len() => Some(beside[place + 1]),
            KeyCode::Right if from.column == 0 => self.across(from),
            KeyCode::Tab => all().skip_while(is_other).find(is_other).or(all().next()),
            KeyCode::BackTab => all().take_while(is_other).last().or(all().next_back()),
            _ => None,
        }
    }

    /// Moves the focus, and returns what the key has pressed or chosen.
    pub fn key(&self, focus: &mut Focus<T>, key: KeyCode) -> Option<T> {
        let from = self.locate(focus)?;
        if key == KeyCode::Enter && self.is_choice(&from) && self.submit.is_some() {
            return self.submit.clone();
        }
        if matches!(key, KeyCode::Enter | KeyCode::Char(' ')) {
            return Some(from.target.clone());
        }
        focus.0 = Some(self.neighbour(&from, key)?.clone());
        let to = self.locate(focus)?;
        let is_sideways = matches!(key, KeyCode::Left | KeyCode::Right);
        (is_sideways && self.is_choice(&to)).then(|| to.target.clone())
    }

    /// Moves the focus to what was clicked, if that is part of this menu.
    pub fn click(&self, focus: &mut Focus<T>, target: &T) {
        if self.stops().iter().any(|stop| stop.target == target) {
            focus.0 = Some(target.clone());
        }
    }

    /// `above` draws at the top of the last column, and returns the rows that it has used. What is returned is the
    /// room left under that column.
    pub fn draw_under(
        &self,
        canvas: &mut Canvas<'_, T>,
        body: Area,
        focus: &Focus<T>,
        above: impl FnOnce(&mut Canvas<'_, T>, Area) -> i32,
    ) -> Area {
        let usual = if self.split.is_some() {
            WIDEST_SPLIT
        } else {
            WIDEST_SINGLE
        };
        let widest = self.widest.unwrap_or(usual);
        let top_margin = 1 + (body.h - 22).clamp(0, 12) / 4;
        let mut area = body
            .centre(widest.min(body.w - 4), body.h)
            .below(top_margin);
        for (line, style) in &self.banner {
            canvas.centred(area.row(0), line, *style);
            area = area.below(1);
        }
        if !self.banner.is_empty() {
            area = area.below(1);
        }

        let left = area.with_width(self.split.unwrap_or(area.w));
        let right = area.right_of(left.right() + 3);
        let mut areas = [left, right];
        let last = usize::from(self.split.is_some());
        areas[last] = areas[last].below(above(canvas, areas[last]));
        let focus = self.locate(focus);
        for (column, area) in areas.into_iter().enumerate() {
            let focus = focus.as_ref().filter(|stop| stop.column == column);
            draw_column(canvas, area, &self.columns[column], focus);
        }
        areas[last].below(self.columns[last].len() as i32)
    }
}

/// What has a menu's focus. It is kept by value, so that it stays put while a live list changes.
pub struct Focus<T>(Option<T>);

impl<T> Default for Focus<T> {
    fn default() -> Self {
        Self(None)
    }
}

/// Scrolls to keep the focus, and two rows after it, in view.
fn draw_column<T: Clone + PartialEq>(
    canvas: &mut Canvas<'_, T>,
    area: Area,
    rows: &[Row<T>],
    focus: Option<&Stop<'_, T>>,
) {
    // The gaps between sections are the first thing to go.
    let is_tight = rows.len() as i32 > area.h + 1;
    // The last section's gap is nothing to scroll for.
    let rows = match rows {
        [rest @ .., Row::Gap] => rest,
        _ => rows,
    };
    let is_kept =
        |index: &usize| !(is_tight && matches!(rows[*index..], [Row::Gap, Row::Heading(_), ..]));
    let kept: Vec<usize> = (0..rows.len()).filter(is_kept).collect();
    let count = kept.len() as i32;
    let in_view = focus.map_or(0, |stop| {
        kept.partition_point(|&index| index < stop.row) as i32
    });
    let first = (in_view + 3 - area.h).min(count - area.h).max(0);
    for (y, &index) in (0..area.h).zip(kept.iter().skip(first as usize)) {
        draw_row(
            canvas,
            area.row(y),
            &rows[index],
            focus.map(|stop| stop.target),
        );
    }
    if count > first + area.h {
        canvas.put(area.right(), area.bottom() - 1, "↓", canvas.theme.accent);
    }
}

fn draw_row<T: Clone + PartialEq>(
    canvas: &mut Canvas<'_, T>,
    area: Area,
    row: &Row<T>,
    focus: Option<&T>,
) {
    let theme = canvas.theme;
    let indented = area.right_of(area.x + 2);
    let has_focus = focus.is_some_and(|focus| row.targets().contains(&focus));
    match row {
        Row::Gap => {}
        Row::Heading(title) => canvas.heading(area, title),
        Row::Text(text, style) => {
            canvas.line(indented, text, *style);
        }
        Row::Link(text, target) => {
            let (mark, style) = if has_focus {
                ("▸", solid(theme.accent))
            } else if canvas.is_hovered(area) {
                (" ", theme.accent.bg(theme.surface))
            } else {
                (" ", theme.plain)
            };
            canvas.fill(area, " ", style);
            canvas.line(area, &format!("{mark} {text}"), style);
            canvas.hit(area, target.clone());
        }
        Row::Buttons(label, buttons) | Row::Choices(label, buttons) => {
            let style = if has_focus { theme.strong } else { theme.faint };
            canvas.put(indented.x, indented.y, label, style);
            let label_width = if label.is_empty() { 0 } else { LABEL_WIDTH };
            draw_buttons(
                canvas,
                indented.right_of(indented.x + label_width),
                buttons,
                focus,
            );
        }
    }
}
