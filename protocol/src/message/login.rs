//! How a connection says who it is.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Proves that a name is yours. `Debug` hides it, so that it cannot reach a log.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(pub [u8; 32]);

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// Tells one server's data from another's where there is no certificate to do so.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ServerId(pub [u8; 16]);

impl fmt::Display for ServerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// A client's answer to [`Event::Greeting`](crate::Event::Greeting). It has no `Debug`, so that it cannot reach a log.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Login {
    /// Who the client is.
    pub credentials: Credentials,
    /// The server's password, if it has one.
    pub password: Option<String>,
}

/// Who a client says it is.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Credentials {
    /// Claims a name if it is free, and proves it otherwise.
    Name {
        /// Plain text, so that the server can say what is wrong with a bad one.
        name: String,
        /// This device's.
        secret: Secret,
        /// Those that the device has for its other names on this server. By them a sanction follows it, and it proves
        /// a name that it has been given by a rename. Only the first [`Credentials::MOST_OTHERS`] count.
        others: Vec<Secret>,
        /// Nobody has asked for this login, so it must not claim a name anew that has been erased.
        returning: bool,
    },
    /// Comes to look and watch. The welcome has a name that nobody can claim.
    Guest,
    /// Adds this device's secret to the name that the code was made for. The welcome has that name.
    Code {
        /// From [`PeopleEvent::Code`](crate::PeopleEvent::Code).
        code: String,
        /// What this device will log in with from now on.
        secret: Secret,
    },
    /// Proves a name only to be told its [`LobbyEvent::Turns`](crate::LobbyEvent::Turns), in place of a welcome, and
    /// the connection ends there. It claims no name, and nobody counts as online or present for it.
    Glance {
        /// Whose.
        name: String,
        /// This device's.
        secret: Secret,
        /// As for [`Credentials::Name`].
        others: Vec<Secret>,
    },
}

impl Credentials {
    /// How many other secrets a login may have.
    pub const MOST_OTHERS: usize = 64;

    /// For a device that has only this secret.
    pub fn name(name: impl Into<String>, secret: Secret) -> Self {
        Self::Name {
            name: name.into(),
            secret,
            others: Vec::new(),
            returning: false,
        }
    }
}
