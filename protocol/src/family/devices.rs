//! Other ways in than a name with its first secret: as a guest, or from a further device with a one-time code.

use serde::{Deserialize, Serialize};

use crate::{
    Login, Name, Secret, Text,
    wire::{self, Malformed},
};

/// From client to server.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Asks for a code that adds a device to one's own name. The server's owner may name anyone.
    Code(Option<Name>),
}

/// From server to client.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// A code for [`Admission::Code`]. It works once, and replaces the name's last one.
    Code {
        /// Whose it is.
        name: Name,
        /// As it is to be shown. It is read without regard to case, spaces or hyphens.
        code: Text,
        /// How long it lasts.
        seconds: u32,
    },
}

/// A client's answer to the greeting. Only `Login` may be sent to a server that does not speak this family.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Admission {
    /// Claims a name, or proves it.
    Login(Login),
    /// Comes to look and watch. The welcome has a name that nobody can claim.
    Guest {
        /// The server's password, if it has one.
        password: Option<String>,
    },
    /// Adds this device's secret to the name that the code was made for. The welcome has that name.
    Code {
        /// From [`Event::Code`].
        code: String,
        /// What this device will log in with from now on.
        secret: Secret,
        /// The server's password, if it has one.
        password: Option<String>,
    },
}

/// Begins every admission but a login. bincode starts no number with it, and so no [`Login`].
const MARK: u8 = 0xff;

impl Admission {
    /// The password that came with it.
    pub fn password(&self) -> Option<&str> {
        match self {
            Self::Login(Login { password, .. })
            | Self::Guest { password }
            | Self::Code { password, .. } => password.as_deref(),
        }
    }

    /// As one frame.
    pub fn frame(&self) -> Vec<u8> {
        match self {
            Self::Login(login) => wire::frame(login),
            Self::Guest { .. } | Self::Code { .. } => wire::frame(&(MARK, self)),
        }
    }

    /// Reads a frame.
    ///
    /// # Errors
    ///
    /// If it is no admission.
    pub fn decode(frame: &[u8]) -> Result<Self, Malformed> {
        match frame {
            [MARK, rest @ ..] => wire::decode(rest),
            _ => wire::decode(frame).map(Self::Login),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_login_keeps_its_released_bytes_beside_the_other_admissions() {
        let login = Login {
            name: "ada".into(),
            secret: Secret([7; 32]),
            password: None,
        };
        assert_eq!(Admission::Login(login.clone()).frame(), wire::frame(&login));
        for admission in [Admission::Login(login), Admission::Guest { password: None }] {
            let frame = admission.frame();
            assert!(Admission::decode(&frame[wire::PREFIX..]).unwrap() == admission);
        }
    }
}
