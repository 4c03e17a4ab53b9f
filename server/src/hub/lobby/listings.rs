//! Which matches the lobby lists, and in what order. A change only raises a flag; pages are built later.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    ops::Bound,
    rc::{Rc, Weak},
};

use rustc_hash::FxHashMap;
use tokio::sync::Notify;

use crate::{hub::matches::Room, session::Session, store::Key};

/// Set in the place of every match that has begun, which sorts it after the open ones.
const BEGUN: u64 = 1 << 52;

#[derive(Default)]
pub struct Listings {
    by_place: RefCell<BTreeMap<u64, Weak<Room>>>,
    places: RefCell<FxHashMap<Key, u64>>,
    stale: Cell<bool>,
    changed: Notify,
}

/// Some of the listed matches.
pub struct Slice {
    pub rooms: Vec<Rc<Room>>,
    /// Where the next slice begins, if there are more.
    pub next: Option<u64>,
}

/// Those with an open seat come first, and then the newest. One that its players have left has no place.
fn place_of(room: &Room) -> Option<u64> {
    let (state, audience) = (room.state(), room.audience());
    let info = &state.header().info;
    let newest_first = BEGUN - 1 - room.key() % BEGUN;
    // A run of the daily map would give the map away.
    if info.private || state.header().daily.is_some() || state.result().is_some() {
        return None;
    }
    if state.is_waiting() {
        let has_creator = || info.owner.iter().any(|name| audience.has_person(name));
        let is_attended = audience.player_count() > 0 || has_creator();
        return (is_attended && info.invited.is_none()).then_some(newest_first);
    }
    let has_players = if state.is_between_computers() {
        !room.is_paused()
    } else if info.is_over_days() {
        // There is nothing to watch while one of them may be days away.
        state.people().all(|name| audience.has_player(name))
    } else {
        audience.player_count() > 0
    };
    has_players.then_some(BEGUN | newest_first)
}

impl Listings {
    /// Notes that something in the lobby has changed.
    pub fn touch(&self) {
        if !self.stale.replace(true) {
            self.changed.notify_one();
        }
    }

    /// Waits until something has changed since this last returned.
    pub async fn changed(&self) {
        self.changed.notified().await;
        self.stale.set(false);
    }

    /// Brings a match's line up to date.
    pub fn update(&self, room: &Rc<Room>) {
        self.place(room, place_of(room));
    }

    /// The same after a change that leaves the match in its place, such as a move.
    pub fn update_in_place(&self, room: &Room) {
        if !self.stale.get() && self.places.borrow().contains_key(&room.key()) {
            self.touch();
        }
    }

    pub fn remove(&self, room: &Rc<Room>) {
        self.place(room, None);
    }

    fn place(&self, room: &Rc<Room>, place: Option<u64>) {
        let mut places = self.places.borrow_mut();
        let before = match place {
            Some(place) => places.insert(room.key(), place),
            None => places.remove(&room.key()),
        };
        if before != place {
            let mut by_place = self.by_place.borrow_mut();
            before.and_then(|before| by_place.remove(&before));
            by_place.extend(place.map(|place| (place, Rc::downgrade(room))));
        }
        if before.or(place).is_some() {
            self.touch();
        }
    }

    pub fn slice(&self, after: Option<u64>, most: usize) -> Slice {
        let by_place = self.by_place.borrow();
        let start = after.map_or(Bound::Unbounded, Bound::Excluded);
        let mut rest = by_place.range((start, Bound::Unbounded));
        let shown: Vec<_> = rest.by_ref().take(most).collect();
        let last = shown.last().map(|&(&place, _)| place);
        Slice {
            rooms: shown.iter().filter_map(|(_, it)| it.upgrade()).collect(),
            next: rest.next().and(last),
        }
    }

    /// The most watched public match that is being played, apart from the asker's own. Any lively one comes first.
    pub fn most_watched(&self, asker: &Session) -> Option<Rc<Room>> {
        let by_place = self.by_place.borrow();
        let begun = by_place.range(BEGUN..).filter_map(|(_, it)| it.upgrade());
        let others = begun.filter(|room| !room.state().is_seated(asker.name()));
        others.max_by_key(|room| {
            let audience = room.audience();
            let watching = audience.spectator_count() - usize::from(audience.contains(asker));
            (
                room.is_lively(),
                watching,
                audience.player_count(),
                room.last_used(),
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Who;

    use super::*;
    use crate::{
        hub::testing::{rooms, seated_match, waiting_match},
        session::testing::Client,
    };

    fn keys(slice: &Slice) -> Vec<Key> {
        slice.rooms.iter().map(|room| room.key()).collect()
    }

    #[test]
    fn open_seats_come_first_then_the_newest_and_only_while_someone_waits_there() {
        let (rooms, listings, ada) = (rooms(), Listings::default(), Client::remote("ada"));
        let begun = rooms.insert(3, seated_match(3, [Who::Me, Who::Me]));
        let [old, new] = [1, 2].map(|key| rooms.insert(key, waiting_match(key)));
        for room in [&begun, &old, &new] {
            room.admit(&ada);
            listings.update(room);
        }
        let first = listings.slice(None, 2);
        assert_eq!(keys(&first), [2, 1]);
        let rest = listings.slice(first.next, 2);
        assert_eq!((keys(&rest), rest.next), (vec![3], None));

        new.dismiss(&ada);
        listings.update(&new);
        assert_eq!(keys(&listings.slice(None, 9)), [1, 3]);
        assert!(listings.most_watched(&ada).is_none(), "it is her own");
        let bob = Client::remote("bob");
        assert!(listings.most_watched(&bob).is_some());

        begun.admit(&bob);
        begun.dismiss(&ada);
        listings.update(&begun);
        assert!(listings.most_watched(&bob).is_none(), "nobody plays there");
    }

    #[tokio::test(start_paused = true)]
    async fn the_tv_leaves_a_watched_board_on_which_nobody_moves_for_a_new_one() {
        let (rooms, listings) = (rooms(), Listings::default());
        let [ada, bob, tv] = ["ada", "bob", "cy"].map(Client::remote);
        let begin = |key| {
            let room = rooms.insert(key, seated_match(key, [Who::Me, Who::Me]));
            room.admit(&ada);
            listings.update(&room);
        };
        let shown = || listings.most_watched(&tv).unwrap().key();
        begin(1);
        listings.most_watched(&tv).unwrap().admit(&bob);
        begin(2);
        assert_eq!(shown(), 1);
        // Game time leaves out a long gap between two readings.
        for _ in 0..600 {
            tokio::time::advance(std::time::Duration::from_millis(100)).await;
            shown();
        }
        begin(3);
        assert_eq!(shown(), 3);
    }
}
