//! Sessions with no socket, for the tests of the hub's parts.

use std::{
    cell::RefCell,
    io,
    net::{IpAddr, Ipv4Addr},
    ops::Deref,
    pin::Pin,
    rc::Rc,
    task::{Context, Poll},
};

use parlor_protocol::{
    Name,
    family::{AnyEvent, Families, details::Role},
    wire,
};

use super::{
    connected::{Identity, Session},
    peer::Peer,
};

pub fn name(name: &str) -> Name {
    name.parse().unwrap()
}

pub const REMOTE: Peer = Peer::Remote(IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1)));

/// A session, with the means to see what it was sent.
pub struct Client {
    session: Rc<Session>,
    written: Rc<RefCell<Vec<u8>>>,
}

struct Recorder(Rc<RefCell<Vec<u8>>>);

impl tokio::io::AsyncWrite for Recorder {
    fn poll_write(
        self: Pin<&mut Self>,
        _: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.0.borrow_mut().extend(bytes);
        Ok(bytes.len()).into()
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Ok(()).into()
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Ok(()).into()
    }
}

impl Client {
    pub fn new(identity: Identity, families: Families) -> Self {
        let written = Rc::default();
        let stream = tokio::io::join(tokio::io::empty(), Recorder(Rc::clone(&written)));
        let session = Rc::new(Session::new(identity, families, Box::new(stream)));
        Self { session, written }
    }

    fn named(who: &str, role: Role, peer: Peer, families: Families) -> Self {
        let name = name(who);
        Self::new(Identity { name, role, peer }, families)
    }

    pub fn remote(who: &str) -> Self {
        Self::named(who, Role::Player, REMOTE, Families::ALL)
    }

    /// One that speaks no family.
    pub fn released(who: &str) -> Self {
        Self::named(who, Role::Player, REMOTE, Families::NONE)
    }

    pub fn owner(who: &str) -> Self {
        Self::named(who, Role::Owner, Peer::Owner, Families::ALL)
    }

    /// Hands its new session over, as a connection's task hands it to the hub.
    pub fn through(self, connect: impl FnOnce(Session) -> Rc<Session>) -> Self {
        let session = connect(Rc::into_inner(self.session).unwrap());
        Self { session, ..self }
    }

    /// What it has been sent since the last call.
    pub fn events(&self) -> Vec<AnyEvent> {
        let deliveries = self.deliveries().into_iter();
        deliveries.map(|(_, event)| event).collect()
    }

    /// The same, with whether each was a reply.
    pub fn deliveries(&self) -> Vec<(wire::Delivery, AnyEvent)> {
        self.session.flush();
        let bytes = self.written.take();
        let (mut rest, mut events) = (bytes.as_slice(), Vec::new());
        while let Some((length, after)) = rest.split_first_chunk::<{ wire::PREFIX }>() {
            let frame;
            (frame, rest) = after.split_at(u32::from_be_bytes(*length) as usize);
            let (delivery, event) = AnyEvent::decode(frame).unwrap();
            events.push((delivery, event.unwrap()));
        }
        events
    }
}

impl Deref for Client {
    type Target = Rc<Session>;

    fn deref(&self) -> &Rc<Session> {
        &self.session
    }
}
