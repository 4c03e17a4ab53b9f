//! Runs tournaments. [`Tournaments`] answers requests, a director for each gathers its results and starts its
//! rounds, and a feed for each tells those who follow it.

mod director;
mod export;
mod feed;
mod live;
mod registry;

pub use registry::{MOST_UNFINISHED, Tournaments};
