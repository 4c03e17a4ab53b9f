//! Who is waiting for a quick match. The next person who wants the same terms is their opponent.

use std::{
    cell::RefCell,
    collections::HashMap,
    rc::{Rc, Weak},
};

use parlor_protocol::{Name, club::Terms};

use crate::session::Session;

/// A wait ends by itself when its connection closes.
#[derive(Default)]
pub struct Seeks {
    waiting: RefCell<HashMap<Terms, Weak<Session>>>,
}

fn open(seeker: &Weak<Session>) -> Option<Rc<Session>> {
    seeker.upgrade().filter(|session| !session.is_closed())
}

impl Seeks {
    /// Ends this person's wait, and says whether there was one.
    pub fn cancel(&self, name: &Name) -> bool {
        let mut waiting = self.waiting.borrow_mut();
        let before = waiting.len();
        waiting.retain(|_, seeker| open(seeker).is_some_and(|it| it.name() != name));
        waiting.len() < before
    }

    /// The connection on which this person waits.
    pub fn seeker(&self, name: &Name) -> Option<Rc<Session>> {
        let waiting = self.waiting.borrow();
        let mut seekers = waiting.values().filter_map(open);
        seekers.find(|seeker| seeker.name() == name)
    }

    /// Takes the one who waits for these terms or, with nobody there, has this connection wait.
    pub fn pair(&self, session: &Rc<Session>, terms: Terms) -> Option<Rc<Session>> {
        self.cancel(session.name());
        let other = self.waiting.borrow_mut().remove(&terms);
        let other = other.as_ref().and_then(open);
        if other.is_none() {
            self.wait(session, terms);
        }
        other
    }

    /// Has this connection wait, unless another does so already.
    pub fn wait(&self, session: &Rc<Session>, terms: Terms) {
        let mut waiting = self.waiting.borrow_mut();
        waiting.entry(terms).or_insert(Rc::downgrade(session));
    }

    /// The first few, by name.
    pub fn list(&self, most: usize) -> Vec<(Name, Terms)> {
        let waiting = self.waiting.borrow();
        let row = |(terms, seeker)| Some((open(seeker)?.name().clone(), Terms::clone(terms)));
        let mut rows: Vec<(Name, Terms)> = waiting.iter().filter_map(row).collect();
        rows.sort_by(|a, b| a.0.cmp(&b.0));
        rows.truncate(most);
        rows
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Variant;

    use super::*;
    use crate::session::testing::{Client, name};

    fn terms(variant: Variant) -> Terms {
        let clock = None;
        Terms::new(variant, clock)
    }

    #[test]
    fn equal_terms_pair_but_never_a_person_with_themselves_or_with_one_who_has_gone() {
        let seeks = Seeks::default();
        let [ada, again, bob, cy] = ["ada", "ada", "bob", "cy"].map(Client::remote);
        let (six, nine) = (terms(Variant::Six), terms(Variant::Nine));
        assert!(seeks.pair(&ada, six).is_none());
        assert!(seeks.pair(&again, six).is_none());
        assert!(seeks.pair(&bob, nine).is_none());
        assert_eq!(seeks.list(9), [(name("ada"), six), (name("bob"), nine)]);
        assert!(seeks.pair(&cy, six).is_some_and(|other| other.is(&again)));
        bob.close(None);
        assert!(seeks.pair(&cy, nine).is_none());
    }
}
