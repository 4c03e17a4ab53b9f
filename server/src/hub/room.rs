//! A match in memory, with those who are in it.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
    time::{Duration, Instant},
};

use parlor_protocol::{Event, Id, Listing, MatchState, Occupant, Roster, Seat};
use smallvec::SmallVec;
use tokio::sync::Mutex;

use super::{Session, Task, now};
use crate::{matches::Match, store::Key};

/// How many spectators a roster names.
const NAMED_WATCHERS: usize = 10;

/// Two connections are held in the room itself, which saves each move a trip to memory.
pub type Group = SmallVec<[Rc<Session>; 2]>;

pub struct Room {
    pub key: Key,
    pub id: Id,
    pub state: RefCell<Match>,
    /// Held from deciding a change until it is published, so that a match commits one change at a time.
    pub gate: Mutex<()>,
    /// Counts the changes since loading. Work that began before one is out of date.
    pub version: Cell<u64>,
    /// The computer's thinking or the clock's alarm, with the version that it is for.
    pub errand: RefCell<Option<(u64, Task)>>,
    pub players: RefCell<Group>,
    pub spectators: RefCell<Group>,
    /// Frames that the players have and a large crowd is still to get.
    pub backlog: RefCell<Vec<u8>>,
    /// What the spectators said while two people played, kept for the players until the end.
    pub held_chat: RefCell<VecDeque<Event>>,
    /// The roster has changed in a way that is not worth a push of its own.
    pub roster_stale: Cell<bool>,
    /// Whether the last roster said that the win can be claimed.
    pub told_claimable: Cell<bool>,
    /// Its place in the lobby.
    pub listed: Cell<Option<u64>>,
    pub touched: Cell<Instant>,
}

impl Room {
    pub fn new(key: Key, state: Match) -> Self {
        let room = Self {
            key,
            id: state.id(),
            state: RefCell::new(state),
            gate: Mutex::new(()),
            version: Cell::new(0),
            errand: RefCell::new(None),
            players: RefCell::default(),
            spectators: RefCell::default(),
            backlog: RefCell::default(),
            held_chat: RefCell::default(),
            roster_stale: Cell::new(false),
            told_claimable: Cell::new(false),
            listed: Cell::new(None),
            touched: Cell::new(now()),
        };
        room.note_absences();
        room
    }

    pub fn members(&self) -> Vec<Rc<Session>> {
        [self.players.borrow().as_slice(), &self.spectators.borrow()].concat()
    }

    pub fn holds(&self, session: &Session) -> bool {
        // The players come first because their list is short, and is about to be read anyway.
        self.players
            .borrow()
            .iter()
            .any(|player| std::ptr::eq(&**player, session))
            || session.rooms.borrow().contains(&self.id)
    }

    pub fn is_empty(&self) -> bool {
        self.players.borrow().is_empty() && self.spectators.borrow().is_empty()
    }

    pub fn is_finished(&self) -> bool {
        self.state.borrow().result().is_some()
    }

    /// The list that this connection belongs in.
    pub fn group_of(&self, session: &Session) -> &RefCell<Group> {
        if self.state.borrow().is_seated(&session.name) {
            &self.players
        } else {
            &self.spectators
        }
    }

    /// Sorts everyone into players and spectators again, after the seats have changed.
    pub fn regroup(&self) {
        for session in self
            .players
            .take()
            .into_iter()
            .chain(self.spectators.take())
        {
            self.group_of(&session).borrow_mut().push(session);
        }
        self.note_absences();
    }

    fn is_connected(&self, occupant: &Occupant) -> bool {
        match occupant {
            Occupant::Open => false,
            Occupant::Person(name) => self
                .players
                .borrow()
                .iter()
                .any(|session| session.name == *name),
            Occupant::Computer(_) => true,
        }
    }

    pub fn note_absences(&self) {
        let mut state = self.state.borrow_mut();
        for seat in Seat::ALL {
            let absent = state
                .seats()
                .get(seat as usize)
                .is_some_and(|who| who.person().is_some() && !self.is_connected(who));
            state.away[seat] = absent.then(|| state.away[seat].unwrap_or_else(now));
        }
    }

    pub fn is_claimable(&self, patience: Duration) -> bool {
        let state = self.state.borrow();
        state.is_between_people()
            && Seat::ALL
                .into_iter()
                .any(|seat| state.has_stayed_away(seat, now(), patience))
    }

    pub fn roster(&self, patience: Duration) -> Roster {
        let (state, spectators) = (self.state.borrow(), self.spectators.borrow());
        Roster {
            seats: state.seats().to_vec(),
            connected: state
                .seats()
                .iter()
                .map(|who| self.is_connected(who))
                .collect(),
            spectators: spectators.len() as u32,
            watchers: spectators
                .iter()
                .take(NAMED_WATCHERS)
                .map(|session| session.name.clone())
                .collect(),
            claimable: self.is_claimable(patience),
            next: state.next(),
        }
    }

    pub fn snapshot(&self, patience: Duration) -> Event {
        let state = self.state.borrow();
        Event::Snapshot(Box::new(MatchState {
            info: state.header().info.clone(),
            roster: self.roster(patience),
            now: state.update(now()),
            actions: state.table().actions().collect(),
            offer: state.offer.clone(),
        }))
    }

    pub fn listing(&self) -> Listing {
        let state = self.state.borrow();
        Listing {
            id: self.id,
            variant: state.header().info.variant,
            seats: state.seats().to_vec(),
            clock: state.header().info.clock,
            ply: state.table().ply(),
            spectators: self.spectators.borrow().len() as u32,
        }
    }
}
