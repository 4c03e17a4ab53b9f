use parlor_protocol::{Address, Name};
use serde::{Deserialize, Serialize};

use super::Document;
use crate::embedded;

const MOST_RECENT: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recent {
    pub address: String,
    pub tls: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub name: Option<String>,
    pub bell: bool,
    /// The servers used before, the latest first.
    pub recent: Vec<Recent>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: None,
            bell: true,
            recent: Vec::new(),
        }
    }
}

impl Document for Settings {
    const FILE: &str = "settings.json";
    const VERSION: u64 = 1;
}

impl Settings {
    /// The chosen name, else the login name, else "player".
    pub fn name(&self) -> Result<Name, parlor_protocol::ParseError> {
        let login = embedded::login_name()
            .map(|name| name.chars().take(Name::MAX_CHARS).collect::<String>());
        self.name
            .iter()
            .chain(&login)
            .find_map(|name| name.parse().ok())
            .map_or_else(|| "player".parse(), Ok)
    }

    pub fn remember(&mut self, address: &Address, tls: bool) {
        let address = address.to_string();
        self.recent.retain(|recent| recent.address != address);
        self.recent.insert(0, Recent { address, tls });
        self.recent.truncate(MOST_RECENT);
    }
}
