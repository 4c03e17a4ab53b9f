//! Tells people of a tournament's changes without getting in their way.
//!
//! Every event holds the whole tournament, so a connection that is owed several gets only the latest. None is
//! sent to a connection that is behind with its reading, and no large one to a player whose clock matters.

use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
    time::Duration,
};

use tokio::{
    task::{spawn_local, yield_now},
    time::sleep,
};

use crate::{
    hub::matches::{Room, Rooms},
    session::{Session, SharedEvent},
};

/// An event of this many bytes could be noticed ahead of a move on a slow link.
const LARGE: usize = 4096;
/// Deliveries are this far apart, or further if that keeps them to [`BYTES_A_SECOND`] for one connection.
const LEAST_GAP: Duration = Duration::from_millis(100);
const BYTES_A_SECOND: u32 = 8192;

pub struct Feed {
    rooms: Rc<Rooms>,
    /// `None` once nobody is owed it.
    latest: RefCell<Option<SharedEvent>>,
    owed: RefCell<Vec<Weak<Session>>>,
    is_serving: Cell<bool>,
}

impl Feed {
    pub fn new(rooms: Rc<Rooms>) -> Self {
        Self {
            rooms,
            latest: RefCell::default(),
            owed: RefCell::default(),
            is_serving: Cell::new(false),
        }
    }

    /// Sends this soon, in place of whatever has not been sent yet.
    pub fn post(self: &Rc<Self>, event: SharedEvent, readers: &[Rc<Session>]) {
        self.latest.replace(Some(event));
        self.owed
            .replace(readers.iter().map(Rc::downgrade).collect());
        if !self.is_serving.replace(true) {
            spawn_local(self.clone().serve());
        }
    }

    /// Owes this connection nothing more.
    pub fn forget(&self, session: &Rc<Session>) {
        let mut owed = self.owed.borrow_mut();
        owed.retain(|other| other.as_ptr() != Rc::as_ptr(session));
    }

    /// Sends the latest event now to all who can take it, and lets the hub's other work in between them.
    pub async fn deliver(&self) {
        while self.deliver_one() {
            yield_now().await;
        }
    }

    /// Says whether anyone could take it.
    fn deliver_one(&self) -> bool {
        let (latest, mut owed) = (self.latest.borrow(), self.owed.borrow_mut());
        let Some(event) = &*latest else {
            return false;
        };
        let is_ready = |session: &Rc<Session>| {
            !session.is_backlogged() && (event.size() < LARGE || !self.is_on_the_clock(session))
        };
        let is_done_with = |reader: &Weak<Session>| reader.upgrade().as_ref().is_none_or(is_ready);
        let Some(place) = owed.iter().rposition(is_done_with) else {
            return false;
        };
        // Those who were passed over go to the front, and are not looked at again for each of the others.
        let passed_over = owed.len() - place - 1;
        let reader = owed.remove(place);
        owed.rotate_right(passed_over);
        if let Some(session) = reader.upgrade() {
            session.push(event);
        }
        true
    }

    fn is_on_the_clock(&self, session: &Session) -> bool {
        let is_timed_play = |room: Rc<Room>| {
            let state = room.state();
            state.header().info.is_timed()
                && state.due().is_some()
                && state.is_seated(session.name())
        };
        let ids = session.matches().ids().into_iter();
        ids.filter_map(|id| self.rooms.get(id)).any(is_timed_play)
    }

    async fn serve(self: Rc<Self>) {
        while !self.owed.borrow().is_empty() {
            self.deliver().await;
            let size = self.latest.borrow().as_ref().map_or(0, SharedEvent::size);
            sleep(LEAST_GAP.max(Duration::from_secs(size as u64) / BYTES_A_SECOND)).await;
        }
        self.latest.take();
        self.is_serving.set(false);
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::{Clock, Event, PeopleEvent, Setup, Variant, Who};
    use tokio::task::LocalSet;

    use super::*;
    use crate::{
        hub::testing::{new_match, rooms},
        session::testing::Client,
    };

    fn notice(text: &str) -> Event {
        PeopleEvent::Notice(text.into()).into()
    }

    fn post(feed: &Rc<Feed>, text: &str, readers: &[&Client]) {
        let sessions: Vec<_> = readers.iter().map(|client| Rc::clone(client)).collect();
        feed.post(notice(text).into(), &sessions);
    }

    #[tokio::test(start_paused = true)]
    async fn a_burst_of_changes_is_sent_as_its_first_and_its_last() {
        let test = async {
            let (feed, ada) = (Rc::new(Feed::new(rooms())), Client::remote("ada"));
            for change in 0..80 {
                post(&feed, &change.to_string(), &[&ada]);
                sleep(Duration::from_millis(1)).await;
            }
            sleep(LEAST_GAP).await;
            assert_eq!(ada.events(), ["0", "79"].map(notice));
        };
        LocalSet::new().run_until(test).await;
    }

    #[tokio::test(start_paused = true)]
    async fn a_large_event_waits_for_a_players_game_and_any_event_for_a_slow_reader() {
        let test = async {
            let rooms = rooms();
            let feed = Rc::new(Feed::new(rooms.clone()));
            let [ada, bob, cy] = ["ada", "bob", "cy"].map(Client::remote);
            let mut setup = Setup::new(Variant::Six).seated([Who::Me; 2]);
            setup.clock = Some(Clock::new(300, 3));
            let room = rooms.insert(1, new_match(1, setup));
            room.admit(&ada);
            assert_eq!(ada.events(), [Event::Ping], "to measure her lag");
            cy.set_reading(false);
            cy.push(notice(&"x".repeat(100_000)));

            let large = "x".repeat(LARGE);
            post(&feed, &large, &[&ada, &bob, &cy]);
            sleep(Duration::from_secs(9)).await;
            cy.set_reading(true);
            cy.drain().await;
            assert_eq!([&ada, &bob, &cy].map(|it| it.events().len()), [0, 1, 1]);

            room.dismiss(&ada);
            sleep(Duration::from_secs(9)).await;
            assert_eq!([&ada, &bob, &cy].map(|it| it.events().len()), [1, 0, 1]);
        };
        LocalSet::new().run_until(test).await;
    }
}
