//! The lobby's pages, each built once however many follow it.

use std::{
    cell::Cell,
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    rc::Rc,
    time::Duration,
};

use parlor_protocol::{
    Code, Event, Game, Name, Page, Refusal,
    club::Terms,
    family::{
        AnyEvent, Family,
        details::{self, LobbyDetails},
    },
};
use tokio::{task::yield_now, time::sleep};

use crate::{hub::{matches::Room, tournaments::Tournaments}, session::{Followers, Frame, Session}};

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

/// A page as it is sent to one kind of client.
struct Built {
    /// For those who speak that family.
    details: Option<Frame>,
    page: Frame,
    digest: u64,
}

pub struct Lobby {
    services: Rc<Services>,
    tournaments: Rc<Tournaments>,
    followers: Followers<Following>,
}

impl Lobby {
    pub fn new(services: Rc<Services>, tournaments: Rc<Tournaments>) -> Self {
        Self {
            services,
            tournaments,
            followers: Followers::default(),
        }
    }

    /// With `follow`, the page is pushed again whenever it changes.
    pub fn list(&self, session: &Rc<Session>, page: Page, follow: bool) -> Result<Frame, Refusal> {
        if page.limit == 0 {
            return Err(Code::BadRequest.because("limit must be at least 1"));
        }
        let built = self.build(page, session.speaks(Family::Details));
        if follow {
            let seen = Cell::new(built.digest);
            self.followers.add(session, Following { page, seen });
        } else {
            self.followers.remove(session);
        }
        built.details.inspect(|details| session.push_frame(details));
        Ok(built.page)
    }

