//! The tournament around a match: its round and the user's place, and once the game is over the standings.

use parlor_protocol::tournament::{Stage, Standing, Tournament};

use super::state::Shown;
use crate::{
    tui::{
        pages::{intent::Intent, podium, route::Route},
        widgets::{Area, Canvas, width, wrap},
    },
    words,
};

/// The user's own row is shown too, wherever it is.
const LEADERS: usize = 4;

fn tournament(shown: Shown<'_>) -> Option<&Tournament> {
    shown.cx.model.tournament(shown.state().info.tournament?)
}

/// At the top of the panel. Returns the rows used.
pub fn draw_lines(canvas: &mut Canvas<'_, Intent>, area: Area, shown: Shown<'_>) -> i32 {
    let Some(tournament) = tournament(shown) else {
        return 0;
    };
    let (theme, info) = (canvas.theme, &tournament.info);
    let round = tournament.round_of(shown.id());
    let place = words::entrant_rank(tournament, shown.cx.me());
    let progress = match place {
        Some(place) => format!("Round {round}/{} · {place}", info.rounds),
        None => format!("Round {round} of {}", info.rounds),
    };
    let outlook = shown.cx.model.tournaments().outlook(info.id, shown.cx.now);
    let wait = match info.paused {
        true => Some("Paused after this round".into()),
        false => outlook.filter(|_| tournament.wait.is_some()),
    };
    canvas.line(area.row(0), info.title.as_str(), theme.accent);
    canvas.line(area.row(1), &progress, theme.plain);
    canvas.hit(area.with_height(2), Route::Tournament(info.id));
    let Some(wait) = wait else { return 2 };
    canvas.line(area.row(2), &wait, theme.notice);
    3
}

/// What the card of the ending adds: what comes next, over the standings or the podium.
pub struct Sequel<'a> {
    shown: Shown<'a>,
    tournament: &'a Tournament,
    lines: Vec<String>,
}

impl<'a> Sequel<'a> {
    pub fn of(shown: Shown<'a>, columns: i32) -> Option<Self> {
        let (cx, tournament) = (shown.cx, tournament(shown)?);
        let outlook = cx.model.tournaments().outlook(tournament.info.id, cx.now);
        let is_won = !tournament.info.winners.is_empty();
        let sentences = [
            words::entrant_notice(tournament, cx.me()),
            words::tournament_news(tournament)
                .filter(|_| !is_won)
                .or(outlook),
        ];
        let lines = sentences
            .iter()
            .flatten()
            .flat_map(|text| wrap(text, columns));
        Some(Self {
            shown,
            tournament,
            lines: lines.collect(),
        })
    }

    fn has_podium(&self) -> bool {
        self.tournament.podium().next().is_some()
    }

    fn rows(&self) -> impl Iterator<Item = &Standing> {
        let (me, is_on) = (
            self.shown.cx.me(),
            self.tournament.info.stage == Stage::Running,
        );
        let rows = self.tournament.standings.iter().enumerate();
        let rows = rows.filter(move |(index, row)| {
            is_on && (*index < LEADERS || row.player.person() == Some(me))
        });
        rows.map(|(_, row)| row)
    }

    pub fn height(&self) -> i32 {
        let table = match self.has_podium() {
            true => podium::SMALL,
            false => self.rows().count() as i32,
        };
        1 + self.lines.len() as i32 + table
    }

    pub fn draw(&self, canvas: &mut Canvas<'_, Intent>, mut area: Area) {
        let theme = canvas.theme;
        area = area.below(1);
        for line in &self.lines {
            canvas.centred(area.row(0), line, theme.notice);
            area = area.below(1);
        }
        if self.has_podium() {
            return podium::draw(canvas, area.with_height(podium::SMALL), self.tournament);
        }
        for (index, row) in (0..).zip(self.rows()) {
            let is_mine = row.player.person() == Some(self.shown.cx.me());
            let style = if is_mine { theme.accent } else { theme.plain };
            let (line, points) = (area.inset(4, 0).row(index), row.points.to_string());
            let text = format!("{:>3} {}", words::place(row), words::entrant(row));
            canvas.line(line.with_width(line.w - 6), &text, style);
            canvas.put(line.right() - width(&points), line.y, &points, style);
        }
    }
}
