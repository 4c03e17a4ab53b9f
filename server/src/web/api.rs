//! `/api`: a login, and then the pipe's commands and events, one to a message.

use std::{future::poll_fn, rc::Rc, time::Duration};

use parlor_json::{Conversation, Login, error_line};
use parlor_protocol::{Code, Invitation, Refusal};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use super::{
    http::Upgrade,
    lines::{Lines, NOT_TEXT},
    socket::{Received, Socket},
};
use crate::{
    hub::Hub,
    net::{Ending, converse},
    reach::Reach,
    session::{Peer, Session},
    stream::Stream,
};

/// The server's own links, for the welcome.
pub struct Links {
    invitations: Vec<String>,
    warning: Option<&'static str>,
    public_url: Option<String>,
}

impl Links {
    pub fn new(reach: &Reach, peer: Peer) -> Self {
        let invitations = reach.links_for(peer);
        Self {
            warning: invitations.first().and_then(|link| reach.warning(link)),
            invitations: invitations.iter().map(Invitation::to_string).collect(),
            public_url: reach.public_url.as_ref().map(Invitation::to_string),
        }
    }
}

/// What only the start and the end need is boxed, so that an idle
/// connection's task stays small.
pub async fn serve(hub: &Hub, stream: Box<dyn Stream>, upgrade: Upgrade, links: Links) {
    let Some((session, lines)) = Box::pin(open(hub, stream, upgrade, links)).await else {
        return;
    };
    converse(hub, session, &*lines).await;
    if let Some(closing) = Rc::into_inner(lines).map(|lines| Box::pin(lines.close())) {
        closing.await;
    }
}

/// Answers the login with a refusal, whatever it says.
pub async fn turn_away(stream: Box<dyn Stream>, upgrade: Upgrade, why: Refusal, time: Duration) {
    let mut socket = Socket::new(stream, upgrade.unread).await;
    let login = read_login(&mut socket, time).await.unwrap_or_default();
    refuse(socket, login.refuse(&why)).await;
}

async fn open(
    hub: &Hub,
    stream: Box<dyn Stream>,
    upgrade: Upgrade,
    links: Links,
) -> Option<(Rc<Session>, Rc<Lines>)> {
    let mut socket = Socket::new(stream, upgrade.unread).await;
    match read_login(&mut socket, hub.policy().handshake_time).await {
        Ok(login) => return log_in(hub, socket, &login, upgrade.visitor.peer, &links).await,
        Err(Ending::Silent) => socket.close(CloseCode::Normal).await,
        Err(Ending::Refused(why)) => {
            refuse(socket, error_line(why.code.as_str(), why.message.as_str())).await;
        }
    }
    None
}

async fn read_login(socket: &mut Socket, time: Duration) -> Result<Login, Ending> {
    let first_message = async {
        loop {
            match poll_fn(|cx| socket.poll_receive(cx)).await? {
                Received::Text(text) => return Ok(Login::parse(&text)),
                Received::Binary(_) => return Err(Code::BadRequest.because(NOT_TEXT).into()),
                Received::Ping | Received::Pong => tokio::task::yield_now().await,
            }
        }
    };
    let late = |_| Code::Limit.because("the login took too long (--handshake-time)");
    timeout(time, first_message).await.map_err(late)?
}

async fn log_in(
    hub: &Hub,
    mut socket: Socket,
    login: &Login,
    peer: Peer,
    links: &Links,
) -> Option<(Rc<Session>, Rc<Lines>)> {
    let admitted = async { hub.authenticate(login.admission()?.clone(), peer).await };
    let identity = match admitted.await {
        Ok(identity) => identity,
        Err(why) => {
            refuse(socket, login.refuse(&why)).await;
            return None;
        }
    };
    socket.queue(login.welcome(
        &identity.name,
        &links.invitations,
        links.warning,
        links.public_url.as_deref(),
    ));
    let lines = Rc::new(Lines::new(socket, Conversation::new(identity.name.clone())));
    Some((hub.connect(Session::new(identity, &lines)), lines))
}

async fn refuse(mut socket: Socket, error: String) {
    socket.queue(error);
    socket.close(CloseCode::Policy).await;
}
