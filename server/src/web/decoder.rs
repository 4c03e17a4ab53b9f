//! Decodes an event once for all who get it. The hub tells them one after the other.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use parlor_protocol::{
    family::AnyEvent,
    wire::{self, Delivery},
};

/// A longer event is not kept. An update or a roster is shorter.
const LONGEST: usize = 2048;
/// How many are kept. Each reader takes all that waits for it before the next one starts.
const KEPT: usize = 4;

#[derive(Default)]
pub struct Decoder {
    /// The latest events, newest first, each with its frame without the delivery.
    latest: RefCell<VecDeque<(Rc<AnyEvent>, Vec<u8>)>>,
}

impl Decoder {
    /// The hub is of this release, so it sends nothing that cannot be read.
    pub fn decode(&self, frame: &[u8]) -> Option<(Delivery, Rc<AnyEvent>)> {
        let mut body = frame;
        let delivery = wire::take(&mut body).ok()?;
        let mut latest = self.latest.borrow_mut();
        if let Some((event, _)) = latest.iter().find(|(_, known)| known == body) {
            return Some((delivery, event.clone()));
        }
        let event = Rc::new(AnyEvent::decode(frame).ok()?.1?);
        if body.len() <= LONGEST {
            latest.truncate(KEPT - 1);
            latest.push_front((event.clone(), body.to_vec()));
        }
        Some((delivery, event))
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Event;

    use super::*;

    #[test]
    fn a_push_and_the_same_reply_share_their_event_but_not_their_delivery() {
        let decoder = Decoder::default();
        let decode = |delivery, event| decoder.decode(&wire::encode(&(delivery, event))).unwrap();
        let push = decode(Delivery::Push, Event::Solving(1));
        let reply = decode(Delivery::Reply, Event::Solving(1));
        assert!(Rc::ptr_eq(&push.1, &reply.1));
        assert_eq!((push.0, reply.0), (Delivery::Push, Delivery::Reply));
        let other = decode(Delivery::Push, Event::Solving(2));
        assert_eq!(*other.1, Event::Solving(2).into());
        let again = decode(Delivery::Push, Event::Solving(1));
        assert!(Rc::ptr_eq(&push.1, &again.1));
    }
}
