//! The lobby: which matches are listed, who waits for a quick match, and the pages that show both.

mod listings;
mod pages;
mod seeks;

pub use listings::Listings;
pub use pages::Lobby;
pub use seeks::Seeks;
