//! Accepting connections. Whatever a listener brings is a remote peer.

use std::{io, net::IpAddr, rc::Rc, time::Duration};

use tokio::{task::spawn_local, time::sleep};

use super::{
    handshake::{PublicLinks, turn_away},
    proxies::Proxies,
    slots::Slots,
    wire::serve_wire,
};
use crate::{hub::Hub, session::Peer, stream::Stream};

/// The pause after a failed accept, such as when file descriptors have run out.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// Where a simulator's connections come from.
pub trait Listener {
    /// The next connection, and its peer's address.
    fn accept(&mut self) -> impl Future<Output = io::Result<(Box<dyn Stream>, IpAddr)>>;
}

/// Serves streams that speak only the wire, for ever.
pub async fn accept_wire(hub: Rc<Hub>, mut listener: impl Listener) {
    let slots = Slots::new(hub.policy(), Proxies::default());
    loop {
        let (stream, address) = accept_retrying(async || listener.accept().await).await;
        let (hub, peer) = (hub.clone(), Peer::Remote(address));
        let slot = slots.take(peer);
        spawn_local(async move {
            match slot {
                Ok(_slot) => serve_wire(hub, stream, peer, PublicLinks::default()).await,
                Err(refusal) => turn_away(stream, refusal).await,
            }
        });
    }
}

/// Tries until it works, and logs the first failure.
pub async fn accept_retrying<T>(mut accept: impl AsyncFnMut() -> io::Result<T>) -> T {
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
