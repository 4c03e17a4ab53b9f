//! Whom each person has blocked. Their connections drop those people's chat, and matchmaking refuses their challenges.

use std::rc::Rc;

use parlor_protocol::{Code, Name, PeopleEvent, Refusal};

use super::{devices::Devices, online::People};
use crate::{
    session::Session,
    store::{Store, Write},
};

const MOST_BLOCKED: usize = 200;

pub struct Blocks {
    pub store: Rc<Store>,
    pub people: Rc<People>,
    pub devices: Rc<Devices>,
}

impl Blocks {
    /// All of the asker's connections get the new list.
    pub async fn set(
        &self,
        session: &Session,
        other: Name,
        on: bool,
    ) -> Result<PeopleEvent, Refusal> {
        let (name, other) = (session.name().clone(), self.devices.claimed(other).await?);
        if other == name {
            return Err(Code::BadRequest.because("you cannot block yourself"));
        }
        let so_far = session.blocked();
        if on && so_far.len() >= MOST_BLOCKED && !so_far.contains(&other) {
            let message = format!("you can block {MOST_BLOCKED} people; unblock someone first");
            return Err(Code::Limit.because(message));
        }
        let person = name.clone();
        let rows = Write::rows(move |db| db.set_blocked(&person, &other, on));
        self.store.write(rows).await?;

        let blocked = self.store.read(move |db| db.blocked_by(&name)).await?;
        for theirs in self.people.sessions_of(session.name()) {
            theirs.set_blocked(blocked.clone());
            if !theirs.is(session) {
                theirs.push(PeopleEvent::Blocked(blocked.clone()));
            }
        }
        Ok(PeopleEvent::Blocked(blocked))
    }
}
