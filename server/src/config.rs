//! A server's settings. Each is a flag and a `PARLOR_*` variable.

use std::{path::PathBuf, time::Duration};

use clap::{Args, builder::FalseyValueParser, value_parser};
use ipnet::IpNet;
use parlor_protocol::Address;

use crate::{
    certificate::CertificateFlags,
    folders,
    reach::{InternetFlags, Way},
    web::{WebFlags, network},
};

/// Reads a number of seconds, which may have a fraction, up to a day.
fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "expected seconds, from 0 to 86400".into())
}

/// What no flag gives. Only the flags in `from_environment` read their variables.
fn defaults<T: Args>(from_environment: &[&str]) -> Result<T, clap::Error> {
    let command = T::augment_args(clap::Command::new("defaults")).mut_args(|arg| {
        let reads_variable = from_environment.contains(&arg.get_id().as_str());
        if reads_variable { arg } else { arg.env(None) }
    });
    T::from_arg_matches(&command.try_get_matches_from(["defaults"])?)
}

/// What a server allows.
#[derive(Clone, Args)]
#[command(next_help_heading = "Limits")]
pub struct Policy {
    /// Keep the server to those who know this
    #[arg(
        long,
        env = "PARLOR_PASSWORD",
        hide_env_values = true,
        help_heading = "Server"
    )]
    pub password: Option<String>,
    /// Turn chat off
    #[arg(long, env = "PARLOR_NO_CHAT", value_parser = FalseyValueParser::new(), help_heading = "Server")]
    pub no_chat: bool,
    /// Give nobody hints or analysis, as for a competition
    #[arg(long, env = "PARLOR_NO_COACH", value_parser = FalseyValueParser::new(), help_heading = "Server")]
    pub no_coach: bool,
    /// Also send notifications to a push service at this private address or network; it can be repeated
    #[arg(
        long,
        env = "PARLOR_PUSH_NETWORK",
        value_name = "ADDR",
        value_delimiter = ',',
        value_parser = network,
        help_heading = "Browsers"
    )]
    pub push_network: Vec<IpNet>,
    /// Connections in all
    #[arg(
        long,
        env = "PARLOR_MAX_CONNECTIONS",
        value_name = "N",
        default_value_t = 16_000
    )]
    pub max_connections: usize,
    /// Connections from one address; loopback is exempt
    #[arg(
        long,
        env = "PARLOR_MAX_PER_ADDRESS",
        value_name = "N",
        default_value_t = 256
    )]
    pub max_per_address: usize,
    /// Requests a second on one connection, above which it is read more slowly; 0 for no limit
    #[arg(
        long,
        env = "PARLOR_MAX_RATE",
        value_name = "REQUESTS_PER_SECOND",
        default_value_t = 1000
    )]
    pub max_rate: u32,
    /// Unfinished matches for one player
    #[arg(
        long,
        env = "PARLOR_MAX_MATCHES",
        value_name = "N",
        default_value_t = 1000
    )]
    pub max_matches: usize,
    /// Unfinished matches between computers for one creator
    #[arg(
        long,
        env = "PARLOR_MAX_COMPUTER_MATCHES",
        value_name = "N",
        default_value_t = 100
    )]
    pub max_computer_matches: usize,
    /// Chat messages a minute for one person, of which a quarter may come at once
    #[arg(long, env = "PARLOR_MAX_CHAT", value_name = "N", default_value_t = 120, value_parser = value_parser!(u32).range(1..))]
    pub max_chat: u32,
    /// Time to finish the handshake
    #[arg(long, env = "PARLOR_HANDSHAKE_TIME", value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub handshake_time: Duration,
    /// Time away before the opponent may claim the win, or a tournament game is forfeited
    #[arg(long, env = "PARLOR_ABANDON_TIME", value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    pub abandon_time: Duration,
    /// The pause between a tournament's rounds
    #[arg(long, env = "PARLOR_ROUND_BREAK", value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub round_break: Duration,
}

impl Policy {
    /// The flags' defaults, whatever the environment says.
    pub fn standard() -> Result<Self, clap::Error> {
        defaults(&[])
    }
}

