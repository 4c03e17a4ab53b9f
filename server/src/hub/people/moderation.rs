//! Bans, mutes and the rate of chat.

use std::{cell::RefCell, collections::HashSet, fmt, net::IpAddr, time::Duration};

use parlor_protocol::{Code, Name, Refusal, Role, permission};
use parlor_words::counted;
use tokio::time::Instant;

use super::rates::Rates;
use crate::{
    session::{Peer, Session},
    store::{Renaming, Sanction},
};

/// What all guests are called. Nobody can claim it, since a name that is typed loses the space at its end.
pub const GUEST: &str = "guest ";

/// Whom a sanction is on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Subject {
    /// In the spelling that was claimed.
    Name(Name),
    Address(IpAddr),
    /// All who give no name.
    Guests,
}

impl Subject {
    /// As it is stored and listed. A name's key is in lower case, so a capital keeps the others apart from it.
    pub fn key(&self) -> String {
        match self {
            Self::Name(name) => apart_from_addresses(name.legacy_key()),
            Self::Address(address) => address.to_canonical().to_string(),
            Self::Guests => "Guests".into(),
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "{name}"),
            Self::Address(address) => write!(f, "{}", address.to_canonical()),
            Self::Guests => f.write_str("all guests"),
        }
    }
}

/// A name that looks like an address is no longer given out, but may be stored.
fn apart_from_addresses(key: String) -> String {
    match key.parse::<IpAddr>() {
        Ok(_) => format!("Name {key}"),
        Err(_) => key,
    }
}

/// The keys under which a sanction reaches this name.
pub fn keys_of(name: &Name) -> Vec<String> {
    if name.as_str() == GUEST {
        return vec![Subject::Guests.key()];
    }
    [name.legacy_key(), name.key()]
        .map(apart_from_addresses)
        .into()
}

/// The same for someone who is connected. The server's owner is above them all.
fn keys_at(name: &Name, peer: Peer) -> Vec<String> {
    match peer {
        Peer::Owner => Vec::new(),
        Peer::Remote(address) => [keys_of(name), vec![Subject::Address(address).key()]].concat(),
        Peer::Tunnel => keys_of(name),
    }
}

/// Whether this key stands for a connection's name or its address.
pub fn is_reached(key: &str, session: &Session) -> bool {
    keys_at(session.name(), session.peer())
        .iter()
        .any(|it| it == key)
}

/// A sanction follows the device, and so reaches its other names. A moderator, who may sit among pupils or at one of
/// their machines, is spared by that, and by a mute on their address.
fn keys_for(kind: Sanction, session: &Session) -> Vec<String> {
    let own = keys_at(session.name(), session.peer());
    match session.role() {
        Role::Moderator if kind == Sanction::Mute => keys_of(session.name()),
        Role::Moderator | Role::Owner => own,
        Role::Player | Role::Guest => session
            .other_names()
            .iter()
            .flat_map(keys_of)
            .chain(own)
            .collect(),
    }
}

/// Whether a sanction under this key reaches this connection.
pub fn reaches(kind: Sanction, key: &str, session: &Session) -> bool {
    keys_for(kind, session).iter().any(|it| it == key)
}

/// Each key of the old name, with the key that takes its place.
pub fn renamed_keys(Renaming { old, new, .. }: &Renaming) -> Vec<[String; 2]> {
    let new = Subject::Name(new.clone()).key();
    keys_of(old)
        .into_iter()
        .map(|old| [old, new.clone()])
        .collect()
}

/// Keeps logins away from the names that are being changed, until it is dropped.
pub struct NameLock<'a>(&'a Moderation);

impl Drop for NameLock<'_> {
    fn drop(&mut self) {
        self.0.changing.take();
    }
}

pub struct Moderation {
    /// Chat messages a minute.
    max_chat: u32,
    sanctions: RefCell<HashSet<(Sanction, String)>>,
    chat_rates: Rates<Name>,
    /// The keys of the names that are being changed.
    changing: RefCell<Vec<String>>,
}

impl Moderation {
    pub fn new(max_chat: u32, sanctions: Vec<(Sanction, String)>) -> Self {
        Self {
            max_chat,
            sanctions: RefCell::new(sanctions.into_iter().collect()),
            chat_rates: Rates::new(Duration::from_secs(60) / max_chat, max_chat / 4),
            changing: RefCell::default(),
        }
    }

    /// The keys are worked out only if there are sanctions at all.
    fn lists_any(&self, kind: Sanction, keys: impl FnOnce() -> Vec<String>) -> bool {
        !self.sanctions.borrow().is_empty() && keys().iter().any(|key| self.is_listed(kind, key))
    }

    pub fn applies(&self, kind: Sanction, name: &Name, peer: Peer) -> bool {
        self.lists_any(kind, || keys_at(name, peer))
    }

    /// Whether a sanction is on this name, wherever it comes from.
    pub fn is_on_name(&self, kind: Sanction, name: &Name) -> bool {
        self.lists_any(kind, || keys_of(name))
    }

    /// Whether what this person has written is hidden from others, because they are muted or banned.
    pub fn silences(&self, name: &Name) -> bool {
        self.is_on_name(Sanction::Mute, name) || self.is_on_name(Sanction::Ban, name)
    }

    pub fn bans_address(&self, peer: Peer) -> bool {
        matches!(peer, Peer::Remote(address) if self.is_listed(Sanction::Ban, &Subject::Address(address).key()))
    }

    pub fn is_listed(&self, kind: Sanction, key: &str) -> bool {
        self.sanctions.borrow().contains(&(kind, key.into()))
    }

