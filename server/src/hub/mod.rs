//! Everything that connections share: matches, people, the lobby and tournaments.
//!
//! It lives on one thread, so a move goes from one socket to another with no lock and no hop between
//! threads. Tasks give way only at an `await`, and no `RefCell` is borrowed across one.

mod audience;
mod chat;
mod coach;
mod errands;
mod frame;
mod ids;
mod lobby;
mod orders;
mod people;
mod play;
mod room;
mod rooms;
mod seeks;
mod session;
mod tournaments;

use std::{
    cell::RefCell,
    collections::{BTreeMap, HashMap, HashSet},
    net::IpAddr,
    path::PathBuf,
    rc::Rc,
    time::{Duration, SystemTime},
};

use frame::Frame;
pub use orders::Order;
use parlor_protocol::{
    Code, Event, Id, Name, Refusal, Request, ServerId,
    club::Terms,
    wire::{DEAD_AFTER, PING_AFTER},
};
use room::Room;
use rustc_hash::FxHashMap;
pub use session::Session;
use tokio::{
    task::{AbortHandle, spawn_local, yield_now},
    time::{Instant, sleep},
};

use crate::{
    config::Policy,
    pool::Pool,
    rate::Rate,
    store::{Db, Sanction, Store, StoreError},
};

/// How often silent peers, absent players and idle matches are looked for.
const SWEEP: Duration = Duration::from_secs(2);
/// How many untimed matches come back to the lobby after a restart. The rest load when they are wanted.
const RESTORED: u32 = 2000;

/// The runtime's clock, which a simulation can drive.
fn now() -> std::time::Instant {
    Instant::now().into_std()
}

fn unix_time() -> u64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .map_or(0, |since| since.as_secs())
}

/// A task that is cancelled when this is dropped.
struct Task(AbortHandle);

impl Task {
    fn spawn(work: impl Future<Output = ()> + 'static) -> Self {
        Self(spawn_local(work).abort_handle())
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.abort();
    }
}

pub struct Hub {
    pub policy: Policy,
    server_id: ServerId,
    started: Instant,
    folder: Option<PathBuf>,
    store: Store,
    pool: Pool,
    ids: ids::Ids,
    rooms: RefCell<FxHashMap<Id, Rc<Room>>>,
    crowds: audience::Crowds,
    lobby: lobby::Lobby,
    /// Everyone online, with their connections.
    people: RefCell<BTreeMap<Name, Vec<Rc<Session>>>>,
    seeks: RefCell<HashMap<Terms, Rc<Session>>>,
    halls: RefCell<FxHashMap<Id, Rc<tournaments::Hall>>>,
    sanctions: RefCell<HashSet<(Sanction, String)>>,
    chat_rates: RefCell<HashMap<Name, Rate>>,
    guess_rates: RefCell<HashMap<IpAddr, Rate>>,
    daily_gate: tokio::sync::Mutex<()>,
}

impl Hub {
    /// Takes up where the database left off. It must be called inside a `LocalSet`, where its tasks run.
    pub fn start(
        db: Db,
        into_store: impl FnOnce(Db) -> Result<Store, StoreError>,
        folder: Option<PathBuf>,
        pool: Pool,
        policy: Policy,
    ) -> Result<Rc<Self>, StoreError> {
        let (server_id, salt) = db.identity()?;
        let live = db
            .live_matches(RESTORED)?
            .into_iter()
            .filter_map(|id| db.load_match(id).transpose());
        let live = live.collect::<Result<Vec<_>, _>>()?;
        let tournaments = db.tournaments(false, u32::MAX as usize)?;
        let hub = Rc::new(Self {
            policy,
            server_id,
            started: Instant::now(),
            folder,
            ids: ids::Ids::new(salt, db.last_match_key()?, db.last_tournament_key()?),
            sanctions: RefCell::new(db.sanctions()?.into_iter().collect()),
            store: into_store(db)?,
            pool,
            rooms: RefCell::default(),
            crowds: audience::Crowds::default(),
            lobby: lobby::Lobby::default(),
            people: RefCell::default(),
            seeks: RefCell::default(),
            halls: RefCell::default(),
            chat_rates: RefCell::default(),
            guess_rates: RefCell::default(),
            daily_gate: tokio::sync::Mutex::default(),
        });
        live.into_iter()
            .try_for_each(|stored| hub.restore(stored).map(drop))?;
        tournaments
            .into_iter()
            .for_each(|(key, state)| drop(hub.install_tournament(key, state)));
        spawn_local(hub.clone().serve_crowds());
        spawn_local(hub.clone().serve_lobby());
        spawn_local(hub.clone().sweep());
        Ok(hub)
    }