/// The flags that `parlor-server` and `parlor host` share. `--no-tls` is not among them, since clients have it too.
#[derive(Clone, Args)]
#[command(next_help_heading = "Server")]
pub struct Flags {
    /// Where to listen; port 0 picks a free one [default: all interfaces, port 7847]
    #[arg(long, env = "PARLOR_LISTEN", value_name = "ADDR")]
    pub listen: Option<Address>,
    /// The folder for the database [default: in the user's data folder]
    #[arg(long, env = "PARLOR_DATA", value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// Keep nothing when the server stops
    #[arg(long, env = "PARLOR_IN_MEMORY", value_parser = FalseyValueParser::new())]
    pub in_memory: bool,
    /// Do not announce the server on the LAN
    #[arg(long, env = "PARLOR_NO_ANNOUNCE", value_parser = FalseyValueParser::new())]
    pub no_announce: bool,
    /// What the server is called when it is announced [default: after the user who runs it]
    #[arg(long, env = "PARLOR_TITLE")]
    pub title: Option<String>,
    /// Play and analyse without ending tables, which take up to 1.2 GB of memory and 2 GB of disk
    #[arg(long, env = "PARLOR_NO_TABLES", value_parser = FalseyValueParser::new())]
    pub no_tables: bool,
    /// Make no daily backups
    #[arg(long, env = "PARLOR_NO_BACKUPS", value_parser = FalseyValueParser::new())]
    pub no_backups: bool,
    /// Serve Prometheus's /metrics here, to anyone who can reach it, such as 127.0.0.1:9847
    #[arg(long, env = "PARLOR_METRICS", value_name = "ADDR")]
    pub metrics: Option<Address>,
    #[command(flatten)]
    pub policy: Policy,
    #[command(flatten)]
    web: WebFlags,
    #[command(flatten)]
    certificate: CertificateFlags,
    #[command(flatten)]
    internet: InternetFlags,
}

impl Flags {
    /// `folder` names the default data folder, under the user's.
    pub fn config(self, tls: bool, folder: &str) -> Result<Config, clap::Error> {
        let usage = |message| clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message);
        let storage = match (self.data, self.in_memory) {
            (Some(_), true) => return Err(usage("--data and --in-memory cannot both be given\n")),
            (None, true) => Storage::Memory,
            (data, false) => Storage::Folder(
                data.or_else(|| Some(folders::default(&crate::home()?, folder)))
                    .ok_or_else(|| {
                        usage("there is no home folder; give --data or set PARLOR_HOME\n")
                    })?,
            ),
        };
        let title = self.title.unwrap_or_else(|| {
            format!(
                "{}'s parlor",
                crate::login_name().unwrap_or("someone".into())
            )
        });
        let network = Network {
            listen: self.listen,
            metrics: self.metrics,
            tls,
            announce: (!self.no_announce).then_some(title),
            web: self.web,
            certificate: self.certificate,
            ways: self.internet.ways(),
        };
        // An empty variable is the usual way to unset one.
        let policy = Policy {
            password: self.policy.password.filter(|password| !password.is_empty()),
            ..self.policy
        };
        Ok(Config {
            storage,
            network: Some(network),
            cache: crate::home(),
            has_tables: !self.no_tables,
            keeps_backups: !self.no_backups,
            keeps_log: false,
            policy,
        })
    }
}

#[derive(Debug, Clone)]
pub enum Storage {
    Memory,
    Folder(PathBuf),
    /// The first free folder under this one, so that several windows can run at once. It takes over the games
    /// in the other free ones.
    AnyUnder(PathBuf),
}

#[derive(Debug, Clone)]
pub struct Network {
    /// `None` for all interfaces.
    pub listen: Option<Address>,
    /// Where `/metrics` is served.
    pub metrics: Option<Address>,
    pub tls: bool,
    /// The title to announce.
    pub announce: Option<String>,
    pub web: WebFlags,
    pub certificate: CertificateFlags,
    /// The ways in from the internet that are opened at the start.
    pub ways: Vec<Way>,
}

#[derive(Clone)]
pub struct Config {
    pub storage: Storage,
    /// `None` for a server that only its own process reaches.
    pub network: Option<Network>,
    /// The folder for the Six Men's Morris table. Without one, it is built again by each run that needs it.
    pub cache: Option<PathBuf>,
    /// Whether ending tables are built and read.
    pub has_tables: bool,
    /// Whether it makes a backup each day.
    pub keeps_backups: bool,
    /// For a server whose terminal shows something else: it keeps a log in its data folder.
    pub keeps_log: bool,
    pub policy: Policy,
}

impl Config {
    /// For a server that only its own process reaches. Of the variables, only `PARLOR_NO_TABLES` counts.
    pub fn offline(storage: Storage, cache: Option<PathBuf>) -> Result<Self, clap::Error> {
        let Flags {
            no_tables, policy, ..
        } = defaults(&["no_tables"])?;
        Ok(Self {
            storage,
            network: None,
            cache,
            has_tables: !no_tables,
            keeps_backups: false,
            keeps_log: false,
            policy,
        })
    }
}
