//! The full screen. This file is its shell, which waits for the terminal, the network and the clock. With
//! `start`, `effects` and `terminal` it does all of the I/O; [`App`] does none.

mod act;
mod app;
mod canvas;
mod dialog;
mod draw;
mod effects;
mod help;
mod input;
mod pages;
mod play;
mod receive;
mod sheet;
mod start;
mod terminal;
#[cfg(test)]
mod tests;

use std::{future::pending, time::Instant};

use act::Effect;
use anyhow::Result;
use app::{App, Place};
use canvas::{Hits, Look};
use crossterm::event::EventStream;
use futures_util::{FutureExt, StreamExt, future::LocalBoxFuture};
use terminal::FullScreen;

use crate::{
    launch::{Launch, Start},
    net::{
        Incoming, Link, NetError, Target,
        discover::{self, Browser},
    },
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
    let mut app = App::new(
        launch.name.clone(),
        Look {
            ascii: launch.ascii,
            colour: launch.colour,
        },
        Instant::now(),
    );
    (app.bell, app.tls) = (launch.settings.bell, launch.tls);
    let mut shell = Shell {
        launch,
        app,
        link: None,
        wanted: None,
        attempt: None,
        browser: None,
        listing_servers: false,
    };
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
            screen
                .0
                .draw(|frame| hits = shell.app.draw(frame.buffer_mut()))?;
        }
        stale = true;
        let due = shell
            .app
            .next_change()
            .map(|due| tokio::time::sleep_until(due.into()));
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
    fn adopt(&mut self, link: Link, target: Target) {
        let place = match (&target, target.hosted()) {
            (_, Some(server)) => Place::Hosting(server.facts.fingerprint),
            (Target::Remote { address, .. }, _) => Place::Remote(address.short()),
            _ => Place::Local,
        };
        self.app.arrived(
            link.name.clone(),
            place,
            target.invitations(None).into_iter().next(),
        );
        self.link = Some((link, target));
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
            match next
                .take()
                .or_else(|| self.link.as_mut()?.0.next().now_or_never())
            {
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
            self.browser = (wanted && self.launch.discover)
                .then(Browser::start)
                .flatten();
            self.launch.settings = self
                .launch
                .home
                .read()
                .unwrap_or_else(|_| self.launch.settings.clone());
            self.app.servers = discover::with_recent(Vec::new(), &self.launch.settings);
        }
    }
}
