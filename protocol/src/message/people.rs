//! People: their records, their devices, and the owner's orders about them.

use serde::{Deserialize, Serialize};

use crate::{
    Access, Id, Name, Text,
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
    /// Asks for [`PeopleEvent::Sanctions`]. Only the server's owner may.
    Sanctions,
    /// Gives an order of the server's owner. The reply is [`PeopleEvent::Report`], unless said.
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
            | Self::Sanctions
            | Self::Moderate(_) => false,
        }
    }

    pub(super) fn is_repeatable(&self) -> bool {
        match self {
            Self::Leaderboard(_)
            | Self::Profile { .. }
            | Self::Devices
            | Self::Notifications(_)
            | Self::Sanctions => true,
            Self::Code(_) | Self::RemoveDevice(_) | Self::Moderate(_) => false,
        }
    }
}

/// What the server's owner can order. A subject is a name, an IP address or `guests`; to kick, also one guest.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moderation {
    /// Disconnects a subject.
    Kick(Text),
    /// Stops a subject from writing what others read.
    Mute(Text),
    /// Lifts a mute.
    Unmute(Text),
    /// Disconnects a subject, and keeps it out.
    Ban(Text),
    /// Lifts a ban.
    Unban(Text),
    /// Gives a name, with its record, to the next one who uses it.
    Release(Name),
    /// Shuts all of a name's devices out. The reply is the [`PeopleEvent::Code`] that alone gets in.
    Recover(Name),
    /// Ends a match without a winner, or calls a tournament off.
    End(Id),
}

/// An event about people.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum PeopleEvent {
    /// What this connection may do. It comes after the welcome, and whenever it changes.
    Access(Access),
    /// A word from the server's owner.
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
    /// What was done on an order, in words.
    Report(Text),
    /// The sanctions in force.
    Sanctions(Sanctions),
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

/// The subjects of each sanction, sorted. A name is written as its [`legacy_key`](Name::legacy_key).
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sanctions {
    /// Who may not write what others read.
    pub muted: Vec<Text>,
    /// Who is kept out.
    pub banned: Vec<Text>,
    /// The guests who are online, as subjects, such as `guest#7`.
    pub guests: Vec<Text>,
}
