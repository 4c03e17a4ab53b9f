use std::{
    ops::Deref,
    sync::{Arc, OnceLock},
};

use parlor_json::Common;
use parlor_protocol::{
    Event, MatchEvent,
    wire::{self, Delivery},
};

const UPDATE_SIZE: usize = 128;

/// An event that many may be sent. Its bytes and its JSON are each made once, when the first of them needs that.
#[derive(Clone)]
pub struct SharedEvent(Arc<Forms>);

struct Forms {
    event: Event,
    frame: OnceLock<Vec<u8>>,
    json: Common,
}

impl SharedEvent {
    /// As a push on the wire.
    pub fn frame(&self) -> &[u8] {
        let encode = || wire::frame(&(Delivery::Push, &self.0.event));
        self.0.frame.get_or_init(encode)
    }

    /// About its bytes on the wire.
    pub fn size(&self) -> usize {
        // An update is always short, and is not encoded unless a terminal needs that.
        if let Event::Match(MatchEvent::Update(_)) = **self {
            return UPDATE_SIZE;
        }
        self.frame().len()
    }

    pub fn json(&self) -> &Common {
        &self.0.json
    }
}

impl<T: Into<Event>> From<T> for SharedEvent {
    fn from(event: T) -> Self {
        Self(Arc::new(Forms {
            event: event.into(),
            frame: OnceLock::new(),
            json: Common::default(),
        }))
    }
}

impl From<&Self> for SharedEvent {
    fn from(event: &Self) -> Self {
        event.clone()
    }
}

impl Deref for SharedEvent {
    type Target = Event;

    fn deref(&self) -> &Event {
        &self.0.event
    }
}
