use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};

use parlor_protocol::{
    Code, Event, Id, LobbyEvent, MatchEvent, Name, PeopleEvent, Refusal, Role,
    wire::{DEAD_AFTER, Delivery, PING_AFTER},
};
use tokio::{sync::Notify, time::Instant};

use super::{
    event::SharedEvent,
    membership::Membership,
    outlet::{Outbox, Outlet},
    peer::Peer,
    round_trip::RoundTrip,
};
use crate::{
    store::{Form, Renaming},
    task::Task,
};

/// With this much unsent, a connection's requests are not read, and it misses what it only watches.
const BACKLOG: usize = 64 * 1024;
/// With this much unsent beside its longest reply, even a player is disconnected.
const MOST_UNSENT: usize = 1024 * 1024;

/// Who a connection has proved to be.
#[derive(Debug, Clone)]
pub struct Identity {
    pub name: Name,
    pub role: Role,
    pub peer: Peer,
    /// `None` for a guest, and for the owner under someone else's name.
    pub device: Option<Id>,
    pub standing: Standing,
}

/// How a connection stands with other people.
#[derive(Debug, Clone, Default)]
pub struct Standing {
    /// The other names that its device has.
    pub other_names: Vec<Name>,
    /// Whose chat and challenges it is not sent.
    pub blocked: Vec<Name>,
    /// What it is to be told on arriving.
    pub notices: Vec<String>,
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
    name: Name,
    role: Cell<Role>,
    peer: Peer,
    device: Option<Id>,
    standing: RefCell<Standing>,
    outbox: Outbox,
    /// That of the latest reply, until it has been charged for.
    reply_size: Cell<usize>,
    longest_reply: Cell<usize>,
    closed: Cell<bool>,
    /// Tells the connection's task that the session has closed, or that its backlog has shrunk.
    changed: Notify,
    matches: Membership,
    /// As the heartbeat has counted it, so that time for which the server stood still is left out.
    silence: Cell<Option<Duration>>,
    round_trip: RoundTrip,
    /// Whether it has said that someone is looking at it.
    pub is_in_view: Cell<bool>,
    searches: [Cell<Option<Task>>; 4],
}

impl Session {
    pub fn new(identity: Identity, outlet: &Rc<impl Outlet + 'static>) -> Self {
        let outlet = Rc::downgrade(outlet);
        Self {
            name: identity.name,
            role: identity.role.into(),
            peer: identity.peer,
            device: identity.device,
            standing: identity.standing.into(),
            outbox: Outbox::new(outlet),
            reply_size: Cell::new(0),
            longest_reply: Cell::new(0),
            closed: Cell::new(false),
            changed: Notify::new(),
            matches: Membership::default(),
            silence: Cell::new(None),
            round_trip: RoundTrip::default(),
            is_in_view: Cell::new(false),
            searches: Default::default(),
        }
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    pub fn role(&self) -> Role {
        self.role.get()
    }

    pub fn set_role(&self, role: Role) {
        self.role.set(role);
    }

    pub fn other_names(&self) -> Vec<Name> {
        self.standing.borrow().other_names.clone()
    }

    pub fn blocked(&self) -> Vec<Name> {
        self.standing.borrow().blocked.clone()
    }

    pub fn set_blocked(&self, blocked: Vec<Name>) {
        self.standing.borrow_mut().blocked = blocked;
    }

    /// Tells a new connection of its standing, where there is anything to tell.
    pub fn tell_standing(&self) {
        if !self.blocked().is_empty() {
            self.push(PeopleEvent::Blocked(self.blocked()));
        }
        let notices = std::mem::take(&mut self.standing.borrow_mut().notices);
        for notice in notices {
            self.push(PeopleEvent::Notice(notice.into()));
        }
    }

    /// Follows someone else's change of name.
    pub fn rename_others(&self, renaming: &Renaming) {
        self.standing.borrow_mut().other_names.rename(renaming);
        let mut blocked = self.blocked();
        if blocked.contains(&renaming.old) {
            blocked.retain(|name| !renaming.is_erasure() || *name != renaming.old);
            blocked.rename(renaming);
            blocked.sort();
            self.set_blocked(blocked.clone());
            self.push(PeopleEvent::Blocked(blocked));
        }
    }

    /// Whether it comes from someone whom this person has blocked.
    fn is_unwanted(&self, event: &Event) -> bool {
        let from = if let Event::Match(MatchEvent::Chat { from, .. }) = event {
            from
        } else if let Event::Lobby(LobbyEvent::Challenge(challenge)) = event {
            &challenge.from
        } else {
            return false;
        };
        self.standing.borrow().blocked.contains(from)
    }

    pub fn device(&self) -> Option<Id> {
        self.device
    }

    pub fn peer(&self) -> Peer {
        self.peer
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
        self.outbox.unsent_bytes() >= BACKLOG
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
            self.outbox.queue(Delivery::Push, &reason.into());
        }
        self.searches.iter().for_each(|search| search.set(None));
        self.changed.notify_waiters();
    }

