//! A tournament for a projector: its live boards beside its standings, and at the end its podium and its season.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use parlor_protocol::{
    Id, MatchRequest, Outcome, Request, Seat, TournamentCommand, TournamentRequest,
    season::Season,
    tournament::{Board, Stage, Status, Tournament},
};

use super::{
    context::Context,
    intent::{Intent, Intents},
    page::Page,
    podium,
    route::{Origin, Route},
    season,
    thumbnail::{Thumbnail, draw_gallery},
};
use crate::{
    model::KnownMatch,
    qr::QrCode,
    tui::widgets::{Area, Canvas, KeyHint, width, wrap},
    words,
};

/// No screen has room for more.
const MOST_BOARDS: usize = 32;
/// Standings that do not all fit take turns, each for this long.
const TURN: Duration = Duration::from_secs(15);
/// The lines of commentary under the boards.
const TURNING_POINTS: i32 = 3;

pub struct Wall {
    id: Id,
    opened: Instant,
    /// The matches that it has asked to watch.
    watched: Vec<Id>,
    /// The finished tournament as it was when its season was last asked for. A ruling changes the table.
    counted: Option<Tournament>,
}

/// Each pairing's latest game, with those that are being played first.
fn boards(tournament: &Tournament) -> Vec<&Board> {
    let all = tournament
        .rounds
        .last()
        .map_or(&[][..], |round| &round.boards);
    let pairings = all.chunk_by(|game, next| next.seats.contains(&game.seats[0]));
    let mut latest: Vec<_> = pairings.filter_map(|games| games.last()).collect();
    latest.sort_by_key(|board| board.score().is_some());
    latest.truncate(MOST_BOARDS);
    latest
}

impl Wall {
    pub fn new(id: Id, opened: Instant) -> Self {
        Self {
            id,
            opened,
            watched: Vec::new(),
            counted: None,
        }
    }

    /// How many turns have passed.
    fn turn(&self, now: Instant) -> u32 {
        (now.saturating_duration_since(self.opened).as_secs() / TURN.as_secs()) as u32
    }

    /// Watches these matches, and no others.
    fn watch(&mut self, wanted: Vec<Id>, cx: &Context, out: &mut Intents) {
        let is_ours = |id| cx.model.get(id).is_some() && cx.model.step_out(id).is_none();
        for &id in &self.watched {
            if !wanted.contains(&id) && !is_ours(id) {
                out.send(Request::Match(id, MatchRequest::Leave));
            }
        }
        for &id in &wanted {
            if !self.watched.contains(&id) && cx.model.get(id).is_none() {
                out.push(Intent::Quietly(Request::watch(id)));
            }
        }
        self.watched = wanted;
    }
}

impl Page for Wall {
    fn title(&self, cx: &Context) -> String {
        let tournament = cx.model.tournament(self.id);
        tournament.map_or("Tournament".into(), |tournament| {
            tournament.info.title.to_string()
        })
    }

    fn key_hints(&self, _cx: &Context) -> Vec<KeyHint<Intent>> {
        vec![KeyHint::clickable(
            "t",
            "all rounds",
            Route::Tournament(self.id),
        )]
    }

    fn draw(&self, canvas: &mut Canvas<'_, Intent>, area: Area, cx: &Context) {
        let Some(tournament) = cx.model.tournament(self.id) else {
            return;
        };
        let area = area.inset(1, 0).below((area.h - 22).clamp(0, 1));
        let side = area.right_of(area.right() - (area.w / 5).clamp(28, 36));
        let main = area.with_width(side.x - area.x - 2);
        draw_standings(canvas, side, tournament, self.turn(cx.now));
        match tournament.info.stage {
            Stage::Open => draw_invitation(canvas, main, tournament, cx),
            Stage::Running => draw_round(canvas, main, tournament, cx),
            Stage::Finished => draw_ending(canvas, main, tournament, cx),
        }
    }

    fn key(&mut self, key: KeyCode, _cx: &Context, out: &mut Intents) {
        match key {
            KeyCode::Char('t' | 'T') => out.push(Route::Tournament(self.id)),
            KeyCode::Char('q' | 'Q') | KeyCode::Esc | KeyCode::Backspace => out.push(Intent::Back),
            _ => {}
        }
    }

    fn enter(&mut self, _cx: &Context, out: &mut Intents) {
        // The page in between may have left some of them.
        self.watched.clear();
        self.counted = None;
        out.send(TournamentRequest::Command(
            self.id,
            TournamentCommand::Follow,
        ));
    }

