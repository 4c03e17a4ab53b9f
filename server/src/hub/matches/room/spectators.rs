//! A match's spectators. A few are written to at once, and a crowd in its own time.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
};

use parlor_protocol::Id;
use tokio::{sync::Notify, task::yield_now};

use crate::session::{Session, SharedEvent};

/// More spectators than this are a crowd. It is also how many of them are written to between two looks
/// at the network, so a player's move waits for no more writes than that.
const CROWD: usize = 8;
/// A crowd's backlog is handed out at once when it grows to this many events.
const MOST_BACKLOG: usize = 128;

pub struct Spectators {
    id: Id,
    sessions: RefCell<Vec<Rc<Session>>>,
    /// Events that the players have and a crowd is still to get.
    backlog: RefCell<Vec<SharedEvent>>,
    /// Whether it is in the queue of [`Crowds`].
    queued: Cell<bool>,
}

impl Spectators {
    pub fn new(id: Id) -> Self {
        Self {
            id,
            sessions: RefCell::default(),
            backlog: RefCell::default(),
            queued: Cell::new(false),
        }
    }

    pub fn count(&self) -> usize {
        self.sessions.borrow().len()
    }

    pub fn is_crowd(&self) -> bool {
        self.count() > CROWD
    }

    /// The first few, in order of arrival.
    pub fn first(&self, most: usize) -> Vec<Rc<Session>> {
        self.sessions.borrow().iter().take(most).cloned().collect()
    }

    pub fn any(&self, test: impl Fn(&Session) -> bool) -> bool {
        self.sessions.borrow().iter().any(|session| test(session))
    }

    pub fn add(&self, session: Rc<Session>) {
        self.settle();
        self.sessions.borrow_mut().push(session);
    }

    /// Takes out those who pass the test.
    pub fn extract(&self, test: impl Fn(&Session) -> bool) -> Vec<Rc<Session>> {
        self.settle();
        let mut sessions = self.sessions.borrow_mut();
        sessions.extract_if(.., |session| test(session)).collect()
    }

    /// Tells all but `except`, though a crowd is written to only when the players' moves allow.
    pub fn tell(self: &Rc<Self>, event: &SharedEvent, except: Option<&Session>, crowds: &Crowds) {
        let is_crowd = self.is_crowd();
        if is_crowd && except.is_none() && self.backlog.borrow().len() < MOST_BACKLOG {
            self.backlog.borrow_mut().push(event.clone());
        } else {
            self.settle();
            let sessions = self.sessions.borrow();
            for session in sessions
                .iter()
                .filter(|it| except.is_none_or(|except| !except.is(it)))
            {
                session.queue_watched(self.id, event);
                if !is_crowd {
                    session.flush();
                }
            }
        }
        if is_crowd && !self.queued.replace(true) {
            crowds.queue.borrow_mut().push_back(self.clone());
            crowds.waiting.notify_one();
        }
    }

    /// Queues the backlog for each of them. [`Crowds`] has it written.
    pub fn settle(&self) {
        for event in self.backlog.take() {
            for session in self.sessions.borrow().iter() {
                session.queue_watched(self.id, &event);
            }
        }
    }
}

/// The crowds that have a backlog, of all matches.
#[derive(Default)]
pub struct Crowds {
    queue: RefCell<VecDeque<Rc<Spectators>>>,
    waiting: Notify,
}

impl Crowds {
    /// Writes to them for ever, a few spectators at a time.
    pub async fn serve(&self) {
        loop {
            let Some(crowd) = self.queue.borrow_mut().pop_front() else {
                self.waiting.notified().await;
                continue;
            };
            yield_now().await;
            crowd.queued.set(false);
            crowd.settle();
            let sessions = crowd.sessions.borrow().clone();
            for few in sessions.chunks(CROWD) {
                few.iter().for_each(|session| session.flush());
                yield_now().await;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Event;

    use super::*;
    use crate::session::testing::Client;

    #[test]
    fn a_crowd_waits_for_its_events_and_a_newcomer_gets_none_from_before_they_came() {
        let crowds = Crowds::default();
        let spectators = Rc::new(Spectators::new(Id::from_number(1, 4)));
        let early: Vec<Client> = (0..=CROWD).map(|_| Client::remote("ada")).collect();
        early.iter().for_each(|it| spectators.add(Rc::clone(it)));
        spectators.tell(&Event::Done.into(), None, &crowds);
        assert_eq!(early[0].events(), []);

        let late = Client::remote("bob");
        spectators.add(Rc::clone(&late));
        assert_eq!(early[0].events(), [Event::Done]);
        assert_eq!(late.events(), []);
    }
}
