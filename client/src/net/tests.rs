//! Connections and links, against a server that the test plays by hand.

use std::{cell::RefCell, rc::Rc};

use futures_util::StreamExt;
use parlor_protocol::{
    Code, Command, Event, Login, Play, Request, Secret, ServerId, Setup, Variant, Who,
    club::Terms,
    family::{AnyEvent, AnyRequest, Families, devices},
    wire::{self, Delivery, Hello},
};
use tokio::io::{AsyncWriteExt, DuplexStream};
use tokio_util::codec::{FramedRead, LengthDelimitedCodec};

use super::{AnyIncoming, Connection, Greeted, Incoming, Link};
use crate::embedded;

const SEEK: Request = Request::Seek(Some(Terms {
    variant: Variant::Six,
    clock: None,
}));

async fn log_in(stream: impl super::Stream + 'static, name: &str) -> Connection {
    let login = Login {
        name: name.into(),
        secret: Secret([0; 32]),
        password: None,
    };
    let greeted = Greeted::over(Box::new(stream), false).await.unwrap();
    greeted.log_in(&login).await.unwrap()
}

/// The server's end of a connection.
struct Peer(FramedRead<DuplexStream, LengthDelimitedCodec>);

impl Peer {
    /// With no families, it behaves as the first release does.
    async fn start(families: Option<Families>) -> (Self, Connection) {
        let (ours, theirs) = tokio::io::duplex(1 << 16);
        let mut peer = Self(FramedRead::new(ours, wire::codec(wire::MAX_REQUEST)));
        let hello = Hello::CURRENT.frame();
        peer.0.get_mut().write_all(&hello).await.unwrap();
        if let Some(families) = families {
            let families = AnyEvent::Families(families);
            peer.send(Delivery::Push, families).await;
        }
        let greeting = Event::Greeting {
            server: ServerId([0; 16]),
            password: false,
        };
        peer.send(Delivery::Push, greeting).await;
        let welcome = Event::Welcome("ada".parse().unwrap());
        peer.send(Delivery::Push, welcome).await;
        let connection = log_in(theirs, "ada").await;
        for _hello_and_login in 0..2 {
            peer.0.next().await;
        }
        (peer, connection)
    }

    async fn send(&mut self, delivery: Delivery, event: impl Into<AnyEvent>) {
        let frame = wire::frame(&(delivery, event.into()));
        self.0.get_mut().write_all(&frame).await.unwrap();
    }

    /// All that was asked, once the connection has been dropped.
    async fn requests(self) -> Vec<AnyRequest> {
        let decode = |frame: std::io::Result<_>| {
            let frame: tokio_util::bytes::BytesMut = frame.unwrap();
            AnyRequest::decode(&frame).unwrap().unwrap()
        };
        self.0.map(decode).collect().await
    }
}

/// Asks for the TV, a device's code and the TV again. It returns the refusals, and what reached the server.
async fn ask_for_a_code(families: Option<Families>) -> (Vec<Option<Code>>, Vec<AnyRequest>) {
    let (mut peer, mut connection) = Peer::start(families).await;
    let code = devices::Request::Code(None);
    for request in [Request::Tv.into(), code.into(), Request::Tv.into()] {
        connection.send_any(&request);
        peer.send(Delivery::Reply, Event::Done).await;
    }
    let mut refusals = Vec::new();
    for _ in 0..3 {
        refusals.push(match connection.next_any().await.unwrap() {
            (Delivery::Reply, AnyEvent::Core(Event::Error(refusal))) => Some(refusal.code),
            _ => None,
        });
    }
    drop(connection);
    (refusals, peer.requests().await)
}

#[tokio::test]
async fn a_request_that_the_server_would_not_understand_is_refused_here_in_its_turn() {
    let (refusals, sent) = ask_for_a_code(None).await;
    assert_eq!(refusals, [None, Some(Code::NotAllowed), None]);
    assert_eq!(sent, [Request::Tv.into(), Request::Tv.into()]);

    let (refusals, sent) = ask_for_a_code(Some(Families::ALL)).await;
    assert_eq!((refusals, sent.len()), (vec![None; 3], 3));
}

