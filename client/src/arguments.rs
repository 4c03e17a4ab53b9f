//! The `parlor` command line. It is private, so that it can grow; [`crate::cli`] is the first release's.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use parlor_protocol::{Address, Fingerprint, Id};

use crate::{
    cli::{self, IdentityCommand, Options, Play},
    embedded::Hosting,
};

const EXAMPLES: &str = "\
Examples:
  parlor                                  the menu
  parlor play onitama --p2 easy           against the computer
  parlor host                             let friends on your network join
  parlor join                             find a host, and enter its lobby
  parlor watch 192.168.1.20 k7qm          watch a match
  parlor export 192.168.1.20 k7qm > game.txt
  parlor replay game.txt

PARLOR_HOME is the folder for your identity, settings and saved games.";

/// Play Morris, Onitama and Save the Tribe: alone, at one keyboard, or across a network.
#[derive(Parser)]
#[command(name = "parlor", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a game, here or on a server
    Play(Play),
    /// Run a server for the LAN, and play on it
    Host(Hosting),
    /// Enter a server's lobby, or one match
    Join(Place),
    /// Spectate
    Watch(Place),
    /// Speak JSON lines on standard input and output, for bots
    Pipe { address: Address },
    /// Print a match as text
    Export {
        address: Address,
        #[arg(value_name = "MATCH")]
        id: Id,
        /// Write the moves as players do: 1. d6 f4
        #[arg(long)]
        list: bool,
    },
    /// Open a file of games, Parlor's or another program's, with no server
    Replay { file: PathBuf },
    /// Move your names to another machine
    #[command(subcommand)]
    Identity(IdentityCommand),
    /// Use a name of yours from another device, with the code that it gave you
    AddDevice { address: Address, code: String },
    /// Accept a server's new certificate
    Trust {
        address: Address,
        fingerprint: Fingerprint,
    },
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Place {
    /// host, host:port or an IPv6 address [default: choose from those found]
    pub address: Option<Address>,
    /// A match's id, such as k7qm [default: the lobby]
    #[arg(value_name = "MATCH")]
    pub id: Option<Id>,
}

impl From<cli::Cli> for Arguments {
    fn from(cli::Cli { command, options }: cli::Cli) -> Self {
        let command = command.map(Command::from);
        Self { command, options }
    }
}

impl From<cli::Command> for Command {
    fn from(released: cli::Command) -> Self {
        match released {
            cli::Command::Play(play) => Self::Play(play),
            cli::Command::Host(flags) => Self::Host(flags.into()),
            cli::Command::Join(place) => Self::Join(place.into()),
            cli::Command::Watch(place) => Self::Watch(place.into()),
            cli::Command::Pipe { address } => Self::Pipe { address },
            cli::Command::Export { address, id } => Self::Export {
                address,
                id,
                list: false,
            },
            cli::Command::Replay { file } => Self::Replay { file },
            cli::Command::Identity(command) => Self::Identity(command),
            cli::Command::Trust {
                address,
                fingerprint,
            } => Self::Trust {
                address,
                fingerprint,
            },
            cli::Command::Completions { shell } => Self::Completions { shell },
        }
    }
}

impl From<cli::Place> for Place {
    fn from(cli::Place { address, id }: cli::Place) -> Self {
        Self { address, id }
    }
}
