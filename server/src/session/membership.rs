use std::{cell::RefCell, collections::VecDeque};

use parlor_protocol::Id;
use rustc_hash::FxHashSet;

/// A connection stays in this many of its finished matches, for the rematch and the chat.
const FINISHED_KEPT: usize = 16;

/// The matches that one connection is in.
#[derive(Default)]
pub struct Membership {
    all: RefCell<FxHashSet<Id>>,
    /// The finished ones, oldest first.
    finished: RefCell<VecDeque<Id>>,
    /// Those whose events were skipped. Each is owed a snapshot.
    behind: RefCell<Vec<Id>>,
    /// Those that it has just entered, and in which something has been said before.
    owed_chat: RefCell<Vec<Id>>,
}

impl Membership {
    pub fn count(&self) -> usize {
        self.all.borrow().len()
    }

    pub fn contains(&self, id: Id) -> bool {
        self.all.borrow().contains(&id)
    }

    pub fn ids(&self) -> Vec<Id> {
        self.all.borrow().iter().copied().collect()
    }

    /// Says whether it is new there.
    pub fn insert(&self, id: Id) -> bool {
        self.all.borrow_mut().insert(id)
    }

    /// Says whether it was there.
    pub fn remove(&self, id: Id) -> bool {
        self.finished.borrow_mut().retain(|&other| other != id);
        self.caught_up(id);
        self.all.borrow_mut().remove(&id)
    }

    /// Notes that a match is over, and returns an older finished one if there are now too many.
    pub fn finish(&self, id: Id) -> Option<Id> {
        let mut finished = self.finished.borrow_mut();
        finished.retain(|&other| other != id);
        finished.push_back(id);
        if finished.len() > FINISHED_KEPT {
            finished.pop_front()
        } else {
            None
        }
    }

    pub fn owe_chat(&self, id: Id) {
        self.owed_chat.borrow_mut().push(id);
    }

    pub fn take_owed_chat(&self) -> Option<Id> {
        self.owed_chat.borrow_mut().pop()
    }

    pub fn is_behind(&self, id: Id) -> bool {
        self.behind.borrow().contains(&id)
    }

    pub fn fall_behind(&self, id: Id) {
        self.behind.borrow_mut().push(id);
    }

    /// A match that is owed a snapshot.
    pub fn next_behind(&self) -> Option<Id> {
        self.behind.borrow().last().copied()
    }

    pub fn caught_up(&self, id: Id) {
        self.behind.borrow_mut().retain(|&other| other != id);
    }
}
