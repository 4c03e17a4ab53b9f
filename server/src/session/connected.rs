use std::{
    cell::Cell,
    task::{Context, Poll, Waker},
    time::Duration,
};

use parlor_protocol::{
    Code, Event, Id, Name, Refusal,
    family::{AnyEvent, Families, Family, details::Role},
    wire::{DEAD_AFTER, PING_AFTER},
};
use tokio::{io::AsyncRead, time::Instant};

use super::{
    buffered::BufferedStream, frame::Frame, membership::Membership, peer::Peer,
    round_trip::RoundTrip,
};
use crate::{stream::Stream, task::Task};

/// With this much unsent, a connection's requests are not read, and it misses what it only watches.
const BACKLOG: usize = 64 * 1024;
/// With this much unsent, even a player is disconnected.
const MOST_UNSENT: usize = 1024 * 1024;

/// Who a connection has proved to be.
#[derive(Debug, Clone)]
pub struct Identity {
    pub name: Name,
    pub role: Role,
    pub peer: Peer,
}

/// Work that the engine does for a connection in the background. It has at most one of each kind.
#[derive(Debug, Clone, Copy)]
pub enum Search {
    Analysis,
    Exploration,
    Review,
    Puzzles,
}

/// One connection as the hub sees it: who it is, what it is in, and the way out to it.
pub struct Session {
    identity: Identity,
    families: Families,
    stream: BufferedStream,
    closed: Cell<bool>,
    matches: Membership,
    /// As the heartbeat has counted it, so that time for which the server stood still is left out.
    silence: Cell<Option<Duration>>,
    round_trip: RoundTrip,
    searches: [Cell<Option<Task>>; 4],
}

impl Session {
    pub fn new(identity: Identity, families: Families, stream: Box<dyn Stream>) -> Self {
        Self {
            identity,
            families,
            stream: BufferedStream::new(stream),
            closed: Cell::new(false),
            matches: Membership::default(),
            silence: Cell::new(None),
            round_trip: RoundTrip::default(),
            searches: Default::default(),
        }
    }

    pub fn name(&self) -> &Name {
        &self.identity.name
    }

    pub fn role(&self) -> Role {
        self.identity.role
    }

    pub fn peer(&self) -> Peer {
        self.identity.peer
    }

    pub fn speaks(&self, family: Family) -> bool {
        self.families.contains(family)
    }

    pub fn matches(&self) -> &Membership {
        &self.matches
    }

