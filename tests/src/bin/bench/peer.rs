//! The least that a client can be: frames in and out, with no buffer at rest. It serves for the floor too.

use std::{future::poll_fn, mem::MaybeUninit, pin::Pin, task::ready};

use anyhow::{Result, bail, ensure};
use parlor::net::Stream;
use parlor_protocol::{
    Event, MatchEvent, Request,
    wire::{self, Delivery, Hello},
};
use parlor_tests::bot;
use tokio::io::{AsyncRead, AsyncWriteExt, ReadBuf};

pub struct Peer {
    stream: Box<dyn Stream>,
    unread: Vec<u8>,
}

/// The first frame without its length, if it is all there.
fn first_frame(bytes: &[u8]) -> Option<&[u8]> {
    let (len, rest) = bytes.split_first_chunk()?;
    rest.get(..u32::from_be_bytes(*len) as usize)
}

impl Peer {
    pub fn new(stream: Box<dyn Stream>) -> Self {
        Self {
            stream,
            unread: Vec::new(),
        }
    }

    pub async fn log_in(mut self, name: &str) -> Result<Self> {
        self.send(&[Hello::CURRENT.frame(), wire::frame(&bot::login(name))].concat())
            .await?;
        ensure!(
            self.frame(Hello::decode).await? == Some(Hello::CURRENT),
            "the server refused the hello"
        );
        while !matches!(self.event().await?.1, Event::Ready) {}
        Ok(self)
    }

    pub async fn send(&mut self, frames: &[u8]) -> Result<()> {
        self.stream.write_all(frames).await?;
        Ok(self.stream.flush().await?)
    }

    /// Shows the next frame to `look`. It can be cancelled without losing anything.
    pub async fn frame<T>(&mut self, look: impl Fn(&[u8]) -> T) -> Result<T> {
        poll_fn(|cx| {
            loop {
                if let Some(frame) = first_frame(&self.unread) {
                    let (seen, used) = (look(frame), wire::PREFIX + frame.len());
                    self.unread = self.unread[used..].to_vec();
                    return Ok(seen).into();
                }
                let mut space = [MaybeUninit::uninit(); 4096];
                let mut read = ReadBuf::uninit(&mut space);
                ready!(Pin::new(&mut self.stream).poll_read(cx, &mut read))?;
                if read.filled().is_empty() {
                    return Err(anyhow::anyhow!("the subject closed a connection")).into();
                }
                self.unread.extend_from_slice(read.filled());
            }
        })
        .await
    }

    /// Answers a ping, and fails on a refusal.
    async fn heed(&mut self, decoded: (Delivery, Event)) -> Result<(Delivery, Event)> {
        match decoded {
            (_, Event::Ping) => self.send(&wire::frame(&Request::Pong)).await?,
            (_, Event::Error(refusal)) => return Err(refusal.into()),
            _ => {}
        }
        Ok(decoded)
    }

    pub async fn event(&mut self) -> Result<(Delivery, Event)> {
        let decoded = self.frame(|frame| wire::decode(frame)).await??;
        self.heed(decoded).await
    }

    /// Sends a request without waiting for its reply.
    pub async fn request(&mut self, request: &Request) -> Result<()> {
        self.send(&wire::frame(request)).await
    }

    pub async fn ask(&mut self, request: &Request) -> Result<Event> {
        self.request(request).await?;
        loop {
            if let (Delivery::Reply, event) = self.event().await? {
                return Ok(event);
            }
        }
    }

    /// Reads up to the frame that `is_due`. Any other update or reply on the way is an error.
    pub async fn expect(&mut self, is_due: impl Fn(&[u8]) -> bool) -> Result<()> {
        while let Some(other) = self
            .frame(|frame| (!is_due(frame)).then(|| wire::decode(frame)))
            .await?
        {
            if let (Delivery::Reply, event) | (_, event @ Event::Match(MatchEvent::Update(_))) =
                Box::pin(self.heed(other?)).await?
            {
                bail!("a move was followed by {event:?}");
            }
        }
        Ok(())
    }

    /// Reads whatever comes, and answers pings, for as long as the connection lasts.
    pub async fn idle(&mut self) -> Result<()> {
        let (ping, pong) = (
            wire::encode(&(Delivery::Push, Event::Ping)),
            wire::frame(&Request::Pong),
        );
        loop {
            if self.frame(|frame| frame == ping).await? {
                self.send(&pong).await?;
            }
        }
    }
}
