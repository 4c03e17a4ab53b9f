//! The loops that accept connections for ever. Whatever a listener brings is a remote peer.

use std::{io, rc::Rc, time::Duration};

use tokio::{net::TcpListener, time::sleep};

use super::{entrance::Entrance, listener::Listener};
use crate::session::Peer;

/// The pause after a failed accept, such as when file descriptors have run out.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

pub async fn accept(entrance: Rc<Entrance>, listener: TcpListener) {
    loop {
        let (stream, address) = persist(async || listener.accept().await).await;
        entrance.admit(stream, Peer::Remote(address.ip().to_canonical()));
    }
}

/// For a listener whose streams speak only the wire, such as a simulator's.
pub async fn accept_wire(entrance: Rc<Entrance>, mut listener: impl Listener) {
    loop {
        let (stream, address) = persist(async || listener.accept().await).await;
        entrance.admit_wire(stream, Peer::Remote(address));
    }
}

/// Tries until it works, and logs the first failure.
async fn persist<T>(mut accept: impl AsyncFnMut() -> io::Result<T>) -> T {
    let mut is_failing = false;
    loop {
        match accept().await {
            Ok(accepted) => return accepted,
            Err(error) if !is_failing => {
                tracing::warn!("cannot accept connections just now: {error}")
            }
            Err(_) => {}
        }
        is_failing = true;
        sleep(ACCEPT_PAUSE).await;
    }
}