    fn close(&mut self, cx: &Context, out: &mut Intents) {
        self.watch(Vec::new(), cx, out);
        out.send(TournamentRequest::Command(
            self.id,
            TournamentCommand::Unfollow,
        ));
    }

    fn refresh(&mut self, cx: &Context, out: &mut Intents) {
        let is_running = |tournament: &&Tournament| tournament.info.stage == Stage::Running;
        let shown = cx.model.tournament(self.id).filter(is_running).map(boards);
        let wanted = shown.iter().flatten().map(|board| board.id).collect();
        self.watch(wanted, cx, out);
        if let Some(tournament) = cx.model.tournament(self.id)
            && let (Stage::Finished, Some(name)) = (tournament.info.stage, &tournament.info.season)
            && self.counted.as_ref() != Some(tournament)
        {
            self.counted = Some(tournament.clone());
            out.push(Intent::Quietly(
                TournamentRequest::Season(name.clone()).into(),
            ));
        }
    }

    fn next_change(&self, cx: &Context) -> Option<Instant> {
        let known = self.watched.iter().filter_map(|&id| cx.model.get(id));
        // Each clock turns at a moment of its own, and one picture a second does for all.
        let tick = known.filter_map(|known| known.next_tick(cx.now)).next();
        let turn = self.opened + TURN * (self.turn(cx.now) + 1);
        let countdown = cx.model.tournaments().next_tick(self.id, cx.now);
        tick.or(countdown).or(Some(turn))
    }
}

fn draw_standings(canvas: &mut Canvas<'_, Intent>, area: Area, tournament: &Tournament, turn: u32) {
    let (theme, standings) = (canvas.theme, &tournament.standings);
    let is_open = tournament.info.stage == Stage::Open;
    canvas.heading(area.row(0), if is_open { "Entered" } else { "Standings" });
    let spacing = if 2 * standings.len() as i32 + 2 < area.h {
        2
    } else {
        1
    };
    let rows = area.below(spacing);
    let pages = standings.chunks(rows.h.max(1) as usize);
    let shown = pages.cycle().nth(turn as usize).unwrap_or_default();
    for (index, standing) in (0..).zip(shown) {
        let style = match standing.status {
            Status::Playing if standing.points > 0.0 && standing.place == Some(1) => theme.accent,
            Status::Playing => theme.plain,
            _ => theme.faint,
        };
        let row = rows.row(index * spacing);
        canvas.put(
            row.x,
            row.y,
            &format!("{:>3}", words::place(standing)),
            theme.faint,
        );
        let name = row.with_width(row.w - 6).right_of(row.x + 4);
        canvas.line(name, &words::entrant(standing), style);
        if !is_open {
            let points = standing.points.to_string();
            canvas.put(row.right() - 1 - width(&points), row.y, &points, style);
        }
    }
}

fn draw_round(canvas: &mut Canvas<'_, Intent>, area: Area, tournament: &Tournament, cx: &Context) {
    let (info, boards) = (&tournament.info, boards(tournament));
    let is_over = boards.iter().all(|board| board.score().is_some());
    let outlook = cx.model.tournaments().outlook(info.id, cx.now);
    let round = format!("Round {} of {}", info.round.max(1), info.rounds);
    let heading = match outlook.filter(|_| tournament.wait.is_some()) {
        Some(countdown) => countdown,
        None if info.paused && is_over => {
            format!("Paused after round {} of {}", info.round, info.rounds)
        }
        None if info.paused => format!("{round}, then a pause"),
        None => round,
    };
    canvas.heading(area.row(0), &heading);
    if let Some(player) = tournament
        .rounds
        .last()
        .and_then(|round| round.byes.first())
    {
        canvas.line(
            area.row(1),
            &format!("{player} has a bye."),
            canvas.theme.faint,
        );
    }
    let area = if info.terms.commentary {
        draw_turning_points(canvas, area.foot(TURNING_POINTS), &boards, cx);
        area.with_height(area.h - TURNING_POINTS)
    } else {
        area
    };
    let thumbnail = |board: &&Board| {
        let known = cx.model.get(board.id)?;
        Some(Thumbnail {
            view: &known.state().now.view,
            title: words::versus(&board.seats),
            remark: caption(board, known, cx.now),
            value: known.commentary().map(|it| it.value),
            target: Route::Match(board.id, Origin::Server).into(),
        })
    };
    let thumbnails: Vec<_> = boards.iter().filter_map(thumbnail).collect();
    draw_gallery(canvas, area.below(2), &thumbnails);
}

