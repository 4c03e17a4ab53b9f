//! Every screen but a match: one or two columns of rows, with a focus that the keyboard moves.

mod club;
mod form;
mod home;

use crossterm::event::KeyCode;
pub use form::{Choice, Form, Kind};
use parlor_protocol::{Id, Name, club::Ranking};
use ratatui::style::Style;

use super::{
    act::{Act, Effect},
    app::{App, Screen},
    canvas::{ACCENT, Area, BOLD, Button, Canvas, FAINT, PLAIN, State, solid, width},
    draw::KeyHint,
};

#[derive(Debug, Clone, PartialEq)]
pub enum Page {
    Home,
    Form(Kind),
    Servers {
        watching: bool,
    },
    /// The TV, between two matches.
    Tv,
    Leaderboard(Ranking),
    /// With the cursor of its history.
    Profile(Name, Option<u64>),
    Tournaments,
    Tournament(Id),
}

const WIDEST: i32 = 104;
const LABEL: i32 = 10;

pub enum Row {
    Gap,
    Heading(String),
    Text(String, Style),
    Link(String, Act),
    /// A label and its buttons.
    Buttons(&'static str, Vec<Button>),
}

impl Row {
    fn acts(&self) -> Vec<&Act> {
        match self {
            Self::Link(_, act) => vec![act],
            Self::Buttons(_, buttons) => buttons
                .iter()
                .filter(|b| b.is_usable())
                .map(|b| &b.act)
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Where the focus lands when it comes to this row.
    fn landing(&self) -> Option<&Act> {
        let current = if let Self::Buttons(_, buttons) = self {
            buttons.iter().find(|b| b.state == State::Current)
        } else {
            None
        };
        current
            .map(|button| &button.act)
            .or(self.acts().first().copied())
    }
}

fn note(text: &str, columns: usize) -> impl Iterator<Item = Row> + use<> {
    crate::wrap::wrap(text, columns)
        .into_iter()
        .map(|line| Row::Text(line, PLAIN))
}

/// A heading over some rows, or nothing if there are none.
fn section(title: impl ToString, rows: impl IntoIterator<Item = Row>) -> Vec<Row> {
    let rows: Vec<Row> = rows.into_iter().collect();
    if rows.is_empty() {
        rows
    } else {
        [Row::Heading(title.to_string())]
            .into_iter()
            .chain(rows)
            .chain([Row::Gap])
            .collect()
    }
}

#[derive(Default)]
pub struct Layout {
    title: String,
    /// Centred lines above the columns.
    banner: Vec<(String, Style)>,
    columns: [Vec<Row>; 2],
    /// The first column's width, if there is a second.
    split: Option<i32>,
    /// Where the focus starts, if not at the top.
    start: Option<Act>,
}

impl Layout {
    /// The column, the row and the act in focus. A live list may have lost the one that was.
    fn focus<'a>(&'a self, wanted: Option<&Act>) -> Option<(usize, usize, &'a Act)> {
        let all = || {
            (0..2).flat_map(|c| {
                self.columns[c]
                    .iter()
                    .enumerate()
                    .flat_map(move |(r, row)| row.acts().into_iter().map(move |act| (c, r, act)))
            })
        };
        let find = |wanted: Option<&Act>| all().find(|&(.., act)| Some(act) == wanted);
        find(wanted).or(find(self.start.as_ref())).or(all().next())
    }

    fn neighbour(&self, from: Option<&Act>, key: KeyCode) -> Option<&Act> {
        let (column, row, act) = self.focus(from)?;
        let (rows, beside) = (&self.columns[column], self.columns[column][row].acts());
        let place = beside.iter().position(|&other| other == act)?;
        let across = || {
            self.columns[1 - column]
                .iter()
                .enumerate()
                .filter(|(_, r)| r.landing().is_some())
                .min_by_key(|(r, _)| r.abs_diff(row))?
                .1
                .landing()
        };
        let (mut above, mut below) = (
            rows[..row].iter().rev().filter_map(Row::landing),
            rows[row + 1..].iter().filter_map(Row::landing),
        );
        let all = || self.columns.iter().flatten().flat_map(Row::acts);
        match key {
            KeyCode::Up => above.next(),
            KeyCode::Down => below.next(),
            KeyCode::PageUp => above.take(10).last(),
            KeyCode::PageDown => below.take(10).last(),
            KeyCode::Left if place > 0 => Some(beside[place - 1]),
            KeyCode::Left if column == 1 => across(),
            KeyCode::Right => beside
                .get(place + 1)
                .copied()
                .or_else(|| across().filter(|_| column == 0)),
            KeyCode::Tab => all()
                .skip_while(|&other| other != act)
                .find(|&other| other != act)
                .or(all().next()),
            KeyCode::BackTab => all()
                .take_while(|&other| other != act)
                .last()
                .or(all().last()),
            _ => None,
        }
    }
}

impl App {
    fn layout(&self, page: &Page) -> Layout {
        match page {
            Page::Home => home::home(self),
            Page::Servers { .. } => home::servers(self),
            Page::Tv => home::tv(),
            Page::Form(kind) => self.form.layout(kind),
            Page::Leaderboard(ranking) => club::leaderboard(self, *ranking),
            Page::Profile(name, _) => club::profile(self, name),
            Page::Tournaments => club::tournaments(self),
            Page::Tournament(id) => club::tournament(self, *id),
        }
    }

