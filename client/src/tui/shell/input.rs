//! Keys, clicks and resizes from the terminal, until it goes away.

use std::{io, thread, time::Duration};

use crossterm::event::{self, Event};
use futures_util::{FutureExt, future::LocalBoxFuture};
use tokio::sync::mpsc::{self, Receiver, Sender};

use super::paste;

const QUEUE: usize = 256;

pub struct Input {
    events: Receiver<io::Result<Event>>,
    hang_up: LocalBoxFuture<'static, ()>,
}

impl Input {
    /// The reading has a thread to itself, since crossterm's never returns from a terminal that has
    /// been closed.
    pub fn start() -> io::Result<Self> {
        // crossterm notices resizes from its first poll on, which must come before the first picture.
        event::poll(Duration::ZERO)?;
        let (sender, events) = mpsc::channel(QUEUE);
        thread::Builder::new().name("input".into()).spawn(move || {
            if let Err(error) = forward(&sender) {
                drop(sender.blocking_send(Err(error)));
            }
        })?;
        let hang_up = hang_up()?.boxed_local();
        Ok(Self { events, hang_up })
    }

    /// `None` is the end: the terminal is gone.
    pub async fn next(&mut self) -> Option<io::Result<Event>> {
        tokio::select! {
            event = self.events.recv() => event,
            () = &mut self.hang_up => None,
        }
    }
}

fn forward(sender: &Sender<io::Result<Event>>) -> io::Result<()> {
    loop {
        let first = event::read()?;
        let events = if cfg!(windows) {
            paste::gather(first, |within| {
                event::poll(within)?.then(event::read).transpose()
            })?
        } else {
            vec![first]
        };
        for event in events {
            if sender.blocking_send(Ok(event)).is_err() {
                return Ok(());
            }
        }
    }
}

/// Resolves when the terminal is closed. SIGHUP cannot be relied on for that: it goes to the user's
/// shell, which may ignore it and pass nothing on.
#[cfg(unix)]
fn hang_up() -> io::Result<impl Future<Output = ()>> {
    use std::os::fd::AsFd;

    use tokio::{io::Interest, net::unix::pipe};

    // Only its readiness is used. The bytes are left to crossterm.
    let terminal = io::stdin().as_fd().try_clone_to_owned()?;
    let terminal = pipe::Receiver::from_owned_fd_unchecked(terminal)?;
    Ok(async move {
        while let Ok(readiness) = terminal.ready(Interest::READABLE).await
            && !readiness.is_read_closed()
        {
            // This is how tokio is told to wait for the next change.
            drop(terminal.try_io::<()>(|| Err(io::ErrorKind::WouldBlock.into())));
        }
    })
}

/// Windows ends a program whose console is closed.
#[cfg(not(unix))]
fn hang_up() -> io::Result<impl Future<Output = ()>> {
    Ok(std::future::pending())
}
