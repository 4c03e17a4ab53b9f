//! What Parlor's clients and servers say to each other: messages, views, actions, their notation and
//! their framing. No rules live here.
//!
//! Every type that has a notation reads it without regard to case or spacing, and prints it canonically:
//!
//! ```
//! use parlor_protocol::{Variant, morris};
//!
//! let position = morris::Position::parse(morris::Shape::Six, " ###.@@..........  1 3 4 REMOVE")?;
//! assert_eq!(position.to_string(), "###.@@.......... 1 3 4 remove");
//! assert_eq!(position.read_action("E")?.to_string(), "remove e");
//! assert!(Variant::parse("morris".parse()?, Some("eleven")).is_err());
//! # Ok::<(), parlor_protocol::ParseError>(())
//! ```

#![warn(missing_docs)]

#[macro_use]
mod notation;

mod access;
mod address;
mod clock;
pub mod club;
pub mod commentary;
mod fingerprint;
mod id;
mod invitation;
mod message;
mod moderation;
pub mod morris;
mod name;
mod note;
pub mod onitama;
mod outcome;
pub mod permission;
pub mod progress;
pub mod qr;
mod record;
pub mod season;
mod seat;
mod setup;
mod state;
pub mod study;
pub mod text;
mod time;
pub mod tournament;
pub mod tribe;
mod value;
mod view;
pub mod wire;

pub use access::{Access, Coach, Role, Voice};
pub use address::{Address, is_private};
pub use clock::Clock;
pub use fingerprint::Fingerprint;
pub use id::Id;
pub use invitation::{Invitation, Key, Landing};
pub use message::*;
pub use moderation::{Moderation, Overview, Report, Transcript, Visitor};
pub use name::Name;
pub use notation::ParseError;
pub use note::Note;
pub use outcome::{Outcome, Reason};
pub use record::Record;
pub use seat::Seat;
pub use setup::{Game, Level, Setup, Variant, Who};
pub use state::{Info, Lapse, MatchState, Occupant, Offer, Ply, Roster, Run, Update};
pub use text::Text;
pub use time::millis;
pub use value::{Analysis, Value};
pub use view::{Action, Scene, View};

/// The port that servers listen on unless told otherwise.
pub const DEFAULT_PORT: u16 = 7847;

/// The mDNS service type that servers announce.
pub const SERVICE_TYPE: &str = "_parlor._tcp.local.";

/// A match that reaches this many plies ends with no winner.
pub const MAX_PLIES: u32 = 5000;
