//! People: who gets in, who is online, what each is allowed, their ratings, and keeping order among them.

mod admin;
mod admin_order;
mod admission;
mod blocks;
mod contests;
mod devices;
mod download;
mod guesses;
mod moderation;
mod notice;
mod notifier;
mod online;
mod orders;
mod oversight;
mod profiles;
mod rates;
mod ratings;
mod renames;
mod rights;

pub use admin::Admin;
pub use admin_order::Order;
pub use admission::Gate;
pub use blocks::Blocks;
pub use contests::{Contest, closed_variants};
pub use devices::Devices;
pub use download::Downloads;
pub use moderation::Moderation;
pub use notice::{Notice, Occasion};
pub use notifier::Notifier;
pub use online::People;
pub use orders::Orders;
pub use oversight::{Oversight, check_moderator};
pub use profiles::Profiles;
pub use ratings::Ratings;
pub use renames::Renames;
pub use rights::Rights;
