//! The way to a server behind a web proxy: a WebSocket that carries the same bytes as the server's own port.

use std::{io, net::SocketAddr};

use parlor_protocol::{Address, Invitation, text};
use parlor_websocket::{ByteStream, PATH};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::{Error, handshake::client::Response};

use super::{connection::Stream, tls};

const LONGEST_REASON: usize = 200;

pub enum Failure {
    /// Nothing there speaks HTTP.
    NoWebServer,
    /// With what it has answered.
    Refused(String),
    /// With what is wrong with its certificate.
    Unvouched(String),
}

impl From<io::Error> for Failure {
    fn from(_: io::Error) -> Self {
        Self::NoWebServer
    }
}

pub async fn dial(socket: SocketAddr) -> io::Result<TcpStream> {
    let tcp = TcpStream::connect(socket).await?;
    tcp.set_nodelay(true)?;
    Ok(tcp)
}

/// By HTTPS or else by HTTP, so an address with no scheme will do. The proxy is trusted with nothing either way.
pub async fn connect(socket: SocketAddr, address: &Address) -> Result<Box<dyn Stream>, Failure> {
    let (stream, https) = match tls::to_proxy(dial(socket).await?, &address.host).await {
        Ok(stream) => (stream, true),
        Err(_) => (Box::new(dial(socket).await?) as Box<dyn Stream>, false),
    };
    open_wire(stream, https, address).await
}

/// By HTTPS alone, to a web server that a browser would accept. That may be the Parlor server itself.
pub async fn connect_vouched(
    tcp: TcpStream,
    address: &Address,
) -> Result<Box<dyn Stream>, Failure> {
    match tls::to_vouched(tcp, &address.host).await {
        Ok(stream) => open_wire(stream, true, address).await,
        Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(Failure::Unvouched(
            text::clean(&error.to_string()).to_string(),
        )),
        Err(error) => Err(Failure::Refused(error.to_string())),
    }
}

async fn open_wire(
    stream: Box<dyn Stream>,
    https: bool,
    address: &Address,
) -> Result<Box<dyn Stream>, Failure> {
    let root = Invitation {
        https,
        ..address.clone().into()
    };
    let url = root.to_string().replacen("http", "ws", 1);
    match ByteStream::connect(stream, &format!("{}{PATH}", url.trim_end_matches('/'))).await {
        Ok(stream) => Ok(Box::new(stream)),
        Err(Error::Http(response)) => Err(Failure::Refused(explain(&response))),
        Err(_) => Err(Failure::NoWebServer),
    }
}

/// A Parlor server behind the proxy gives its reason as plain text.
fn explain(response: &Response) -> String {
    let answer = format!("the web server there answers {}", response.status());
    let kind = response.headers().get("content-type");
    let is_text = kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/plain"));
    let body = response
        .body()
        .as_deref()
        .filter(|_| is_text)
        .unwrap_or_default();
    let reason = text::clean(String::from_utf8_lossy(body).trim());
    match String::from_iter(reason.chars().take(LONGEST_REASON)).as_str() {
        "" => answer,
        reason => format!("{answer} ({reason})"),
    }
}