    pub fn impose(&self, kind: Sanction, key: String) {
        self.sanctions.borrow_mut().insert((kind, key));
    }

    pub fn lift(&self, kind: Sanction, key: String) {
        self.sanctions.borrow_mut().remove(&(kind, key));
    }

    /// Does here what the store has done.
    pub fn rename(&self, renaming: &Renaming) {
        let mut sanctions = self.sanctions.borrow_mut();
        for [old, new] in renamed_keys(renaming) {
            for kind in [Sanction::Mute, Sanction::Ban] {
                if sanctions.remove(&(kind, old.clone())) {
                    sanctions.insert((kind, new.clone()));
                }
            }
        }
    }

    /// For one change at a time.
    pub fn lock_names(&self, names: &[&Name]) -> NameLock<'_> {
        self.changing
            .replace(names.iter().map(|name| name.key()).collect());
        NameLock(self)
    }

    /// Clients try again after this refusal.
    pub fn check_unchanging(&self, name: &Name) -> Result<(), Refusal> {
        if self.changing.borrow().iter().any(|key| *key == name.key()) {
            return Err(Code::Limit.because("that name is being changed; try again in a moment"));
        }
        Ok(())
    }

    /// The keys that are under one kind of sanction, sorted.
    pub fn subjects(&self, kind: Sanction) -> Vec<String> {
        let sanctions = self.sanctions.borrow();
        let listed = sanctions.iter().filter(|(other, _)| *other == kind);
        let mut keys: Vec<String> = listed.map(|(_, key)| key.clone()).collect();
        keys.sort();
        keys
    }

    /// Whether this connection may write anything that others will read.
    pub fn check_voice(&self, session: &Session) -> Result<(), Refusal> {
        if self.lists_any(Sanction::Mute, || keys_for(Sanction::Mute, session)) {
            return Err(Code::NotAllowed.because(permission::MUTED));
        }
        Ok(())
    }

    /// Counts something that others will read against its sender's rate, which a new connection does not reset.
    pub fn speak(&self, session: &Session, now: Instant) -> Result<(), Refusal> {
        self.check_voice(session)?;
        self.pace(session, now)
    }

    /// The same for what only moderators read, which even someone who is muted may send.
    pub fn pace(&self, session: &Session, now: Instant) -> Result<(), Refusal> {
        if !self.chat_rates.take(session.name().clone(), now) {
            return Err(Code::Limit.because(format!(
                "the chat rate is {} a minute (--max-chat); wait a moment",
                counted(self.max_chat, "message")
            )));
        }
        Ok(())
    }

    pub fn tidy(&self, now: Instant) {
        self.chat_rates.tidy(now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::{Client, REMOTE, name};

    #[test]
    fn a_ban_on_someone_called_guest_spares_the_guests() {
        let moderation = Moderation::new(120, vec![(Sanction::Ban, "guest".into())]);
        let is_banned = |spelling: &str| {
            let name = Name::try_from(spelling.to_owned()).unwrap();
            moderation.applies(Sanction::Ban, &name, Peer::Tunnel)
        };
        assert!(is_banned("Guest") && !is_banned(GUEST));
    }

    #[test]
    fn a_sanction_reaches_a_name_in_any_case_or_an_address_but_never_the_owner() {
        let moderation = Moderation::new(120, Vec::new());
        moderation.impose(Sanction::Ban, Subject::Name(name("EVE")).key());
        moderation.impose(
            Sanction::Mute,
            Subject::Address("::ffff:192.0.2.1".parse().unwrap()).key(),
        );
        assert!(moderation.applies(Sanction::Ban, &name("eve"), REMOTE));
        assert!(!moderation.applies(Sanction::Ban, &name("eve"), Peer::Owner));
        assert!(!moderation.applies(Sanction::Ban, &name("ada"), REMOTE));
        assert!(moderation.applies(Sanction::Mute, &name("ada"), REMOTE));
    }

    #[test]
    fn a_name_is_never_taken_for_the_address_that_it_looks_like() {
        let moderation = Moderation::new(120, Vec::new());
        let poser = name("192.0.2.1");
        moderation.impose(Sanction::Ban, Subject::Name(poser.clone()).key());
        assert!(moderation.applies(Sanction::Ban, &poser, Peer::Tunnel));
        assert!(
            !moderation.applies(Sanction::Ban, &name("ada"), REMOTE)
                && !moderation.bans_address(REMOTE)
        );
        moderation.impose(
            Sanction::Mute,
            Subject::Address([192, 0, 2, 1].into()).key(),
        );
        assert!(!moderation.applies(Sanction::Mute, &poser, Peer::Tunnel));
    }

    #[test]
    fn a_sanction_of_the_first_release_still_reaches_a_name_with_an_invisible_character() {
        let moderation = Moderation::new(120, vec![(Sanction::Ban, "eve\u{fff0}".into())]);
        assert!(moderation.applies(Sanction::Ban, &name("Eve\u{fff0}"), REMOTE));
        assert!(!moderation.applies(Sanction::Ban, &name("eve"), REMOTE));
    }

    #[test]
    fn a_new_connection_does_not_reset_the_chat_rate() {
        let (moderation, now) = (Moderation::new(4, Vec::new()), Instant::now());
        let speak = |now| moderation.speak(&Client::remote("ada"), now);
        assert_eq!(speak(now), Ok(()));
        assert_eq!(speak(now).unwrap_err().code, Code::Limit);
        assert_eq!(speak(now + Duration::from_secs(15)), Ok(()));
    }
}
