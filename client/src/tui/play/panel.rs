//! The panel on the right: players and clocks, buttons, the move list, and chat or the review's graph.

use parlor_protocol::{Command, Game, Level, Occupant, OfferKind, Request, Seat, Value, View, Who};
use ratatui::style::Style;

use super::{Context, morris, onitama};
use crate::{
    tui::{
        act::{Act, PlayAct},
        app::{App, Place, Visit},
        canvas::{ACCENT, ALERT, Area, BOLD, Button, Canvas, FAINT, GREEN, PLAIN, solid, width},
        dialog::Field,
    },
    words::{self, Mode},
};

/// A clock turns red below this.
const LOW_TIME_MS: u32 = 10_000;

pub fn buttons(cx: &Context<'_>, visit: &Visit) -> Vec<Vec<Button>> {
    let state = &cx.sheet.state;
    let (ours, live) = (
        state.is_run_by(cx.me) && visit.place != Place::Replay,
        state.now.result.is_none(),
    );
    let (shared, casual) = (state.is_between_people(), state.info.tournament.is_none());
    let begun = live && !state.is_waiting();
    let seated = begun && !state.seats_of(cx.me).is_empty();
    let resign = |label: &str, question| {
        Button::new(
            label,
            Act::Confirm(question, Request::Match(state.id(), Command::Resign)),
        )
        .available(seated)
    };
    let level = state.roster.seats.iter().find_map(Occupant::level);
    let may_reseat = ours && live && !shared && casual;
    if state.info.variant.game() == Game::Tribe {
        let seat = |label: &str, who, is: bool| {
            Button::new(label, cx.command(Command::Seat(Seat::One, who)))
                .available(may_reseat)
                .current(is)
        };
        let seats = vec![
            seat("Me", Who::Me, level.is_none()),
            seat("Autopilot", Who::Computer(Level::Best), level.is_some()),
        ];
        return vec![seats, vec![resign("Give up", "Give up this run?")]];
    }
    let mode = |mode: Mode| {
        // The current mode's button changes nothing, whichever side is on turn.
        let seats = if mode == Mode::of(state) {
            Seat::ALL.map(|seat| {
                state
                    .occupant(seat)
                    .and_then(Occupant::level)
                    .map_or(Who::Me, Who::Computer)
            })
        } else {
            mode.seats(state.now.view.seat(), level.unwrap_or(Level::Random))
        };
        let act = cx.command(Command::Seats(seats));
        Button::new(format!("{mode:?}"), act)
            .available(may_reseat)
            .current(mode == Mode::of(state))
    };
    let propose = |label: &str, kind, can: bool| {
        Button::new(label, cx.command(Command::Propose(kind))).available(can)
    };
    let may_rewind = ours && casual && !state.is_waiting() && (live || !shared);
    let coached = !live || (!shared && casual && begun);
    vec![
        Mode::ALL.map(mode).into(),
        vec![
            propose("Undo", OfferKind::Undo, may_rewind),
            propose("Reset", OfferKind::Reset, may_rewind),
            Button::new("Hint", PlayAct::Hint.into()).available(coached && cx.active),
        ],
        vec![
            resign("Resign", "Resign this game?"),
            propose("Draw", OfferKind::Draw, seated),
            Button::new("Eval", PlayAct::Evaluate.into())
                .available(coached)
                .current(cx.play.evaluating),
        ],
    ]
}

/// The sign and colour of a seat's pieces.
fn badge(cx: &Context<'_>, seat: Seat, ascii: bool) -> (&'static str, Style) {
    match cx.view {
        View::Morris(_) => (
            if ascii { ["#", "@"] } else { ["●", "○"] }[seat],
            morris::COLOURS[seat],
        ),
        View::Onitama(_) => (["X", "Y"][seat], onitama::COLOURS[seat]),
        View::Tribe(_) => ("S", GREEN),
    }
}

