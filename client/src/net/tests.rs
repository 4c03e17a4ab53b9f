//! Connections and links, against a server that the test plays by hand.

use std::{cell::RefCell, rc::Rc};

use futures_util::StreamExt;
use parlor_protocol::{
    Command, Credentials, Event, LobbyRequest, Login, MatchEvent, Request, Secret, ServerId, Setup,
    TournamentRequest, Variant, Who,
    club::Terms,
    wire::{self, Delivery, Hello},
};
use tokio::{
    io::{AsyncWriteExt, DuplexStream},
    net::TcpListener,
};
use tokio_util::codec::{FramedRead, LengthDelimitedCodec};

use super::{Caller, Connection, Greeted, Incoming, Link, Remote};
use crate::{embedded, home::Home};

const SEEK: Request = Request::Lobby(LobbyRequest::Seek(Some(Terms::new(Variant::Six, None))));
const TV: Request = Request::Lobby(LobbyRequest::Tv);

async fn log_in(stream: impl super::Stream + 'static, name: &str) -> Connection {
    let login = Login {
        credentials: Credentials::name(name, Secret([0; 32])),
        password: None,
    };
    let greeted = Greeted::over(Box::new(stream), false).await.unwrap();
    greeted.log_in(&login).await.unwrap()
}

/// The server's end of a connection.
struct Peer(FramedRead<DuplexStream, LengthDelimitedCodec>);

impl Peer {
    async fn start() -> (Self, Connection) {
        let (ours, theirs) = tokio::io::duplex(1 << 16);
        let mut peer = Self(FramedRead::new(ours, wire::codec(wire::MAX_REQUEST)));
        let hello = Hello::CURRENT.frame();
        peer.0.get_mut().write_all(&hello).await.unwrap();
        let greeting = Event::Greeting {
            server: ServerId([0; 16]),
            password: false,
            public_url: None,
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

    async fn send(&mut self, delivery: Delivery, event: impl Into<Event>) {
        let frame = wire::frame(&(delivery, event.into()));
        self.0.get_mut().write_all(&frame).await.unwrap();
    }

    /// All that was asked, once the connection has been dropped.
    async fn requests(self) -> Vec<Request> {
        let decode = |frame: std::io::Result<_>| {
            let frame: tokio_util::bytes::BytesMut = frame.unwrap();
            wire::decode(&frame).unwrap()
        };
        self.0.map(decode).collect().await
    }
}

#[tokio::test]
async fn a_server_of_another_version_is_refused_with_both_versions_and_its_page() {
    let later = wire::VERSION + 1;
    let versions = format!("version {later} and the client {}", wire::VERSION);
    for own_page in [None, Some("https://club.example/")] {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (address, folder) = (listener.local_addr().unwrap(), tempfile::tempdir().unwrap());
        let hello = Hello {
            version: later,
            refusal: own_page.map(|page| format!("{versions}; open {page}").into()),
        };
        let greet = async {
            let (mut stream, _) = listener.accept().await.unwrap();
            stream.write_all(&hello.frame()).await.unwrap();
            stream
        };
        let caller = Caller {
            destination: Remote::at(address.into(), false).into(),
            name: "ada".parse().unwrap(),
            password: None,
            home: Home(folder.path().into()),
            may_search: false,
        };
        let (outcome, _open) = tokio::join!(caller.connect(), greet);
        let error = outcome.err().unwrap();
        let page = own_page.map_or(format!("http://{address}/"), Into::into);
        let message = error.to_string();
        assert!(
            message.contains(&versions) && message.ends_with(&page),
            "{message}"
        );
        assert!(!error.may_pass());
    }
}

#[tokio::test]
async fn after_a_reconnect_only_what_is_safe_to_repeat_is_sent_again() {
    let (first, connection) = Peer::start().await;
    let (mut second, next) = Peer::start().await;
    let next = Rc::new(RefCell::new(Some(next)));
    let mut link = Link::new(connection, move || {
        let next = next.clone();
        async move { Ok(next.take().unwrap()) }
    });
    let resign = Request::command("k7qm".parse().unwrap(), Command::Resign);
    link.send(resign.clone());
    link.send(TV);
    link.send(resign.clone());
    drop(first);
    second.send(Delivery::Reply, Event::Done).await;

    assert!(matches!(link.next().await, Ok(Incoming::Down(_))));
    let unsure = link.next().await.unwrap();
    assert!(matches!(unsure, Incoming::Reply(request, Event::Error(_)) if request == resign));
    assert!(matches!(link.next().await, Ok(Incoming::Up)));
    let repeated = link.next().await.unwrap();
    assert!(matches!(
        repeated,
        Incoming::Reply(Request::Lobby(LobbyRequest::Tv), Event::Done)
    ));
    let in_its_turn = link.next().await.unwrap();
    assert!(matches!(in_its_turn, Incoming::Reply(request, Event::Error(_)) if request == resign));
    drop(link);
    assert_eq!(second.requests().await, [TV]);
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
        let created = self.ask(Request::create(setup)).await;
        created.match_id().unwrap()
    }

    async fn cut(&mut self) {
        self.relay.abort();
        while !matches!(self.link.next().await.unwrap(), Incoming::Down(_)) {}
    }

    /// Lets the link come back, and tries whether someone who wants the same game is paired with it.
    async fn is_waiting(&mut self) -> bool {
        self.ask(TournamentRequest::List.into()).await;
        let mut cy = log_in(self.server.connect(), "cy").await;
        matches!(
            cy.ask(&SEEK).await.unwrap(),
            Event::Match(MatchEvent::Snapshot(_))
        )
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
    bob.ask(&Request::command(id, Command::Join)).await.unwrap();
    assert!(!cable.is_waiting().await);
}
