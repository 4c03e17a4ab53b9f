//! Who is online, with their connections.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use parlor_protocol::{Name, Role};

use crate::session::{Session, SharedEvent};

#[derive(Default)]
pub struct People {
    named: RefCell<BTreeMap<Name, Vec<Rc<Session>>>>,
    /// Each with a number that no other guest has had.
    guests: RefCell<Vec<(u64, Rc<Session>)>>,
    guests_so_far: Cell<u64>,
}

impl People {
    pub fn add(&self, session: &Rc<Session>) {
        if session.role() == Role::Guest {
            self.guests_so_far.update(|count| count + 1);
            self.guests
                .borrow_mut()
                .push((self.guests_so_far.get(), session.clone()));
        } else {
            let mut named = self.named.borrow_mut();
            let theirs = named.entry(session.name().clone()).or_default();
            theirs.push(session.clone());
        }
    }

    pub fn remove(&self, session: &Session) {
        let mut named = self.named.borrow_mut();
        let Some(theirs) = named.get_mut(session.name()) else {
            return self
                .guests
                .borrow_mut()
                .retain(|(_, other)| !other.is(session));
        };
        theirs.retain(|other| !other.is(session));
        if theirs.is_empty() {
            named.remove(session.name());
        }
    }

    /// Guests are not counted.
    pub fn count(&self) -> usize {
        self.named.borrow().len()
    }

    /// The first few in alphabetical order.
    pub fn names(&self, most: usize) -> Vec<Name> {
        self.named.borrow().keys().take(most).cloned().collect()
    }

    pub fn is_online(&self, name: &Name) -> bool {
        self.named.borrow().contains_key(name)
    }

    pub fn sessions_of(&self, name: &Name) -> Vec<Rc<Session>> {
        self.named.borrow().get(name).cloned().unwrap_or_default()
    }

    /// Pushes an event to each of a person's connections.
    pub fn tell(&self, name: &Name, event: impl Into<SharedEvent>) {
        let event = event.into();
        for session in self.sessions_of(name) {
            session.push(&event);
        }
    }

    /// Whether the server's owner is online under this name.
    pub fn is_owner(&self, name: &Name) -> bool {
        self.sessions_of(name)
            .iter()
            .any(|it| it.role() == Role::Owner)
    }

    /// Each with what the owner's orders call it, such as `guest#7`.
    pub fn guests(&self) -> Vec<(String, Rc<Session>)> {
        let label =
            |(number, session): &(u64, Rc<Session>)| (format!("guest#{number}"), session.clone());
        self.guests.borrow().iter().map(label).collect()
    }

    /// Every connection, with what an order calls it.
    pub fn labelled(&self) -> Vec<(String, Rc<Session>)> {
        let named = self.named.borrow();
        let label = |session: &Rc<Session>| (session.name().to_string(), session.clone());
        named
            .values()
            .flatten()
            .map(label)
            .chain(self.guests())
            .collect()
    }

    /// Guests' too.
    pub fn sessions(&self) -> Vec<Rc<Session>> {
        let (named, guests) = (self.named.borrow(), self.guests.borrow());
        let guests = guests.iter().map(|(_, session)| session);
        named.values().flatten().chain(guests).cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::{Client, name};

    #[test]
    fn a_person_is_online_until_their_last_connection_goes() {
        let people = People::default();
        let clients = [Client::remote("Ada"), Client::remote("Ada")];
        clients.iter().for_each(|client| people.add(client));
        assert_eq!((people.count(), people.sessions().len()), (1, 2));
        people.remove(&clients[0]);
        assert!(people.is_online(&name("Ada")));
        people.remove(&clients[1]);
        assert!(!people.is_online(&name("Ada")));
    }
}
