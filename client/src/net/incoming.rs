//! What a link hands on.

use parlor_protocol::{
    Event, Request,
    family::{AnyEvent, AnyRequest},
};

use super::error::NetError;

#[derive(Debug, Clone)]
pub enum Incoming {
    Push(Event),
    /// A request with its reply.
    Reply(Request, Event),
    /// The connection is down for this reason, and is being made again.
    Down(NetError),
    Up,
}

/// The same as [`Incoming`], with the messages of every family.
#[derive(Debug, Clone)]
pub enum AnyIncoming {
    Push(AnyEvent),
    Reply(AnyRequest, AnyEvent),
    Down(NetError),
    Up,
}

impl AnyIncoming {
    /// `None` for what belongs to a family.
    pub(super) fn into_core(self) -> Option<Incoming> {
        match self {
            Self::Push(AnyEvent::Core(event)) => Some(Incoming::Push(event)),
            Self::Reply(AnyRequest::Core(request), AnyEvent::Core(event)) => {
                Some(Incoming::Reply(request, event))
            }
            Self::Reply(AnyRequest::Core(request), _) => {
                Some(Incoming::Reply(request, Event::Done))
            }
            Self::Push(_) | Self::Reply(..) => None,
            Self::Down(error) => Some(Incoming::Down(error)),
            Self::Up => Some(Incoming::Up),
        }
    }
}
