//! The lobby's pages, each built once however many follow it.

use std::{
    cell::Cell,
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    rc::Rc,
    time::Duration,
};

use parlor_protocol::{
    self as protocol, Code, Event, Listing, LobbyEvent, Page, Refusal, Seat, Seek,
    tournament::TournamentInfo,
};
use tokio::{task::yield_now, time::sleep};

use super::{listings::Listings, seeks::Seeks};
use crate::{
    hub::{
        matches::Room,
        people::{People, Ratings},
    },
    session::{Followers, Session, SharedEvent},
};

const MOST_LISTED: u32 = 1000;
/// How many of those online, of those waiting for a quick match, and of the tournaments are named.
const MOST_NAMED: usize = 50;
/// How many of a page's matches come with their position.
const MOST_BOARDS: usize = 6;
/// Pages go out at most this often, and never to more than a thousand followers a second.
const LEAST_GAP: Duration = Duration::from_millis(100);
const GAP_PER_FOLLOWER: Duration = Duration::from_millis(1);

struct Following {
    page: Page,
    /// The digest of the page that was last sent.
    seen: Cell<u64>,
}

fn digest(page: &SharedEvent) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(page.frame())
}

pub struct Lobby {
    listings: Rc<Listings>,
    seeks: Rc<Seeks>,
    people: Rc<People>,
    ratings: Rc<Ratings>,
    /// Lists so many of the tournaments that are open or running.
    tournaments: Box<dyn Fn(usize) -> Vec<TournamentInfo>>,
    followers: Followers<Following>,
}

impl Lobby {
    pub fn new(
        listings: Rc<Listings>,
        seeks: Rc<Seeks>,
        people: Rc<People>,
        ratings: Rc<Ratings>,
        tournaments: impl Fn(usize) -> Vec<TournamentInfo> + 'static,
    ) -> Self {
        Self {
            listings,
            seeks,
            people,
            ratings,
            tournaments: Box::new(tournaments),
            followers: Followers::default(),
        }
    }

    /// With `follow`, the page is pushed again whenever it changes.
    pub fn list(
        &self,
        session: &Rc<Session>,
        page: Page,
        follow: bool,
    ) -> Result<SharedEvent, Refusal> {
        if page.limit == 0 {
            return Err(Code::BadRequest.because("limit must be at least 1"));
        }
        let event = self.build(page);
        if follow {
            let seen = Cell::new(digest(&event));
            self.followers.add(session, Following { page, seen });
        } else {
            self.followers.remove(session);
        }
        Ok(event)
    }

    /// Keeps the followers up to date, for ever.
    pub async fn serve(&self) {
        loop {
            self.listings.changed().await;
            let served = self.push_pages().await;
            sleep(LEAST_GAP.max(GAP_PER_FOLLOWER * served)).await;
        }
    }

    /// Says how many followers there are.
    async fn push_pages(&self) -> u32 {
        let (followers, mut pages) = (self.followers.all(), HashMap::new());
        for follower in &followers {
            let (Some(session), following) = (follower.session(), follower.state()) else {
                continue;
            };
            if session.is_backlogged() {
                self.listings.touch();
                continue;
            }
            let (seen, page) = pages.entry(following.page).or_insert_with(|| {
                let page = self.build(following.page);
                (digest(&page), page)
            });
            if following.seen.replace(*seen) != *seen {
                session.push(&*page);
                yield_now().await;
            }
        }
        followers.len() as u32
    }

