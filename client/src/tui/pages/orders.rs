//! What the host can order about a person or a match, on whichever page they choose one.

use parlor_protocol::{self as protocol, Listing, Name, Text, family::moderation::Request};

use super::{context::Context, intent::Intent};
use crate::{
    tui::widgets::{Answer, Dialog},
    words,
};

pub const ADVICE: &str =
    "A mute covers all that others read. A kick disconnects, and a ban keeps out.";

/// Each with its label.
pub fn about(name: &Name, cx: &Context) -> [(&'static str, Intent); 4] {
    let (sanctions, key) = (cx.model.sanctions(), Text::from(name.legacy_key()));
    let order = |request: fn(Text) -> Request| Intent::send(request(name.as_str().into()));
    let mute = if sanctions.muted.contains(&key) {
        ("Unmute", order(Request::Unmute))
    } else {
        ("Mute", order(Request::Mute))
    };
    let ban = if sanctions.banned.contains(&key) {
        ("Unban", order(Request::Unban))
    } else {
        (
            "Ban",
            order(Request::Ban).confirmed(format!("Disconnect {name}, and keep them out?")),
        )
    };
    let question = format!("Hand the name {name}, with its record, to the next one who uses it?");
    let release = Intent::send(Request::Release(name.clone())).confirmed(question);
    [
        mute,
        ("Kick", order(Request::Kick)),
        ban,
        ("Hand back the name", release),
    ]
}

pub fn watch_or_end(listing: &Listing) -> Dialog<Intent> {
    let watch = Intent::send(protocol::Request::Watch(listing.id));
    let end = Intent::send(Request::End(listing.id));
    Dialog::new(
        &words::versus(&listing.seats),
        ["As the host, you can end it with no winner."],
    )
    .button("Watch", "w", Answer::Given(watch))
    .button("End it", "", Answer::Given(end))
    .button("Cancel", "", Answer::Cancelled)
}
