//! What a match does by itself: its computer thinks, or its clock waits to run out.

use std::cell::Cell;

use crate::task::Task;

#[derive(Default)]
pub struct Job {
    /// Counts the match's changes since loading. Work that began before one is out of date.
    version: Cell<u64>,
    /// The version at which the task began.
    began: Cell<Option<u64>>,
    task: Cell<Option<Task>>,
}

impl Job {
    pub fn version(&self) -> u64 {
        self.version.get()
    }

    pub(super) fn note_change(&self) {
        self.version.update(|version| version + 1);
    }

    /// Whether there is a task, and the match has not changed since it began.
    pub fn is_current(&self) -> bool {
        self.began.get() == Some(self.version())
    }

    /// Cancels the task that was running.
    pub fn replace(&self, task: Option<Task>) {
        self.began.set(task.as_ref().map(|_| self.version()));
        self.task.set(task);
    }
}
