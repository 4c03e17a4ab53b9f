//! The `parlor` command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, builder::FalseyValueParser};
use parlor_protocol::{Clock, Fingerprint, Game, Id, Invitation, Who, onitama::Size};

use crate::{
    embedded::{Admin, Flags},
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
  parlor turns                            the games that wait for your move
  parlor watch 192.168.1.20 k7qm          watch a match
  parlor export 192.168.1.20 k7qm > game.txt
  parlor replay game.txt

PARLOR_HOME is the folder for your identity, settings and saved games.";

/// Play Morris, Onitama and Save the Tribe: alone, at one keyboard, or across a network.
#[derive(Parser)]
#[command(name = "parlor", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// Your name for this run [default: the one chosen in the menu, else your login name]
    #[arg(long, global = true, env = "PARLOR_NAME")]
    pub name: Option<String>,
    /// Line-by-line prompts instead of the full screen; the default for pipes
    #[arg(long, global = true)]
    pub plain: bool,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    pub ascii: bool,
    /// In plain mode, number Onitama's rows and columns from 0
    #[arg(long, global = true)]
    pub numeric: bool,
    /// Do not ring when it becomes your turn
    #[arg(long, global = true)]
    pub no_bell: bool,
    /// Do not encrypt; the server and its clients must agree on this
    #[arg(long, global = true, env = "PARLOR_NO_TLS", value_parser = FalseyValueParser::new())]
    pub no_tls: bool,
    /// Do not look for servers on the LAN
    #[arg(long, global = true, env = "PARLOR_NO_DISCOVERY", value_parser = FalseyValueParser::new())]
    pub no_discovery: bool,
    /// The server's password; it is remembered
    #[arg(long, global = true, env = "PARLOR_PASSWORD", hide_env_values = true)]
    pub password: Option<String>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a game, here or on a server
    Play(Play),
    /// Run a server for the LAN, and play on it
    Host(Box<Flags>),
    /// Give an order to the running parlor host
    Admin(Admin),
    /// Enter a server's lobby, or one match
    Join(Place),
    /// Spectate
    Watch(Place),
    /// Print a line for each game that waits for your move, and each challenge to you
    Turns {
        /// Addresses or links [default: the servers that you have used]
        #[arg(value_name = "ADDR")]
        servers: Vec<Invitation>,
        /// Each line is a JSON object
        #[arg(long)]
        json: bool,
    },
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
    AddDevice {
        address: Invitation,
        /// Not needed with the link from a browser's "Add a device"
        code: Option<String>,
    },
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

#[derive(Args)]
pub struct Play {
    /// morris, onitama or tribe
    pub game: Game,
    /// six, nine, twelve or lasker; classic, deck or path; merchant, classic, generated or expedition
    #[arg(long)]
    pub variant: Option<String>,
    /// Onitama's board: odd, from 5 to 15
    #[arg(long)]
    pub size: Option<Size>,
    /// Onitama's five cards: two for player 1, two for player 2 and the spare
    #[arg(long, value_name = "A,B,C,D,E")]
    pub cards: Option<String>,
    /// Five or more cards to deal from
    #[arg(long, value_name = "CARDS")]
    pub pool: Option<String>,
    /// Start from this position
    #[arg(long)]
    pub position: Option<String>,
    /// The same seed and actions give the same game
    #[arg(long)]
    pub seed: Option<u64>,
    /// me, open, random, easy, medium, hard or best
    #[arg(long, value_name = "WHO")]
    pub p1: Option<Who>,
    /// The same, for seat 2
    #[arg(long, value_name = "WHO")]
    pub p2: Option<Who>,
    /// Play on this server
    #[arg(long, value_name = "ADDR")]
    pub server: Option<Invitation>,
    /// Minutes plus seconds a turn, such as 5+3; or days for each turn, from 1d to 14d. 5+3/1+0 gives player 2 less
    #[arg(long)]
    pub clock: Option<Clock>,
    /// Keep the result out of the ratings, as that of a game with no clock always is
    #[arg(long)]
    pub casual: bool,
    /// The least time before a computer's move [default: 500]
    #[arg(long, value_name = "MS", alias = "pace-ms")]
    pub pace: Option<u32>,
    /// Whether a third repetition draws
    #[arg(long, value_name = "true|false", num_args = 0..=1, default_missing_value = "true", require_equals = true)]
    pub repetition: Option<bool>,
    /// Keep the match out of the lobby
    #[arg(long)]
    pub private: bool,
    /// Play today's Tribe map, or with --variant expedition today's expedition
    #[arg(long, conflicts_with = "seed")]
    pub daily: bool,
}

#[derive(Subcommand)]
pub enum IdentityCommand {
    /// Write your secrets to a new file, or to standard output
    Export { file: Option<PathBuf> },
    /// Add the secrets from a file, or from standard input
    Import { file: Option<PathBuf> },
}
