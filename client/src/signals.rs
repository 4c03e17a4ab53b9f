//! The ways in which the client is told to stop.

use std::io;

use crate::embedded;

/// Resolves on an interrupt, a request to terminate, or the closing of the terminal.
pub fn stop_requested() -> io::Result<impl Future<Output = ()>> {
    let stop = embedded::stop_requested()?;
    let hang_up = hang_up()?;
    Ok(async {
        tokio::select! {
            () = stop => {}
            () = hang_up => {}
        }
    })
}

/// Catching SIGHUP would undo `nohup`, so it is caught only at a terminal, which `nohup` takes away.
#[cfg(unix)]
fn hang_up() -> io::Result<impl Future<Output = ()>> {
    use std::io::IsTerminal;

    use tokio::signal::unix::{SignalKind, signal};

    let at_terminal =
        io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal();
    let caught = at_terminal.then(|| signal(SignalKind::hangup()));
    let caught = caught.transpose()?;
    Ok(async move {
        match caught {
            Some(mut hang_up) => hang_up.recv().await,
            None => std::future::pending().await,
        };
    })
}

#[cfg(windows)]
fn hang_up() -> io::Result<impl Future<Output = ()>> {
    let mut close = tokio::signal::windows::ctrl_close()?;
    Ok(async move {
        close.recv().await;
    })
}