/// Two rows for each seat.
fn draw_players(canvas: &mut Canvas<'_>, area: Area, cx: &Context<'_>, app: &App) -> i32 {
    let state = &cx.sheet.state;
    for (seat, who) in Seat::ALL.into_iter().zip(&state.roster.seats) {
        let (row, on_turn) = (
            area.row(2 * seat as i32),
            state.turn() == Some(seat) && !state.is_waiting(),
        );
        let (sign, colour) = badge(cx, seat, canvas.look.ascii);
        let left = cx.sheet.time_left_ms(seat, app.now);
        let clock = left
            .map(|left| format!(" {} ", words::clock(left)))
            .unwrap_or_default();
        let urgency = if left.is_some_and(|left| left < LOW_TIME_MS) {
            ALERT
        } else {
            BOLD
        };
        canvas.put(
            row.right() - width(&clock),
            row.y,
            &clock,
            if on_turn { solid(urgency) } else { PLAIN },
        );
        canvas.put(row.x - 1, row.y, if on_turn { "▸" } else { " " }, ACCENT);
        canvas.put(row.x, row.y, sign, colour);
        canvas.line(
            Area::new(row.x + 2, row.y, row.w - 2 - width(&clock), 1),
            &if *who == Occupant::Open && state.is_waiting() {
                who.to_string()
            } else {
                state.names()[seat].clone()
            },
            if on_turn { BOLD } else { PLAIN },
        );

        let detail = row.row(1).right_of(row.x + 2);
        match cx.view {
            _ if who.person().is_some()
                && !state.is_connected(seat)
                && state.now.result.is_none() =>
            {
                canvas.line(detail, "disconnected", ALERT)
            }
            View::Morris(scene) if scene.position.hand[seat] > 0 => {
                let hand = scene.position.hand[seat];
                let end = canvas.line(detail, &sign.repeat(hand.min(9).into()), colour);
                canvas.line(detail.right_of(end + 1), &format!("{hand} in hand"), FAINT)
            }
            View::Morris(scene) => canvas.line(
                detail,
                &format!("{} men", scene.position.men[seat].len()),
                FAINT,
            ),
            View::Onitama(scene) => canvas.line(
                detail,
                &format!("monks: {}", scene.position.sides[seat].monks.len()),
                FAINT,
            ),
            View::Tribe(_) => canvas.line(detail, &format!("actions: {}", cx.ply), FAINT),
        };
    }
    2 * state.roster.seats.len().min(2) as i32
}

/// Player 1's share fills the bar from the left. The last value stays until the next one comes.
fn draw_evaluation(canvas: &mut Canvas<'_>, area: Area, cx: &Context<'_>) {
    let value = cx
        .sheet
        .analyses
        .range(..=cx.ply)
        .next_back()
        .map(|(_, analysis)| analysis.value_for(Seat::One));
    let [(first, colour), (second, _)] = Seat::ALL.map(|seat| badge(cx, seat, canvas.look.ascii));
    let text = match value {
        None => "…".into(),
        Some(Value::Win(turns)) => format!("{first} in {turns}"),
        Some(Value::Loss(turns)) => format!("{second} in {turns}"),
        Some(Value::Draw) => "draw".into(),
        Some(Value::Eval(score)) => format!("{:+.2}", f32::from(score) / 100.0),
    };
    canvas.bar(
        Area {
            w: area.w - 9,
            ..area
        },
        0.5 + value.map_or(0.0, Value::advantage) / 2.0,
        colour,
    );
    canvas.line(area.right_of(area.right() - 8), &text, BOLD);
}

fn draw_moves(canvas: &mut Canvas<'_>, area: Area, cx: &Context<'_>) {
    canvas.heading(area, "Moves");
    let steps = [
        (" « ", 0),
        (" ◂ ", cx.ply.saturating_sub(1)),
        (" ▸ ", cx.ply + 1),
        (" » ", u32::MAX),
    ];
    for (x, (arrow, ply)) in (area.right() - 12..).step_by(3).zip(steps) {
        canvas.put(x, area.y, arrow, ACCENT);
        canvas.hit(Area::new(x, area.y, 3, 1), PlayAct::View(ply).into());
    }
    let (list, total) = (area.below(1), cx.sheet.state.actions.len() as i32);
    let first = (cx.ply as i32 - list.h / 2 - 1).min(total - list.h).max(0);
    let digits = total.to_string().len();
    for (row, (ply, (seat, action))) in
        (0..list.h).zip((1..).zip(cx.sheet.state.plays()).skip(first as usize))
    {
        let (row, (sign, colour), mistake) = (
            list.row(row),
            badge(cx, seat, canvas.look.ascii),
            cx.sheet.mistake(ply).is_some() && cx.play.reviewing,
        );
        let style = if mistake { ALERT } else { PLAIN };
        let x = canvas.put(row.x, row.y, &format!("{ply:>digits$} "), FAINT);
        canvas.put(x, row.y, sign, colour);
        let text = format!("{action}{}", if mistake { " ?" } else { "" });
        canvas.line(
            row.right_of(x + 2),
            &text,
            if ply == cx.ply { solid(style) } else { style },
        );
        canvas.hit(row, PlayAct::View(ply).into());
    }
}

