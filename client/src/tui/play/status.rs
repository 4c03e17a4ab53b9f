//! The line under the board: whose turn it is and what is wanted, offers, and the ending.

use parlor_protocol::{Command, Game, Occupant, OfferKind, Request, View};
use ratatui::style::Style;

use super::{Context, morris, onitama, tribe};
use crate::{
    tui::{
        act::{Act, PlayAct},
        app::{Place, Visit},
        canvas::{ACCENT, ALERT, Area, BOLD, Button, Canvas, GOLD, GREEN, PLAIN, solid},
        input::join,
    },
    words,
};

pub fn why_inactive(cx: &Context<'_>) -> String {
    let state = &cx.sheet.state;
    match state.turn() {
        None => "The match is over.",
        Some(_) if state.seats_of(cx.me).is_empty() => "You are watching.",
        Some(_) if state.is_waiting() => "A seat is still open.",
        Some(_) => "It is not your turn.",
    }
    .into()
}

/// The buttons that the moment calls for.
pub fn buttons(cx: &Context<'_>, visit: &Visit) -> Vec<Button> {
    let state = &cx.sheet.state;
    let ours = state.is_run_by(cx.me) && visit.place != Place::Replay;
    let analysable = state.now.result.is_some() && state.info.variant.game() != Game::Tribe;
    let button = |label: &str, act: Act, shown: bool| shown.then(|| Button::new(label, act));
    let offered = state
        .offer
        .as_ref()
        .filter(|offer| ours && offer.from != *cx.me);
    let all = match (offered, cx.view) {
        (Some(offer), _) => vec![
            button("Accept", cx.command(Command::Propose(offer.kind)), true),
            button("Decline", cx.command(Command::Decline), true),
        ],
        (_, View::Onitama(scene)) if cx.play.picked.ambiguous.is_some() => scene.position.sides
            [scene.position.turn]
            .hand
            .map(|card| button(card.as_str(), PlayAct::Card(card).into(), true))
            .into(),
        _ if cx.play.viewing.is_some() => vec![
            button("Play on from here", PlayAct::PlayOn.into(), analysable),
            button(
                if state.now.result.is_some() {
                    "End"
                } else {
                    "Live"
                },
                PlayAct::View(u32::MAX).into(),
                true,
            ),
        ],
        _ if state.now.result.is_some() => vec![
            match state.roster.next {
                Some(next) => button("Next game", Act::Send(Request::Watch(next)), true),
                None => button(
                    "Rematch",
                    cx.command(Command::Propose(OfferKind::Rematch)),
                    ours && state.offer.is_none(),
                ),
            },
            button(
                "Review",
                PlayAct::Review.into(),
                analysable && !cx.play.reviewing,
            ),
            button(
                "Save",
                Act::Send(Request::Export(state.id())),
                visit.place != Place::Replay,
            ),
        ],
        _ if state.is_waiting() => vec![
            button(
                "Take the seat",
                join(state.id()),
                state.seats_of(cx.me).is_empty(),
            ),
            button("Cancel", cx.command(Command::Abort), ours),
        ],
        _ => vec![button(
            "Claim the win",
            cx.command(Command::Claim),
            ours && state.roster.claimable,
        )],
    };
    all.into_iter().flatten().collect()
}

fn text(cx: &Context<'_>) -> (String, Style) {
    let (state, names) = (&cx.sheet.state, cx.sheet.state.names());
    if let Some(offer) = &state.offer {
        return (
            words::offer(offer),
            if offer.from == *cx.me {
                PLAIN
            } else {
                solid(GOLD)
            },
        );
    }
    if let Some(ply) = cx.play.viewing {
        let better = cx
            .sheet
            .mistake(ply)
            .and_then(|before| before.best)
            .zip(cx.view.last());
        return match better {
            Some((better, played)) => (format!("Mistake: {played}. Better: {better}."), ALERT),
            None => (format!("Ply {ply} of {}", state.now.ply), ACCENT),
        };
    }
    if let Some(result) = state.now.result {
        let mine = state.seats_of(cx.me);
        let (verdict, style) = match result.winner {
            Some(seat) if mine == [seat] => ("You win! ".into(), GREEN),
            Some(seat) => (format!("{} wins. ", names[seat]), GOLD),
            None => (
                if result.is_draw() {
                    "Draw. ".into()
                } else {
                    String::new()
                },
                GOLD,
            ),
        };
        return (verdict + &result.explain(&names), solid(style));
    }
    let seat = cx.view.seat();
    if state.is_waiting() {
        return ("Waiting for an opponent…".into(), PLAIN);
    }
    if !cx.active {
        let doing = match state.occupant(seat) {
            Some(Occupant::Computer(_)) => "is thinking…",
            _ if state.is_connected(seat) => "is to move.",
            _ => "is disconnected.",
        };
        return (format!("{} {doing}", names[seat]), PLAIN);
    }
    if cx.play.picked.hint {
        return (
            cx.advice().map_or("The coach is thinking…".into(), |best| {
                format!("The coach would play {best}.")
            }),
            GOLD,
        );
    }
    let wanted = match cx.view {
        View::Morris(scene) => morris::wanted(cx.play.picked, scene),
        View::Onitama(scene) => onitama::wanted(cx.play.picked, scene),
        View::Tribe(scene) => return (tribe::wanted(scene).into(), BOLD),
    };
    let who = if state.seats_of(cx.me).len() == 1 {
        "Your turn"
    } else {
        &names[seat]
    };
    (format!("{who}: {wanted}"), BOLD)
}

pub fn draw(canvas: &mut Canvas<'_>, area: Area, cx: &Context<'_>, visit: &Visit) {
    let (buttons, (text, style)) = (buttons(cx, visit), text(cx));
    let mut x = area.right() - buttons.iter().map(Button::width).sum::<i32>();
    let room = Area { w: x - 1, ..area };
    canvas.fill(room, " ", style);
    canvas.put(
        room.x,
        room.y,
        if cx.active { "▸" } else { " " },
        if cx.active { ACCENT } else { style },
    );
    canvas.line(room.right_of(room.x + 2), &text, style);
    for button in &buttons {
        x = canvas.button(x, area.y, button, cx.is_focused(button)) + 1;
    }
}

/// While a seat is open, the exact command that takes it.
pub fn draw_invitation(canvas: &mut Canvas<'_>, board: Area, cx: &Context<'_>, visit: &Visit) {
    let state = &cx.sheet.state;
    let Some(command) = visit
        .invitation
        .as_ref()
        .filter(|_| state.is_waiting() && state.is_run_by(cx.me))
    else {
        return;
    };
    let command = format!("{command} {}", state.id());
    let lead = state
        .info
        .invited
        .as_ref()
        .map_or("Your friend types:".into(), |name| {
            format!("{name} is challenged, and can also type:")
        });
    let wide = (crate::tui::canvas::width(&command) + 6).max(48);
    let area = if wide > board.w { canvas.area() } else { board }.centre(wide, 7);
    canvas.frame(area, "Waiting", ACCENT);
    canvas.centred(area.row(2).inset(2, 0), &lead, PLAIN);
    canvas.centred(area.row(4), &command, BOLD);
}
