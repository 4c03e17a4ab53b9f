//! How far each connection is in its puzzle, so that the same puzzle in another tab or on another device leaves it be.

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};

use parlor_protocol::Id;

use crate::{session::Session, store::Stage};

struct Entry {
    session: Weak<Session>,
    puzzle: Id,
    stage: Stage,
}

impl Entry {
    fn is(&self, session: &Rc<Session>) -> bool {
        self.session.as_ptr() == Rc::as_ptr(session)
    }
}

#[derive(Default)]
pub struct Stages(RefCell<Vec<Entry>>);

impl Stages {
    /// `None` unless it is this connection's latest puzzle.
    pub fn get(&self, session: &Rc<Session>, puzzle: Id) -> Option<Stage> {
        let entries = self.0.borrow();
        let entry = entries
            .iter()
            .find(|it| it.is(session) && it.puzzle == puzzle)?;
        Some(entry.stage.clone())
    }

    pub fn set(&self, session: &Rc<Session>, puzzle: Id, stage: Stage) {
        let mut entries = self.0.borrow_mut();
        entries.retain(|it| !it.is(session) && it.session.strong_count() > 0);
        let session = Rc::downgrade(session);
        entries.push(Entry {
            session,
            puzzle,
            stage,
        });
    }
}
