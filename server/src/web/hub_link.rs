//! A WebSocket's connection to the hub: the wire protocol, through memory.

use std::rc::Rc;

use bytes::BytesMut;
use futures_util::{FutureExt, StreamExt};
use parlor_protocol::{
    Code, Event, Name, Refusal,
    family::{AnyEvent, AnyRequest, Families, devices::Admission},
    wire::{self, Delivery, Hello},
};
use tokio::{
    io::{AsyncWriteExt, DuplexStream, ReadHalf, WriteHalf},
    select,
    sync::mpsc,
    task::spawn_local,
    time::Instant,
};
use tokio_util::codec::{FramedRead, LengthDelimitedCodec};

use crate::{hub::Hub, net, session::Peer};

/// The most bytes on their way in each direction. Beyond that, the hub sees a peer that is slow to read.
const IN_FLIGHT: usize = 16 * 1024;
/// Room for several updates. It grows for a larger frame.
const CAPACITY: usize = 512;

/// Opens connections to the hub from any thread.
#[derive(Clone)]
pub struct Dialer(mpsc::UnboundedSender<(DuplexStream, Peer)>);

/// It must be called inside the hub's `LocalSet`.
pub fn listen(hub: Rc<Hub>) -> Dialer {
    let (calls, mut incoming) = mpsc::unbounded_channel::<(DuplexStream, Peer)>();
    spawn_local(async move {
        while let Some((stream, peer)) = incoming.recv().await {
            let stream = Box::new(stream);
            spawn_local(net::serve(hub.clone(), stream, peer, Instant::now()));
        }
    });
    Dialer(calls)
}

impl Dialer {
    /// A link that the hub has welcomed, and the name that it gave.
    pub async fn log_in(
        &self,
        admission: &Admission,
        peer: Peer,
    ) -> Result<(HubLink, Name), Refusal> {
        let (ours, theirs) = tokio::io::duplex(IN_FLIGHT);
        // A call that cannot be sent is dropped, which the first read shows.
        let _ = self.0.send((theirs, peer));
        let (reader, writer) = tokio::io::split(ours);
        let mut link = HubLink {
            frames: FramedRead::with_capacity(reader, wire::codec(wire::MAX_EVENT), CAPACITY),
            writer,
            unsent: [Hello::speaking(Families::ALL).frame(), admission.frame()].concat(),
        };
        while link.is_sending() {
            link.write().await;
        }
        let _hello = link.frames.next().await;
        while let Some(Ok(frame)) = link.frames.next().await {
            match decode(&frame) {
                Some((_, AnyEvent::Core(Event::Welcome(name)))) => return Ok((link, name)),
                Some((_, AnyEvent::Core(Event::Error(refusal)))) => return Err(refusal),
                Some(_) | None => {}
            }
        }
        Err(Code::Storage.because("the server is stopping"))
    }
}

pub struct HubLink {
    frames: FramedRead<ReadHalf<DuplexStream>, LengthDelimitedCodec>,
    writer: WriteHalf<DuplexStream>,
    unsent: Vec<u8>,
}

/// What has happened on a link.
pub enum Progress {
    Received(Delivery, AnyEvent),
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
        select! {
            biased;
            written = self.writer.write(&self.unsent), if !self.unsent.is_empty() => {
                self.note_written(written);
                Progress::Sent
            }
            frame = self.frames.next() => received(frame),
        }
    }

    /// What has begun to arrive already, if it can be had without waiting.
    pub fn more(&mut self) -> Option<Progress> {
        if self.frames.read_buffer().is_empty() {
            return None;
        }
        self.frames.next().now_or_never().map(received)
    }

    async fn write(&mut self) {
        let written = self.writer.write(&self.unsent).await;
        self.note_written(written);
    }

    /// A hub that has hung up takes nothing more, but its last words are still to be read.
    fn note_written(&mut self, written: std::io::Result<usize>) {
        self.unsent.drain(..written.unwrap_or(self.unsent.len()));
    }
}

fn received(frame: Option<std::io::Result<BytesMut>>) -> Progress {
    let event = frame.and_then(|frame| decode(&frame.ok()?));
    event.map_or(Progress::Closed, |(delivery, event)| {
        Progress::Received(delivery, event)
    })
}

/// The hub is of this release, so it sends nothing that cannot be read.
fn decode(frame: &[u8]) -> Option<(Delivery, AnyEvent)> {
    let (delivery, event) = AnyEvent::decode(frame).ok()?;
    Some((delivery, event?))
}
