use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};

use super::connected::Session;

/// The connections that follow something, each with a `T` of its own. One that has closed drops out by itself.
pub struct Followers<T> {
    list: RefCell<Vec<Rc<Follower<T>>>>,
}

pub struct Follower<T> {
    session: RefCell<Weak<Session>>,
    state: T,
}

impl<T> Follower<T> {
    /// `None` once it has closed, or stopped following.
    pub fn session(&self) -> Option<Rc<Session>> {
        let session = self.session.borrow().upgrade();
        session.filter(|session| !session.is_closed())
    }

    pub fn state(&self) -> &T {
        &self.state
    }
}

impl<T> Default for Followers<T> {
    fn default() -> Self {
        let list = RefCell::default();
        Self { list }
    }
}

impl<T> Followers<T> {
    /// In place of what this connection had before.
    pub fn add(&self, session: &Rc<Session>, state: T) {
        self.remove(session);
        let session = RefCell::new(Rc::downgrade(session));
        let follower = Rc::new(Follower { session, state });
        self.list.borrow_mut().push(follower);
    }

    pub fn remove(&self, session: &Session) {
        self.list.borrow_mut().retain(|follower| {
            let stays = follower.session().is_some_and(|other| !other.is(session));
            if !stays {
                follower.session.take();
            }
            stays
        });
    }

    /// A copy of the list, which can be kept across an `await`.
    pub fn all(&self) -> Vec<Rc<Follower<T>>> {
        let mut list = self.list.borrow_mut();
        list.retain(|follower| follower.session().is_some());
        list.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::Client;

    #[test]
    fn a_follower_that_closes_or_is_replaced_drops_out_of_earlier_copies_too() {
        let (ada, bob) = (Client::remote("ada"), Client::remote("bob"));
        let followers = Followers::default();
        followers.add(&ada, 1);
        followers.add(&bob, 2);
        let earlier = followers.all();
        followers.add(&ada, 3);
        bob.close(None);
        assert!(earlier.iter().all(|follower| follower.session().is_none()));
        let states: Vec<i32> = followers.all().iter().map(|it| *it.state()).collect();
        assert_eq!(states, [3]);
    }
}
