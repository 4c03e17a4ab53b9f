//! Draws a position once for all who get it.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
};

use parlor_protocol::{Note, Update, View};

use crate::drawing::Drawing;

/// A crowd may be handed several updates at a time, and there may be several crowds.
const KEPT: usize = 64;

/// The latest positions that were written. Its clones share them.
#[derive(Clone, Default)]
pub struct StateCache(Arc<Mutex<VecDeque<Entry>>>);

/// A drawing, with all that went into it.
struct Entry {
    view: View,
    notes: Vec<Note>,
    drawing: Drawing,
}

impl StateCache {
    /// Shows `write` the drawing of this update's position.
    pub(crate) fn with<T>(&self, update: &Update, write: impl FnOnce(&Drawing) -> T) -> T {
        let Update { view, notes, .. } = update;
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let fits = |entry: &&Entry| entry.view == *view && entry.notes == *notes;
        if let Some(entry) = entries.iter().find(fits) {
            return write(&entry.drawing);
        }
        let is_full = entries.len() == KEPT;
        let oldest = is_full.then(|| entries.pop_back()).flatten();
        let spare = oldest.map(|entry| entry.drawing).unwrap_or_default();
        entries.push_front(Entry {
            view: view.clone(),
            notes: notes.clone(),
            drawing: spare.redraw(view, notes),
        });
        write(&entries[0].drawing)
    }
}
