//! Follows a match, and writes its state, once for all who are in it.

use std::{
    collections::VecDeque,
    ptr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use parlor_protocol::{Id, family::AnyEvent};

use crate::{event::Viewer, known::Known, line::Ticket, state::Template, version::Version};

/// A crowd may be handed several updates at a time, and there may be several crowds.
const MOST_KEPT: usize = 64;
/// An older change than these goes once nobody is left before it, so that its memory is used again while it is warm.
const LEAST_KEPT: usize = 8;

/// The latest changes to matches, and the states that were written for them. Its clones share them.
#[derive(Clone, Default)]
pub struct StateCache(Arc<Mutex<VecDeque<Change>>>);

struct Change {
    /// The `rev` and the id of `before`, which tell most changes apart.
    key: (u32, Id),
    before: Arc<Version>,
    event: AnyEvent,
    after: Arc<Version>,
    /// That of `after`, once somebody has needed it.
    template: Option<Template>,
}

impl Change {
    fn is_spent(&self) -> bool {
        Arc::strong_count(&self.before) == 1
    }
}

impl StateCache {
    /// The version that follows. Those who knew the same get the very same one, and are quick to compare from then on.
    pub(crate) fn after(&self, before: &Arc<Version>, event: &AnyEvent) -> Arc<Version> {
        let key = (before.state.now.rev, before.state.id());
        let mut changes = self.changes();
        let fits = |it: &&Change| it.key == key && it.event == *event && it.before == *before;
        if let Some(change) = changes.iter().find(fits) {
            return change.after.clone();
        }
        let after = Arc::new(before.after(event));
        changes.truncate(MOST_KEPT - 1);
        while changes.len() >= LEAST_KEPT && changes.back().is_some_and(Change::is_spent) {
            changes.pop_back();
        }
        changes.push_front(Change {
            key,
            before: before.clone(),
            event: event.clone(),
            after: after.clone(),
            template: None,
        });
        after
    }

    /// A `state` without its `actions`, if the match is a version that came from here. It is a reply if it has
    /// a ticket.
    pub(crate) fn line(
        &self,
        known: Known<'_>,
        viewer: &Viewer,
        ticket: Option<&Ticket>,
    ) -> Option<String> {
        let mut changes = self.changes();
        let led_here = |change: &&mut Change| ptr::eq(&change.after.state, known.state);
        let template = &mut changes.iter_mut().find(led_here)?.template;
        let template = template.get_or_insert_with(|| Template::new(known, None));
        Some(template.line(known, viewer, ticket))
    }

    fn changes(&self) -> MutexGuard<'_, VecDeque<Change>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
