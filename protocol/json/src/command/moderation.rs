//! Commands that keep order: anyone's, and those of moderators.

use parlor_protocol::{Moderation, Name, PeopleRequest, PeopleRequest::Moderate, Text};
use serde::Deserialize;

use super::common::{OnMatch, commands};
use crate::word::Word;

commands! {
    "block" (of: OnName) => PeopleRequest::Block(of.name.value()),
    "unblock" (of: OnName) => PeopleRequest::Unblock(of.name.value()),
    "report" (on: OnMatch, why: Reason) => PeopleRequest::Report(on.id()?, why.text.unwrap_or_default()),
    "download" (page: Download) => PeopleRequest::Download(page.after),
    "erase" (of: OnName) => PeopleRequest::Erase(of.name.value()),
    "moderation" () => PeopleRequest::Overview,
    "transcript" (on: OnMatch) => PeopleRequest::Transcript(on.id()?),
    "dismiss" (on: OnMatch) => Moderate(Moderation::Dismiss(on.id()?)),
    "end" (on: OnMatch) => Moderate(Moderation::End(on.id()?)),
    "kick" (on: OnSubject) => Moderate(Moderation::Kick(on.name)),
    "mute" (on: OnSubject) => Moderate(Moderation::Mute(on.name)),
    "unmute" (on: OnSubject) => Moderate(Moderation::Unmute(on.name)),
    "ban" (on: OnSubject) => Moderate(Moderation::Ban(on.name)),
    "unban" (on: OnSubject) => Moderate(Moderation::Unban(on.name)),
    "rename" (of: Rename) => Moderate(Moderation::Rename { name: of.name.value(), new: of.new.value() }),
    "announce" (line: Announce) => Moderate(Moderation::Announce(line.text)),
    "lock" () => Moderate(Moderation::Lock),
    "unlock" () => Moderate(Moderation::Unlock),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OnName {
    name: Word<Name>,
}

/// A name, an address or a guest.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OnSubject {
    name: Text,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Reason {
    text: Option<Text>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Download {
    #[cfg_attr(test, ts(as = "Option<String>", optional = nullable))]
    after: Option<u64>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Rename {
    name: Word<Name>,
    new: Word<Name>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Announce {
    text: Text,
}
