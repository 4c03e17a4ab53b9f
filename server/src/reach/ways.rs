//! Owns the ways in, and publishes how they stand.

use std::{net::SocketAddr, rc::Rc, time::Duration};

use parlor_protocol::{Address, Id};
use tokio::{
    sync::watch,
    task::{JoinHandle, spawn_local},
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use super::{
    flags::Way,
    router::{self, PortRequest},
    state::{Progress, Reach, update},
    tunnel::{Tunnel, usual_port},
};
use crate::{
    hub::Hub,
    net::{Entrance, own_addresses, own_networks},
    sha256,
    task::Task,
};

const BETWEEN_LOOKS: Duration = Duration::from_secs(2);
/// How long a stopping server waits for the router to take its port back.
const GOODBYE: Duration = Duration::from_secs(2);
/// Of 31 kinds, so 59 bits.
const PASSWORD_CHARS: usize = 12;

pub const NEEDS_TLS: &str = "a server is not opened to the internet with --no-tls";

/// It follows from a secret of the database, so that links outlive a restart and go with a backup.
fn made_up_password(salt: [u8; 16]) -> String {
    let hash = sha256(&[b"password".as_slice(), &salt].concat());
    let number = u128::from_be_bytes(std::array::from_fn(|index| hash[index]));
    Id::from_number(number, PASSWORD_CHARS).to_string()
}

/// So does this. A router holds a port for the nonce that asked for it, also after a crash.
fn nonce(salt: [u8; 16]) -> [u32; 3] {
    let hash = sha256(&[b"nonce".as_slice(), &salt].concat());
    std::array::from_fn(|word| {
        u32::from_be_bytes(std::array::from_fn(|byte| hash[4 * word + byte]))
    })
}

pub struct WaysIn {
    hub: Rc<Hub>,
    entrance: Rc<Entrance>,
    request: PortRequest,
    /// For a server that has none when it is opened to the internet.
    spare_password: String,
    state: watch::Sender<Reach>,
    router: Option<(JoinHandle<()>, CancellationToken)>,
    tunnel: Option<(Task, Address)>,
    _following: Option<Task>,
}

async fn follow_addresses(bound: SocketAddr, state: watch::Sender<Reach>) {
    loop {
        sleep(BETWEEN_LOOKS).await;
        update(&state, |reach| {
            reach.addresses = own_addresses(bound);
            reach.networks = own_networks();
        });
    }
}

fn is_working(progress: Option<&Progress>) -> bool {
    matches!(progress, Some(Progress::Opening | Progress::Open(_)))
}

impl WaysIn {
    /// `public_port` is the one that a router is asked for.
    pub fn new(
        hub: Rc<Hub>,
        entrance: Rc<Entrance>,
        bound: SocketAddr,
        public_port: u16,
        salt: [u8; 16],
        state: watch::Sender<Reach>,
    ) -> Self {
        let follow = || Task::spawn(follow_addresses(bound, state.clone()));
        Self {
            _following: bound.ip().is_unspecified().then(follow),
            hub,
            entrance,
            request: PortRequest {
                bound,
                public_port,
                nonce: nonce(salt),
            },
            spare_password: made_up_password(salt),
            state,
            router: None,
            tunnel: None,
        }
    }

    /// A way that has failed is tried again at once. One that works is left alone.
    pub fn open(&mut self, way: Way) {
        let now = self.state.borrow().clone();
        match way {
            Way::Router if is_working(now.router.as_ref()) => {}
            Way::Router => self.ask_router(),
            Way::Tunnel { server, secret } => {
                let is_same = self.tunnel.as_ref().is_some_and(|(_, it)| *it == server);
                if !(is_same && is_working(now.tunnel.as_ref())) {
                    self.open_tunnel(server, secret);
                }
            }
        }
    }

    /// Puts the password in force, before anyone can come. Returns the way's reporter, if it may be opened.
    fn prepare(
        &self,
        way: fn(&mut Reach) -> &mut Option<Progress>,
    ) -> Option<impl Fn(Progress) + use<>> {
        let state = self.state.clone();
        let report = move |progress| update(&state, |reach| *way(reach) = Some(progress));
        if !self.state.borrow().has_tls() {
            report(Progress::Failed(NEEDS_TLS.into()));
            return None;
        }
        let password = self.hub.require_password(&self.spare_password);
        update(&self.state, |reach| reach.password = Some(password));
        report(Progress::Opening);
        Some(report)
    }

    fn ask_router(&mut self) {
        let Some(report) = self.prepare(|reach| &mut reach.router) else {
            return;
        };
        let stop = CancellationToken::new();
        let task = spawn_local(router::keep_open(self.request, report, stop.clone()));
        if let Some((failed, _)) = self.router.replace((task, stop)) {
            failed.abort();
        }
    }

    fn open_tunnel(&mut self, server: Address, secret: Option<String>) {
        let Some(report) = self.prepare(|reach| &mut reach.tunnel) else {
            return;
        };
        let tunnel = Tunnel {
            server: server.clone(),
            secret,
            entrance: self.entrance.clone(),
        };
        let port = usual_port(self.hub.server_id());
        self.tunnel = Some((Task::spawn(tunnel.keep_open(port, report)), server));
    }

    /// Gives the router its port back.
    pub async fn close(self) {
        if let Some((task, stop)) = self.router {
            stop.cancel();
            let _ = timeout(GOODBYE, task).await;
        }
    }
}
