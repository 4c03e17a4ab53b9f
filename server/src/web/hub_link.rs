//! A WebSocket's connection to the hub: the wire protocol, through memory.

use std::{future::poll_fn, pin::Pin, rc::Rc, sync::Arc, task::Poll};

use bytes::BytesMut;
use futures_util::{FutureExt, StreamExt};
use parlor_protocol::{
    Code, Event, Name, Refusal,
    family::{AnyEvent, AnyRequest, Families, devices::Admission},
    wire::{self, Delivery, Hello},
};
use tokio::{
    io::{AsyncWrite, AsyncWriteExt},
    sync::mpsc,
    task::spawn_local,
    time::Instant,
};
use tokio_util::codec::{FramedRead, LengthDelimitedCodec};

use super::{
    bell::Bell,
    decoder::Decoder,
    duplex::{self, End},
};
use crate::{hub::Hub, net, session::Peer};

/// Room for several updates. It grows for a larger frame.
const CAPACITY: usize = 512;

/// The way to the hub, to be taken to the web's thread.
pub struct Switchboard {
    calls: mpsc::UnboundedSender<(End, Peer)>,
    to_hub: Arc<Bell>,
    to_web: Arc<Bell>,
}

/// It must be called inside the hub's `LocalSet`.
pub fn listen(hub: Rc<Hub>) -> Switchboard {
    let (calls, mut incoming) = mpsc::unbounded_channel::<(End, Peer)>();
    spawn_local(async move {
        while let Some((stream, peer)) = incoming.recv().await {
            let stream = Box::new(stream);
            spawn_local(net::serve(hub.clone(), stream, peer, Instant::now()));
        }
    });
    let switchboard = Switchboard {
        calls,
        to_hub: Arc::default(),
        to_web: Arc::default(),
    };
    spawn_local(switchboard.to_web.clone().ring());
    spawn_local(switchboard.to_hub.clone().answer());
    switchboard
}

/// Opens connections to the hub.
pub struct Dialer {
    switchboard: Switchboard,
    decoder: Rc<Decoder>,
}

impl Dialer {
    /// It must be called inside the web's `LocalSet`.
    pub fn new(switchboard: Switchboard) -> Self {
        spawn_local(switchboard.to_hub.clone().ring());
        spawn_local(switchboard.to_web.clone().answer());
        Self {
            switchboard,
            decoder: Rc::default(),
        }
    }

    /// A link that the hub has welcomed, and the name that it gave.
    pub async fn log_in(
        &self,
        admission: &Admission,
        peer: Peer,
    ) -> Result<(HubLink, Name), Refusal> {
        let switchboard = &self.switchboard;
        let (ours, theirs) = duplex::pair(switchboard.to_hub.clone(), switchboard.to_web.clone());
        // A call that cannot be sent is dropped, which the first read shows.
        let _ = switchboard.calls.send((theirs, peer));
        let mut link = HubLink {
            frames: FramedRead::with_capacity(ours, wire::codec(wire::MAX_EVENT), CAPACITY),
            decoder: self.decoder.clone(),
            unsent: Vec::new(),
        };
        let login = [Hello::speaking(Families::ALL).frame(), admission.frame()].concat();
        // A hub that has hung up has left its reason to be read.
        let _ = link.frames.get_mut().write_all(&login).await;
        let _hello = link.frames.next().await;
        while let Some(Ok(frame)) = link.frames.next().await {
            let event = self.decoder.decode(&frame).map(|(_, event)| event);
            match event.as_deref() {
                Some(AnyEvent::Core(Event::Welcome(name))) => return Ok((link, name.clone())),
                Some(AnyEvent::Core(Event::Error(refusal))) => return Err(refusal.clone()),
                Some(_) | None => {}
            }
        }
        Err(Code::Storage.because("the server is stopping"))
    }
}

pub struct HubLink {
    frames: FramedRead<End, LengthDelimitedCodec>,
    decoder: Rc<Decoder>,
    unsent: Vec<u8>,
}

/// What has happened on a link.
pub enum Progress {
    Received(Delivery, Rc<AnyEvent>),
    /// The hub has taken some of what was sent.
    Sent,
    Closed,
}

impl HubLink {
    /// Queues a request, which goes out during [`progress`](Self::progress).
    pub fn send(&mut self, request: &AnyRequest) {
        wire::put_frame(&mut self.unsent, request);
    }

    pub fn is_sending(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// It writes and reads at once, since the hub reads nothing from a peer that does not. It can be cancelled.
    pub async fn progress(&mut self) -> Progress {
        poll_fn(|cx| {
            if self.is_sending()
                && let Poll::Ready(written) =
                    Pin::new(self.frames.get_mut()).poll_write(cx, &self.unsent)
            {
                // A hub that has hung up takes nothing more, but its last words are still to be read.
                self.unsent.drain(..written.unwrap_or(self.unsent.len()));
                return Poll::Ready(Progress::Sent);
            }
            let frame = self.frames.poll_next_unpin(cx);
            frame.map(|frame| self.received(frame))
        })
        .await
    }

    /// What has begun to arrive already, if it can be had without waiting.
    pub fn more(&mut self) -> Option<Progress> {
        if self.frames.read_buffer().is_empty() {
            return None;
        }
        let frame = self.frames.next().now_or_never()?;
        Some(self.received(frame))
    }

    fn received(&self, frame: Option<std::io::Result<BytesMut>>) -> Progress {
        let event = frame.and_then(|frame| self.decoder.decode(&frame.ok()?));
        event.map_or(Progress::Closed, |(delivery, event)| {
            Progress::Received(delivery, event)
        })
    }
}
