//! Web Push: a message goes to the service that a browser has named, encrypted so that only that browser can read it.

mod destinations;
mod sender;
mod signer;
mod subscription;

pub use destinations::Destinations;
pub use sender::{Message, Outcome, Sender};
pub use subscription::Subscription;