#[tokio::test]
async fn after_a_reconnect_only_what_is_safe_to_repeat_is_sent_again() {
    let (first, connection) = Peer::start(None).await;
    let (mut second, next) = Peer::start(None).await;
    let next = Rc::new(RefCell::new(Some(next)));
    let mut link = Link::new(connection, move || {
        let next = next.clone();
        async move { Ok(next.take().unwrap()) }
    });
    let resign = Request::Match("k7qm".parse().unwrap(), Command::Resign);
    link.send(resign.clone());
    link.send(Request::Tv);
    link.send(resign.clone());
    drop(first);
    second.send(Delivery::Reply, Event::Done).await;

    assert!(matches!(link.next_any().await, Ok(AnyIncoming::Down(_))));
    let unsure = link.next().await.unwrap();
    assert!(matches!(unsure, Incoming::Reply(request, Event::Error(_)) if request == resign));
    assert!(matches!(link.next().await, Ok(Incoming::Up)));
    let repeated = link.next().await.unwrap();
    assert!(matches!(
        repeated,
        Incoming::Reply(Request::Tv, Event::Done)
    ));
    let in_its_turn = link.next().await.unwrap();
    assert!(matches!(in_its_turn, Incoming::Reply(request, Event::Error(_)) if request == resign));
    drop(link);
    assert_eq!(second.requests().await, [Request::Tv.into()]);
}

/// Ada's link to a real server, over a cable that can be cut.
struct Cable {
    server: Rc<embedded::Server>,
    relay: tokio::task::JoinHandle<()>,
    link: Link,
}

impl Cable {
    async fn new() -> Self {
        let server = Rc::new(embedded::scratch(None).unwrap());
        let (ours, mut theirs) = tokio::io::duplex(1 << 16);
        let mut far = server.connect();
        let relay = tokio::spawn(async move {
            let _ = tokio::io::copy_bidirectional(&mut theirs, &mut far).await;
        });
        let again = server.clone();
        let link = Link::new(log_in(ours, "ada").await, move || {
            let server = again.clone();
            async move { Ok(log_in(server.connect(), "ada").await) }
        });
        Self {
            server,
            relay,
            link,
        }
    }

    async fn ask(&mut self, request: Request) -> Event {
        self.link.send(request.clone());
        loop {
            if let Incoming::Reply(answered, event) = self.link.next().await.unwrap()
                && answered == request
            {
                return event;
            }
        }
    }

    async fn create(&mut self, second: Who) -> parlor_protocol::Id {
        let setup = Setup::new(Variant::Six).seated([Who::Me, second]);
        let created = self.ask(Request::Create(setup.into())).await;
        created.match_id().unwrap()
    }

    async fn cut(&mut self) {
        self.relay.abort();
        while !matches!(self.link.next().await.unwrap(), Incoming::Down(_)) {}
    }

    /// Lets the link come back, and tries whether someone who wants the same game is paired with it.
    async fn is_waiting(&mut self) -> bool {
        // The second round trip comes after whatever the first made the link send.
        self.ask(Request::Tournaments).await;
        self.ask(Request::Tournaments).await;
        let mut cy = log_in(self.server.connect(), "cy").await;
        matches!(cy.ask(&SEEK).await.unwrap(), Event::Snapshot(_))
    }
}

#[tokio::test]
async fn a_wait_for_a_quick_match_is_resumed_beside_an_older_game() {
    let mut cable = Cable::new().await;
    cable.create(Who::Me).await;
    cable.ask(SEEK).await;
    cable.cut().await;
    assert!(cable.is_waiting().await);
}

#[tokio::test]
async fn a_wait_is_not_resumed_if_a_game_began_while_the_link_was_down() {
    let mut cable = Cable::new().await;
    let id = cable.create(Who::Open).await;
    cable.ask(SEEK).await;
    cable.cut().await;
    let mut bob = log_in(cable.server.connect(), "bob").await;
    bob.ask(&Request::Match(id, Command::Join)).await.unwrap();
    assert!(!cable.is_waiting().await);
}

#[tokio::test]
async fn a_wait_is_not_resumed_once_its_owner_has_gone_back_to_an_older_game() {
    let mut cable = Cable::new().await;
    let id = cable.create(Who::Me).await;
    cable.ask(SEEK).await;
    let play = Play::text("a");
    let request = Request::Match(id, Command::Move { play, rev: None });
    cable.ask(request).await;
    cable.cut().await;
    assert!(!cable.is_waiting().await);
}
