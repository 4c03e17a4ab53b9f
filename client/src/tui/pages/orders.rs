//! What a moderator can order about a person or a match, on whichever page they choose one.

use parlor_protocol::{Listing, Moderation, Name, PeopleRequest, Request, Role, Text};

use super::{context::Context, intent::Intent};
use crate::{
    tui::widgets::{Answer, Dialog, Field},
    words,
};

pub fn give(order: Moderation) -> Intent {
    Intent::send(PeopleRequest::Moderate(order))
}

const ADVICE: &str = "A mute covers all that others read. A kick disconnects; a ban keeps out. Mutes and bans follow the device.";

/// `quote` is what has brought them up.
pub fn ask_about(name: &Name, quote: Option<String>, cx: &Context) -> Dialog<Intent> {
    let visitors = cx.model.overview().online.iter();
    let here = visitors
        .filter(|it| it.name.as_ref() == Some(name))
        .map(|it| format!("Online: {it}."));
    choices(
        quote.into_iter().chain(here).collect(),
        &Rights::of(cx),
        name,
    )
}

/// Whether the server would take our order to lift a mute or a ban that is listed so.
pub fn may_lift(subject: &Text, cx: &Context) -> bool {
    let name = subject.as_str().parse().ok();
    name.is_none_or(|name| Rights::of(cx).reach(&name))
}

/// What decides which orders are offered.
struct Rights {
    is_owner: bool,
    muted: Vec<Text>,
    banned: Vec<Text>,
    moderators: Vec<Name>,
}

impl Rights {
    fn of(cx: &Context) -> Self {
        let overview = cx.model.overview();
        Self {
            is_owner: cx.model.access().role == Role::Owner,
            muted: overview.muted.clone(),
            banned: overview.banned.clone(),
            moderators: overview.moderators.clone(),
        }
    }

    fn reach(&self, name: &Name) -> bool {
        self.is_owner || self.moderators.iter().all(|it| it.key() != name.key())
    }
}

fn choices(mut lines: Vec<String>, rights: &Rights, name: &Name) -> Dialog<Intent> {
    if !rights.reach(name) {
        lines.push("Only the server's owner can give an order about a moderator.".into());
        return Dialog::message(name.as_str(), lines);
    }
    lines.push(ADVICE.into());
    let dialog = Dialog::new(name.as_str(), lines);
    let key = Text::from(name.legacy_key());
    let order = |order: fn(Text) -> Moderation| give(order(name.as_str().into()));
    let mute = match rights.muted.contains(&key) {
        true => ("Unmute", order(Moderation::Unmute)),
        false => ("Mute", order(Moderation::Mute)),
    };
    let ban = match rights.banned.contains(&key) {
        true => ("Unban", order(Moderation::Unban)),
        false => (
            "Ban",
            order(Moderation::Ban).confirmed(format!("Disconnect {name}, and keep them out?")),
        ),
    };
    let common = [
        mute,
        ("Kick", order(Moderation::Kick)),
        ban,
        ("Rename…", ask_new_name(name).into()),
    ];
    let more = rights
        .is_owner
        .then(|| ("More…", ask_owner(name, rights).into()));
    with_buttons(dialog, common.into_iter().chain(more))
}

fn with_buttons(
    mut dialog: Dialog<Intent>,
    buttons: impl IntoIterator<Item = (&'static str, Intent)>,
) -> Dialog<Intent> {
    for (label, intent) in buttons {
        dialog = dialog.button(label, "", Answer::Given(intent));
    }
    dialog.button("Cancel", "", Answer::Cancelled)
}

/// What only the server's owner can order.
fn ask_owner(name: &Name, rights: &Rights) -> Dialog<Intent> {
    let order = |order: fn(Name) -> Moderation, question: String| {
        give(order(name.clone())).confirmed(question)
    };
    let moderator = match rights.moderators.contains(name) {
        true => ("End as moderator", give(Moderation::Revoke(name.clone()))),
        false => (
            "Make moderator",
            order(
                Moderation::Grant,
                format!("Let {name} mute, kick, ban, rename and rule on games?"),
            ),
        ),
    };
    let recover = format!("Shut out all of {name}'s devices, and make the one code that gets in?");
    let release = format!("Hand the name {name}, with its record, to the next one who uses it?");
    let erase = format!("Remove {name}, with their record and their chat, for good?");
    let buttons = [
        moderator,
        ("Recover", order(Moderation::Recover, recover)),
        ("Hand back the name", order(Moderation::Release, release)),
        ("Erase", order(Moderation::Erase, erase)),
    ];
    let advice = "Recover is for a lost device: only a new code then gets into the name.";
    with_buttons(Dialog::new(name.as_str(), [advice]), buttons)
}

fn ask_new_name(name: &Name) -> Dialog<Intent> {
    let (question, name) = (
        format!("What is {name} to be called? Their record and their devices follow."),
        name.clone(),
    );
    let rename = move |new| {
        give(Moderation::Rename {
            name: name.clone(),
            new,
        })
    };
    Dialog::new("Rename", [question]).field(
        "Rename",
        Field::parsed(move |text| text.parse().map(&rename)),
    )
}

/// An IP address reads as a name too, and the server tells them apart.
pub fn ask_who(cx: &Context) -> Dialog<Intent> {
    let rights = Rights::of(cx);
    let ask = move |name: Name| choices(Vec::new(), &rights, &name).into();
    let field = Field::parsed(move |text| text.parse().map(&ask));
    Dialog::new("Who?", ["Type a name, or an IP address."]).field("OK", field)
}

pub fn ask_announcement() -> Dialog<Intent> {
    let field = Field::text(|text| give(Moderation::Announce(text.into())));
    Dialog::new("Announce", ["Everyone who is online will see it."])
        .field("Announce", field.optional())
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
    let watch = Intent::send(Request::watch(listing.id));
    let end = give(Moderation::End(listing.id));
    Dialog::new(
        &words::versus(&listing.seats),
        ["As a moderator, you can end it with no winner."],
    )
    .button("Watch", "w", Answer::Given(watch))
    .button("End it", "", Answer::Given(end))
    .button("Cancel", "", Answer::Cancelled)
}
