//! Parts and matches for the tests of the hub's parts.

use std::{rc::Rc, time::Duration};

use parlor_protocol::{Id, Setup, Variant, Who};

use super::matches::{Context, Crowds, Rooms};
use crate::{
    matches::{Daily, Fresh, Header, Match},
    session::testing::name,
    store::{Db, Key, Store},
};

pub fn store() -> Rc<Store> {
    Rc::new(Store::inline(Db::temporary().unwrap()))
}

pub fn rooms() -> Rc<Rooms> {
    let context = Context {
        time: Rc::default(),
        ratings: Rc::default(),
        patience: Duration::from_secs(120),
        crowds: Crowds::default(),
    };
    Rc::new(Rooms::new(Rc::new(context), store()))
}

/// Made by ada.
pub fn new_match(key: Key, setup: Setup) -> Match {
    let fresh = Fresh {
        id: Id::from_number(key.into(), 4),
        seed: 1,
        today: Daily {
            day: 1,
            layout_seed: 1,
        },
        created: 0,
    };
    let header = Header::new(setup, &name("ada"), fresh).unwrap();
    Match::replay(header, &[], tokio::time::Instant::now().into_std()).unwrap()
}

pub fn seated_match(key: Key, seats: [Who; 2]) -> Match {
    new_match(key, Setup::new(Variant::Six).seated(seats))
}

/// With ada in seat 1.
pub fn waiting_match(key: Key) -> Match {
    seated_match(key, [Who::Me, Who::Open])
}
