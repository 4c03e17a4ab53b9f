//! The line under the board: whose turn it is and what is wanted, offers, and the ending.

use parlor_protocol::{Offer, OfferKind, View, millis};
use ratatui::style::Style;

use super::{buttons, ending, state::Shown};
use crate::{
    net::NetError,
    tui::{
        pages::{intent::Intent, route::Origin},
        widgets::{Area, Button, Canvas, draw_buttons, solid, width, wrap},
    },
    words,
};

pub fn draw(canvas: &mut Canvas<'_, Intent>, area: Area, shown: Shown<'_>) {
    let buttons = buttons::status(shown);
    let buttons_x = area.right() - buttons.iter().map(Button::width).sum::<i32>();
    let room = area.with_width(buttons_x - area.x - 1);
    let (text, style) = text(shown);
    canvas.fill(room, " ", style);
    if shown.may_move() && shown.state().offer.is_none() {
        canvas.put(room.x, room.y, "▸", canvas.theme.accent);
    }
    let line = room.right_of(room.x + 2);
    if width(&text) <= line.w || !shown.known.is_finished() {
        canvas.line(line, &text, style);
    } else {
        // A result is never cut off. It grows upwards, over the foot of the board.
        for (rows_up, part) in (0..).zip(wrap(&text, line.w).iter().rev()) {
            canvas.fill(room.row(-rows_up), " ", style);
            canvas.line(line.row(-rows_up), part, style);
        }
    }
    let focus = shown.ui.focus.as_ref();
    draw_buttons(canvas, area.right_of(buttons_x), &buttons, focus);
}

/// Why a pick on the board does nothing just now.
pub fn why_no_move(shown: Shown<'_>) -> &'static str {
    let state = shown.state();
    if shown.ui.earlier_ply.is_some() {
        "This is an earlier position. End returns to the live one."
    } else if shown.known.is_finished() {
        "The match is over."
    } else if shown.ui.origin == Origin::File || state.seats_of(shown.cx.me()).is_empty() {
        "You are watching."
    } else if state.is_waiting() {
        "A seat is still open."
    } else {
        "It is not your turn."
    }
}

fn text(shown: Shown<'_>) -> (String, Style) {
    let theme = &shown.cx.theme;
    let state = shown.state();
    let ui = shown.ui;
    if let Some(action) = ui.unsent(shown.cx.now) {
        (
            format!(
                "Your move, {}, is waiting to be sent…",
                shown.notation().action(action)
            ),
            theme.notice,
        )
    } else if let Some(outage) = outage(shown) {
        (outage, theme.notice)
    } else if let Some(offer) = &state.offer {
        offer_line(shown, offer)
    } else if let Some(ply) = ui.earlier_ply {
        earlier_position(shown, ply)
    } else if let Some(result) = state.now.result {
        let (_, style) = ending::verdict(shown, result);
        match words::run_summary(state).into_iter().next() {
            Some(achievement) => (achievement, solid(style)),
            None => (ending::sentence(shown, result), solid(style)),
        }
    } else if state.is_waiting() {
        (shown.status().to_string(), theme.plain)
    } else if !ui.chooser.typed().is_empty() {
        let place = if matches!(shown.view(), View::Morris(_)) {
            "Point"
        } else {
            "Square"
        };
        (format!("{place}: {}_", ui.chooser.typed()), theme.strong)
    } else if let Some(absence) = absence(shown) {
        (absence, theme.notice)
    } else if let Some(action) = ui.premove {
        (
            format!(
                "You will play {} if it is legal then. Esc takes it back.",
                shown.notation().action(action)
            ),
            theme.notice,
        )
    } else if !shown.may_move() {
        (shown.status().to_string(), theme.plain)
    } else if let Some(hint) = run_hint(shown) {
        (hint, theme.notice)
    } else if let Some(best) = shown.hint() {
        (
            format!("The coach would play {}.", shown.notation().action(best)),
            theme.notice,
        )
    } else if ui.hinting {
        ("The coach is thinking…".into(), theme.notice)
    } else if let Some(warning) = shown.warning().filter(|_| !ui.chooser.has_selection()) {
        (warning, theme.alert)
    } else {
        (our_turn(shown), theme.strong)
    }
}

fn run_hint(shown: Shown<'_>) -> Option<String> {
    let analysis = shown.known.analyses().get(&shown.ply())?;
    words::run_hint(analysis).filter(|_| shown.ui.hinting)
}

/// What a lost connection means for a game that goes on.
fn outage(shown: Shown<'_>) -> Option<String> {
    let why = if let NetError::Stopped(words) = shown.cx.model.outage()? {
        words.as_str()
    } else if shown.state().ticking().is_some() {
        "the server is out of reach; its clocks may be running"
    } else {
        "the server is out of reach"
    };
    let is_live = !shown.known.is_finished() && shown.ui.earlier_ply.is_none();
    is_live.then(|| match shown.may_move() {
        true => format!("Your turn, but {why}."),
        false => format!("No connection: {why}."),
    })
}

fn offer_line(shown: Shown<'_>, offer: &Offer) -> (String, Style) {
    let theme = &shown.cx.theme;
    let mut text = words::offer(offer);
    if buttons::accept(shown).is_none() {
        return (text, theme.plain);
    }
    if shown.is_rated()
        && matches!(
            offer.kind,
            OfferKind::Undo | OfferKind::Reset | OfferKind::MoreTime
        )
    {
        text = format!("Unrates the game: {text}");
    }
    (text, solid(theme.notice))
}

/// The opponent is away on their own turn, and the game can soon be ended for that, or can be now.
fn absence(shown: Shown<'_>) -> Option<String> {
    let (state, opponent) = (shown.state(), !shown.only_seat()?);
    if state.turn() != Some(opponent) {
        return None;
    }
    if state.roster.claimable {
        return Some(shown.status().to_string());
    }
    let wait = shown.known.claimable_in(opponent, shown.cx.now)?;
    let (remedy, left) = (words::remedy(&state.info), words::clock(millis(wait)));
    Some(format!("{} You can {remedy} in {left}.", shown.status()))
}

fn earlier_position(shown: Shown<'_>, ply: u32) -> (String, Style) {
    let state = shown.state();
    let played = state.actions.get(..ply as usize).unwrap_or_default();
    let text = match words::turns(state.info.first, played).last() {
        _ if shown.is_solo() => format!("Action {ply} of {}", state.now.ply),
        Some(turn) => {
            let each = (turn.ply..).zip(turn.actions);
            let written: String = each.map(|(ply, &it)| shown.played(ply, it)).collect();
            format!("After {} {written}", turn.number)
        }
        None => "The start".into(),
    };
    (text, shown.cx.theme.accent)
}

fn our_turn(shown: Shown<'_>) -> String {
    let names = words::names(shown.state());
    let player = match shown.only_seat() {
        Some(_) => "Your turn",
        None => &names[shown.view().seat()],
    };
    shown.ui.chooser.prompt(shown.view(), player)
}
