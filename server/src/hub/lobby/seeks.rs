//! Who is waiting for a quick match. The next person who wants the same terms is their opponent.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc, time::Duration};

use parlor_protocol::{LobbyEvent, Name, club::Terms};
use tokio::time::Instant;

use crate::hub::people::People;

/// A wait outlasts its person's last connection by this long, as for a reload. Meanwhile nobody is paired with them.
const GRACE: Duration = Duration::from_secs(60);

/// A wait is a person's, and each of their connections is told when it starts and ends.
#[derive(Default)]
pub struct Seeks {
    people: Rc<People>,
    waiting: RefCell<BTreeMap<Name, Wait>>,
}

struct Wait {
    terms: Terms,
    last_online: Instant,
    /// Their match is being stored.
    is_paired: bool,
}

impl Seeks {
    pub fn new(people: Rc<People>) -> Self {
        let waiting = RefCell::default();
        Self { people, waiting }
    }

    /// What this person waits for.
    pub fn of(&self, name: &Name) -> Option<Terms> {
        self.waiting.borrow().get(name).map(|wait| wait.terms)
    }

    fn tell(&self, name: &Name) {
        self.people.tell(name, LobbyEvent::Seek(self.of(name)));
    }

    /// Ends this person's wait, and says whether there was one.
    pub fn end(&self, name: &Name) -> bool {
        let was_waiting = self.waiting.borrow_mut().remove(name).is_some();
        if was_waiting {
            self.tell(name);
        }
        was_waiting
    }

    fn is_open(&self, name: &Name, wait: &Wait) -> bool {
        !wait.is_paired && self.people.is_online(name)
    }

    /// Sets aside the one who waits for these terms, together with any wait of this person's, until the caller
    /// [ends](Self::end) or [reopens](Self::reopen) both. With nobody there, this person waits.
    pub fn pair(&self, name: &Name, terms: Terms) -> Option<Name> {
        let mut waiting = self.waiting.borrow_mut();
        if waiting.get(name).is_some_and(|own| own.is_paired) {
            return None;
        }
        let fits = |(other, wait): &(&Name, &Wait)| {
            *other != name && wait.terms == terms && self.is_open(other, wait)
        };
        if let Some(other) = waiting.iter().find(fits).map(|(other, _)| other.clone()) {
            for one in [name, &other] {
                waiting
                    .entry(one.clone())
                    .and_modify(|it| it.is_paired = true);
            }
            return Some(other);
        }
        let wait = Wait {
            terms,
            last_online: Instant::now(),
            is_paired: false,
        };
        let before = waiting.insert(name.clone(), wait);
        drop(waiting);
        if before.is_none_or(|before| before.terms != terms) {
            self.tell(name);
        }
        None
    }

    /// After a pairing that has come to nothing.
    pub fn reopen(&self, name: &Name) {
        if let Some(wait) = self.waiting.borrow_mut().get_mut(name) {
            wait.is_paired = false;
        }
    }

    /// Forgets those who have stayed away.
    pub fn tidy(&self) {
        self.waiting.borrow_mut().retain(|name, wait| {
            if self.people.is_online(name) {
                wait.last_online = Instant::now();
            }
            wait.last_online.elapsed() < GRACE
        });
    }

    /// The first few, by name.
    pub fn list(&self, most: usize) -> Vec<(Name, Terms)> {
        let waiting = self.waiting.borrow();
        let open = waiting
            .iter()
            .filter(|(name, wait)| self.is_open(name, wait));
        let rows = open.map(|(name, wait)| (name.clone(), wait.terms));
        rows.take(most).collect()
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::{Event, Variant};
    use tokio::time::advance;

    use super::*;
    use crate::session::testing::{Client, name};

    const SIX: Terms = Terms::new(Variant::Six, None);
    const NINE: Terms = Terms::new(Variant::Nine, None);

    fn online<const N: usize>(names: [&str; N]) -> (Seeks, [Client; N]) {
        let (seeks, clients) = (Seeks::default(), names.map(Client::remote));
        clients.iter().for_each(|client| seeks.people.add(client));
        (seeks, clients)
    }

    #[test]
    fn equal_terms_pair_two_people_once_and_every_connection_is_told() {
        let (seeks, [ada, phone, bob, cy]) = online(["ada", "ada", "bob", "cy"]);
        assert_eq!(seeks.pair(ada.name(), SIX), None);
        assert_eq!(seeks.pair(phone.name(), SIX), None);
        assert_eq!(seeks.pair(bob.name(), NINE), None);
        assert_eq!(seeks.list(9), [(name("ada"), SIX), (name("bob"), NINE)]);
        assert_eq!(seeks.pair(bob.name(), SIX), Some(name("ada")));
        assert_eq!(seeks.pair(cy.name(), NINE), None);
        assert_eq!(seeks.pair(cy.name(), SIX), None);
        assert!(seeks.end(ada.name()) && !seeks.end(ada.name()));
        let told = [Some(SIX), None].map(|terms| Event::from(LobbyEvent::Seek(terms)));
        assert_eq!([ada.events(), phone.events()], [told.clone(), told]);
    }

    #[tokio::test(start_paused = true)]
    async fn a_wait_is_hidden_while_its_person_is_away_and_ends_after_a_minute() {
        let (seeks, [ada, bob]) = online(["ada", "bob"]);
        seeks.pair(ada.name(), SIX);
        seeks.people.remove(&ada);
        assert_eq!(seeks.pair(bob.name(), SIX), None);
        assert_eq!(seeks.list(9), [(name("bob"), SIX)]);
        for ada_waits in [Some(SIX), None] {
            advance(GRACE / 2).await;
            seeks.tidy();
            assert_eq!(
                [ada.name(), bob.name()].map(|it| seeks.of(it)),
                [ada_waits, Some(SIX)]
            );
        }
    }
}