    /// Keeps the followers up to date, for ever.
    pub async fn serve(&self) {
        loop {
            self.services.listings.changed().await;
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
                self.services.listings.touch();
                continue;
            }
            let (page, detailed) = (following.page, session.speaks(Family::Details));
            let built = pages.entry((page, detailed));
            let built = built.or_insert_with(|| self.build(page, detailed));
            if following.seen.replace(built.digest) != built.digest {
                for frame in built.details.iter().chain([&built.page]) {
                    session.push_frame(frame);
                }
                yield_now().await;
            }
        }
        followers.len() as u32
    }

    fn build(&self, page: Page, detailed: bool) -> Built {
        let Services {
            listings, people, ..
        } = &*self.services;
        let slice = listings.slice(page.after, page.limit.min(MOST_LISTED) as usize);
        let details = detailed.then(|| {
            let event = details::Event::Lobby(self.details(&slice.rooms));
            Frame::from(&AnyEvent::from(event))
        });
        let page = Frame::from(&Event::Lobby(parlor_protocol::Lobby {
            matches: slice.rooms.iter().map(|room| room.listing()).collect(),
            next: slice.next,
            online: people.names(MOST_NAMED),
            online_count: people.count() as u32,
        }));
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let digest = hasher.hash_one((details.as_deref(), &*page));
        Built {
            details,
            page,
            digest,
        }
    }

    fn details(&self, rooms: &[Rc<Room>]) -> LobbyDetails {
        let mut details = LobbyDetails::default();
        details.seeks = self.services.seeks.list(MOST_NAMED);
        details.tournaments = self.tournaments.in_progress(MOST_NAMED);
        let rated = rooms.iter().filter(|room| room.state().is_rated());
        details.rated = rated.map(|room| room.id()).collect();
        details.ratings = self.ratings(rooms, &details.seeks);
        let begun = rooms.iter().filter(|room| room.state().due().is_some());
        for room in begun.take(MOST_BOARDS) {
            let state = room.state();
            let view = state.table().view_at(state.table().ply(), false);
            details.boards.push((room.id(), view));
        }
        details
    }

    fn ratings(&self, rooms: &[Rc<Room>], seeks: &[(Name, Terms)]) -> Vec<(Name, Game, i32)> {
        let mut named = Vec::new();
        for room in rooms {
            let state = room.state();
            let game = state.header().info.variant.game();
            named.extend(state.people().map(|name| (name.clone(), game)));
        }
        named.extend(
            seeks
                .iter()
                .map(|(name, terms)| (name.clone(), terms.variant.game())),
        );
        named.sort_by(|a, b| (&a.0, a.1.as_str()).cmp(&(&b.0, b.1.as_str())));
        named.dedup();
        let with_rating = |(name, game)| {
            let rating = self.services.ratings.get(&name, game)?;
            Some((name, game, rating))
        };
        named.into_iter().filter_map(with_rating).collect()
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Id;
    use tokio::task::{LocalSet, spawn_local};

    use super::*;
    use crate::{hub::testing::waiting_match, session::testing::Client, store::Key};

    fn lobby() -> Rc<Lobby> {
        let services = services();
        let tournaments = Rc::new(Tournaments::new(services.clone()));
        Rc::new(Lobby::new(services, tournaments))
    }

    /// Lists a match in which ada waits.
    fn open_match(lobby: &Lobby, key: Key) -> Id {
        let room = lobby.services.rooms.insert(key, waiting_match(key));
        room.admit(&Client::remote("ada"));
        lobby.services.listings.update(&room);
        room.id()
    }

    /// The matches of each page that a client has been pushed.
    fn pages(client: &Client) -> Vec<Vec<Id>> {
        let ids = |event| match event {
            AnyEvent::Core(Event::Lobby(page)) => {
                Some(page.matches.iter().map(|it| it.id).collect())
            }
            _ => None,
        };
        client.events().into_iter().filter_map(ids).collect()
    }

    #[tokio::test]
    async fn a_page_is_pushed_only_to_its_followers_and_only_when_it_has_changed() {
        let test = async {
            let lobby = lobby();
            let [follower, quitter, asker] = ["bob", "cy", "di"].map(Client::remote);
            lobby.list(&follower, Page::default(), true).unwrap();
            lobby.list(&quitter, Page::default(), true).unwrap();
            lobby.list(&quitter, Page::default(), false).unwrap();
            lobby.list(&asker, Page::default(), false).unwrap();
            assert_eq!(lobby.push_pages().await, 1);
            assert!(pages(&follower).is_empty());

            let id = open_match(&lobby, 1);
            lobby.push_pages().await;
            lobby.push_pages().await;
            assert_eq!(pages(&follower), [[id]]);
            assert!(pages(&quitter).is_empty() && pages(&asker).is_empty());
        };
        LocalSet::new().run_until(test).await;
    }

    #[tokio::test]
    async fn details_come_before_the_page_for_those_who_speak_them() {
        let test = async {
            let (lobby, new, old) = (lobby(), Client::remote("bob"), Client::released("cy"));
            for client in [&new, &old] {
                lobby.list(client, Page::default(), true).unwrap();
                client.events();
            }
            open_match(&lobby, 1);
            lobby.push_pages().await;
            let [AnyEvent::Details(details::Event::Lobby(_)), page] = &new.events()[..] else {
                panic!("no details before the page");
            };
            assert_eq!(old.events(), std::slice::from_ref(page));
        };
        LocalSet::new().run_until(test).await;
    }

    #[tokio::test(start_paused = true)]
    async fn changes_in_quick_succession_share_a_page() {
        let test = async {
            let (lobby, bob) = (lobby(), Client::remote("bob"));
            lobby.list(&bob, Page::default(), true).unwrap();
            let serving = lobby.clone();
            spawn_local(async move { serving.serve().await });
            let mut ids = Vec::new();
            for key in 1..=3 {
                ids.insert(0, open_match(&lobby, key));
                sleep(LEAST_GAP / 4).await;
            }
            assert_eq!(pages(&bob), [&ids[2..]]);
            sleep(LEAST_GAP).await;
            assert_eq!(pages(&bob), [ids]);
        };
        LocalSet::new().run_until(test).await;
    }
}
