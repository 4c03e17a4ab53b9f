use std::path::PathBuf;

use clap::Subcommand;
use parlor_protocol::{Occupant, ParseError, TournamentCommand};
use serde::{Deserialize, Serialize};

/// What the server's owner can order.
#[derive(Debug, Clone, Subcommand, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Show the uptime, the load, the disk's use, the last backup and the sanctions
    Status {
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Succeed only if the server can store a move
    Health,
    /// List who is online, and from where
    Online,
    /// List the names that have been claimed
    Names,
    /// Show the reported matches, each with its chat
    Reports,
    /// Close the reports of a match
    Dismiss { id: String },
    /// Disconnect a name, an address, one guest (guest#7) or all of them (guests)
    Kick { who: String },
    /// Stop a name or an address from writing what others read
    Mute { who: String },
    /// Lift a mute
    Unmute { who: String },
    /// Disconnect a name, an address or all guests, and keep them out
    Ban { who: String },
    /// Lift a ban
    Unban { who: String },
    /// Make a one-time code that adds a device to a name; while locked, it also makes a new name
    Code { name: String },
    /// Shut all of a name's devices out, and make the one-time code that alone gets in
    Recover { name: String },
    /// Give a name whose secret was lost, with its record, to the next one who uses it
    Release { name: String },
    /// Give someone another name; their record and their devices follow
    Rename { name: String, new: String },
    /// Print all that is held about someone, as lines of JSON
    Download { name: String },
    /// Remove a person for good; their opponents keep their games, against a placeholder
    Erase { name: String },
    /// Refuse new names
    Lock,
    /// Take new names again
    Unlock,
    /// Make someone a moderator
    Grant { name: String },
    /// Make a moderator a player again
    Revoke { name: String },
    /// End a match without a winner, or call a tournament off
    End { id: String },
    /// Act as a tournament's arbiter
    Tournament {
        id: String,
        #[command(subcommand)]
        order: ArbiterOrder,
    },
    /// Show a line to everyone online
    Announce {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Copy the database to a new file while the server runs
    Backup { file: PathBuf },
}

#[derive(Debug, Clone, Subcommand, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ArbiterOrder {
    /// Set or correct what a game counts as
    Result {
        r#match: String,
        #[arg(value_parser = ["1", "2", "draw"])]
        winner: String,
    },
    /// Put a player out
    Remove { name: String },
    /// Let a removed player back in
    Readmit { name: String },
    /// Hold the next round back
    Pause,
    /// Let the next round begin
    Resume,
    /// Change the title, or with no text remove it
    Title { text: Vec<String> },
    /// Make it part of a season, or with no name of none
    Season { name: Vec<String> },
}

impl TryFrom<ArbiterOrder> for TournamentCommand {
    type Error = ParseError;

    fn try_from(order: ArbiterOrder) -> Result<Self, ParseError> {
        Ok(match order {
            ArbiterOrder::Result { r#match, winner } => Self::Result {
                game: r#match.parse()?,
                winner: (winner != "draw").then(|| winner.parse()).transpose()?,
            },
            ArbiterOrder::Remove { name } => Self::Remove(Occupant::named(&name)?),
            ArbiterOrder::Readmit { name } => Self::Readmit(Occupant::named(&name)?),
            ArbiterOrder::Pause => Self::Pause,
            ArbiterOrder::Resume => Self::Resume,
            ArbiterOrder::Season { name } => Self::Season(Some(name.join(" ").into())),
            ArbiterOrder::Title { text } => Self::Title(Some(text.join(" ").into())),
        })
    }
}
