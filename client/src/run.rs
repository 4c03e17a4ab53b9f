//! Carries out a parsed command line.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
    rc::Rc,
};

use anyhow::{Context, Result, bail};
use clap::{CommandFactory, error::ErrorKind};
use parlor_protocol::{Code, Event, Game, Request, Setup, Variant, onitama::Size, text};

use crate::{
    cli::{Cli, Command, IdentityCommand, Options, Play},
    embedded,
    home::{Document, Home, Identity, Settings},
    launch::{Launch, Start},
    net::{NetError, Target},
    pipe, plain, record, text_file, tui,
};

/// Wrong usage that clap cannot see by itself. It ends the program as clap's own errors do.
fn usage(message: impl std::fmt::Display) -> anyhow::Error {
    Cli::command()
        .error(ErrorKind::InvalidValue, message)
        .into()
}

fn launch(options: Options) -> Result<Launch> {
    let home = Home::find()?;
    let mut settings: Settings = home.read()?;
    settings.bell &= !options.no_bell;
    let name = options
        .name
        .map_or_else(|| settings.name(), |name| name.parse());
    Ok(Launch {
        name: name.map_err(|error| NetError::Refused(Code::BadRequest.because(error)))?,
        home,
        settings,
        password: options.password,
        tls: !options.no_tls,
        discover: !options.no_discovery,
        colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        ascii: options.ascii,
        numeric: options.numeric,
    })
}

fn game(play: Play, tls: bool) -> Result<Start> {
    let variant = Variant::parse(play.game, play.variant.as_deref()).map_err(usage)?;
    if play.game == Game::Tribe && play.p2.is_some() {
        return Err(usage("Save the Tribe has one seat, so --p2 does not apply"));
    }
    if play.game != Game::Tribe && play.daily {
        return Err(usage("--daily is for tribe"));
    }
    if play
        .position
        .as_ref()
        .is_some_and(|position| text::squeeze(position).len() > 1000)
    {
        return Err(usage("--position is too long to be a position"));
    }
    let setup = Setup {
        size: play.size.map(Size::get),
        position: play.position.as_deref().map(text::squeeze),
        seed: play.seed,
        repetition: play.repetition,
        pace_ms: play.pace,
        private: play.private,
        clock: play.clock,
        daily: play.daily,
        ..Setup::new(if play.daily {
            Variant::Generated
        } else {
            variant
        })
    };
    Ok(Start::Play {
        setup,
        seats: [play.p1, play.p2],
        server: play.server.map(|address| Target::Remote { address, tls }),
    })
}

async fn replay(launch: &Launch, file: &Path) -> Result<Start> {
    let text = text_file::read_lossy(file)?;
    let target = Target::Embedded(Rc::new(embedded::scratch(Some(launch.home.0.clone()))?));
    let mut connection = launch.dialer(target.clone()).connect().await?;
    let replayed = async { record::replay(&text.parse()?, &mut connection).await };
    Ok(Start::Replay(
        target,
        replayed
            .await
            .with_context(|| file.display().to_string())?
            .into(),
    ))
}

fn identity(home: &Home, command: IdentityCommand) -> Result<()> {
    match command {
        IdentityCommand::Export { file } => {
            let text = home.read::<Identity>()?.print()?;
            match file {
                Some(path) => embedded::private::create_file(&path)
                    .and_then(|mut file| file.write_all(text.as_bytes()))
                    .with_context(|| {
                        format!("cannot write {}; choose a new file's name", path.display())
                    })?,
                None => io::stdout().write_all(text.as_bytes())?,
            }
        }
        IdentityCommand::Import { file } => {
            let other =
                Identity::parse(&text_file::read(file.as_deref().unwrap_or(Path::new("-")))?);
            let other = other.context("that is not what parlor identity export writes")?;
            let names = other.names();
            home.edit(|identity: &mut Identity| identity.import(other))?;
            writeln!(io::stdout(), "Names imported: {names}")?;
        }
    }
    Ok(())
}

async fn dispatch(Cli { command, options }: Cli) -> Result<()> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    let full_screen =
        !options.plain && !is_dumb && io::stdin().is_terminal() && io::stdout().is_terminal();
    let launch = match (launch(options), &command) {
        (Err(error), Some(Command::Pipe { .. })) => return pipe::fail(error),
        (Err(error), _) if error.is::<NetError>() => return Err(usage(error)),
        (launch, _) => launch?,
    };
    let remote = |address| Target::Remote {
        address,
        tls: launch.tls,
    };
    let start = match command {
        None => Start::Menu,
        Some(Command::Play(play)) => game(play, launch.tls)?,
        Some(Command::Host(mut flags)) => {
            flags.policy.password.clone_from(&launch.password);
            Start::Host(Rc::new(embedded::host(flags, launch.tls)?))
        }
        Some(Command::Join(place)) => Start::Visit {
            server: place.address.map(remote),
            id: place.id,
            watching: false,
        },
        Some(Command::Watch(place)) => Start::Visit {
            server: place.address.map(remote),
            id: place.id,
            watching: true,
        },
        Some(Command::Replay { file }) => replay(&launch, &file).await?,
        Some(Command::Pipe { address }) => {
            return pipe::run(&launch.dialer(remote(address)))
                .await
                .or_else(pipe::fail);
        }
        Some(Command::Export { address, id }) => {
            let mut connection = launch.dialer(remote(address)).connect().await?;
            let Event::Record(game) = connection.ask(&Request::Export(id)).await? else {
                bail!("the server sent no game")
            };
            return Ok(io::stdout().write_all(record::write(&game).as_bytes())?);
        }
        Some(Command::Identity(command)) => return identity(&launch.home, command),
        Some(Command::Trust {
            address,
            fingerprint,
        }) => {
            launch
                .home
                .edit(|identity: &mut Identity| identity.trust(&address, fingerprint))?;
            return Ok(writeln!(
                io::stdout(),
                "{address} is now known by {fingerprint}"
            )?);
        }
        Some(Command::Completions { shell }) => {
            clap_complete::generate(shell, &mut Cli::command(), "parlor", &mut io::stdout());
            return Ok(());
        }
    };
    if full_screen {
        tui::run(launch, start).await
    } else {
        plain::run(launch, start).await
    }
}

/// A signal drops the work in hand, which restores the terminal and stops an embedded server.
pub fn run(cli: Cli) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(async {
        let stop = embedded::stop_requested()?;
        tokio::select! {
            outcome = dispatch(cli) => outcome,
            () = stop => Ok(()),
        }
    });
    // A name that is still being looked up must not hold up the exit.
    runtime.shutdown_background();
    outcome
}
