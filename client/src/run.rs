//! Carries out a parsed command line.

use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, error::ErrorKind};
use parlor_protocol::{
    Code, Game, Id, Invitation, Landing, Setup, Variant,
    onitama::{Cards, Size},
    text,
};
use tokio::task::spawn_blocking;

use crate::{
    cli::{Cli, Command, IdentityCommand, Options, Place, Play},
    embedded, export,
    home::{Document, Home, Identity, Settings},
    launch::{Launch, Start},
    net::{Destination, NetError, Remote},
    pipe, plain, signals, text_file, tui, turns,
};

/// Wrong usage that clap cannot see by itself. It ends the program as clap's own errors do.
fn usage(message: impl std::fmt::Display) -> anyhow::Error {
    Cli::command()
        .error(ErrorKind::InvalidValue, message)
        .into()
}

fn launch(options: Options) -> Result<Launch> {
    let home = Home::find()?;
    let mut settings = home.settings()?;
    settings.bell &= !options.no_bell;
    let is_named = options.name.is_some() || settings.name.is_some();
    let name = options
        .name
        .map_or_else(|| settings.name(), |name| name.parse());
    Ok(Launch {
        name: name.map_err(|error| NetError::Refused(Code::BadRequest.because(error)))?,
        is_named,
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

fn remote(link: Invitation, tls: bool) -> Destination {
    Remote::invited(link, tls).into()
}

fn game(play: Play, tls: bool) -> Result<Start> {
    let variant = Variant::parse(play.game, play.variant.as_deref()).map_err(usage)?;
    if play.game.seats() == 1 && play.p2.is_some() {
        let title = play.game.title();
        return Err(usage(format!(
            "{title} has one seat, so --p2 does not apply"
        )));
    }
    if play.daily && play.game != Game::Tribe {
        return Err(usage("--daily is for tribe"));
    }
    let variant = if play.daily && play.variant.is_none() {
        variant.daily()
    } else {
        variant
    };
    let position = play.position.as_deref().map(text::squeeze);
    if position.as_ref().is_some_and(|text| text.len() > 1000) {
        return Err(usage("--position is too long to be a position"));
    }
    let list = |names: &Option<String>| {
        names
            .as_deref()
            .map(Cards::read_list)
            .transpose()
            .map_err(usage)
    };
    let setup = Setup {
        cards: Cards::either(list(&play.cards)?, list(&play.pool)?).map_err(usage)?,
        size: play.size.map(Size::get),
        position,
        seed: play.seed,
        repetition: play.repetition,
        pace_ms: play.pace,
        private: play.private,
        clock: play.clock,
        rated: !play.casual,
        daily: play.daily,
        ..Setup::new(variant)
    };
    Ok(Start::Play {
        setup: Box::new(setup),
        seats: [play.p1, play.p2],
        server: play.server.map(|link| remote(link, tls)),
    })
}

fn visit(place: Place, tls: bool, watching: bool) -> Start {
    let linked = place.address.as_ref().map(|link| link.landing.clone());
    let landing = place.id.map(Landing::Match).or(linked);
    Start::Visit {
        server: place.address.map(|link| remote(link, tls)),
        landing: landing.unwrap_or(Landing::Lobby),
        watching,
    }
}

async fn export(
    launch: &Launch,
    link: Invitation,
    id: Option<Id>,
    form: export::Form,
) -> Result<()> {
    let linked = match link.landing {
        Landing::Match(id) | Landing::Tournament(id) => Some(id),
        Landing::Lobby | Landing::Study(_) | Landing::Position(..) => None,
    };
    let id = id
        .or(linked)
        .ok_or_else(|| usage("give the match's id, or a link to the match"))?;
    let mut connection = launch.caller(remote(link, launch.tls)).connect().await?;
    for state in connection.missed().await? {
        let how = crate::words::ended(&state, &connection.name);
        writeln!(io::stderr(), "While you were away: {how}")?;
    }
    let text = export::text(&mut connection, id, form).await?;
    Ok(io::stdout().write_all(text.as_bytes())?)
}

async fn add_device(launch: &Launch, link: Invitation, code: Option<String>) -> Result<()> {
    let code = code.or(link.code.clone());
    let code = code.ok_or_else(|| usage("give the code, or a link that has it"))?;
    let caller = launch.caller(remote(link, launch.tls));
    let name = caller.add_device(code).await?;
    let mut out = io::stdout();
    writeln!(out, "This device can now be {name} on that server.")?;
    // A login name that no server has seen yet is nobody's choice.
    if !launch.is_named && launch.settings.recent.is_empty() {
        let adopt = |settings: &mut Settings| settings.name = Some(name.to_string());
        launch.home.edit(adopt)?;
    } else if name != launch.name {
        let usual = &launch.name;
        writeln!(
            out,
            "Your name here is {usual}, so give the other with --name."
        )?;
    }
    Ok(())
}

fn export_identity(home: &Home, file: Option<PathBuf>) -> Result<()> {
    let text = home.read::<Identity>()?.print()?;
    let Some(path) = file else {
        return Ok(io::stdout().write_all(text.as_bytes())?);
    };
    parlor_system::private::create_file(&path)
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write {}; choose a new file's name", path.display()))
}

async fn import_identity(home: &Home, file: Option<PathBuf>) -> Result<()> {
    let path = file.unwrap_or_else(|| "-".into());
    let text = spawn_blocking(move || text_file::read(&path)).await??;
    let other = Identity::parse(&text).context("that is not what parlor identity export writes")?;
    let names = other.names();
    home.edit(|identity: &mut Identity| identity.import(other))?;
    Ok(writeln!(io::stdout(), "Names imported: {names}")?)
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
    let tls = launch.tls;
    let start = match command {
        None => Start::Menu,
        Some(Command::Play(play)) => game(play, tls)?,
        Some(Command::Host(flags)) => Start::Host(launch.host_with(*flags)?),
        Some(Command::Join(place)) => visit(place, tls, false),
        Some(Command::Watch(place)) => visit(place, tls, true),
        Some(Command::Replay { file }) => launch.replay(file).await?,
        Some(Command::Admin(admin)) => {
            return spawn_blocking(|| admin.run(embedded::HOST_FOLDER)).await?;
        }
        Some(Command::Turns { servers, json }) => {
            let remotes = servers.into_iter().map(|link| Remote::invited(link, tls));
            return turns::print(&launch, remotes.collect(), json).await;
        }
        Some(Command::Pipe { address, reconnect }) => {
            let caller = launch.caller(remote(address, tls));
            return pipe::run(&caller, reconnect).await.or_else(pipe::fail);
        }
        Some(Command::Export { address, id, form }) => {
            return export(&launch, address, id, form).await;
        }
        Some(Command::AddDevice { address, code }) => {
            return add_device(&launch, address, code).await;
        }
        Some(Command::Identity(IdentityCommand::Export { file })) => {
            return export_identity(&launch.home, file);
        }
        Some(Command::Identity(IdentityCommand::Import { file })) => {
            return import_identity(&launch.home, file).await;
        }
        Some(Command::Trust {
            address: Invitation { address, .. },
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

/// Does what this process's arguments say. A signal drops the work in hand, which restores the terminal and stops
/// an embedded server.
pub fn run() -> Result<()> {
    let cli = Cli::parse();
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(async {
        let stop = signals::stop_requested()?;
        tokio::select! {
            outcome = dispatch(cli) => outcome,
            () = stop => Ok(()),
        }
    });
    // A name that is still being looked up, or a line that is still awaited, must not hold up the exit.
    runtime.shutdown_background();
    outcome
}
