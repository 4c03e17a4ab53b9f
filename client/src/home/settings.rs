use parlor_protocol::{Address, Name, morris::Naming};
use serde::{Deserialize, Serialize};

use super::Document;

const MOST_RECENT: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recent {
    pub address: String,
    pub tls: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shade {
    /// As the terminal's background is.
    #[default]
    Auto,
    Dark,
    Light,
}

/// How the user wants the full screen to look.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub shade: Shade,
    pub colour_blind: bool,
    /// Moves are animated.
    pub motion: bool,
    pub points: Naming,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            shade: Shade::Auto,
            colour_blind: false,
            motion: true,
            points: Naming::Coordinates,
        }
    }
}

/// Where they were kept before version 2 of the settings.
impl Document for Preferences {
    const FILE: &str = "screen.json";
    const VERSION: u64 = 1;
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub name: Option<String>,
    pub bell: bool,
    /// The servers used before, the latest first.
    pub recent: Vec<Recent>,
    pub screen: Preferences,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: None,
            bell: true,
            recent: Vec::new(),
            screen: Preferences::default(),
        }
    }
}

impl Document for Settings {
    const FILE: &str = "settings.json";
    const VERSION: u64 = 2;
}

impl Settings {
    /// The chosen name, else the login name, else "player".
    pub fn name(&self) -> Result<Name, parlor_protocol::ParseError> {
        let login = parlor_system::login_name()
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
