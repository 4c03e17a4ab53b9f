//! Entering and leaving a match, and telling everyone in it: players first, a crowd in its own time.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use parlor_protocol::{Code, Event, Refusal};
use tokio::sync::Notify;

use super::{Frame, Hub, Room, Session, now};

/// More spectators than this are a crowd. It is also how many of them are written to between two looks
/// at the network, so a player's move waits for no more writes than that.
const CROWD: usize = 8;
/// A crowd's backlog is handed out at once when it grows to this many bytes.
const MOST_BACKLOG: usize = 16 * 1024;
/// A connection stays in this many of its finished matches, for the rematch and the chat.
const FINISHED_KEPT: usize = 16;
/// The matches that one connection can be in, beyond those that it may play.
const MOST_WATCHED: usize = 1000;

/// The rooms that have a backlog.
#[derive(Default)]
pub struct Crowds {
    rooms: RefCell<VecDeque<Rc<Room>>>,
    waiting: Notify,
}

impl Room {
    /// Queues frames for each spectator but `except`, after any that they are still owed.
    fn tell_spectators(&self, frames: &[u8], except: Option<&Session>) {
        let backlog = self.backlog.take();
        if backlog.is_empty() && frames.is_empty() {
            return;
        }
        for session in self.spectators.borrow().iter() {
            session.offer_frames(self.id, &backlog);
            if !except.is_some_and(|except| std::ptr::eq(except, &**session)) {
                session.offer_frames(self.id, frames);
            }
            session.line.wake();
        }
    }

    /// Hands out the backlog. It must come before any change to who the spectators are.
    pub(super) fn settle(&self) {
        self.tell_spectators(&[], None);
    }
}

impl Hub {
    pub(super) fn snapshot(&self, room: &Room) -> Event {
        room.snapshot(self.policy.abandon_time)
    }

    /// Pushes an event to everyone in the match but `except`, whose reply it returns.
    pub(super) fn publish(
        &self,
        room: &Rc<Room>,
        event: &Event,
        except: Option<&Session>,
    ) -> Frame {
        let frame = Frame::of(event);
        let mut from_spectator = except.is_some();
        for session in room.players.borrow().iter() {
            if except.is_some_and(|except| std::ptr::eq(except, &**session)) {
                from_spectator = false;
            } else {
                session.write_frame(&frame);
            }
        }
        let queued = room.backlog.borrow().len();
        if from_spectator || room.spectators.borrow().len() <= CROWD || queued >= MOST_BACKLOG {
            room.tell_spectators(&frame, except);
        } else {
            room.backlog.borrow_mut().extend_from_slice(&frame);
            let mut rooms = self.crowds.rooms.borrow_mut();
            if queued == 0 && !rooms.iter().any(|waiting| waiting.id == room.id) {
                rooms.push_back(room.clone());
                self.crowds.waiting.notify_one();
            }
        }
        frame
    }

    pub(super) fn publish_to_spectators(&self, room: &Room, event: &Event, except: &Session) {
        room.tell_spectators(&Frame::of(event), Some(except));
    }

    pub(super) async fn serve_crowds(self: Rc<Self>) {
        loop {
            let Some(room) = self.crowds.rooms.borrow_mut().pop_front() else {
                self.crowds.waiting.notified().await;
                continue;
            };
            tokio::task::yield_now().await;
            let (backlog, crowd) = (room.backlog.take(), room.spectators.borrow().clone());
            crowd
                .iter()
                .for_each(|session| session.offer_frames(room.id, &backlog));
            for few in crowd.chunks(CROWD) {
                few.iter().for_each(|session| session.line.flush());
                tokio::task::yield_now().await;
            }
        }
    }

    pub(super) fn publish_roster(&self, room: &Rc<Room>, except: Option<&Session>) {
        let roster = room.roster(self.policy.abandon_time);
        room.roster_stale.set(false);
        room.told_claimable.set(roster.claimable);
        self.publish(room, &Event::Roster(room.id, roster), except);
    }

