//! What anyone can do about a rude person: block them, or report the match.

use parlor_protocol::{Id, Name, PeopleRequest};

use super::{context::Context, intent::Intent, route::Route};
use crate::{
    model::KnownMatch,
    tui::widgets::{Answer, Dialog, Field},
};

/// How many of those in a match are offered for blocking.
const OFFERED: usize = 4;

/// Blocks someone or unblocks them, whichever would change things. With its label.
pub fn block(name: &Name, cx: &Context) -> (String, Intent) {
    let (verb, request) = match cx.model.blocked().contains(name) {
        true => ("Unblock", PeopleRequest::Unblock(name.clone())),
        false => ("Block", PeopleRequest::Block(name.clone())),
    };
    (format!("{verb} {name}"), Intent::send(request))
}

fn report(id: Id) -> Dialog<Intent> {
    let send = move |text: &str| Intent::send(PeopleRequest::Report(id, text.into()));
    let question =
        "The moderators will see this match and its chat. What is wrong? You may leave this empty.";
    Dialog::new("Report this match", [question]).field("Report", Field::text(send))
}

/// Offers the other player, and those who have spoken last.
pub fn about_match(known: &KnownMatch, cx: &Context) -> Dialog<Intent> {
    let players = known
        .state()
        .roster
        .seats
        .iter()
        .filter_map(|who| who.person());
    let mut others = Vec::new();
    for name in players.chain(known.chat().values().rev().map(|(from, _)| from)) {
        if name != cx.me() && !others.contains(&name) && others.len() < OFFERED {
            others.push(name);
        }
    }
    let advice = "A report goes to the moderators. A block hides someone's chat from you, and refuses their challenges.";
    let mut dialog = Dialog::new("Report or block", [advice]).button(
        "Report…",
        "",
        Answer::Given(report(known.id()).into()),
    );
    for (label, intent) in others.into_iter().map(|name| block(name, cx)) {
        dialog = dialog.button(&label, "", Answer::Given(intent));
    }
    if cx.moderates() {
        dialog = dialog.button(
            "Read all chat",
            "",
            Answer::Given(Route::Transcript(known.id()).into()),
        );
    }
    dialog.button("Cancel", "", Answer::Cancelled)
}
