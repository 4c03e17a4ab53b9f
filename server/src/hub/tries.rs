//! Only a person's first try at a day's Tribe map counts.

use std::rc::Rc;

use parlor_protocol::{Name, Refusal};
use tokio::sync::{Mutex, MutexGuard};

use crate::store::Store;

pub struct Tries {
    store: Rc<Store>,
    gate: Mutex<()>,
}

/// A try that is being begun. It is held until that is stored, or two connections could each make a first one.
pub struct Try<'a> {
    first: bool,
    _lock: MutexGuard<'a, ()>,
}

impl Try<'_> {
    pub fn is_first(&self) -> bool {
        self.first
    }
}

impl Tries {
    pub fn new(store: Rc<Store>) -> Self {
        let gate = Mutex::new(());
        Self { store, gate }
    }

    pub async fn begin(&self, name: &Name, day: u64) -> Result<Try<'_>, Refusal> {
        let _lock = self.gate.lock().await;
        let name = name.clone();
        let first = !self.store.read(move |db| db.has_tried(day, &name)).await?;
        Ok(Try { first, _lock })
    }
}