    /// Whether both are the same connection.
    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }

    /// Cancels the search of this kind that was running. The new one lasts until the connection closes.
    pub fn replace_search(&self, kind: Search, task: Option<Task>) {
        self.searches[kind as usize].set(task.filter(|_| !self.is_closed()));
    }

    pub fn is_backlogged(&self) -> bool {
        self.stream.unsent_bytes() >= BACKLOG
    }

    pub fn is_closed(&self) -> bool {
        self.closed.get()
    }

    /// Ends the connection, with a last word if there is one to say.
    pub fn close(&self, reason: Option<Refusal>) {
        if self.closed.replace(true) {
            return;
        }
        if let Some(reason) = reason {
            tracing::debug!(name = %self.name(), "closing: {reason}");
            self.stream.queue(&Frame::from(&Event::Error(reason)));
        }
        self.searches.iter().for_each(|search| search.set(None));
        self.stream.wake();
    }

    /// Whether more may be sent. A connection that has left too much unread is closed.
    fn takes_more(&self) -> bool {
        if self.stream.unsent_bytes() >= MOST_UNSENT {
            let message = "over 1 MiB of updates went unread; connect again to resume";
            self.close(Some(Code::Limit.because(message)));
        }
        !self.is_closed()
    }

    /// From the connection's own task, which writes it once it has handled all that has arrived.
    pub fn reply(&self, frame: Frame) {
        if self.takes_more() {
            self.stream.queue_owned(frame.into_reply());
        }
    }

    /// Pushes an event, unless it is of a family that this connection does not speak.
    pub fn push(&self, event: impl Into<AnyEvent>) {
        let event = event.into();
        if event.family().is_none_or(|family| self.speaks(family)) {
            self.push_frame(&Frame::from(&event));
        }
    }

    /// Pushes a frame that was encoded once for many.
    pub fn push_frame(&self, frame: &Frame) {
        if self.takes_more() {
            self.stream.queue(frame);
            self.stream.wake();
        }
    }

    /// The same for a player, who is written to at once.
    pub fn write_frame(&self, frame: &Frame) {
        if self.takes_more() {
            self.stream.queue(frame);
            self.stream.flush();
        }
    }

    /// Queues frames of a match that is only watched, without writing them yet. A connection that has fallen
    /// behind misses them, and gets the newest state once it has caught up.
    pub fn queue_watched(&self, id: Id, frames: &[u8]) {
        if self.is_closed() || self.matches.is_behind(id) {
            return;
        }
        if self.is_backlogged() {
            self.matches.fall_behind(id);
            self.stream.wake();
        } else {
            self.stream.queue(frames);
        }
    }

    /// Has the connection's task write what is queued.
    pub fn flush_soon(&self) {
        self.stream.wake();
    }

    /// Writes what is queued.
    pub fn flush(&self) {
        self.stream.flush();
    }

    pub fn note_heard(&self) {
        self.silence.set(None);
    }

    /// One beat of the heartbeat, `period` after the last: it pings a silent peer, and drops a dead one. It says
    /// whether it sent a ping.
    pub fn beat(&self, period: Duration) -> bool {
        match self.peer() {
            Peer::Owner => return false,
            Peer::Remote(_) | Peer::Tunnel => {}
        }
        if self.stream.take_progress() {
            self.note_heard();
        }
        let before = self.silence.get();
        let silence = before.map_or(Duration::ZERO, |silence| silence + period);
        self.silence.set(Some(silence));
        if silence >= DEAD_AFTER {
            self.close(None);
        }
        let pings = silence >= PING_AFTER && !self.is_closed() && !self.is_backlogged();
        if pings {
            self.ping();
        }
        pings
    }

    fn ping(&self) {
        self.round_trip.note_ping(Instant::now());
        self.push(Event::Ping);
    }

    /// Has the round trip measured, unless it was a moment ago.
    pub fn measure(&self) {
        let is_remote = self.peer() != Peer::Owner;
        if is_remote && self.round_trip.is_due(Instant::now()) && !self.is_backlogged() {
            self.ping();
        }
    }

    /// Says whether there is a new measurement.
    pub fn note_pong(&self) -> bool {
        self.round_trip.note_pong(Instant::now())
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip.get()
    }

    /// For the connection's task: what the peer sends.
    pub fn reader(&self) -> impl AsyncRead + Unpin {
        &self.stream
    }

    /// For the connection's task, each time that it runs. It is woken to write, to read on, and to end.
    pub fn set_waker(&self, waker: &Waker) {
        self.stream.set_waker(waker);
    }

    /// For the connection's task: writes what is queued, and says whether all of it went. An error closes the
    /// connection.
    pub fn write(&self, cx: &mut Context<'_>) -> bool {
        let was_backlogged = self.is_backlogged();
        let written = self.stream.poll_drain(cx);
        if let Poll::Ready(Err(_)) = written {
            self.close(None);
        }
        if was_backlogged && !self.is_backlogged() {
            // Its requests can be read again.
            self.stream.wake();
        }
        matches!(written, Poll::Ready(Ok(())))
    }

    /// Gives back the stream and what was never sent.
    pub fn hang_up(&self) -> (Box<dyn Stream>, Vec<u8>) {
        self.stream.hang_up()
    }
}

#[cfg(test)]
mod tests {
    use std::{
        sync::{
            Arc,
            atomic::{AtomicBool, Ordering::Relaxed},
        },
        task::Wake,
    };

    use super::*;
    use crate::session::testing::Client;

    #[test]
    fn silence_brings_pings_and_then_the_end_but_never_for_the_owner() {
        let second = Duration::from_secs(1);
        let (ada, host) = (Client::remote("ada"), Client::owner("host"));
        let pinged: Vec<bool> = (0..7).map(|_| ada.beat(second)).collect();
        assert_eq!(pinged, [false, false, false, false, false, true, true]);
        ada.note_heard();
        for _ in 0..=15 {
            assert!(!ada.is_closed());
            ada.beat(second);
            host.beat(second);
        }
        assert!(ada.is_closed() && !host.is_closed());
    }

    #[derive(Default)]
    struct Woken(AtomicBool);

    impl Wake for Woken {
        fn wake(self: Arc<Self>) {
            self.0.store(true, Relaxed);
        }
    }

    #[test]
    fn reading_goes_on_when_the_socket_takes_a_whole_backlog_at_once() {
        let (ada, woken) = (Client::remote("ada"), Arc::<Woken>::default());
        let waker = Waker::from(woken.clone());
        ada.set_waker(&waker);
        while !ada.is_backlogged() {
            ada.reply(Frame::from(&Event::Done));
        }
        assert!(!woken.0.load(Relaxed));
        assert!(ada.write(&mut Context::from_waker(&waker)));
        assert!(woken.0.load(Relaxed));
    }

    #[test]
    fn a_familys_event_is_pushed_only_to_those_who_speak_it() {
        let access = parlor_protocol::family::details::Event::Access(Default::default());
        let (new, old) = (Client::remote("ada"), Client::released("bob"));
        new.push(access.clone());
        old.push(access.clone());
        assert_eq!((new.events(), old.events()), (vec![access.into()], vec![]));
    }
}
