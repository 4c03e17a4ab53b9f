//! Stops the game time while the server is in trouble, and tells the players their clocks afterwards.

use std::{
    rc::Rc,
    time::{Duration, SystemTime},
};

use tokio::{
    task::{JoinHandle, spawn_local},
    time::sleep,
};

use super::rooms::Rooms;
use crate::{
    hub::time::{GameTime, STALL, TICK},
    store::Store,
};

/// Clients count the clocks down by themselves, and are corrected once they are out by this much.
const NOTICEABLE: Duration = Duration::from_secs(2);

pub async fn watch(time: Rc<GameTime>, store: Rc<Store>, rooms: Rc<Rooms>) {
    let mut told = time.lost();
    let mut probe = None;
    loop {
        let before = SystemTime::now();
        sleep(TICK).await;
        time.hold(store.is_troubled(STALL));
        // A machine's sleep shows only on the wall clock.
        time.note_outage(before.elapsed().unwrap_or_default());

        if store.is_troubled(STALL) && probe.as_ref().is_none_or(JoinHandle::is_finished) {
            let store = store.clone();
            probe = Some(spawn_local(async move { store.probe().await }));
        }
        let untold = time.lost() - told;
        if untold >= NOTICEABLE {
            told = time.lost();
            tracing::debug!("the clocks stood still for {untold:.1?}");
            for room in rooms.all() {
                room.publish_clocks();
            }
        }
    }
}