    fn build(&self, page: Page) -> SharedEvent {
        let slice = self
            .listings
            .slice(page.after, page.limit.min(MOST_LISTED) as usize);
        let mut matches: Vec<Listing> = slice.rooms.iter().map(|it| self.listing(it)).collect();
        let lines = matches.iter_mut().zip(&slice.rooms);
        let begun = lines.filter(|(_, room)| room.state().due().is_some());
        for (listing, room) in begun.take(MOST_BOARDS) {
            listing.board = Some(room.state().table().view_at(listing.ply, false));
        }
        let seeks = self.seeks.list(MOST_NAMED).into_iter();
        let seeks = seeks.map(|(name, terms)| Seek {
            rating: self.ratings.get(&name, terms.variant.game()),
            name,
            terms,
        });
        let page = protocol::Lobby {
            matches,
            next: slice.next,
            online: self.people.names(MOST_NAMED),
            online_count: self.people.count() as u32,
            seeks: seeks.collect(),
            tournaments: (self.tournaments)(MOST_NAMED),
        };
        Event::from(LobbyEvent::Page(Box::new(page))).into()
    }

    fn listing(&self, room: &Room) -> Listing {
        let state = room.state();
        let info = &state.header().info;
        let rating = |seat: Seat| {
            self.ratings
                .get(state.both_seats()[seat].person()?, info.variant.game())
        };
        Listing {
            id: room.id(),
            variant: info.variant,
            seats: state.seats().to_vec(),
            clock: info.clock,
            ply: state.table().ply(),
            spectators: room.audience().spectator_count() as u32,
            rated: state.is_rated(),
            commentary: info.commentary,
            ratings: Seat::ALL.map(rating),
            board: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Id;
    use tokio::task::{LocalSet, spawn_local};

    use super::*;
    use crate::{
        hub::{
            matches::Rooms,
            testing::{rooms, waiting_match},
        },
        session::testing::Client,
        store::Key,
    };

    fn lobby() -> Rc<Lobby> {
        let (listings, seeks, people, ratings) = Default::default();
        Rc::new(Lobby::new(listings, seeks, people, ratings, |_| Vec::new()))
    }

    /// Lists a match in which ada waits.
    fn open_match(lobby: &Lobby, rooms: &Rooms, key: Key) -> Id {
        let room = rooms.insert(key, waiting_match(key));
        room.admit(&Client::remote("ada"));
        lobby.listings.update(&room);
        room.id()
    }

    /// The matches of each page that a client has been pushed.
    fn pages(client: &Client) -> Vec<Vec<Id>> {
        let ids = |event| match event {
            Event::Lobby(LobbyEvent::Page(page)) => {
                Some(page.matches.iter().map(|it| it.id).collect())
            }
            _ => None,
        };
        client.events().into_iter().filter_map(ids).collect()
    }

    #[tokio::test]
    async fn a_page_is_pushed_only_to_its_followers_and_only_when_it_has_changed() {
        let test = async {
            let (lobby, rooms) = (lobby(), rooms());
            let [follower, quitter, asker] = ["bob", "cy", "di"].map(Client::remote);
            lobby.list(&follower, Page::default(), true).unwrap();
            lobby.list(&quitter, Page::default(), true).unwrap();
            lobby.list(&quitter, Page::default(), false).unwrap();
            lobby.list(&asker, Page::default(), false).unwrap();
            assert_eq!(lobby.push_pages().await, 1);
            assert!(pages(&follower).is_empty());

            let id = open_match(&lobby, &rooms, 1);
            lobby.push_pages().await;
            lobby.push_pages().await;
            assert_eq!(pages(&follower), [[id]]);
            assert!(pages(&quitter).is_empty() && pages(&asker).is_empty());
        };
        LocalSet::new().run_until(test).await;
    }

    #[tokio::test(start_paused = true)]
    async fn changes_in_quick_succession_share_a_page() {
        let test = async {
            let (lobby, rooms, bob) = (lobby(), rooms(), Client::remote("bob"));
            lobby.list(&bob, Page::default(), true).unwrap();
            let serving = lobby.clone();
            spawn_local(async move { serving.serve().await });
            let mut ids = Vec::new();
            for key in 1..=3 {
                ids.insert(0, open_match(&lobby, &rooms, key));
                sleep(LEAST_GAP / 4).await;
            }
            assert_eq!(pages(&bob), [&ids[2..]]);
            sleep(LEAST_GAP).await;
            assert_eq!(pages(&bob), [ids]);
        };
        LocalSet::new().run_until(test).await;
    }
}
