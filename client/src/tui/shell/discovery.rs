//! The list of servers. The LAN is listened to only while such a list is in view.

use std::future::pending;

use crate::{
    home::{Home, Settings},
    launch::Launch,
    net::lan::{self, Browser, Listed},
};

pub struct Discovery {
    home: Home,
    /// For the recent servers.
    settings: Settings,
    may_browse: bool,
    is_wanted: bool,
    browser: Option<Browser>,
}

impl Discovery {
    pub fn new(launch: &Launch) -> Self {
        Self {
            home: launch.home.clone(),
            settings: launch.settings.clone(),
            may_browse: launch.discover,
            is_wanted: false,
            browser: None,
        }
    }

    /// Starts or stops listening. If that is a change, returns the list to begin with.
    pub fn listen(&mut self, is_wanted: bool) -> Option<Vec<Listed>> {
        if self.is_wanted == is_wanted {
            return None;
        }
        self.is_wanted = is_wanted;
        self.browser = if is_wanted && self.may_browse {
            Browser::start()
        } else {
            None
        };
        if let Ok(settings) = self.home.read() {
            self.settings = settings;
        }
        Some(lan::with_recent(Vec::new(), &self.settings))
    }

    pub async fn changed(&mut self) -> Vec<Listed> {
        match &mut self.browser {
            Some(browser) => lan::with_recent(browser.changed().await, &self.settings),
            None => pending().await,
        }
    }
}
