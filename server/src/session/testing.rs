//! Sessions with no socket, for the tests of the hub's parts.

use std::{
    cell::{Cell, RefCell},
    io,
    net::{IpAddr, Ipv4Addr},
    ops::Deref,
    rc::Rc,
    task::{Context, Poll},
};

use parlor_protocol::{Event, Name, Role, wire::Delivery};

use super::{
    connected::{Identity, Session},
    event::SharedEvent,
    outlet::Outlet,
    peer::Peer,
};

pub fn name(name: &str) -> Name {
    name.parse().unwrap()
}

pub const REMOTE: Peer = Peer::Remote(IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1)));

/// A session, with the means to see what it was sent.
pub struct Client {
    session: Rc<Session>,
    recorder: Rc<Recorder>,
}

#[derive(Default)]
struct Recorder {
    events: RefCell<Vec<(Delivery, Event)>>,
    unsent_bytes: Cell<usize>,
    is_full: Cell<bool>,
}

impl Outlet for Recorder {
    fn queue(&self, delivery: Delivery, event: &SharedEvent) {
        self.unsent_bytes.update(|bytes| bytes + event.size());
        let event = Event::clone(event);
        self.events.borrow_mut().push((delivery, event));
    }

    fn unsent_bytes(&self) -> usize {
        self.unsent_bytes.get()
    }

    fn poll_flush(&self, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.is_full.get() {
            return Poll::Pending;
        }
        self.unsent_bytes.set(0);
        Poll::Ready(Ok(()))
    }
}

impl Client {
    pub fn new(identity: Identity) -> Self {
        let recorder = Rc::<Recorder>::default();
        let session = Rc::new(Session::new(identity, &recorder));
        Self { session, recorder }
    }

    fn named(who: &str, role: Role, peer: Peer) -> Self {
        let name = name(who);
        Self::new(Identity {
            name,
            role,
            peer,
            device: None,
            standing: Default::default(),
        })
    }

    pub fn remote(who: &str) -> Self {
        Self::named(who, Role::Player, REMOTE)
    }

    pub fn owner(who: &str) -> Self {
        Self::named(who, Role::Owner, Peer::Owner)
    }

    /// While it does not read, its socket takes nothing.
    pub fn set_reading(&self, is_reading: bool) {
        self.recorder.is_full.set(!is_reading);
    }

    /// Hands its new session over, as a connection's task hands it to the hub.
    pub fn through(self, connect: impl FnOnce(Session) -> Rc<Session>) -> Self {
        let session = connect(Rc::into_inner(self.session).unwrap());
        Self { session, ..self }
    }

    /// What it has been sent since the last call.
    pub fn events(&self) -> Vec<Event> {
        let deliveries = self.deliveries().into_iter();
        deliveries.map(|(_, event)| event).collect()
    }

    /// The same, with whether each was a reply.
    pub fn deliveries(&self) -> Vec<(Delivery, Event)> {
        self.session.flush();
        self.recorder.events.take()
    }
}

impl Deref for Client {
    type Target = Rc<Session>;

    fn deref(&self) -> &Rc<Session> {
        &self.session
    }
}