    pub fn push(&self, event: impl Into<SharedEvent>) {
        let event = event.into();
        if !self.is_unwanted(&event) {
            self.send(Delivery::Push, &event);
        }
    }

    /// Answers the connection's oldest open request.
    pub fn reply(&self, event: SharedEvent) {
        self.send(Delivery::Reply, &event);
        self.reply_size.set(event.size());
        self.longest_reply.update(|it| it.max(event.size()));
    }

    pub fn take_reply_size(&self) -> usize {
        self.reply_size.take()
    }

    /// A connection that has left too much unread is closed.
    fn send(&self, delivery: Delivery, event: &SharedEvent) {
        if self.outbox.unsent_bytes() >= MOST_UNSENT + self.longest_reply.get() {
            let message = "over 1 MiB of updates went unread; connect again to resume";
            self.close(Some(Code::Limit.because(message)));
        }
        if !self.is_closed() {
            self.outbox.queue(delivery, event);
            self.flush();
        }
    }

    /// Queues an event of a match that is only watched, until the next [`flush`](Self::flush). A connection that
    /// has fallen behind misses it, and gets the newest state once it has caught up.
    pub fn queue_watched(&self, id: Id, event: &SharedEvent) {
        if self.is_closed() || self.matches.is_behind(id) || self.is_unwanted(event) {
            return;
        }
        if self.is_backlogged() {
            self.matches.fall_behind(id);
            self.outbox.stall();
        } else {
            self.outbox.queue(Delivery::Push, event);
        }
    }

    /// Writes what is queued.
    pub fn flush(&self) {
        if !self.is_closed() && self.outbox.flush().is_err() {
            self.close(None);
        }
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

    pub async fn closed(&self) {
        while !self.is_closed() {
            self.changed.notified().await;
        }
    }

    /// Returns once the peer has read enough of what it was sent to be worth answering, or the session has closed.
    pub async fn wait_for_room(&self) {
        while self.is_backlogged() && !self.is_closed() {
            self.outbox.stall();
            self.changed.notified().await;
        }
    }

    /// For the connection's task: waits until the socket is full, and then until it has taken everything.
    pub async fn drain(&self) {
        // Such a peer is reading, if too slowly to reach a ping.
        let progress = || {
            self.note_heard();
            self.changed.notify_waiters();
        };
        if self.outbox.drain(progress).await.is_err() {
            self.close(None);
        }
    }

    /// Whether a spectator who has fallen behind in a match can be sent its newest state.
    pub fn can_catch_up(&self) -> bool {
        self.matches.next_behind().is_some() && !self.outbox.is_stalled()
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::poll_immediate;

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

    #[test]
    fn a_push_behind_a_long_reply_does_not_end_the_connection() {
        let ada = Client::remote("ada");
        ada.set_reading(false);
        ada.reply(PeopleEvent::Receipt("x".repeat(2 * MOST_UNSENT).into()).into());
        ada.push(Event::Done);
        assert!(ada.is_backlogged() && !ada.is_closed());
    }

    #[tokio::test]
    async fn a_peer_that_reads_nothing_is_not_listened_to_and_in_the_end_is_closed() {
        let ada = Client::remote("ada");
        ada.set_reading(false);
        while !ada.is_backlogged() {
            ada.push(Event::Done);
        }
        let mut waiting = Box::pin(ada.wait_for_room());
        assert_eq!(poll_immediate(&mut waiting).await, None);
        ada.set_reading(true);
        ada.drain().await;
        assert_eq!(poll_immediate(&mut waiting).await, Some(()));

        ada.set_reading(false);
        while !ada.is_closed() {
            ada.push(Event::Done);
        }
        let last = ada.events().pop();
        assert!(matches!(last, Some(Event::Error(why)) if why.code == Code::Limit));
    }
}
