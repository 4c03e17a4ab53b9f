//! The top layer, which does all of the I/O: it waits for the terminal, the network and the clock,
//! tells the [`App`], and carries out the effects that it leaves.

mod connector;
mod discovery;
mod files;
mod glances;
mod input;
mod notification;
mod paste;
mod save;
mod start;
mod terminal;

use std::{
    future::pending,
    io::{Write, stdout},
    ops::ControlFlow,
    time::Instant,
};

use anyhow::Result;
use connector::Connector;
use crossterm::{clipboard::CopyToClipboard, execute};
use discovery::Discovery;
use glances::Glances;
use input::Input;
use terminal::FullScreen;

use super::{
    app::App,
    pages::{Context, Effect},
    widgets::{Hits, Theme},
};
use crate::{
    embedded::{self, Way},
    home::Identity,
    launch::{Launch, Start},
    net::Destination,
};

struct Shell {
    app: App,
    connector: Connector,
    discovery: Discovery,
    glances: Glances,
    screen: FullScreen,
    input: Input,
}

pub async fn run(launch: Launch, start: Start) -> Result<()> {
    let theme = Theme::of(terminal::look(&launch));
    let mut context = Context::new(launch.name.clone(), theme, Instant::now());
    context.adopt(launch.settings.clone());
    context.tls = launch.tls;
    let mut app = App::new(context);
    let discovery = Discovery::new(&launch);
    let mut connector = Connector::new(launch);
    start::start(start, &mut connector, &mut app).await?;

    let shell = Shell {
        app,
        connector,
        discovery,
        glances: Glances::default(),
        screen: FullScreen::enter()?,
        input: Input::start()?,
    };
    match shell.run().await {
        // Closing the window is a way to quit, and there is nobody left to tell of an error.
        Err(_) if terminal::is_gone() => Ok(()),
        outcome => outcome,
    }
}

impl Shell {
    async fn run(mut self) -> Result<()> {
        let mut hits = Hits::default();
        let mut is_stale = true;
        while self.carry_out_effects().await.is_continue() {
            if let Some(servers) = self.discovery.listen(self.app.lists_servers()) {
                self.app.found_servers(servers);
            }
            if self
                .glances
                .keep_up(self.app.lists_turns(), self.connector.launch())
            {
                self.app.found_turns(Vec::new());
            }
            if is_stale {
                hits = self.screen.draw(|buffer| self.app.draw(buffer))?;
            }
            is_stale = true;
            let due = self.app.next_change();
            tokio::select! {
                event = self.input.next() => {
                    let Some(event) = event else { break };
                    is_stale = due.is_some_and(|due| due <= Instant::now());
                    self.app.tick(Instant::now());
                    is_stale |= self.app.input(event?, &hits);
                }
                change = self.connector.next() => {
                    self.app.tick(Instant::now());
                    self.connector.report(change, &mut self.app);
                }
                servers = self.discovery.changed() => self.app.found_servers(servers),
                turns = self.glances.changed() => self.app.found_turns(turns),
                () = sleep_until(due) => self.app.tick(Instant::now()),
            }
        }
        Ok(())
    }

    /// Goes on until there are none left, since one effect may lead to another.
    async fn carry_out_effects(&mut self) -> ControlFlow<()> {
        loop {
            let effects = self.app.take_effects();
            if effects.is_empty() {
                return ControlFlow::Continue(());
            }
            for effect in effects {
                match self.carry_out(effect).await {
                    Ok(flow) => flow?,
                    Err(error) => self.app.failed(&error),
                }
            }
        }
    }

    async fn carry_out(&mut self, effect: Effect) -> Result<ControlFlow<()>> {
        let Self { app, connector, .. } = self;
        let home = connector.launch().home.clone();
        match effect {
            Effect::Send(request) => connector.send(request),
            Effect::MindingGuests(effect) => {
                app.mind_guests(connector.matches_with_guests().await, *effect);
            }
            Effect::GoLocal => {
                connector.connect(Destination::Embedded(embedded::local()?.into()), app)
            }
            Effect::Host => {
                connector.connect(Destination::Embedded(connector.launch().host()?), app)
            }
            Effect::Connect(remote) => connector.connect(remote.into(), app),
            Effect::Rename(name) => connector.retry_as(name, app),
            Effect::Password(password) => connector.retry_with_password(password, app),
            Effect::Trust(address, fingerprint) => {
                home.edit(|identity: &mut Identity| identity.trust(&address, fingerprint))?;
                connector.retry(app);
            }
            Effect::AddDevice(code) => connector.retry_with_code(code, app),
            Effect::AskRouter => connector.open_to_internet(Way::Router),
            Effect::Tunnel(server) => connector.open_to_internet(Way::tunnel(&server, None)?),
            Effect::Copy(text) => {
                execute!(stdout(), CopyToClipboard::to_clipboard_from(text))?;
                app.tell(
                    "Copied, if the terminal allows. Else select with Shift (Mac: Fn or Option).",
                );
            }
            Effect::ListFiles => app.found_files(files::list()),
            Effect::OpenFile(path) => {
                let games = connector.launch().replay(files::resolve(&path)?).await?;
                app.return_from_replays();
                start::start(games, connector, app).await?;
            }
            Effect::Dismissed => connector.give_up(app),
            Effect::SaveSetting(setting) => home.edit(|kept| setting.apply(kept))?,
            Effect::Save(game) => app.tell(format!("Saved as {}", save::save(&game)?)),
            Effect::SaveDownload(text) => app.tell(format!(
                "Saved as {}",
                save::save_as(crate::words::DOWNLOAD_FILE, &text)?
            )),
            Effect::SaveTournament(file) => app.tell(format!(
                "Saved as {}",
                save::save_as(&file.name, &file.text)?
            )),
            Effect::SaveText { name, text } => {
                app.tell(format!("Saved as {}", save::save_as(&name, &text)?))
            }
            Effect::Ring => stdout().write_all(b"\x07")?,
            Effect::Notify(text) => {
                stdout().write_all(notification::sequence(&text).as_bytes())?;
            }
            Effect::Suspend => {
                self.screen.suspend()?;
                self.app.tick(Instant::now());
            }
            Effect::Quit => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }
}

async fn sleep_until(due: Option<Instant>) {
    match due {
        Some(due) => tokio::time::sleep_until(due.into()).await,
        None => pending().await,
    }
}
