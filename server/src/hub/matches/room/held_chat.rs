use std::{cell::RefCell, collections::VecDeque};

use crate::session::SharedEvent;

/// How many of the spectators' latest messages the players get.
const HELD: usize = 50;

/// What the spectators said while two people played, kept for the players until the end.
#[derive(Default)]
pub struct HeldChat(RefCell<VecDeque<SharedEvent>>);

impl HeldChat {
    pub fn hold(&self, message: SharedEvent) {
        let mut held = self.0.borrow_mut();
        held.push_back(message);
        if held.len() > HELD {
            held.pop_front();
        }
    }

    pub fn release(&self) -> VecDeque<SharedEvent> {
        self.0.take()
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::{Event, Id, MatchEvent};

    use super::*;

    #[test]
    fn the_latest_messages_are_released_once() {
        let held = HeldChat::default();
        let message =
            |number: usize| Event::from(MatchEvent::Left(Id::from_number(number as u128, 4)));
        (0..=HELD).for_each(|number| held.hold(message(number).into()));
        assert!(
            held.release()
                .iter()
                .map(|it| Event::clone(it))
                .eq((1..=HELD).map(message))
        );
        assert!(held.release().is_empty());
    }
}
