//! People: who gets in, who is online, what each is allowed, their ratings, and the owner's orders about them.

mod admin;
mod admission;
mod contests;
mod devices;
mod guesses;
mod moderation;
mod notice;
mod notifier;
mod online;
mod order;
mod profiles;
mod rates;
mod ratings;
mod rights;

pub use admin::Admin;
pub use admission::Gate;
pub use contests::{Contest, closed_variants};
pub use devices::Devices;
pub use moderation::Moderation;
pub use notice::{Notice, Occasion};
pub use notifier::Notifier;
pub use online::People;
pub use order::Order;
pub use profiles::Profiles;
pub use ratings::Ratings;
pub use rights::Rights;
