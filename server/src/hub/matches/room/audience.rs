//! The connections in one match, and telling them: players first.

use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
    time::Duration,
};

use parlor_protocol::{Id, Name};
use smallvec::SmallVec;

use super::spectators::{Crowds, Spectators};
use crate::session::{Session, SharedEvent};

pub struct Audience {
    id: Id,
    /// Two are held in place, which saves each move a trip to memory.
    players: RefCell<SmallVec<[Rc<Session>; 2]>>,
    /// Most matches never have any.
    spectators: OnceCell<Rc<Spectators>>,
}

impl Audience {
    pub fn new(id: Id) -> Self {
        Self {
            id,
            players: RefCell::default(),
            spectators: OnceCell::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.player_count() + self.spectator_count() == 0
    }

    pub fn player_count(&self) -> usize {
        self.players.borrow().len()
    }

    pub fn spectator_count(&self) -> usize {
        self.spectators.get().map_or(0, |all| all.count())
    }

    pub fn has_crowd(&self) -> bool {
        self.spectators.get().is_some_and(|all| all.is_crowd())
    }

    pub fn has_player(&self, name: &Name) -> bool {
        let players = self.players.borrow();
        players.iter().any(|player| player.name() == name)
    }

    /// That of this player's quickest connection, so that a second, slow one gains them nothing.
    pub fn round_trip_of(&self, name: &Name) -> Option<Duration> {
        let players = self.players.borrow();
        let theirs = players.iter().filter(|player| player.name() == name);
        theirs.map(|player| player.round_trip()).min()?
    }

    /// Whether this person has a connection here, as a player or not.
    pub fn has_person(&self, name: &Name) -> bool {
        let watches = |all: &Rc<Spectators>| all.any(|session| session.name() == name);
        self.has_player(name) || self.spectators.get().is_some_and(watches)
    }

    pub fn contains(&self, session: &Session) -> bool {
        // The players come first because their list is short, and is about to be read anyway.
        self.is_player(session) || session.matches().contains(self.id)
    }

    fn is_player(&self, session: &Session) -> bool {
        let players = self.players.borrow();
        players.iter().any(|player| player.is(session))
    }

    pub fn players(&self) -> Vec<Rc<Session>> {
        self.players.borrow().to_vec()
    }

    /// The first few, in order of arrival.
    pub fn spectators(&self, most: usize) -> Vec<Rc<Session>> {
        let first = self.spectators.get().map(|all| all.first(most));
        first.unwrap_or_default()
    }

    pub fn members(&self) -> Vec<Rc<Session>> {
        [self.players(), self.spectators(usize::MAX)].concat()
    }

    /// Says whether the connection is new here.
    pub fn add(&self, session: &Rc<Session>, is_seated: bool) -> bool {
        self.settle();
        if session.is_closed() || !session.matches().insert(self.id) {
            return false;
        }
        self.place(session.clone(), is_seated);
        true
    }

    fn place(&self, session: Rc<Session>, is_seated: bool) {
        if is_seated {
            self.players.borrow_mut().push(session);
        } else {
            let make = || Rc::new(Spectators::new(self.id));
            self.spectators.get_or_init(make).add(session);
        }
    }

    /// Says whether the connection was here.
    pub fn remove(&self, session: &Session) -> bool {
        if !session.matches().contains(self.id) {
            return false;
        }
        if self.is_player(session) {
            self.players.borrow_mut().retain(|other| !other.is(session));
        } else if let Some(spectators) = self.spectators.get() {
            spectators.extract(|other| other.is(session));
        }
        session.matches().remove(self.id)
    }

    /// Takes everyone out without a word, from a room that is leaving memory.
    pub fn dismiss(&self) {
        for session in self.members() {
            session.matches().remove(self.id);
        }
    }

    /// Sorts everyone into players and spectators again, after the seats have changed.
    pub fn regroup(&self, is_seated: impl Fn(&Name) -> bool) {
        let extract = |all: &Rc<Spectators>| all.extract(|session| is_seated(session.name()));
        let risen = self.spectators.get().map(extract).unwrap_or_default();
        for session in self.players.take().into_iter().chain(risen) {
            let is_seated = is_seated(session.name());
            self.place(session, is_seated);
        }
    }

    /// Hands a crowd what it is still owed, so that an event sent to one of them directly comes after that.
    pub fn settle(&self) {
        if let Some(spectators) = self.spectators.get() {
            spectators.settle();
        }
    }

    /// Pushes an event to everyone but `except`.
    pub fn tell(&self, event: &SharedEvent, except: Option<&Session>, crowds: &Crowds) {
        for player in self.players.borrow().iter() {
            if except.is_none_or(|except| !except.is(player)) {
                player.push(event);
            }
        }
        self.tell_spectators(event, except, crowds);
    }

    pub fn tell_spectators(&self, event: &SharedEvent, except: Option<&Session>, crowds: &Crowds) {
        if let Some(spectators) = self.spectators.get() {
            spectators.tell(event, except.filter(|it| !self.is_player(it)), crowds);
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Event;

    use super::*;
    use crate::session::testing::{Client, name};

    #[test]
    fn everyone_but_the_sender_is_told_once_whoever_sits_where() {
        let audience = Audience::new(Id::from_number(1, 4));
        let all = ["ada", "bob", "cy"].map(Client::remote);
        for (client, is_seated) in all.iter().zip([true, true, false]) {
            assert!(audience.add(client, is_seated) && !audience.add(client, is_seated));
        }
        audience.regroup(|who| *who != name("bob"));
        assert!(audience.has_player(&name("cy")) && !audience.has_player(&name("bob")));

        audience.tell(&Event::Done.into(), Some(&all[1]), &Crowds::default());
        assert_eq!(all.each_ref().map(|it| it.events().len()), [1, 0, 1]);

        assert!(all.iter().all(|client| audience.remove(client)));
        assert!(audience.is_empty());
    }
}
