//! The full screen. This file is its shell: it waits for the terminal, the network and the clock, and carries
//! out the effects that [`App`] leaves. Nothing below it does any I/O.

mod act;
mod app;
mod canvas;
mod dialog;
mod draw;
mod help;
mod input;
mod pages;
mod play;
mod receive;
mod sheet;
mod terminal;
#[cfg(test)]
mod tests;

use std::{
    fs::File,
    future::pending,
    io::{Write, stdout},
    rc::Rc,
    time::Instant,
};

use act::{Act, Effect, PlayAct};
use anyhow::{Context, Result};
use app::{App, Place};
use canvas::{Hits, Look};
use crossterm::event::EventStream;
use futures_util::{FutureExt, StreamExt, future::LocalBoxFuture};
use pages::Page;
use parlor_protocol::{Code, Command, Event, Record, Request};
use sheet::Sheet;
use terminal::FullScreen;

use crate::{
    embedded,
    home::{Identity, Settings},
    launch::{Launch, Start},
    net::{
        Incoming, Link, NetError, Target,
        discover::{self, Browser},
    },
    record,
};

/// How many events may be taken in before the screen is drawn again.
const EVENTS_PER_FRAME: usize = 256;

struct Shell {
    launch: Launch,
    app: App,
    link: Option<(Link, Target)>,
    /// The latest server that was tried, and the attempt while it lasts.
    wanted: Option<Target>,
    attempt: Option<LocalBoxFuture<'static, Result<Link, NetError>>>,
    browser: Option<Browser>,
    listing_servers: bool,
}

/// Waits for ever if there is nothing to wait for.
async fn if_any<T>(future: Option<impl Future<Output = T>>) -> T {
    match future {
        Some(future) => future.await,
        None => pending().await,
    }
}

pub async fn run(launch: Launch, start: Start) -> Result<()> {
    let mut app =
        App::new(launch.name.clone(), Look { ascii: launch.ascii, colour: launch.colour }, Instant::now());
    (app.bell, app.tls) = (launch.settings.bell, launch.tls);
    let mut shell =
        Shell { launch, app, link: None, wanted: None, attempt: None, browser: None, listing_servers: false };
    shell.start(start).await?;

    let (mut screen, mut keys) = (FullScreen::enter()?, EventStream::new());
    let (mut hits, mut stale) = (Hits::default(), true);
    loop {
        while !shell.app.effects.is_empty() {
            for effect in std::mem::take(&mut shell.app.effects) {
                match shell.carry_out(effect).await {
                    Ok(true) => {}
                    Ok(false) => return Ok(()),
                    Err(error) => shell.app.failed(&error),
                }
            }
        }
        shell.look_for_servers();
        if stale {
            screen.0.draw(|frame| hits = shell.app.draw(frame.buffer_mut()))?;
        }
        stale = true;
        let due = shell.app.next_change().map(|due| tokio::time::sleep_until(due.into()));
        tokio::select! {
            event = keys.next() => {
                let Some(event) = event else { return Ok(()) };
                shell.app.tick(Instant::now());
                stale = shell.app.input(event?, &hits);
            }
            incoming = if_any(shell.link.as_mut().map(|(link, _)| link.next())) => shell.receive(incoming),
            outcome = if_any(shell.attempt.as_mut()) => shell.attempted(outcome),
            found = if_any(shell.browser.as_mut().map(Browser::changed)) => {
                shell.app.servers = discover::with_recent(found, &shell.launch.settings);
            }
            () = if_any(due) => shell.app.tick(Instant::now()),
        }
    }
}

impl Shell {
    /// What the command line asks for is tried before the screen is taken over, so that a failure is one line
    /// in the shell. Only what a dialog can mend is left to one.
    async fn start(&mut self, start: Start) -> Result<()> {
        let local = || embedded::local().map(|server| Target::Embedded(Rc::new(server)));
        let (mut request, mut replay) = (None, None);
        let target = match start {
            Start::Menu => local()?,
            Start::Host(server) => Target::Embedded(server),
            Start::Play { setup, seats, server } => {
                let (target, setup) = Launch::place(setup, seats, server)?;
                request = Some(Request::Create(setup.into()));
                target
            }
            Start::Visit { server: None, watching, .. } => {
                self.app.on_arrival = Some(Act::Open(Page::Servers { watching }));
                local()?
            }
            Start::Visit { server: Some(target), id, watching } => {
                request = id
                    .map(|id| if watching { Request::Watch(id) } else { Request::Match(id, Command::Join) });
                self.app.on_arrival = (watching && id.is_none()).then_some(Act::Open(Page::Tv));
                target
            }
            Start::Replay(target, game) => {
                replay = Some(game);
                target
            }
        };
        self.wanted = Some(target.clone());
        let mut link = match self.launch.dialer(target.clone()).link().await {
            Ok(link) => link,
            Err(error) if matches!(error.code(), Some(Code::NameTaken | Code::Password)) => {
                let (then, home) = (request.map(Act::Send).or(self.app.on_arrival.take()), local()?);
                self.adopt(self.launch.dialer(home.clone()).link().await?, home);
                self.app.on_arrival = then;
                self.app.failed(&error.into());
                return Ok(());
            }
            Err(error) => return Err(error.into()),
        };
        let mut received = Vec::new();
        if let Some(request) = request {
            link.send(request);
            while !matches!(received.last(), Some(Incoming::Reply(..))) {
                received.push(link.next().await?);
            }
        }
        if let Some(Incoming::Reply(_, Event::Error(refusal))) = received.last() {
            return Err(refusal.clone().into());
        }
        self.adopt(link, target);
        for incoming in received {
            let resumed = matches!(&incoming, Incoming::Reply(Request::Match(id, _), _) if self.app.visit.sheets.contains_key(id));
            self.app.receive(incoming);
            if resumed {
                self.app.tell("Resuming your own match. To play as someone else, add --name NAME.");
            }
        }
        if let Some(game) = replay {
            self.app.replay(*game);
        }
        Ok(())
    }

