//! The client's half of `bore`'s protocol: JSON messages, each ended by a zero byte.
//!
//! A control connection claims a public port, and hears of each guest there. A further connection accepts that
//! guest, and from then on carries its bytes. `bore`'s own client would pass guests on through loopback, where they
//! could not be told from the server's own machine, and would not notice a silent server.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use futures_util::{SinkExt, StreamExt};
use parlor_protocol::{Address, text};
use ring::hmac;
use serde::{Deserialize, Serialize};
use tokio::{net::TcpStream, time::timeout};
use tokio_util::codec::{AnyDelimiterCodec, Framed};

use crate::sha256;

pub const CONTROL_PORT: u16 = 7835;
const LONGEST_MESSAGE: usize = 256;
/// A server sends a heartbeat twice a second.
const PATIENCE: Duration = Duration::from_secs(10);
const PORT_IN_USE: &str = "port already in use";
const NOT_BORE: &str = "what answers there is not a bore server";

#[derive(Serialize)]
enum Request<'a> {
    Authenticate(&'a str),
    Hello(u16),
    Accept(&'a Guest),
}

#[derive(Deserialize)]
enum Message {
    Challenge(String),
    Hello(u16),
    Heartbeat,
    Connection(Guest),
    Error(String),
}

/// Someone who waits at the public port.
#[derive(Serialize, Deserialize)]
pub struct Guest(String);

/// The answer to a request for a port.
pub enum Claim {
    Granted(u16),
    InUse,
    Refused(String),
}

pub struct Connection(Framed<TcpStream, AnyDelimiterCodec>);

impl Connection {
    pub async fn open(server: &Address, secret: Option<&str>) -> Result<Self> {
        let connecting = TcpStream::connect((server.host.as_str(), server.port));
        let stream = timeout(PATIENCE, connecting).await;
        let stream = stream.map_err(|_| anyhow!("it does not answer"))??;
        stream.set_nodelay(true)?;
        let codec = AnyDelimiterCodec::new_with_max_length(vec![0], vec![0], LONGEST_MESSAGE);
        let mut connection = Self(Framed::new(stream, codec));
        if let Some(secret) = secret {
            connection.authenticate(secret).await?;
        }
        Ok(connection)
    }

    async fn authenticate(&mut self, secret: &str) -> Result<()> {
        let Ok(Message::Challenge(uuid)) = self.receive().await else {
            bail!("it asks for no secret, so leave out --via-secret");
        };
        let challenge = hex::decode(uuid.replace('-', "")).context(NOT_BORE)?;
        let key = hmac::Key::new(hmac::HMAC_SHA256, &sha256(secret.as_bytes()));
        let tag = hex::encode(hmac::sign(&key, &challenge));
        self.send(Request::Authenticate(&tag)).await
    }

    /// Asks for this public port, or with 0 for any. Only a connection that is granted one is of further use.
    pub async fn claim(&mut self, port: u16) -> Result<Claim> {
        self.send(Request::Hello(port)).await?;
        match self.receive().await? {
            Message::Hello(port) => Ok(Claim::Granted(port)),
            Message::Error(why) if why == PORT_IN_USE => Ok(Claim::InUse),
            Message::Error(why) => Ok(Claim::Refused(text::quote(&why))),
            Message::Challenge(_) => bail!("it asks for a secret, so give that with --via-secret"),
            Message::Heartbeat | Message::Connection(_) => bail!(NOT_BORE),
        }
    }

    pub async fn next_guest(&mut self) -> Result<Guest> {
        loop {
            match self.receive().await? {
                Message::Connection(guest) => return Ok(guest),
                Message::Heartbeat => {}
                Message::Error(why) => bail!("it says {}", text::quote(&why)),
                Message::Challenge(_) | Message::Hello(_) => bail!(NOT_BORE),
            }
        }
    }

    /// The server says nothing between its challenge and this request, so none of the guest's bytes have been read.
    pub async fn accept(mut self, guest: &Guest) -> Result<TcpStream> {
        self.send(Request::Accept(guest)).await?;
        Ok(self.0.into_inner())
    }

    async fn send(&mut self, request: Request<'_>) -> Result<()> {
        Ok(self.0.send(serde_json::to_string(&request)?).await?)
    }

    async fn receive(&mut self) -> Result<Message> {
        let frame = timeout(PATIENCE, self.0.next()).await;
        let frame = frame.map_err(|_| anyhow!("it has gone silent"))?;
        let frame = frame.context("it closed the connection")??;
        serde_json::from_slice(&frame).map_err(|_| anyhow!(NOT_BORE))
    }
}
