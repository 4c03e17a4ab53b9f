//! Decodes an event once for all who get it. The hub tells them one after the other.

use std::{cell::RefCell, rc::Rc};

use parlor_protocol::{
    family::AnyEvent,
    wire::{self, Delivery},
};

/// A longer event is not kept. An update or a roster is shorter.
const LONGEST: usize = 2048;

#[derive(Default)]
pub struct Decoder {
    /// The latest event, and its frame without the delivery.
    latest: RefCell<(Option<Rc<AnyEvent>>, Vec<u8>)>,
}

impl Decoder {
    /// The hub is of this release, so it sends nothing that cannot be read.
    pub fn decode(&self, frame: &[u8]) -> Option<(Delivery, Rc<AnyEvent>)> {
        let mut body = frame;
        let delivery = wire::take(&mut body).ok()?;
        let (latest, latest_body) = &mut *self.latest.borrow_mut();
        if latest_body == body {
            return Some((delivery, latest.clone()?));
        }
        let event = Rc::new(AnyEvent::decode(frame).ok()?.1?);
        if body.len() <= LONGEST {
            *latest = Some(event.clone());
            body.clone_into(latest_body);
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
    }
}
