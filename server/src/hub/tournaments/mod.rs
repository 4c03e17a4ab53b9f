//! Runs tournaments. [`Tournaments`] answers requests, a director for each gathers its results and starts its
//! rounds, and a feed for each tells those who follow it.

mod director;
mod export;
mod feed;
mod live;
mod registry;
mod seasons;

use std::{rc::Rc, time::Duration};

pub use live::hide_words;
pub use registry::{MOST_UNFINISHED, Tournaments};

use super::{
    ids::Ids,
    lobby::Listings,
    matches::{Attendance, Quotas, Rooms, Runner},
    people::{Moderation, People},
};
use crate::store::Store;

/// What tournaments use of the rest of the server.
pub struct Context {
    pub round_break: Duration,
    pub store: Rc<Store>,
    pub ids: Rc<Ids>,
    pub people: Rc<People>,
    pub moderation: Rc<Moderation>,
    pub listings: Rc<Listings>,
    pub quotas: Rc<Quotas>,
    pub rooms: Rc<Rooms>,
    pub runner: Rc<Runner>,
    pub attendance: Rc<Attendance>,
}
