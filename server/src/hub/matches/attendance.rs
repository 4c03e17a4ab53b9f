//! Entering and leaving matches.

use std::rc::Rc;

use parlor_protocol::{Event, Id, Refusal};

use super::{commentary, daily::Tries, quotas::Quotas, room::Room, rooms::Rooms, runner::Runner};
use crate::{
    hub::people::People,
    session::{Session, SharedEvent},
};

pub struct Attendance {
    pub tries: Rc<Tries>,
    pub people: Rc<People>,
    pub quotas: Rc<Quotas>,
    pub rooms: Rc<Rooms>,
    pub runner: Rc<Runner>,
}

impl Attendance {
    /// The match with this id, if this connection may look at it.
    pub async fn look_up(&self, session: &Session, id: Id) -> Result<Rc<Room>, Refusal> {
        let room = self.runner.room(id).await?;
        self.tries.check_viewer(session.name(), &room).await?;
        Ok(room)
    }

    /// Adds a connection to a match, and returns the snapshot that it must be sent next.
    pub fn enter(&self, session: &Rc<Session>, room: &Rc<Room>) -> Event {
        if self.rooms.admit(session, room) {
            self.announce(session, room);
        }
        commentary::greet(&self.runner, room, session);
        room.snapshot()
    }

    /// The same, at the connection's own wish, and so within its limits.
    pub fn watch(&self, session: &Rc<Session>, room: &Rc<Room>) -> Result<Event, Refusal> {
        self.quotas.check_entry(session, room)?;
        Ok(self.enter(session, room))
    }

    /// Brings every connection of the people seated into a new match. It returns the reply for `except`.
    pub fn gather_players(&self, room: &Rc<Room>, except: Option<&Session>) -> SharedEvent {
        let seated: Vec<_> = room.state().people().cloned().collect();
        for name in &seated {
            self.quotas.count_match(name);
            for session in self.people.sessions_of(name) {
                self.rooms.admit(&session, room);
            }
        }
        let reply = room.publish_snapshot(except);
        self.runner.end_waits(room, room.state().playing());
        self.runner.refresh(room, self.runner.now());
        reply
    }

    pub fn exit(&self, session: &Session, room: &Rc<Room>) {
        if room.dismiss(session) {
            self.announce(session, room);
        }
    }

    pub fn exit_all(&self, session: &Session) {
        let ids = session.matches().ids();
        for room in ids.into_iter().filter_map(|id| self.rooms.get(id)) {
            self.exit(session, &room);
        }
    }

    /// Passes a new measurement of a connection on to its matches.
    pub fn note_round_trip(&self, session: &Session) {
        let ids = session.matches().ids();
        for room in ids.into_iter().filter_map(|id| self.rooms.get(id)) {
            room.note_round_trips();
        }
    }

    /// Sends a slow spectator the newest state of one match that they missed.
    pub fn catch_up(&self, session: &Session) {
        let Some(id) = session.matches().next_behind() else {
            return;
        };
        if let Some(room) = self.rooms.get(id) {
            session.push(room.snapshot());
        }
        session.matches().caught_up(id);
    }

    fn announce(&self, session: &Session, room: &Rc<Room>) {
        room.publish_presence(session);
        self.runner.refresh(room, self.runner.now());
    }
}
