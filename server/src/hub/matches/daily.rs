//! Only a person's first try at a day's Tribe map counts.

use std::rc::Rc;

use parlor_protocol::{Name, Refusal};
use tokio::sync::{Mutex, MutexGuard};

use crate::store::{Rows, Store};

pub struct Tries {
    store: Rc<Store>,
    gate: Mutex<()>,
}

/// A try that is being begun. It is held until that is stored, or two connections could each make a first one.
pub struct Try<'a> {
    name: Name,
    day: u64,
    first: bool,
    _lock: MutexGuard<'a, ()>,
}

impl Try<'_> {
    pub fn is_first(&self) -> bool {
        self.first
    }

    /// What stores it.
    pub fn rows(&self) -> Rows {
        let (day, name) = (self.day, self.name.clone());
        Box::new(move |db| db.add_try(day, &name))
    }
}

impl Tries {
    pub fn new(store: Rc<Store>) -> Self {
        let gate = Mutex::new(());
        Self { store, gate }
    }

    pub async fn begin(&self, name: &Name, day: u64) -> Result<Try<'_>, Refusal> {
        let _lock = self.gate.lock().await;
        let (name, asked) = (name.clone(), name.clone());
        let first = !self.store.read(move |db| db.has_tried(day, &asked)).await?;
        Ok(Try {
            name,
            day,
            first,
            _lock,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{hub::testing::store, session::testing::name, store::Write};

    #[tokio::test]
    async fn each_person_has_one_first_try_a_day() {
        let (tries, mut firsts) = (Tries::new(store()), Vec::new());
        for (who, day) in [("ada", 1), ("ada", 1), ("bob", 1), ("ada", 2)] {
            let attempt = tries.begin(&name(who), day).await.unwrap();
            firsts.push(attempt.is_first());
            let stored = tries.store.write(Write::rows(attempt.rows()));
            stored.await.unwrap();
        }
        assert_eq!(firsts, [true, false, true, true]);
    }
}
