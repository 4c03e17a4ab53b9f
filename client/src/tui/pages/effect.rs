//! What the screen wants done outside itself. The shell carries these out.

use std::path::PathBuf;

use parlor_protocol::{Address, Fingerprint, Name, Record, Request};
use parlor_records::TournamentFile;

use super::settings::Setting;
use crate::net::Remote;

#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    Send(Request),
    /// The effect inside, after a question if guests are playing on our server.
    MindingGuests(Box<Effect>),

    GoLocal,
    Host,
    Connect(Remote),
    /// Each of these four tries the latest connection again.
    Rename(Name),
    Password(String),
    /// Redeems a one-time code.
    AddDevice(String),
    Trust(Address, Fingerprint),
    /// A dialog was closed, so a connection that it was about is not to be tried again.
    Dismissed,

    /// Each of these two opens the server that we host to the internet.
    AskRouter,
    Tunnel(String),

    /// Puts text on the clipboard.
    Copy(String),
    ListFiles,
    OpenFile(PathBuf),
    SaveSetting(Setting),
    Save(Box<Record>),
    /// All that a server holds about the user.
    SaveDownload(String),
    SaveTournament(TournamentFile),
    /// Writes a new file in the working folder.
    SaveText {
        name: String,
        text: String,
    },
    Ring,
    /// Shows a desktop notification, if the terminal has them.
    Notify(String),
    /// Hands the terminal to the user's shell until `fg`.
    Suspend,
    Quit,
}

impl Effect {
    pub fn minding_guests(self) -> Self {
        Self::MindingGuests(self.into())
    }
}