/// The latest of each board, and the freshest of those first.
fn draw_turning_points(
    canvas: &mut Canvas<'_, Intent>,
    area: Area,
    boards: &[&Board],
    cx: &Context,
) {
    let latest = |board: &&Board| {
        let state = cx.model.get(board.id)?.state();
        let point = cx
            .model
            .get(board.id)?
            .commentary()?
            .turning_points
            .last()?;
        let age = state.now.ply.saturating_sub(point.ply);
        Some((
            (board.score().is_some(), age),
            words::turning_point(point, state, cx.naming()),
        ))
    };
    let mut lines: Vec<_> = boards.iter().filter_map(latest).collect();
    lines.sort();
    for (row, (_, line)) in (0..area.h).zip(&lines) {
        canvas.line(area.row(row), line, canvas.theme.notice);
    }
}

/// The clocks, or the result.
fn caption(board: &Board, known: &KnownMatch, now: Instant) -> String {
    match board
        .score()
        .or(known.state().now.result.map(Outcome::score))
    {
        Some(score) if board.ruling.is_some() => format!("{score} (ruling)"),
        Some(score) => score.into(),
        None => {
            let clock = |seat| known.time_left_ms(seat, now).map(words::clock);
            Seat::ALL
                .map(|seat| clock(seat).unwrap_or_default())
                .join("   ")
        }
    }
}

fn draw_invitation(
    canvas: &mut Canvas<'_, Intent>,
    area: Area,
    tournament: &Tournament,
    cx: &Context,
) {
    let (theme, info) = (canvas.theme, &tournament.info);
    let command = cx
        .invitation
        .as_ref()
        .map(|command| format!("{command} {}", info.id));
    let page = cx.tournament_page(info.id);
    let lines = [
        Some((info.title.to_string(), theme.strong)),
        Some((
            format!("{}, {}", words::format(info.format), info.terms),
            theme.plain,
        )),
        Some(("Open for entries".into(), theme.notice)),
        command.map(|command| (command, theme.accent)),
        page.clone().map(|page| (page, theme.accent)),
    ];
    let text_height = 2 * lines.len() as i32;
    let code = page.and_then(|page| QrCode::new(&page));
    let code = code.as_ref().map(QrCode::rows);
    let code = code
        .filter(|rows| !theme.ascii && text_height + rows.len() as i32 <= area.h)
        .unwrap_or_default();
    let block = area.centre(area.w, text_height + code.len() as i32);
    for (index, (text, style)) in (0..).zip(lines.into_iter().flatten()) {
        canvas.centred(block.row(2 * index), &text, style);
    }
    for (index, row) in (text_height..).zip(code) {
        canvas.centred(block.row(index), row, theme.print);
    }
}

fn draw_ending(
    canvas: &mut Canvas<'_, Intent>,
    mut area: Area,
    tournament: &Tournament,
    cx: &Context,
) {
    let (theme, info) = (canvas.theme, &tournament.info);
    let news = words::tournament_news(tournament).unwrap_or_default();
    if info.winners.is_empty() {
        return canvas.centred(area, &news, theme.strong);
    }
    let news = wrap(&news, area.w);
    let mut height = podium::LARGE + 1 + news.len() as i32;
    if let Some(season) = info
        .season
        .as_ref()
        .and_then(|name| season::known(name, cx))
    {
        let rows = (season.rows.len() as i32 + 2).min(area.h / 2);
        if area.h - rows <= height {
            height -= podium::LARGE - podium::SMALL;
        }
        draw_season(canvas, area.foot(rows), season);
        area.h -= rows;
    }
    let block = area.centre(area.w, height);
    let steps = block.with_height(height - 1 - news.len() as i32);
    podium::draw(canvas, steps, tournament);
    for (row, line) in (steps.h + 1..).zip(&news) {
        canvas.centred(block.row(row), line, theme.strong);
    }
}

fn draw_season(canvas: &mut Canvas<'_, Intent>, area: Area, season: &Season) {
    let theme = canvas.theme;
    canvas.heading(area.row(0), &format!("Season {}", season.title));
    canvas.line(area.row(1), words::SEASON_HEAD, theme.faint);
    for (index, row) in (2..area.h).zip(&season.rows) {
        canvas.line(area.row(index), &words::season_row(row), theme.plain);
    }
}