    pub(super) fn check_room_for(&self, session: &Session, room: &Room) -> Result<(), Refusal> {
        let (rooms, most) = (
            session.rooms.borrow(),
            self.policy.max_matches.saturating_add(MOST_WATCHED),
        );
        if rooms.len() >= most && !rooms.contains(&room.id) {
            return Err(Code::Limit.because(format!(
                "a connection can be in {most} matches at once; leave one first"
            )));
        }
        Ok(())
    }

    /// Adds a connection to a match without a word to anyone, and says whether it is new there.
    pub(super) fn admit(self: &Rc<Self>, session: &Rc<Session>, room: &Rc<Room>) -> bool {
        room.settle();
        if session.is_closed() || !session.rooms.borrow_mut().insert(room.id) {
            return false;
        }
        if room.is_empty() && self.pauses_unwatched(room) {
            room.state.borrow_mut().restart_clock(now());
        }
        room.group_of(session).borrow_mut().push(session.clone());
        room.note_absences();
        if room.is_finished() {
            self.note_finished(session, room);
        }
        true
    }

    /// Adds a connection to a match, and returns the snapshot that it must be sent next.
    pub(super) fn enter(self: &Rc<Self>, session: &Rc<Session>, room: &Rc<Room>) -> Event {
        if self.admit(session, room) {
            self.audience_changed(session, room, Some(session));
        }
        self.snapshot(room)
    }

    /// Brings every connection of the people seated into a new match, but `except`, who gets a reply.
    pub(super) fn summon(self: &Rc<Self>, room: &Rc<Room>, except: Option<&Session>) {
        let sessions: Vec<_> = room
            .state
            .borrow()
            .people()
            .flat_map(|name| self.sessions_of(name))
            .collect();
        for session in &sessions {
            session.use_headroom();
            self.admit(session, room);
        }
        self.publish(room, &self.snapshot(room), except);
        self.refresh(room, now());
    }

    pub(super) fn exit(self: &Rc<Self>, session: &Session, room: &Rc<Room>) {
        if session.rooms.borrow_mut().remove(&room.id) {
            room.settle();
            session.finished.borrow_mut().retain(|&id| id != room.id);
            session.behind.borrow_mut().retain(|&id| id != room.id);
            room.group_of(session)
                .borrow_mut()
                .retain(|other| !std::ptr::eq(session, &**other));
            room.note_absences();
            self.audience_changed(session, room, None);
        }
    }

    fn audience_changed(
        self: &Rc<Self>,
        session: &Session,
        room: &Rc<Room>,
        except: Option<&Session>,
    ) {
        // Telling a crowd of each newcomer would cost the square of its size.
        if room.spectators.borrow().len() > CROWD && !room.state.borrow().is_seated(&session.name) {
            room.roster_stale.set(true);
        } else {
            self.publish_roster(room, except);
        }
        self.refresh(room, now());
    }

    pub(super) fn note_finished(&self, session: &Session, room: &Room) {
        let mut finished = session.finished.borrow_mut();
        finished.retain(|&id| id != room.id);
        finished.push_back(room.id);
        if finished.len() > FINISHED_KEPT
            && let Some(oldest) = finished
                .pop_front()
                .and_then(|id| self.loaded(id))
                .filter(|room| room.is_finished())
        {
            // A game this old is of no more interest, so nobody is told.
            oldest.settle();
            session.rooms.borrow_mut().remove(&oldest.id);
            oldest
                .group_of(session)
                .borrow_mut()
                .retain(|other| !std::ptr::eq(session, &**other));
        }
    }

    /// Sends the newest state of what a slow spectator missed, and says whether there was any.
    pub fn catch_up(&self, session: &Session) -> bool {
        let Some(id) = session.behind.borrow().last().copied() else {
            return false;
        };
        if let Some(room) = self.loaded(id) {
            room.settle();
            session.push(&self.snapshot(&room));
        }
        session.behind.borrow_mut().pop();
        true
    }
}