    pub fn server_id(&self) -> ServerId {
        self.server_id
    }

    /// Carries out a request and queues its one reply. The future must be run to its end, since it may be
    /// between a commit and the change that goes with it.
    pub async fn handle(
        self: &Rc<Self>,
        session: &Rc<Session>,
        request: Request,
        arrived: std::time::Instant,
    ) {
        let reply = match request {
            Request::Pong => return,
            // Moves are nearly all of the traffic, so the other requests' larger future is kept out of their way.
            Request::Match(id, command) => self.command(session, id, &command, arrived).await,
            request => Box::pin(self.answer(session, request)).await,
        };
        session.reply(reply.unwrap_or_else(|refusal| Frame::of(&Event::Error(refusal))));
    }

    async fn answer(
        self: &Rc<Self>,
        session: &Rc<Session>,
        request: Request,
    ) -> Result<Frame, Refusal> {
        let watch = |room: Rc<Room>| {
            self.check_room_for(session, &room)
                .map(|()| self.enter(session, &room))
        };
        let event = match request {
            Request::Pong => Event::Done,
            Request::Match(id, command) => return self.command(session, id, &command, now()).await,
            Request::Create(setup) => self.create(session, *setup).await?,
            Request::Watch(id) => watch(self.room(id).await?)?,
            Request::Tv => watch(
                self.most_watched(session)
                    .ok_or_else(|| Code::NoSuchMatch.because("nobody is playing just now"))?,
            )?,
            Request::Leave(id) => self.leave(session, id).await?,
            Request::List { page, follow } => self.list(session, page, follow)?,
            Request::History { id, from, limit } => {
                Event::History(id, self.room(id).await?.state.borrow().history(from, limit))
            }
            Request::Export(id) => {
                Event::Record(Box::new(self.room(id).await?.state.borrow().record()))
            }
            Request::Chat(id, text) => self.chat(session, id, &text).await?,
            Request::Analyse { id, from, to } => self.analyse(session, id, from, to).await?,
            Request::Seek(Some(terms)) => self.seek(session, terms).await?,
            Request::Seek(None) => {
                self.unseek(session);
                Event::Done
            }
            Request::Leaderboard(ranking) => {
                let today = self.ids.today().day;
                Event::Leaderboard(
                    self.store
                        .read(move |db| db.leaderboard(ranking, today))
                        .await?,
                )
            }
            Request::Profile { name, before } => {
                let (viewer, today) = (session.name.clone(), self.ids.today().day);
                let name = name.unwrap_or_else(|| viewer.clone());
                let unknown = Code::NotFound.because(format!("nobody called {name} has been here"));
                let profile = self
                    .store
                    .read(move |db| db.profile(&name, &viewer, before, today))
                    .await?;
                Event::Profile(Box::new(profile.ok_or(unknown)?))
            }
            Request::Tournaments => self.list_tournaments().await?,
            Request::OpenTournament(plan) => self.open_tournament(session, plan).await?,
            Request::Tournament(id, command) => self.tournament(session, id, command).await?,
        };
        Ok(Frame::of(&event))
    }

    async fn sweep(self: Rc<Self>) {
        let patience = self.policy.abandon_time;
        loop {
            sleep(SWEEP.min(patience / 2).max(Duration::from_millis(50))).await;
            for session in self
                .sessions()
                .iter()
                .filter(|session| session.address.is_some())
            {
                let silence = session.line.heard.get().elapsed();
                if silence >= DEAD_AFTER {
                    session.close(None);
                } else if silence >= PING_AFTER && !session.is_backlogged() {
                    session.push(&Event::Ping);
                    // Thousands of pings in a row would hold up the games.
                    yield_now().await;
                }
            }
            let rooms: Vec<_> = self.rooms.borrow().values().cloned().collect();
            for room in rooms {
                if room.roster_stale.get()
                    || room.is_claimable(patience) != room.told_claimable.get()
                {
                    self.publish_roster(&room, None);
                }
                if room.state.borrow().forfeit(now(), patience).is_some() {
                    let hub = self.clone();
                    spawn_local(async move {
                        hub.impose(&room, |state| state.forfeit(now(), patience))
                            .await
                    });
                }
            }
            self.evict();
            self.chat_rates
                .borrow_mut()
                .retain(|_, rate| !rate.is_rested(Instant::now()));
            self.guess_rates
                .borrow_mut()
                .retain(|_, rate| !rate.is_rested(Instant::now()));
        }
    }
}
