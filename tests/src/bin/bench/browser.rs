//! The least that a client of `/api` can be. It reads a state without parsing it.

use anyhow::{Context, Result, bail, ensure};
use futures_util::{SinkExt, StreamExt};
use parlor::net::Stream;
use parlor_tests::api;
use serde_json::{Value, json};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Message, Utf8Bytes, protocol::WebSocketConfig},
};

pub struct Browser(WebSocketStream<Box<dyn Stream>>);

fn is_reply(line: &str) -> bool {
    line.ends_with(r#""reply":true}"#)
}

impl Browser {
    pub async fn log_in(stream: Box<dyn Stream>, name: Option<&str>) -> Result<Self> {
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let opened = client_async_with_config("ws://localhost/api", stream, Some(config)).await?;
        let mut browser = Self(opened.0);
        let login = name.map_or(json!({"cmd": "login"}), api::login);
        browser.ask(login).await.map(|_| browser)
    }

    pub async fn send(&mut self, command: String) -> Result<()> {
        Ok(self.0.send(Message::text(command)).await?)
    }

    /// Answers pings, and fails on a refusal. It can be cancelled without losing anything.
    async fn line(&mut self) -> Result<Utf8Bytes> {
        loop {
            let message = self.0.next().await;
            if let Message::Text(line) = message.context("the subject closed a connection")?? {
                ensure!(!line.starts_with(r#"{"event":"error""#), "{line}");
                return Ok(line);
            }
        }
    }

    pub async fn ask(&mut self, command: Value) -> Result<Value> {
        self.send(command.to_string()).await?;
        loop {
            let line = self.line().await?;
            if is_reply(&line) {
                return Ok(serde_json::from_str(&line)?);
            }
        }
    }

    /// Reads up to the state that `is_due`, and returns its length.
    pub async fn expect(&mut self, is_due: impl Fn(&str) -> bool, as_reply: bool) -> Result<usize> {
        loop {
            let line = self.line().await?;
            if is_due(&line) && is_reply(&line) == as_reply {
                return Ok(line.len());
            } else if is_reply(&line) {
                bail!("a move was followed by {line}");
            }
        }
    }

    /// Repeats a command for ever, with several always under way, whatever the answers.
    pub async fn flood(&mut self, command: &str) -> Result<()> {
        for _ in 0..8 {
            self.send(command.into()).await?;
        }
        loop {
            let message = self.0.next().await;
            if message
                .context("the subject closed a connection")??
                .is_text()
            {
                self.send(command.into()).await?;
            }
        }
    }

    /// Reads whatever comes, for as long as the connection lasts.
    pub async fn idle(&mut self) -> Result<()> {
        loop {
            self.line().await?;
        }
    }
}
