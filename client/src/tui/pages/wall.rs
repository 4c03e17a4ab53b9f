//! A tournament for a projector: its live boards beside its standings, and at the end its winner.

use std::time::Instant;

use crossterm::event::KeyCode;
use parlor_protocol::{
    Id, MatchRequest, Outcome, Request, Seat, TournamentCommand, TournamentRequest, text,
    tournament::{Board, Stage, Status, Tournament},
};

use super::{
    context::Context,
    intent::{Intent, Intents},
    page::Page,
    route::{Origin, Route},
    thumbnail::{Thumbnail, draw_gallery},
};
use crate::{
    model::KnownMatch,
    qr::QrCode,
    tui::widgets::{Area, BIG_HEIGHT, Canvas, KeyHint, big_text, big_width, width, wrap},
    words,
};

/// No screen has room for more.
const MOST_BOARDS: usize = 32;

pub struct Wall {
    id: Id,
    /// The matches that it has asked to watch.
    watched: Vec<Id>,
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
    pub fn new(id: Id) -> Self {
        let watched = Vec::new();
        Self { id, watched }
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
                out.push(Intent::Quietly(Request::Match(id, MatchRequest::Watch)));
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
        draw_standings(canvas, side, tournament);
        match tournament.info.stage {
            Stage::Open => draw_invitation(canvas, main, tournament, cx),
            Stage::Running => draw_round(canvas, main, tournament, cx),
            Stage::Finished => draw_winners(canvas, main, tournament),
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
    }

    fn next_change(&self, cx: &Context) -> Option<Instant> {
        let known = self.watched.iter().filter_map(|&id| cx.model.get(id));
        // Each clock turns at a moment of its own, and one picture a second does for all.
        known.filter_map(|known| known.next_tick(cx.now)).next()
    }
}

fn draw_standings(canvas: &mut Canvas<'_, Intent>, area: Area, tournament: &Tournament) {
    let (theme, standings) = (canvas.theme, &tournament.standings);
    let is_open = tournament.info.stage == Stage::Open;
    canvas.heading(area.row(0), if is_open { "Entered" } else { "Standings" });
    let spacing = if 2 * standings.len() as i32 + 2 < area.h {
        2
    } else {
        1
    };
    let rows = area.below(spacing);
    let mut shown = standings.len();
    if shown as i32 > rows.h {
        shown = (rows.h - 1).max(0) as usize;
        let more = format!("    and {} more", standings.len() - shown);
        canvas.line(rows.row(rows.h - 1), &more, theme.faint);
    }
    for (index, standing) in (0..).zip(&standings[..shown]) {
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
    let remark = match (info.paused, is_over) {
        (true, _) => ", then a pause",
        (false, true) => ": the next is coming",
        (false, false) => "",
    };
    let heading = format!("Round {} of {}{remark}", info.round.max(1), info.rounds);
    canvas.heading(area.row(0), &heading);
    let thumbnail = |board: &&Board| {
        let known = cx.model.get(board.id)?;
        Some(Thumbnail {
            view: &known.state().now.view,
            title: words::versus(&board.seats),
            remark: caption(board, known, cx.now),
            target: Route::Match(board.id, Origin::Server).into(),
        })
    };
    let thumbnails: Vec<_> = boards.iter().filter_map(thumbnail).collect();
    draw_gallery(canvas, area.below(2), &thumbnails);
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

fn draw_winners(canvas: &mut Canvas<'_, Intent>, area: Area, tournament: &Tournament) {
    let theme = canvas.theme;
    let news = words::tournament_news(tournament).unwrap_or_default();
    let verdict = match tournament.info.winners.len() {
        0 => return canvas.centred(area, &news, theme.strong),
        1 => "WINS",
        _ => "WIN",
    };
    let columns = (width(&news) + 8).max(40).min(area.w);
    let mut names = wrap(&text::list(&tournament.info.winners, "and"), columns - 4);
    let news = wrap(&news, columns - 4);
    let around = BIG_HEIGHT + 8 + news.len() as i32;
    names.truncate((area.h - around).max(1) as usize);
    let card = area.centre(columns, around + names.len() as i32);
    canvas.card(card);
    canvas.centred(card.row(1), tournament.info.title.as_str(), theme.faint);
    for (row, line) in (4..).zip(&names) {
        canvas.centred(card.row(row), line, theme.strong);
    }
    let lower = card.below(5 + names.len() as i32);
    big_text(
        canvas,
        card.centre(big_width(verdict), 1).x,
        lower.y,
        verdict,
        theme.good,
    );
    for (row, line) in (BIG_HEIGHT + 2..).zip(&news) {
        canvas.centred(lower.row(row), line, theme.plain);
    }
}
