//! How much work each person and each address may ask for, over all their connections. One who has asked for more is
//! made to wait. The unit is that of [`Request::cost`](parlor_protocol::Request::cost).

use std::{collections::HashMap, time::Duration};

use parlor_protocol::{Name, Role};
use tokio::time::Instant;

use crate::{
    rate::Rate,
    session::{Session, Source},
};

/// A person's budget for each second, unless `--max-rate` is higher. A second's worth may be spent at once.
const PERSON: u32 = 1000;
/// An address has as much as this many people. So have its guests, apart from those who have a name.
/// It can spend no more at once than one person, since moves wait while it does.
const PEOPLE_AN_ADDRESS: u32 = 4;
/// A named person who keeps within this pace never waits for others at their address.
const MODEST_GAP: Duration = Duration::from_millis(50);
const MODEST_BURST: u32 = 500;
/// That holds only for a request of at most this cost, since one address can have many names.
const MODEST_COST: u32 = 10;
/// So many bytes of a reply cost 1. They are counted as on the wire, where JSON has up to twenty for each.
pub const REPLY_BYTES: usize = 256;
/// How often those who owe nothing are forgotten.
const TIDY: Duration = Duration::from_secs(10);

struct Person {
    budget: Rate,
    modest: Rate,
}

pub struct Budgets {
    /// For one person. 0 is no limit.
    per_second: u32,
    people: HashMap<Name, Person>,
    /// For each address, that of its guests and that of the others.
    addresses: HashMap<(Source, bool), Rate>,
    tidied: Instant,
}

impl Budgets {
    pub fn new(max_rate: u32) -> Self {
        Self {
            per_second: if max_rate == 0 {
                0
            } else {
                max_rate.max(PERSON)
            },
            people: HashMap::new(),
            addresses: HashMap::new(),
            tidied: Instant::now(),
        }
    }

    /// Charges for work, and says how long it must wait.
    pub fn book(&mut self, session: &Session, cost: u32, now: Instant) -> Duration {
        let wait = (cost > 0).then(|| self.charge(session, cost, now));
        wait.flatten().unwrap_or_default()
    }

    /// `None` where there is no limit.
    fn charge(&mut self, session: &Session, cost: u32, now: Instant) -> Option<Duration> {
        let (source, is_guest) = (session.peer().source()?, session.role() == Role::Guest);
        let person = Person {
            budget: Rate::per_second(self.per_second, now)?,
            modest: Rate::new(MODEST_GAP, MODEST_BURST, now),
        };
        let gap = Duration::from_secs(1) / self.per_second / PEOPLE_AN_ADDRESS;
        let address = Rate::new(gap, self.per_second, now);
        self.tidy(now);
        let address = self.addresses.entry((source, is_guest)).or_insert(address);
        let address_wait = address.wait(now);
        address.count_many(cost, now);
        // Guests all have the same name.
        if is_guest {
            return Some(address_wait);
        }

        let person = self.people.entry(session.name().clone()).or_insert(person);
        let mut wait = person.budget.wait(now);
        if cost > MODEST_COST || !person.modest.wait(now).is_zero() {
            wait = wait.max(address_wait);
        }
        person.budget.count_many(cost, now);
        person.modest.count_many(cost, now);
        Some(wait)
    }

    fn tidy(&mut self, now: Instant) {
        if now >= self.tidied + TIDY {
            self.tidied = now;
            self.people.retain(|_, it| !it.modest.is_rested(now));
            self.addresses.retain(|_, it| !it.is_rested(now));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::{
        Identity, Peer,
        testing::{Client, REMOTE, name},
    };

    fn client(who: &str, role: Role, peer: Peer) -> Client {
        let name = name(who);
        Client::new(Identity {
            name,
            role,
            peer,
            device: None,
            standing: Default::default(),
        })
    }

    /// The wait of one more light request, in whole seconds.
    fn wait(budgets: &mut Budgets, session: &Session, now: Instant) -> u64 {
        budgets.book(session, 1, now).as_secs()
    }

    #[test]
    fn a_person_has_one_budget_on_all_their_connections_but_their_moves_never_wait() {
        let (mut budgets, now) = (Budgets::new(1000), Instant::now());
        assert!(
            budgets
                .book(&Client::remote("ada"), 3 * PERSON, now)
                .is_zero()
        );
        let again = client("ada", Role::Player, Peer::Tunnel);
        assert_eq!(wait(&mut budgets, &again, now), 2);
        assert!(budgets.book(&again, 0, now).is_zero());

        assert_eq!(
            wait(&mut budgets, &Client::remote("bob"), now + 60 * TIDY),
            0
        );
        assert_eq!((budgets.people.len(), budgets.addresses.len()), (1, 1));
    }

    #[test]
    fn new_names_gain_an_address_little_and_a_modest_neighbour_does_not_wait() {
        for role in [Role::Guest, Role::Player] {
            let (mut budgets, now) = (Budgets::new(1000), Instant::now());
            let crowd =
                Vec::from_iter((0..20).map(|it| client(&format!("eve {it}"), role, REMOTE)));
            for eve in &crowd {
                budgets.book(eve, 600, now);
            }
            assert_eq!(wait(&mut budgets, &crowd[0], now), 2);
            let guest = client("fay", Role::Guest, REMOTE);
            assert_eq!(wait(&mut budgets, &guest, now) > 0, role == Role::Guest);
            let ada = Client::remote("ada");
            assert!(budgets.book(&ada, MODEST_COST, now).is_zero());
            assert_eq!(budgets.book(&ada, 200, now).is_zero(), role == Role::Guest);
        }
    }

    #[test]
    fn guests_at_different_addresses_share_nothing_but_their_name() {
        let (mut budgets, now) = (Budgets::new(1000), Instant::now());
        let [near, far] = [REMOTE, Peer::Tunnel].map(|peer| client("guest", Role::Guest, peer));
        budgets.book(&near, 10 * PERSON, now);
        assert_eq!([near, far].map(|it| wait(&mut budgets, &it, now)), [2, 0]);
    }

    #[test]
    fn the_owner_has_no_limit_and_nor_has_anyone_with_a_rate_of_zero() {
        for (max_rate, who) in [(1000, Client::owner("host")), (0, Client::remote("ada"))] {
            let (mut budgets, now) = (Budgets::new(max_rate), Instant::now());
            budgets.book(&who, 100 * PERSON, now);
            assert_eq!(wait(&mut budgets, &who, now), 0);
        }
    }
}
