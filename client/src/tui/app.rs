//! The full screen's state. Events change it and may leave effects; drawing only reads it.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use parlor_protocol::{
    Fingerprint, Id, Lobby, Name, Request,
    club::{Leaderboard, Profile, Terms, Tournament, TournamentInfo},
};

use super::{
    act::{Act, Effect},
    canvas::Look,
    dialog::Dialog,
    pages::{Form, Page},
    play::Play,
    sheet::Sheet,
};
use crate::net::discover::Found;

/// Which server the screen is on.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Place {
    #[default]
    Local,
    Hosting(Option<Fingerprint>),
    Remote(String),
    /// One that only holds a game from a file.
    Replay,
}

/// All that belongs to one connection, and goes when it does.
#[derive(Default)]
pub struct Visit {
    pub place: Place,
    /// The command that brings a friend here, to which a match's id can be added.
    pub invitation: Option<String>,
    pub sheets: BTreeMap<Id, Sheet>,
    pub lobby: Lobby,
    pub challenges: Vec<(Id, Name, Terms)>,
    pub seeking: Option<Terms>,
    pub leaderboard: Option<Leaderboard>,
    pub profile: Option<Profile>,
    pub tournaments: Vec<TournamentInfo>,
    pub tournament: Option<Tournament>,
    /// Our unfinished matches have all arrived, so any that comes now has just begun.
    pub settled: bool,
    /// The connection is being made again.
    pub down: bool,
    pub solving: Option<u8>,
}

pub enum Screen {
    /// With what has the keyboard's focus.
    Page(Page, Option<Act>),
    Play(Box<Play>),
}

/// A line at the foot of the screen, until the next key or click.
#[derive(Debug, Clone)]
pub struct Toast {
    pub text: String,
    pub is_error: bool,
}

pub struct App {
    pub me: Name,
    pub look: Look,
    pub bell: bool,
    pub tls: bool,
    pub now: Instant,
    pub visit: Visit,
    /// The screen in view, and those that going back leads to.
    pub screen: Screen,
    pub behind: Vec<Screen>,
    pub dialog: Option<Dialog>,
    pub toast: Option<Toast>,
    pub hover: Option<Act>,
    pub form: Form,
    pub servers: Vec<Found>,
    /// What is being connected to.
    pub connecting: Option<String>,
    /// What to do once that has worked.
    pub on_arrival: Option<Act>,
    /// When the TV moves on from a finished match.
    pub tv_due: Option<Instant>,
    pub effects: Vec<Effect>,
}

impl App {
    pub fn new(me: Name, look: Look, now: Instant) -> Self {
        Self {
            me,
            look,
            bell: true,
            tls: true,
            now,
            visit: Visit::default(),
            screen: Screen::Page(Page::Home, None),
            behind: Vec::new(),
            dialog: None,
            toast: None,
            hover: None,
            form: Form::default(),
            servers: Vec::new(),
            connecting: None,
            on_arrival: None,
            tv_due: None,
            effects: Vec::new(),
        }
    }

    pub fn send(&mut self, request: Request) {
        self.effects.push(Effect::Send(request));
    }

    pub fn tell(&mut self, text: impl ToString) {
        self.toast = Some(Toast {
            text: text.to_string(),
            is_error: false,
        });
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.toast = Some(Toast {
            text: text.to_string(),
            is_error: true,
        });
    }

    pub fn page(&self) -> Option<&Page> {
        if let Screen::Page(page, _) = &self.screen {
            Some(page)
        } else {
            None
        }
    }

    /// The match in view.
    pub fn playing(&self) -> Option<(&Play, &Sheet)> {
        let Screen::Play(play) = &self.screen else {
            return None;
        };
        Some((play, self.visit.sheets.get(&play.id)?))
    }

    /// Whether a list of servers is in view, so that the LAN is worth listening to.
    pub fn lists_servers(&self) -> bool {
        match self.page() {
            Some(Page::Home) => self.visit.place == Place::Local && self.connecting.is_none(),
            page => matches!(page, Some(Page::Servers { .. })),
        }
    }

    /// When the picture next changes by itself. With no clock running, it never does.
    pub fn next_change(&self) -> Option<Instant> {
        let left = self
            .playing()
            .and_then(|(_, sheet)| sheet.time_left_ms(sheet.state.ticking()?, self.now));
        let tick = left
            .filter(|&left| left > 0)
            .map(|left| self.now + Duration::from_millis(((left - 1) % 1000 + 1).into()));
        tick.into_iter().chain(self.tv_due).min()
    }
}
