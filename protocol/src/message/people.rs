//! People: their records, their devices, what is held about them, and keeping order among them.

use serde::{Deserialize, Serialize};

use crate::{
    Access, Id, Moderation, Name, Overview, Text, Transcript,
    club::{Leaderboard, Profile, Ranking},
};

/// A request about people.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum PeopleRequest {
    /// Asks for a leaderboard.
    Leaderboard(Ranking),
    /// Asks for someone's ratings and finished matches.
    Profile {
        /// Whose; by default the asker's.
        name: Option<Name>,
        /// The last page's [`Profile::next`].
        before: Option<u64>,
    },
    /// Asks for a code that adds a device to one's own name. The server's owner may name anyone.
    Code(Option<Name>),
    /// Asks for one's own [`PeopleEvent::Devices`].
    Devices,
    /// Shuts one of them out, and closes its connections. The reply lists those that are left.
    RemoveDevice(Id),
    /// About this device's notifications. The reply is [`PeopleEvent::Notifications`].
    Notifications(Notifications),
    /// Hides someone's chat from the asker, and refuses their challenges. The reply is [`PeopleEvent::Blocked`].
    Block(Name),
    /// Undoes that.
    Unblock(Name),
    /// Tells the moderators of a match, with a reason or none. The reply is a [`PeopleEvent::Receipt`].
    Report(Id, Text),
    /// Asks for a page of all that is held about the asker: the first, or the one after the last page's `next`.
    Download(Option<u64>),
    /// Erases the asker, whose own name this must be. The connection ends after the reply.
    Erase(Name),
    /// Asks for the [`Overview`], as a moderator.
    Overview,
    /// Asks for a match's [`Transcript`], as a moderator.
    Transcript(Id),
    /// Gives an order. The reply is a [`PeopleEvent::Receipt`], unless said.
    Moderate(Moderation),
}

impl PeopleRequest {
    pub(super) fn is_open_to_guests(&self) -> bool {
        match self {
            Self::Leaderboard(_) => true,
            Self::Profile { name, .. } => name.is_some(),
            Self::Code(_)
            | Self::Devices
            | Self::RemoveDevice(_)
            | Self::Notifications(_)
            | Self::Block(_)
            | Self::Unblock(_)
            | Self::Report(..)
            | Self::Download(_)
            | Self::Erase(_)
            | Self::Overview
            | Self::Transcript(_)
            | Self::Moderate(_) => false,
        }
    }

    pub(super) fn is_repeatable(&self) -> bool {
        match self {
            Self::Leaderboard(_)
            | Self::Profile { .. }
            | Self::Devices
            | Self::Notifications(_)
            | Self::Block(_)
            | Self::Unblock(_)
            | Self::Report(..)
            | Self::Download(_)
            | Self::Overview
            | Self::Transcript(_) => true,
            Self::Code(_) | Self::Erase(_) | Self::RemoveDevice(_) | Self::Moderate(_) => false,
        }
    }
}

/// An event about people.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum PeopleEvent {
    /// What this connection may do. It comes after the welcome, and whenever it changes.
    Access(Access),
    /// A word from the server, its owner or a moderator.
    Notice(Text),
    /// A leaderboard.
    Leaderboard(Leaderboard),
    /// Someone's ratings and finished matches.
    Profile(Box<Profile>),
    /// A code for [`Credentials::Code`](crate::Credentials::Code). It works once, and replaces the name's last one.
    Code {
        /// Whose it is.
        name: Name,
        /// As it is to be shown. It is read without regard to case, spaces or hyphens.
        code: Text,
        /// How long it lasts.
        seconds: u32,
    },
    /// The devices that can use one's name, oldest first.
    Devices(Vec<Device>),
    /// How this device's notifications stand.
    Notifications {
        /// The server's public key, in base64url, for a browser to subscribe to.
        key: Text,
        /// Where they are sent, if they are.
        endpoint: Option<Text>,
    },
    /// What was done on a request, in words.
    Receipt(Text),
    /// Those whom the receiver has blocked, sorted. A new connection is told if there are any.
    Blocked(Vec<Name>),
    /// A page of all that is held about the asker.
    Download {
        /// Each is a JSON object.
        lines: Vec<Text>,
        /// What to ask for next, if there is more.
        next: Option<u64>,
    },
    /// Moderators are also sent it after each order and each report.
    Overview(Box<Overview>),
    /// A match's reports and chat.
    Transcript(Box<Transcript>),
}

/// What a device asks about the notifications that it is sent by Web Push.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notifications {
    /// Changes nothing.
    Ask,
    /// Has them sent here, in place of anywhere else.
    On(Box<Subscription>),
    /// Ends them.
    Off,
    /// While someone is looking at one of a device's connections, it is sent none.
    InView(bool),
}

/// A browser's `PushSubscription`, as plain text, so that the server can say what is wrong with a bad one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subscription {
    /// The URL at its push service.
    pub endpoint: String,
    /// Its public key, in base64url.
    pub p256dh: String,
    /// Its secret, in base64url.
    pub auth: String,
    /// The origin of the page, which the service is given as the sender's contact.
    pub site: Option<String>,
}

/// A browser or a terminal that can use a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Device {
    /// What [`PeopleRequest::RemoveDevice`] calls it.
    pub id: Id,
    /// Whether it is the one that asked.
    pub current: bool,
    /// Whether it is connected.
    pub online: bool,
    /// When it got the name, in seconds since 1970; `None` if that was before the server kept this.
    pub added: Option<u64>,
    /// When it last logged in, to within an hour.
    pub seen: Option<u64>,
}
