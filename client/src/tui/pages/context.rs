//! What every page may read.

use std::{collections::HashMap, path::PathBuf, time::Instant};

use parlor_protocol::{Fingerprint, Id, Invitation, Landing, Name, Role, View, morris::Naming};

use super::settings::Setting;
use crate::{
    embedded::Reach,
    home::{Settings, Shade},
    model::Model,
    net::lan::Listed,
    tui::{
        boards::Animation,
        widgets::{Look, Theme},
    },
    turns::Turns,
    words::Notation,
};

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
    /// The link that reaches farthest.
    pub link: Option<Invitation>,
    /// Where our own server can be reached, while we host.
    pub reach: Option<Reach>,
    /// The saved games in the working folder, as they were last listed.
    pub files: Vec<PathBuf>,
    /// The text of each replayed game that has variations, comments or marks, by its id in the model.
    pub annotated: HashMap<Id, String>,
    /// Servers on the LAN, and recent ones.
    pub servers: Vec<Listed>,
    /// The games that wait for the user on those used before.
    pub turns: Vec<Turns>,
    pub theme: Theme,
    pub settings: Settings,
    /// Whether the terminal's own background is light.
    is_terminal_light: bool,

    /// New connections are encrypted.
    pub tls: bool,
    pub now: Instant,
}

impl Context {
    /// With the theme that suits the terminal.
    pub fn new(me: Name, theme: Theme, now: Instant) -> Self {
        Self {
            model: Model::new(me),
            location: Location::Local,
            invitation: None,
            link: None,
            reach: None,
            files: Vec::new(),
            annotated: HashMap::new(),
            servers: Vec::new(),
            turns: Vec::new(),
            is_terminal_light: theme.look.light,
            theme,
            settings: Settings::default(),

            tls: true,
            now,
        }
    }

    pub fn set(&mut self, setting: Setting) {
        let mut settings = self.settings.clone();
        setting.apply(&mut settings);
        self.adopt(settings);
    }

    pub fn adopt(&mut self, settings: Settings) {
        let preferences = settings.screen;
        self.settings = settings;
        let light = match preferences.shade {
            Shade::Auto => self.is_terminal_light,
            Shade::Dark => false,
            Shade::Light => true,
        };
        self.theme = Theme::of(Look {
            light,
            colour_blind: preferences.colour_blind,
            ..self.theme.look
        });
    }

    /// The motion of a move that has just been played.
    pub fn animation(&self) -> Animation {
        if self.settings.screen.motion {
            Animation::start(self.now)
        } else {
            Animation::default()
        }
    }

    pub fn naming(&self) -> Naming {
        self.settings.screen.points
    }

    /// How to write what is played from this position.
    pub fn notation(&self, view: &View) -> Notation {
        Notation::at(view, self.naming())
    }

    pub fn is_host(&self) -> bool {
        matches!(self.location, Location::Hosting(_))
    }

    /// Whether there are others here, and the user keeps order among them.
    pub fn moderates(&self) -> bool {
        self.is_host() || self.model.access().role == Role::Moderator
    }

    /// Whether other people can be on this server.
    pub fn is_shared(&self) -> bool {
        matches!(self.location, Location::Hosting(_) | Location::Remote(_))
    }

    pub fn tournament_link(&self, id: Id) -> Option<String> {
        Some(self.link.clone()?.to(Landing::Tournament(id)).to_string())
    }

    /// The same without its key and password: short enough to type, and fit for a projector.
    pub fn tournament_page(&self, id: Id) -> Option<String> {
        let mut link = self.link.clone()?.to(Landing::Tournament(id));
        (link.key, link.password) = (None, None);
        Some(link.to_string())
    }

    pub fn me(&self) -> &Name {
        self.model.me()
    }
}