/// Player 1's chances through the game, with a row of marks for the mistakes and the position shown.
fn draw_graph(canvas: &mut Canvas<'_>, area: Area, cx: &Context<'_>) {
    let positions = cx.sheet.state.now.ply + 1;
    let done = cx.sheet.analyses.len() as u32 * 100 / positions;
    canvas.heading(
        area,
        &if done < 100 {
            format!("Review {done}%")
        } else {
            "Review".into()
        },
    );
    let (plot, columns) = (area.inset(0, 1), area.w.max(1) as u32);
    let colour = badge(cx, Seat::One, false).1;
    for column in 0..columns {
        let first = column * positions / columns;
        let plies = first..((column + 1) * positions / columns).max(first + 1);
        let mistake = plies.clone().find(|&ply| cx.sheet.mistake(ply).is_some());
        let (x, ply) = (plot.x + column as i32, mistake.unwrap_or(plies.end - 1));
        let share = cx
            .sheet
            .analyses
            .get(&ply)
            .map(|analysis| 0.5 + analysis.value_for(Seat::One).advantage() / 2.0);
        let eighths = share.map_or(0, |share| ((share * (plot.h * 8) as f32) as i32).max(1));
        for row in 0..plot.h {
            let block = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"]
                [(eighths - row * 8).clamp(0, 8) as usize];
            canvas.put(x, plot.bottom() - 1 - row, block, colour);
        }
        let (mark, style) = if column == (2 * cx.ply + 1) * columns / (2 * positions) {
            ("↑", BOLD)
        } else {
            (if mistake.is_some() { "?" } else { " " }, ALERT)
        };
        canvas.put(x, plot.bottom(), mark, style);
        canvas.hit(
            Area::new(x, plot.y, 1, plot.h + 1),
            PlayAct::View(ply).into(),
        );
    }
}

fn draw_chat(canvas: &mut Canvas<'_>, mut area: Area, cx: &Context<'_>) {
    canvas.heading(area, "Chat");
    canvas.hit(area, Act::Ask(Field::Chat(cx.play.id)));
    if cx.sheet.state.roster.spectators > 0 {
        area.h -= 1;
        canvas.line(
            area.row(area.h),
            &format!("Watching: {}", words::watchers(&cx.sheet.state)),
            FAINT,
        );
    }
    let said = cx.sheet.chat.iter().rev().map(|(from, text)| {
        (
            format!("{from}: {text}"),
            if from == cx.me { PLAIN } else { ACCENT },
        )
    });
    canvas.tail(area.below(1), said);
}

pub fn draw(canvas: &mut Canvas<'_>, whole: Area, cx: &Context<'_>, app: &App) {
    canvas.fill(Area { w: 1, ..whole }, "│", FAINT);
    let mut area =
        Area::new(whole.x + 2, whole.y, whole.w - 3, whole.h).below(i32::from(whole.h > 24));
    area = area.below(draw_players(canvas, area, cx, app));
    if cx.play.evaluating {
        draw_evaluation(canvas, area.row(0), cx);
    }
    area = area.below(1);
    for row in buttons(cx, &app.visit) {
        let mut x = area.x;
        for button in &row {
            x = canvas.button(x, area.y, button, cx.is_focused(button)) + 1;
        }
        area = area.below(1);
    }
    area = area.below(1);
    // Alone on this machine there is nobody to chat with, so the moves get the room.
    let is_alone =
        matches!(app.visit.place, Place::Local | Place::Replay) && cx.sheet.chat.is_empty();
    let moves = Area {
        h: if is_alone && !cx.play.reviewing {
            area.h
        } else {
            area.h / 2
        },
        ..area
    };
    draw_moves(canvas, moves, cx);
    if cx.play.reviewing {
        draw_graph(canvas, area.below(moves.h), cx);
    } else if !is_alone {
        draw_chat(canvas, area.below(moves.h), cx);
    }
}
