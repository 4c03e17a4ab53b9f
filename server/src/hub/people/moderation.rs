//! Bans, mutes and the rate of chat.

use std::{
    cell::RefCell,
    collections::{HashMap, HashSet},
    net::IpAddr,
    time::Duration,
};

use parlor_protocol::{Code, Name, Refusal};
use tokio::time::Instant;

use crate::{
    rate::Rate,
    session::{Peer, Session},
    store::Sanction,
};

/// What all guests are called. Nobody can claim it, since a name that is typed loses the space at its end.
pub const GUEST: &str = "guest ";

/// A name or an address, as it is written among the sanctions.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Subject {
    Name(Name),
    Address(IpAddr),
}

impl Subject {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        match text.trim().parse::<IpAddr>() {
            Ok(address) => Ok(Self::Address(address.to_canonical())),
            Err(_) => Ok(Self::Name(text.parse()?)),
        }
    }

    /// A name must be in the spelling that was claimed.
    pub fn key(&self) -> String {
        match self {
            Self::Name(name) => name.legacy_key(),
            Self::Address(address) => address.to_string(),
        }
    }

    /// The keys under which a sanction reaches this person. The server's owner is above them all, and a guest
    /// has no name of their own.
    fn keys_of(name: &Name, peer: Peer) -> Vec<String> {
        let mut keys = match peer {
            Peer::Owner => return Vec::new(),
            Peer::Remote(address) => vec![address.to_string()],
            Peer::Tunnel => Vec::new(),
        };
        if name.as_str() != GUEST {
            keys.extend([name.legacy_key(), name.key()]);
        }
        keys
    }

    pub fn covers(&self, session: &Session) -> bool {
        Self::keys_of(session.name(), session.peer()).contains(&self.key())
    }
}

pub struct Moderation {
    /// Chat messages a minute.
    max_chat: u32,
    sanctions: RefCell<HashSet<(Sanction, String)>>,
    chat_rates: RefCell<HashMap<Name, Rate>>,
}

impl Moderation {
    pub fn new(max_chat: u32, sanctions: Vec<(Sanction, String)>) -> Self {
        Self {
            max_chat,
            sanctions: RefCell::new(sanctions.into_iter().collect()),
            chat_rates: RefCell::default(),
        }
    }

    pub fn applies(&self, kind: Sanction, name: &Name, peer: Peer) -> bool {
        let sanctions = self.sanctions.borrow();
        if sanctions.is_empty() {
            return false;
        }
        let mut keys = Subject::keys_of(name, peer).into_iter();
        keys.any(|key| sanctions.contains(&(kind, key)))
    }

    /// Whether a sanction is on this name, wherever it comes from.
    pub fn names(&self, kind: Sanction, name: &Name) -> bool {
        let sanctions = self.sanctions.borrow();
        let is_listed = |key| sanctions.contains(&(kind, key));
        !sanctions.is_empty() && (is_listed(name.legacy_key()) || is_listed(name.key()))
    }

    pub fn is_listed(&self, kind: Sanction, subject: &Subject) -> bool {
        self.sanctions.borrow().contains(&(kind, subject.key()))
    }

    pub fn impose(&self, kind: Sanction, subject: &Subject) {
        self.sanctions.borrow_mut().insert((kind, subject.key()));
    }

    pub fn lift(&self, kind: Sanction, subject: &Subject) {
        self.sanctions.borrow_mut().remove(&(kind, subject.key()));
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
        if self.applies(Sanction::Mute, session.name(), session.peer()) {
            return Err(Code::NotAllowed.because("the server's owner has muted you"));
        }
        Ok(())
    }

    /// Counts something that others will read against its sender's rate, which a new connection does not reset.
    pub fn speak(&self, session: &Session, now: Instant) -> Result<(), Refusal> {
        self.check_voice(session)?;
        let most = self.max_chat;
        let mut rates = self.chat_rates.borrow_mut();
        let rate = rates
            .entry(session.name().clone())
            .or_insert_with(|| Rate::new(Duration::from_secs(60) / most, most / 4, now));
        if !rate.wait(now).is_zero() {
            return Err(Code::Limit.because(format!(
                "the chat rate is {most} messages a minute (--max-chat); wait a moment"
            )));
        }
        rate.count(now);
        Ok(())
    }

    /// Forgets the rates that are as good as new.
    pub fn tidy(&self, now: Instant) {
        let mut rates = self.chat_rates.borrow_mut();
        rates.retain(|_, rate| !rate.is_rested(now));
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
        moderation.impose(Sanction::Ban, &Subject::parse("EVE").unwrap());
        moderation.impose(Sanction::Mute, &Subject::parse("::ffff:192.0.2.1").unwrap());
        assert!(moderation.applies(Sanction::Ban, &name("eve"), REMOTE));
        assert!(!moderation.applies(Sanction::Ban, &name("eve"), Peer::Owner));
        assert!(!moderation.applies(Sanction::Ban, &name("ada"), REMOTE));
        assert!(moderation.applies(Sanction::Mute, &name("ada"), REMOTE));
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
