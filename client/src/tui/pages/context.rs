//! What every page may read.

use std::time::Instant;

use parlor_protocol::{Fingerprint, Name};

use crate::{model::Model, net::discover::Found, tui::widgets::Theme};

/// Which server the screen is on.
#[derive(Debug, Clone, PartialEq)]
pub enum Location {
    Local,
    /// Our own, with its certificate's fingerprint if it encrypts.
    Hosting(Option<Fingerprint>),
    /// Someone else's, at this address.
    Remote(String),
    /// One that only holds a game from a file.
    Replay,
}

/// The app owns it, and lends it to pages for reading alone.
pub struct Context {
    pub model: Model,
    pub location: Location,
    /// The command that brings a friend here, to which a match's id can be added.
    pub invitation: Option<String>,
    /// Servers on the LAN, and recent ones.
    pub servers: Vec<Found>,
    pub theme: Theme,
    pub bell: bool,
    /// New connections are encrypted.
    pub tls: bool,
    pub now: Instant,
}

impl Context {
    pub fn new(me: Name, theme: Theme, now: Instant) -> Self {
        Self {
            model: Model::new(me),
            location: Location::Local,
            invitation: None,
            servers: Vec::new(),
            theme,
            bell: true,
            tls: true,
            now,
        }
    }

    pub fn me(&self) -> &Name {
        self.model.me()
    }
}
