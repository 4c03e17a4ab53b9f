//! `/api`: a login, and then the pipe's commands and events, one to a message.

use std::convert::Infallible;

use parlor_json::{Conversation, Login, Tracker, error_line};
use parlor_protocol::{Code, Event, Refusal, Request, family::AnyEvent, wire::Delivery};
use tokio::{
    select,
    time::{Instant, sleep, timeout_at},
};

use super::{
    http::Upgrade,
    hub_link::{Dialer, HubLink, Progress},
    site::Site,
    socket::{Received, Socket},
    visitor::Visitor,
};
use crate::{net::Ending, rate::Rate};

const NOT_TEXT: &str = "a command is a text message";

/// `deadline` is for the login.
pub async fn serve(site: &Site, dialer: &Dialer, upgrade: Upgrade, deadline: Instant) {
    let mut socket = Socket::new(upgrade.stream, upgrade.unread).await;
    let welcomed = Box::pin(log_in(site, dialer, &mut socket, upgrade.visitor, deadline));
    let error = match welcomed.await {
        Ok(mut relay) => {
            let Err(ending) = relay.run(&mut socket).await;
            last_words(ending)
        }
        Err(error) => error,
    };
    Box::pin(socket.close(error)).await;
}

/// Answers the login with a refusal, whatever it says.
pub async fn turn_away(upgrade: Upgrade, refusal: Refusal, deadline: Instant) {
    let mut socket = Socket::new(upgrade.stream, upgrade.unread).await;
    let login = read_login(&mut socket, deadline).await.unwrap_or_default();
    socket.close(Some(login.refuse(&refusal))).await;
}

fn last_words(ending: Ending) -> Option<String> {
    match ending {
        Ending::Silent => None,
        Ending::Refused(why) => Some(error_line(why.code.as_str(), why.message.as_str())),
    }
}

async fn read_login(socket: &mut Socket, deadline: Instant) -> Result<Login, Ending> {
    let first_message = async {
        loop {
            match socket.receive().await? {
                Received::Text(text) => return Ok(Login::parse(&text)),
                Received::Binary => return Err(Code::BadRequest.because(NOT_TEXT).into()),
                Received::Ping | Received::Pong => socket.flush().await?,
            }
        }
    };
    let late = |_| Code::Limit.because("the login took too long (--handshake-time)");
    timeout_at(deadline, first_message).await.map_err(late)?
}

/// The error is the connection's last line, if it has one.
async fn log_in(
    site: &Site,
    dialer: &Dialer,
    socket: &mut Socket,
    visitor: Visitor,
    deadline: Instant,
) -> Result<Box<Relay>, Option<String>> {
    let login = read_login(socket, deadline).await.map_err(last_words)?;
    let admitted = async { dialer.log_in(login.admission()?, visitor.peer).await };
    let (hub, name) = admitted.await.map_err(|why| login.refuse(&why))?;

    // A stranger has no use for the addresses of the server's own network.
    let reach = site.reach.borrow().clone();
    let nearby = reach.nearby().into_iter().filter(|_| visitor.is_nearby());
    let links = reach.far().into_iter().chain(nearby);
    let links: Vec<String> = links.map(|link| link.to_string()).collect();
    let welcome = login.welcome(&name, &links);
    socket.queue(welcome).await.map_err(last_words)?;
    Ok(Box::new(Relay {
        hub,
        conversation: Conversation::new(name).sharing(site.states.clone()),
        matches: Tracker::new(std::time::Instant::now()).sharing(site.states.clone()),
        rate: Rate::per_second(site.policy.max_rate, Instant::now()),
    }))
}

/// Turns a socket's commands into requests, and the hub's events into lines.
struct Relay {
    hub: HubLink,
    conversation: Conversation,
    matches: Tracker,
    /// The hub has one too, but never sees what is answered here.
    rate: Option<Rate>,
}

impl Relay {
    async fn run(&mut self, socket: &mut Socket) -> Result<Infallible, Ending> {
        socket.flush().await?;
        loop {
            let has_room = self.conversation.has_room() && !self.hub.is_sending();
            select! {
                progress = self.hub.progress() => {
                    let mut next = Some(progress);
                    while let Some(progress) = next {
                        self.follow(progress, socket).await?;
                        next = self.hub.more();
                    }
                }
                received = socket.receive(), if has_room => {
                    self.wait_turn().await;
                    self.read(received?);
                    self.answer(socket).await?;
                }
            }
            socket.flush().await?;
        }
    }

    async fn wait_turn(&mut self) {
        let wait = self.rate.as_mut().map(|rate| rate.book(Instant::now()));
        if let Some(wait) = wait.filter(|wait| !wait.is_zero()) {
            Box::pin(sleep(wait)).await;
        }
        // A client with many commands in one packet must not keep the thread to itself.
        tokio::task::coop::consume_budget().await;
    }

    fn read(&mut self, received: Received) {
        match received {
            Received::Text(line) => {
                if let Some(request) = self.conversation.read(&line) {
                    self.hub.send(&request);
                }
            }
            Received::Binary => self.conversation.refuse(Code::BadRequest.because(NOT_TEXT)),
            Received::Pong => self.hub.send(&Request::Pong.into()),
            Received::Ping => {}
        }
    }

    async fn follow(&mut self, progress: Progress, socket: &mut Socket) -> Result<(), Ending> {
        let lines = match progress {
            Progress::Sent => return Ok(()),
            Progress::Closed => return Err(Ending::Silent),
            Progress::Received(delivery, event) => match &*event {
                AnyEvent::Core(Event::Ping) => {
                    socket.queue_ping();
                    return Ok(());
                }
                event => self.write(delivery, event),
            },
        };
        for line in lines {
            socket.queue(line).await?;
        }
        self.answer(socket).await
    }

    fn write(&mut self, delivery: Delivery, event: &AnyEvent) -> Vec<String> {
        self.matches.receive(event, std::time::Instant::now());
        self.conversation.write(delivery, event, &self.matches)
    }

    /// Queues the replies that need no hub, once their turn has come.
    async fn answer(&mut self, socket: &mut Socket) -> Result<(), Ending> {
        while let Some(line) = self.conversation.next_ready() {
            socket.queue(line).await?;
        }
        Ok(())
    }
}