    pub(super) fn page_key(&mut self, key: KeyCode) -> Option<Act> {
        let Screen::Page(page, focus) = &self.screen else {
            return None;
        };
        let layout = self.layout(page);
        let in_focus = layout.focus(focus.as_ref()).map(|(.., act)| act.clone());
        let next = match key {
            // A choice is made by moving onto it, which leaves Enter to start.
            KeyCode::Enter if matches!(in_focus, Some(Act::Choose(_))) => return Some(Act::Begin),
            KeyCode::Enter | KeyCode::Char(' ') => return in_focus,
            KeyCode::Char('q' | 'Q') if *page == Page::Home => {
                return Some(Act::leave(Effect::Quit));
            }
            KeyCode::Esc | KeyCode::Backspace | KeyCode::Char('q' | 'Q') => return Some(Act::Back),
            KeyCode::Char('j') => layout.neighbour(focus.as_ref(), KeyCode::Down)?,
            KeyCode::Char('k') => layout.neighbour(focus.as_ref(), KeyCode::Up)?,
            key => layout.neighbour(focus.as_ref(), key)?,
        };
        if let Screen::Page(_, focus) = &mut self.screen {
            *focus = Some(next.clone());
        }
        let selects = matches!(
            (key, next),
            (
                KeyCode::Left | KeyCode::Right,
                Act::Choose(_) | Act::Open(Page::Leaderboard(_))
            )
        );
        (selects && self.page() != Some(&Page::Home)).then(|| next.clone())
    }

    pub(super) fn draw_page(
        &self,
        canvas: &mut Canvas<'_>,
        body: Area,
        page: &Page,
    ) -> (String, Vec<KeyHint>) {
        let layout = self.layout(page);
        let wanted = if let Screen::Page(_, focus) = &self.screen {
            focus.as_ref()
        } else {
            None
        };
        let focus = layout.focus(wanted);
        let wide = (body.w - 4).min(if layout.split.is_some() { WIDEST } else { 76 });
        let mut area = body
            .centre(wide, body.h)
            .below(1 + (body.h - 22).clamp(0, 12) / 4);
        for (line, style) in &layout.banner {
            canvas.centred(area.row(0), line, *style);
            area = area.below(1);
        }
        area = area.below(i32::from(!layout.banner.is_empty()));
        let split = layout.split.unwrap_or(area.w);
        for (column, (rows, area)) in layout
            .columns
            .iter()
            .zip([Area { w: split, ..area }, area.right_of(area.x + split + 3)])
            .enumerate()
        {
            let in_view = focus
                .filter(|&(c, ..)| c == column)
                .map_or(0, |(_, row, _)| row as i32);
            let first = (in_view + 3 - area.h)
                .min(rows.len() as i32 - area.h)
                .max(0);
            for (y, row) in (0..area.h).zip(&rows[first as usize..]) {
                draw_row(canvas, area.row(y), row, focus.map(|(.., act)| act));
            }
            if rows.len() as i32 > first + area.h + 1 {
                canvas.put(area.right(), area.bottom() - 1, "↓", ACCENT);
            }
        }
        (
            layout.title.clone(),
            vec![("↑↓←→", "move", None), ("Enter", "choose", None)],
        )
    }
}

fn draw_row(canvas: &mut Canvas<'_>, area: Area, row: &Row, focus: Option<&Act>) {
    match row {
        Row::Gap => {}
        Row::Heading(title) => canvas.heading(area, title),
        Row::Text(text, style) => {
            canvas.line(area.right_of(area.x + 2), text, *style);
        }
        Row::Link(text, act) => {
            let focused = focus == Some(act);
            let style = if focused {
                solid(ACCENT)
            } else if canvas.hover == Some(act) {
                ACCENT
            } else {
                PLAIN
            };
            canvas.fill(area, " ", style);
            canvas.line(
                area,
                &format!("{} {text}", if focused { "▸" } else { " " }),
                style,
            );
            canvas.hit(area, act.clone());
        }
        Row::Buttons(label, buttons) => {
            let has_focus = focus.is_some_and(|focus| row.acts().contains(&focus));
            canvas.put(
                area.x + 2,
                area.y,
                label,
                if has_focus { BOLD } else { FAINT },
            );
            let mut x = area.x + 2 + if width(label) > 0 { LABEL } else { 0 };
            for button in buttons {
                x = canvas.button(x, area.y, button, focus == Some(&button.act)) + 1;
            }
        }
    }
}
