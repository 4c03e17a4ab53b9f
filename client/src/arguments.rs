//! The `parlor` command line. It is private, so that it can grow; [`crate::cli`] is the first release's.

use std::path::PathBuf;

use clap::{ArgMatches, Args, FromArgMatches, Parser, Subcommand};
use parlor_protocol::{Fingerprint, Id, Invitation};

use crate::{
    cli::{self, IdentityCommand, Options},
    embedded::{Admin, Hosting},
    export,
};

const EXAMPLES: &str = "\
Examples:
  parlor                                  the menu
  parlor play onitama --p2 easy           against the computer
  parlor host                             let friends on your network join
  parlor host --internet                  and friends far away, by a link
  parlor join                             find a host, and enter its lobby
  parlor join \"LINK\"                      follow a friend's link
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
    /// Give an order to the running parlor host
    Admin(Admin),
    /// Enter a server's lobby, or one match
    Join(Place),
    /// Spectate
    Watch(Place),
    /// Speak JSON lines on standard input and output, for bots
    Pipe {
        /// An address or a link
        address: Invitation,
        /// When the connection drops, make it again and resume
        #[arg(long)]
        reconnect: bool,
    },
    /// Print a match as text, or a tournament's games or crosstable
    Export {
        /// An address or a link
        address: Invitation,
        /// [default: the link's]
        #[arg(value_name = "MATCH|TOURNAMENT")]
        id: Option<Id>,
        #[command(flatten)]
        form: export::Form,
    },
    /// Open a file of games, Parlor's or another program's, with no server
    Replay { file: PathBuf },
    /// Move your names to another machine
    #[command(subcommand)]
    Identity(IdentityCommand),
    /// Use a name of yours from another device, with the code that it gave you
    AddDevice { address: Invitation, code: String },
    /// Accept a server's new certificate
    Trust {
        address: Invitation,
        fingerprint: Fingerprint,
    },
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Place {
    /// A link, host, host:port or an IPv6 address [default: choose from those found]
    pub address: Option<Invitation>,
    /// A match's or a tournament's id, such as k7qm [default: the lobby]
    #[arg(value_name = "MATCH")]
    pub id: Option<Id>,
}

/// The released flags of `parlor play`, but that `--server` takes a link too.
pub struct Play {
    pub flags: cli::Play,
    pub server: Option<Invitation>,
}

impl Args for Play {
    fn augment_args(command: clap::Command) -> clap::Command {
        let address = |text: &str| text.parse().map(|link: Invitation| link.address);
        cli::Play::augment_args(command).mut_arg("server", |arg| arg.value_parser(address))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Play {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let typed = matches.get_raw("server").into_iter().flatten().next();
        Ok(Self {
            flags: cli::Play::from_arg_matches(matches)?,
            server: typed.and_then(|text| text.to_str()?.parse().ok()),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|read| *self = read)
    }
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
            cli::Command::Play(flags) => Self::Play(Play {
                server: flags.server.clone().map(Into::into),
                flags,
            }),
            cli::Command::Host(flags) => Self::Host(flags.into()),
            cli::Command::Join(place) => Self::Join(place.into()),
            cli::Command::Watch(place) => Self::Watch(place.into()),
            cli::Command::Pipe { address } => Self::Pipe {
                address: address.into(),
                reconnect: false,
            },
            cli::Command::Export { address, id } => Self::Export {
                address: address.into(),
                id: Some(id),
                form: export::Form::default(),
            },
            cli::Command::Replay { file } => Self::Replay { file },
            cli::Command::Identity(command) => Self::Identity(command),
            cli::Command::Trust {
                address,
                fingerprint,
            } => Self::Trust {
                address: address.into(),
                fingerprint,
            },
            cli::Command::Completions { shell } => Self::Completions { shell },
        }
    }
}

impl From<cli::Place> for Place {
    fn from(cli::Place { address, id }: cli::Place) -> Self {
        let address = address.map(Into::into);
        Self { address, id }
    }
}
