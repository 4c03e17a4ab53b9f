//! The list of matches. A change only sets a flag; pages are built later, once each however many follow them.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, HashMap},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    ops::Bound,
    rc::Rc,
    time::Duration,
};

use parlor_protocol::{Code, Event, Id, Page, Refusal};
use tokio::{sync::Notify, task::yield_now, time::sleep};

use super::{Frame, Hub, Room, Session};

const MOST_LISTED: u32 = 1000;
const NAMED_ONLINE: usize = 50;
/// Pages go out at most this often, and never to more than a thousand followers a second.
const LEAST_GAP: Duration = Duration::from_millis(100);
const GAP_PER_FOLLOWER: Duration = Duration::from_millis(1);
/// Set in the place of every match that has begun, which sorts it after the open ones.
const BEGUN: u64 = 1 << 52;

struct Follower {
    session: Rc<Session>,
    page: Page,
    /// A hash of the page that was last sent.
    seen: Cell<u64>,
}

#[derive(Default)]
pub struct Lobby {
    listed: RefCell<BTreeMap<u64, Id>>,
    followers: RefCell<Vec<Rc<Follower>>>,
    stale: Cell<bool>,
    changed: Notify,
}

fn hash(frames: &[u8]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(frames)
}

impl Lobby {
    pub fn touch(&self) {
        if !self.followers.borrow().is_empty() && !self.stale.replace(true) {
            self.changed.notify_one();
        }
    }

    pub fn relist(&self, room: &Room) {
        let state = room.state.borrow();
        let is_creator =
            |session: &Rc<Session>| state.header().info.owner.as_ref() == Some(&session.name);
        let newest_first = BEGUN - 1 - room.key % BEGUN;
        let place = if state.header().info.private || state.result().is_some() {
            None
        } else if state.is_waiting() {
            let attended = !room.players.borrow().is_empty()
                || room.spectators.borrow().iter().any(is_creator);
            (attended && state.header().info.invited.is_none()).then_some(newest_first)
        } else {
            Some(BEGUN | newest_first)
        };
        if place != room.listed.get() {
            self.unlist(room);
            room.listed.set(place);
            self.listed
                .borrow_mut()
                .extend(place.map(|place| (place, room.id)));
        }
        if place.is_some() {
            self.touch();
        }
    }

    pub fn unlist(&self, room: &Room) {
        if let Some(place) = room.listed.take() {
            self.listed.borrow_mut().remove(&place);
            self.touch();
        }
    }

    pub fn unfollow(&self, session: &Rc<Session>) {
        self.followers
            .borrow_mut()
            .retain(|follower| !Rc::ptr_eq(&follower.session, session));
    }
}

impl Hub {
    fn page(&self, page: Page) -> Event {
        let (listed, people) = (self.lobby.listed.borrow(), self.people.borrow());
        let mut rest = listed.range((
            page.after.map_or(Bound::Unbounded, Bound::Excluded),
            Bound::Unbounded,
        ));
        let shown: Vec<_> = rest
            .by_ref()
            .take(page.limit.min(MOST_LISTED) as usize)
            .collect();
        Event::Lobby(parlor_protocol::Lobby {
            next: rest.next().and(shown.last()).map(|&(&place, _)| place),
            matches: shown
                .into_iter()
                .filter_map(|(_, &id)| self.loaded(id))
                .map(|room| room.listing())
                .collect(),
            online: people.keys().take(NAMED_ONLINE).cloned().collect(),
            online_count: people.len() as u32,
        })
    }

    pub(super) fn list(
        &self,
        session: &Rc<Session>,
        page: Page,
        follow: bool,
    ) -> Result<Event, Refusal> {
        if page.limit == 0 {
            return Err(Code::BadRequest.because("limit must be at least 1"));
        }
        let event = self.page(page);
        self.lobby.unfollow(session);
        if follow {
            let follower = Follower {
                session: session.clone(),
                page,
                seen: hash(&Frame::of(&event)).into(),
            };
            self.lobby.followers.borrow_mut().push(Rc::new(follower));
        }
        Ok(event)
    }

    pub(super) async fn serve_lobby(self: Rc<Self>) {
        loop {
            self.lobby.changed.notified().await;
            self.lobby.stale.set(false);
            let followers = self.lobby.followers.borrow().clone();
            let gap = LEAST_GAP.max(GAP_PER_FOLLOWER * followers.len() as u32);
            let mut pages = HashMap::new();
            // One that has been replaced since is held by this copy of the list alone.
            for follower in followers
                .iter()
                .filter(|follower| Rc::strong_count(follower) > 1)
            {
                let (frames, hash) = pages.entry(follower.page).or_insert_with(|| {
                    let frames = Frame::of(&self.page(follower.page));
                    let hash = hash(&frames);
                    (frames, hash)
                });
                if follower.session.is_backlogged() {
                    self.lobby.touch();
                } else if follower.seen.replace(*hash) != *hash {
                    follower.session.push_frame(frames);
                    yield_now().await;
                }
            }
            drop((followers, pages));
            sleep(gap).await;
        }
    }

    /// The most watched public match that is being played, apart from the asker's own.
    pub(super) fn most_watched(&self, session: &Session) -> Option<Rc<Room>> {
        let listed = self.lobby.listed.borrow();
        let rooms = listed.range(BEGUN..).filter_map(|(_, &id)| self.loaded(id));
        rooms
            .filter(|room| !room.state.borrow().is_seated(&session.name))
            .max_by_key(|room| {
                let others = room.spectators.borrow().len()
                    - usize::from(session.rooms.borrow().contains(&room.id));
                (others, room.players.borrow().len(), room.touched.get())
            })
    }
}
