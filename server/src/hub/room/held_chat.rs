use std::{cell::RefCell, collections::VecDeque};

use parlor_protocol::Event;

/// How many of the spectators' latest messages the players get.
const HELD: usize = 50;

/// What the spectators said while two people played, kept for the players until the end.
#[derive(Default)]
pub struct HeldChat(RefCell<VecDeque<Event>>);

impl HeldChat {
    pub fn hold(&self, message: Event) {
        let mut held = self.0.borrow_mut();
        held.push_back(message);
        if held.len() > HELD {
            held.pop_front();
        }
    }

    pub fn release(&self) -> VecDeque<Event> {
        self.0.take()
    }
}
