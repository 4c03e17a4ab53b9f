use std::path::PathBuf;

use clap::Subcommand;
use serde::{Deserialize, Serialize};

/// What the server's owner can order.
#[derive(Debug, Clone, Subcommand, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Show the uptime, the load and the sanctions
    Status,
    /// List who is online, and from where
    Online,
    /// Disconnect a name or an address
    Kick { who: String },
    /// Stop a name or an address from chatting
    Mute { who: String },
    /// Lift a mute
    Unmute { who: String },
    /// Disconnect a name or an address, and keep it out
    Ban { who: String },
    /// Lift a ban
    Unban { who: String },
    /// Make a one-time code that adds a device to a name
    Code { name: String },
    /// Give a name whose secret was lost, with its record, to the next one who uses it
    Release { name: String },
    /// End a match without a winner
    End { id: String },
    /// Show a line to everyone online
    Announce {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Copy the database to a new file while the server runs
    Backup { file: PathBuf },
}
