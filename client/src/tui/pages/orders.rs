//! What the host can order about a person or a match, on whichever page they choose one.

use parlor_protocol::{
    Listing, MatchRequest, Moderation, Name, PeopleRequest, Request, Sanctions, Text,
};

use super::intent::Intent;
use crate::{
    tui::widgets::{Answer, Dialog, Field},
    words,
};

pub fn give(order: Moderation) -> Intent {
    Intent::send(PeopleRequest::Moderate(order))
}

pub const ADVICE: [&str; 2] = [
    "A mute covers all that others read. A kick disconnects; a ban keeps out.",
    "Recover is for a lost device: only a new code then gets into the name.",
];

/// Each with its label.
pub fn about(name: &Name, sanctions: &Sanctions) -> [(&'static str, Intent); 5] {
    let key = Text::from(name.legacy_key());
    let order = |order: fn(Text) -> Moderation| give(order(name.as_str().into()));
    let mute = if sanctions.muted.contains(&key) {
        ("Unmute", order(Moderation::Unmute))
    } else {
        ("Mute", order(Moderation::Mute))
    };
    let ban = if sanctions.banned.contains(&key) {
        ("Unban", order(Moderation::Unban))
    } else {
        (
            "Ban",
            order(Moderation::Ban).confirmed(format!("Disconnect {name}, and keep them out?")),
        )
    };
    let question = format!("Hand the name {name}, with its record, to the next one who uses it?");
    let release = give(Moderation::Release(name.clone())).confirmed(question);
    let question = format!("Shut out all of {name}'s devices, and make the one code that gets in?");
    let recover = give(Moderation::Recover(name.clone())).confirmed(question);
    [
        mute,
        ("Kick", order(Moderation::Kick)),
        ban,
        ("Recover", recover),
        ("Hand back the name", release),
    ]
}

pub fn ask_about(name: &Name, sanctions: &Sanctions) -> Dialog<Intent> {
    let mut dialog = Dialog::new(name.as_str(), ADVICE);
    for (label, intent) in about(name, sanctions) {
        dialog = dialog.button(label, "", Answer::Given(intent));
    }
    dialog.button("Cancel", "", Answer::Cancelled)
}

/// An IP address reads as a name too, and the server tells them apart.
pub fn ask_who(sanctions: Sanctions) -> Dialog<Intent> {
    let field =
        Field::parsed(move |text| text.parse().map(|name| ask_about(&name, &sanctions).into()));
    Dialog::new("Who?", ["Type a name, or an IP address."]).field("OK", field)
}

/// A browser that has given no name.
pub fn ask_about_guest(guest: &Text) -> Dialog<Intent> {
    let all = give(Moderation::Ban("guests".into()));
    Dialog::new(
        guest.as_str(),
        ["A guest can only watch. A ban keeps out all who give no name."],
    )
    .button(
        "Kick",
        "",
        Answer::Given(give(Moderation::Kick(guest.clone()))),
    )
    .button("Ban all guests", "", Answer::Given(all))
    .button("Cancel", "", Answer::Cancelled)
}

pub fn watch_or_end(listing: &Listing) -> Dialog<Intent> {
    let watch = Intent::send(Request::Match(listing.id, MatchRequest::Watch));
    let end = give(Moderation::End(listing.id));
    Dialog::new(
        &words::versus(&listing.seats),
        ["As the host, you can end it with no winner."],
    )
    .button("Watch", "w", Answer::Given(watch))
    .button("End it", "", Answer::Given(end))
    .button("Cancel", "", Answer::Cancelled)
}
