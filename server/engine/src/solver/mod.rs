//! Tables of exact values, with the distance to the end: all of Six Men's Morris, and the endings of Nine
//! Men's Morris and Onitama.

mod cache;
mod census;
mod dtm;
mod ending;
mod folder;
mod memory;
mod morris;
mod onitama;
mod resident;
mod solution;
mod tabled;
mod tables;

pub use census::Census;
pub(crate) use dtm::{Dtm, Probe};
pub use ending::Ending;
pub(crate) use ending::EndingTable;
pub(crate) use morris::least_image;
pub use onitama::Deal;
pub use solution::Solution;
pub(crate) use tabled::Tabled;
pub use tables::{Prepared, Tables};
