use std::ops::Deref;

use parlor_protocol::{
    Event,
    wire::{self, Delivery},
};

/// An event, encoded once for everyone who gets it.
pub struct Frame(Vec<u8>);

impl Frame {
    /// As a push.
    pub fn of(event: &Event) -> Self {
        Self(wire::frame(&(Delivery::Push, event)))
    }

    pub fn into_reply(mut self) -> Vec<u8> {
        self.0[wire::PREFIX] = Delivery::Reply as u8;
        self.0
    }
}

impl Deref for Frame {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}
