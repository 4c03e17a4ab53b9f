//! The public way to connect, by address. These types are frozen, so the client itself uses those behind them.

use std::rc::Rc;

use parlor_protocol::{Address, Id, Name};

use super::{
    caller::Caller,
    connection::Connection,
    destination::{Destination, Remote},
    error::NetError,
    link::Link,
};
use crate::{embedded::Server, home::Home};

#[derive(Clone)]
pub enum Target {
    Remote { address: Address, tls: bool },
    Embedded(Rc<Server>),
}

impl Target {
    fn destination(&self) -> Destination {
        match self {
            Self::Remote { address, tls } => Remote::at(address.clone(), *tls).into(),
            Self::Embedded(server) => Destination::Embedded(server.clone()),
        }
    }

    /// The commands that bring someone else here, or into this match. None for a server that has no port.
    pub fn invitations(&self, id: Option<Id>) -> Vec<String> {
        self.destination().invitations(id)
    }

    pub fn hosted(&self) -> Option<&Rc<Server>> {
        match self {
            Self::Embedded(server) => Some(server).filter(|_| !self.is_local()),
            Self::Remote { .. } => None,
        }
    }

    pub fn is_local(&self) -> bool {
        self.destination().is_local()
    }
}

/// Connects and logs in, with the pins, secrets and passwords that the client keeps. It never searches the LAN.
#[derive(Clone)]
pub struct Dialer {
    pub target: Target,
    pub name: Name,
    /// Used in place of the remembered one, and remembered if it works.
    pub password: Option<String>,
    pub home: Home,
}

impl Dialer {
    fn caller(&self) -> Caller {
        Caller {
            destination: self.target.destination(),
            name: self.name.clone(),
            password: self.password.clone(),
            home: self.home.clone(),
            may_search: false,
        }
    }

    pub async fn connect(&self) -> Result<Connection, NetError> {
        self.caller().connect().await
    }

    /// A connection that comes back by itself. A remote server is listed among those used before.
    pub async fn link(&self) -> Result<Link, NetError> {
        self.caller().link().await
    }
}
