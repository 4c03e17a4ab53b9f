//! The web's thread, and the way to it.

use std::{io, rc::Rc, thread};

use tokio::{
    runtime,
    sync::mpsc,
    task::{LocalSet, spawn_local},
    time::Instant,
};

use super::{
    api, http,
    hub_link::{self, Dialer},
    site::Site,
};
use crate::{
    hub::Hub,
    net::{Slot, Transport},
    session::Peer,
};

/// A connection that has begun to speak HTTP.
pub struct Visit {
    pub transport: Transport,
    pub peer: Peer,
    pub slot: Slot,
}

/// The thread ends, with all its connections, when this is dropped.
pub struct Web {
    /// The slots bound it.
    visits: mpsc::UnboundedSender<Visit>,
}

impl Web {
    /// It must be called inside the hub's `LocalSet`.
    pub fn start(hub: Rc<Hub>, site: Site) -> io::Result<Self> {
        let switchboard = hub_link::listen(hub);
        let (visits, mut arrivals) = mpsc::unbounded_channel();
        let mut builder = runtime::Builder::new_current_thread();
        let runtime = builder.enable_io().enable_time().build()?;
        let run = async move || {
            let site = Rc::new(site);
            let dialer = Rc::new(Dialer::new(switchboard));
            while let Some(visit) = arrivals.recv().await {
                spawn_local(serve(site.clone(), dialer.clone(), visit));
            }
        };
        thread::Builder::new()
            .name("web".into())
            .spawn(move || LocalSet::new().block_on(&runtime, run()))?;
        Ok(Self { visits })
    }

    pub fn welcome(&self, visit: Visit) {
        // A visit that cannot be sent is dropped, which closes its connection.
        let _ = self.visits.send(visit);
    }
}

/// The HTTP is boxed, so that a WebSocket's task does not keep its memory.
async fn serve(site: Rc<Site>, dialer: Rc<Dialer>, visit: Visit) {
    let (peer, mut slot) = (visit.peer, visit.slot);
    let is_encrypted = visit.transport.is_encrypted();
    let Ok(stream) = visit.transport.move_to_this_thread() else {
        return;
    };
    let Some(upgrade) = Box::pin(http::serve(&site, stream, peer, is_encrypted)).await else {
        return;
    };
    let deadline = Instant::now() + site.policy.handshake_time;
    if upgrade.visitor.peer != peer {
        drop(slot);
        slot = match site.slots.take(upgrade.visitor.peer) {
            Ok(slot) => slot,
            Err(refusal) => return Box::pin(api::turn_away(upgrade, refusal, deadline)).await,
        };
    }
    api::serve(&site, &dialer, upgrade, deadline).await;
    drop(slot);
}
