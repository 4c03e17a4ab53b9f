//! What a friend needs to get here: a command to type, a link to send, and a QR code for a phone.

use parlor_protocol::{Invitation, Landing};

use super::{context::Context, effect::Effect, intent::Intent, menu_page::MenuContent};
use crate::{
    embedded::Progress,
    qr::QrCode,
    tui::widgets::{Area, Button, Canvas, Dialog, Field, Menu, Row, section, width, wrap},
};

/// The public tunnel, which is offered and never used unasked.
const USUAL_TUNNEL: &str = "bore.pub";

pub struct Invite;

fn link(landing: Landing, cx: &Context) -> Option<Invitation> {
    Some(cx.link.clone()?.to(landing))
}

/// Only a host knows that there is a page. A browser has no use for the key, without which the code is smaller.
fn qr_code(landing: Landing, cx: &Context) -> Option<QrCode> {
    let has_page = !cx.reach.as_ref()?.pages().is_empty();
    let mut link = link(landing, cx).filter(|_| has_page && !cx.theme.ascii)?;
    link.key = None;
    QrCode::new(&link.to_string())
}

/// Draws the code at the top left of `room` if it fits, and returns the place that it has taken.
pub fn draw_qr_code<T>(
    canvas: &mut Canvas<'_, T>,
    room: Area,
    landing: Landing,
    cx: &Context,
) -> Option<Area> {
    let code = qr_code(landing, cx)?;
    let rows = code.rows();
    let place = Area::new(room.x, room.y, width(rows.first()?), rows.len() as i32);
    if place.w > room.w || place.h > room.h {
        return None;
    }
    for (y, row) in (place.y..).zip(rows) {
        canvas.put(place.x, y, row, cx.theme.print);
    }
    Some(place)
}

/// The QR code, and beside it the link in full, whom it reaches, and how the ways from the internet stand.
pub fn draw<T>(canvas: &mut Canvas<'_, T>, room: Area, landing: Landing, cx: &Context) {
    let code = draw_qr_code(canvas, room, landing.clone(), cx);
    let has_qr_code = code.is_some();
    let room = code.map_or(room, |code| room.right_of(code.right() + 2));
    let theme = &cx.theme;
    let reach = cx.reach.as_ref();
    let mut paragraphs = Vec::new();
    if let Some(link) = link(landing.clone(), cx) {
        let whom = match reach.map(|reach| reach.far().is_some()) {
            Some(true) => "A link for a friend anywhere",
            Some(false) => "A link for a friend on your network",
            None => "A link for a friend",
        };
        paragraphs.push((
            format!("{whom}, to open in a browser or give to parlor join:"),
            theme.plain,
        ));
        paragraphs.push((link.to_string(), theme.notice));
        if reach.is_some_and(|reach| reach.certificate.is_awaited) {
            paragraphs.push(("Getting a certificate for browsers…".into(), theme.accent));
        } else if let Some(warning) = reach.and_then(|reach| reach.warning(&link)) {
            paragraphs.push((warning.into(), theme.plain));
        }
    }
    if !has_qr_code && qr_code(landing, cx).is_some() {
        paragraphs.push((
            "A taller window would show a QR code too.".into(),
            theme.faint,
        ));
    }
    if let Some(reach) = reach {
        paragraphs.push((String::new(), theme.plain));
        for (way, doing) in [
            (&reach.router, "Asking the router to open a port…"),
            (&reach.tunnel, "Opening a tunnel…"),
        ] {
            if *way == Some(Progress::Opening) {
                paragraphs.push((doing.into(), theme.accent));
            }
        }
        let failures = reach.obstacles().into_iter().rev();
        paragraphs.extend(failures.map(|why| (format!("Sorry, {why}."), theme.alert)));
    }
    let lines = paragraphs.iter().flat_map(|(text, style)| {
        wrap(text, room.w)
            .into_iter()
            .map(move |line| (line, *style))
    });
    for (row, (line, style)) in (0..room.h).zip(lines) {
        canvas.line(room.row(row), &line, style);
    }
}

/// Copying the link, and for a host the next way to try for a friend who is far away.
pub fn buttons(landing: Landing, cx: &Context) -> Vec<Button<Intent>> {
    let copy = |link: Invitation| Button::new("Copy link", Effect::Copy(link.to_string()));
    let mut buttons = Vec::from_iter(link(landing, cx).map(copy));
    match cx.reach.as_ref().filter(|reach| reach.far().is_none()) {
        Some(reach) if reach.router.is_none() && reach.tunnel.is_none() => {
            let question = "Ask your router to open a port to the internet? The server gets a password if it has none.";
            buttons.push(Button::new(
                "Far away",
                Intent::from(Effect::AskRouter).confirmed(question),
            ));
        }
        Some(_) => buttons.push(Button::new("Use a tunnel", ask_tunnel())),
        None => {}
    }
    buttons
}

fn ask_tunnel() -> Dialog<Intent> {
    let question = format!(
        "A tunnel brings friends in through another machine, which sees nothing of what is encrypted. Type the \
             name of a bore server, or nothing for the public {USUAL_TUNNEL}."
    );
    let open = |host: &str| {
        Effect::Tunnel(if host.is_empty() { USUAL_TUNNEL } else { host }.into()).into()
    };
    Dialog::new("Use a tunnel", [question]).field("Open it", Field::text(open))
}

impl MenuContent for Invite {
    fn title(&self, _cx: &Context) -> String {
        "Invite friends".into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let buttons = Row::Buttons("", buttons(Landing::Lobby, cx));
        let title = cx
            .invitation
            .as_ref()
            .map(|command| format!("Friends type:  {command}"));
        Menu::single([section(title.unwrap_or_default(), [buttons])])
    }

    fn draw_below(&self, canvas: &mut Canvas<'_, Intent>, room: Area, cx: &Context) {
        draw(canvas, room, Landing::Lobby, cx);
    }
}
