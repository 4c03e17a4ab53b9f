//! How the user wants the screen to look.

use serde::{Deserialize, Serialize};

use crate::home::Document;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shade {
    /// As the terminal's background is.
    #[default]
    Auto,
    Dark,
    Light,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub shade: Shade,
    pub colour_blind: bool,
    /// Moves are animated.
    pub motion: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            shade: Shade::Auto,
            colour_blind: false,
            motion: true,
        }
    }
}

impl Document for Preferences {
    const FILE: &str = "screen.json";
    const VERSION: u64 = 1;
}
