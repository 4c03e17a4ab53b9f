//! How friends reach a server: at its own addresses, through its router, or through a tunnel.

mod bore;
mod keeper;
mod mapping;
mod options;
mod router;
mod state;
mod tunnel;

pub use keeper::{Keeper, NEEDS_TLS, made_up_password};
pub use options::{InternetOptions, Way};
pub use state::{Progress, Reach};
