use std::ops::Deref;

use parlor_protocol::{
    Event,
    family::AnyEvent,
    wire::{self, Delivery},
};

/// An event, encoded once for everyone who gets it. Its bytes are those of a push.
pub struct Frame(Vec<u8>);

impl Frame {
    pub fn into_reply(mut self) -> Vec<u8> {
        self.0[wire::PREFIX] = Delivery::Reply as u8;
        self.0
    }
}

impl From<&Event> for Frame {
    fn from(event: &Event) -> Self {
        Self(wire::frame(&(Delivery::Push, event)))
    }
}

impl From<&AnyEvent> for Frame {
    fn from(event: &AnyEvent) -> Self {
        Self(wire::frame(&(Delivery::Push, event)))
    }
}

impl Deref for Frame {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}