    fn adopt(&mut self, link: Link, target: Target) {
        let place = match (&target, target.hosted()) {
            (_, Some(server)) => Place::Hosting(server.facts.fingerprint),
            (Target::Remote { address, .. }, _) => Place::Remote(address.short()),
            _ => Place::Local,
        };
        self.app.arrived(link.name.clone(), place, target.invitations(None).into_iter().next());
        self.link = Some((link, target));
    }

    fn connect(&mut self, target: Target) {
        self.app.connecting =
            if let Target::Remote { address, .. } = &target { Some(address.short()) } else { None };
        let dialer = self.launch.dialer(target.clone());
        (self.wanted, self.attempt) = (Some(target), Some(async move { dialer.link().await }.boxed_local()));
    }

    fn attempted(&mut self, outcome: Result<Link, NetError>) {
        self.attempt = None;
        match (outcome, self.wanted.clone()) {
            (Ok(link), Some(target)) => self.adopt(link, target),
            (Ok(_), None) => {}
            (Err(error), _) => self.app.failed(&error.into()),
        }
    }

    /// Takes in all that has arrived, so that a flood of updates is drawn once.
    fn receive(&mut self, first: Result<Incoming, NetError>) {
        self.app.tick(Instant::now());
        let mut next = Some(first);
        for _ in 0..EVENTS_PER_FRAME {
            match next.take().or_else(|| self.link.as_mut()?.0.next().now_or_never()) {
                Some(Ok(incoming)) => self.app.receive(incoming),
                Some(Err(error)) => {
                    self.link = None;
                    self.app.dialog = Some(dialog::Dialog::message("Disconnected", [error]));
                    return self.app.effects.push(Effect::GoLocal);
                }
                None => return,
            }
        }
    }

    /// The LAN is listened to only while a list of servers is in view.
    fn look_for_servers(&mut self) {
        let wanted = self.app.lists_servers();
        if std::mem::replace(&mut self.listing_servers, wanted) != wanted {
            self.browser = (wanted && self.launch.discover).then(Browser::start).flatten();
            self.launch.settings = self.launch.home.read().unwrap_or_else(|_| self.launch.settings.clone());
            self.app.servers = discover::with_recent(Vec::new(), &self.launch.settings);
        }
    }

    /// Returns whether to go on.
    async fn carry_out(&mut self, effect: Effect) -> Result<bool> {
        let home = self.launch.home.clone();
        match effect {
            Effect::Quit => return Ok(false),
            Effect::Send(request) => self.link.iter_mut().for_each(|(link, _)| link.send(request.clone())),
            Effect::Leave(effect) => {
                let hosted = self.link.as_ref().and_then(|(_, target)| target.hosted());
                match if let Some(server) = hosted { server.matches_with_guests().await } else { 0 } {
                    0 => self.app.effects.push(*effect),
                    matches => self.app.ask_before_leaving(matches, *effect),
                }
            }
            Effect::GoLocal => self.connect(Target::Embedded(Rc::new(embedded::local()?))),
            Effect::Host => self.connect(Target::Embedded(self.launch.host()?)),
            Effect::Connect(address, tls) => self.connect(Target::Remote { address, tls }),
            Effect::Rename(name) => {
                home.edit(|settings: &mut Settings| settings.name = Some(name.to_string()))?;
                self.launch.name = name;
                self.retry();
            }
            Effect::Password(password) => {
                // It is for this server alone, which remembers it from here on.
                let given = self.launch.password.replace(password);
                self.retry();
                self.launch.password = given;
            }
            Effect::Trust(address, fingerprint) => {
                home.edit(|identity: &mut Identity| identity.trust(&address, fingerprint))?;
                self.retry();
            }
            Effect::Dismissed if self.attempt.is_some() => {}
            Effect::Dismissed => {
                (self.wanted, self.app.on_arrival) =
                    (self.link.as_ref().map(|(_, target)| target.clone()), None)
            }
            Effect::SetBell(on) => home.edit(|settings: &mut Settings| settings.bell = on)?,
            Effect::Save(game) => self.app.tell(format!("Saved as {}", save(&game)?)),
            Effect::Ring => stdout().write_all(b"\x07")?,
        }
        Ok(true)
    }

    fn retry(&mut self) {
        self.wanted.clone().into_iter().for_each(|target| self.connect(target));
    }
}

/// Writes a game to a new file in the working folder, and returns the file's name.
fn save(game: &Record) -> Result<String> {
    let names = (1..1000).map(|copy| {
        format!(
            "{}-{}{}.txt",
            game.variant.game(),
            game.id,
            if copy > 1 { format!("-{copy}") } else { String::new() }
        )
    });
    let name = names
        .into_iter()
        .find(|name| !std::path::Path::new(name).exists())
        .context("every name for the file is taken")?;
    let written = File::create_new(&name).and_then(|mut file| file.write_all(record::write(game).as_bytes()));
    written.with_context(|| format!("cannot write {name}")).map(|()| name)
}

impl App {
    /// Shows a game from a file, at its start.
    fn replay(&mut self, game: record::Replay) {
        let id = game.state.id();
        let mut sheet = Sheet::new(game.state, self.now);
        sheet.plies = game.plies;
        self.visit.place = Place::Replay;
        self.visit.sheets.insert(id, sheet);
        self.show(id, false);
        self.act(PlayAct::View(0).into());
    }
}
