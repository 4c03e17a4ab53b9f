//! Makes the hub's parts, hands each the others that it uses, and starts the tasks that run beside them.

use std::{path::PathBuf, rc::Rc, time::Duration};

use tokio::{
    task::{spawn_local, yield_now},
    time::{Instant, sleep},
};

use super::{
    ids::Ids,
    lobby::{Listings, Lobby, Seeks},
    matches::{
        self, Attendance, Chat, Coach, Commands, Crowds, Invitations, Matchmaking, Quotas, Rooms,
        Runner, Tries, deadlines, watchdog,
    },
    people::{
        Admin, Blocks, Devices, Downloads, Gate, Moderation, Notifier, Orders, Oversight, People,
        Profiles, Ratings, Renames, Rights,
    },
    router::Hub,
    study::{self, Study},
    time::GameTime,
    tournaments::{self, Tournaments},
};
use crate::{
    config::Policy,
    net::Budgets,
    pool::Pool,
    push::{Destinations, Sender},
    store::{Db, Store, StoreError},
};

/// How often silent peers are looked for.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// How often absent players and idle matches are looked for.
const SWEEP: Duration = Duration::from_secs(2);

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
        let ids = Rc::new(Ids::new(
            salt,
            db.last_match_key()?,
            db.last_tournament_key()?,
        ));
        let moderation = Rc::new(Moderation::new(policy.max_chat, db.sanctions()?));
        let mut timed_matches = Vec::new();
        for id in db.timed_matches()? {
            timed_matches.extend(db.load_match(id)?);
        }
        let time = Rc::new(GameTime::after(db.uptime()?));
        let unfinished_tournaments = db.tournaments(false, u32::MAX as usize)?;
        let (store, pool) = (Rc::new(into_store(db)?), Rc::new(pool));

        let people = Rc::<People>::default();
        let ratings = Rc::<Ratings>::default();
        let devices = Rc::new(Devices::new(store.clone(), people.clone()));
        let rights = Rc::new(Rights::new(&policy, moderation.clone(), people.clone()));
        let gate = Gate::new(&policy, moderation.clone(), devices.clone(), store.clone());

        let sender = Sender::new(salt, Destinations::new(&policy.push_network));
        let notifier = Rc::new(Notifier::new(store.clone(), people.clone(), sender));

        let listings = Rc::<Listings>::default();
        let seeks = Rc::new(Seeks::new(people.clone()));
        let context = Rc::new(matches::Context {
            time,
            ratings: ratings.clone(),
            patience: policy.abandon_time,
            crowds: Crowds::default(),
        });
        let rooms = Rc::new(Rooms::new(context.clone(), store.clone()));
        let quotas = Rc::new(Quotas::new(&policy, store.clone(), rooms.clone()));
        let runner = Rc::new(Runner {
            notifier,
            context: context.clone(),
            store: store.clone(),
            pool: pool.clone(),
            ids: ids.clone(),
            rooms: rooms.clone(),
            listings: listings.clone(),
            seeks: seeks.clone(),
            people: people.clone(),
            rights: rights.clone(),
        });
        let tries = Rc::new(Tries::new(store.clone(), runner.clone()));
        let attendance = Rc::new(Attendance {
            tries: tries.clone(),
            people: people.clone(),
            quotas: quotas.clone(),
            rooms: rooms.clone(),
            runner: runner.clone(),
        });
        let invitations = Rc::new(Invitations::new(runner.clone(), attendance.clone()));
        let matchmaking = Rc::new(Matchmaking {
            invitations: invitations.clone(),
            store: store.clone(),
            ids: ids.clone(),
            moderation: moderation.clone(),
            listings: listings.clone(),
            seeks: seeks.clone(),
            quotas: quotas.clone(),
            tries: tries.clone(),
            runner: runner.clone(),
            attendance: attendance.clone(),
        });
        let tournaments = Rc::new(Tournaments::new(Rc::new(tournaments::Context {
            round_break: policy.round_break,
            store: store.clone(),
            ids: ids.clone(),
            people: people.clone(),
            moderation: moderation.clone(),
            listings: listings.clone(),
            quotas: quotas.clone(),
            rooms: rooms.clone(),
            runner: runner.clone(),
            attendance: attendance.clone(),
        })));
        let in_progress = tournaments.clone();
        let lobby = Rc::new(Lobby::new(
            listings.clone(),
            seeks,
            people.clone(),
            ratings.clone(),
            move |most| in_progress.in_progress(most),
        ));

        for stored in timed_matches {
            runner.take_up(&rooms.restore(stored)?);
        }
        for (key, state) in unfinished_tournaments {
            tournaments.resume(key, state);
        }

        spawn_local(deadlines::watch(runner.clone()));
        let renames = Rc::new(Renames::new(
            people.clone(),
            moderation.clone(),
            devices.clone(),
            runner.clone(),
            tournaments.clone(),
        ));
        let orders = Orders {
            store: store.clone(),
            people: people.clone(),
            moderation: moderation.clone(),
            rights: rights.clone(),
            devices: devices.clone(),
            oversight: Oversight {
                store: store.clone(),
                people: people.clone(),
                moderation: moderation.clone(),
                attendance: attendance.clone(),
            },
            renames: renames.clone(),
            runner: runner.clone(),
            tournaments: tournaments.clone(),
        };

        let hub = Rc::new(Self {
            blocks: Blocks {
                store: store.clone(),
                people: people.clone(),
                devices: devices.clone(),
            },
            commands: Commands {
                runner: runner.clone(),
                quotas: quotas.clone(),
                tries,
                attendance: attendance.clone(),
                matchmaking: matchmaking.clone(),
            },
            chat: Chat {
                runner: runner.clone(),
                rights: rights.clone(),
                moderation: moderation.clone(),
            },
            coach: Coach {
                runner: runner.clone(),
                rights: rights.clone(),
                pool: pool.clone(),
            },
            profiles: Profiles {
                moderation: moderation.clone(),
                store: store.clone(),
            },
            admin: Admin {
                store: store.clone(),
                people: people.clone(),
                moderation: moderation.clone(),
                orders,
                downloads: Downloads {
                    store: store.clone(),
                    moderation: moderation.clone(),
                },
                devices: devices.clone(),
                rooms: rooms.clone(),
                tournaments: tournaments.clone(),
                folder,
                started: Instant::now(),
            },
            study: Study::new(Rc::new(study::Context {
                store: store.clone(),
                pool,
                ids,
                rights: rights.clone(),
                runner: runner.clone(),
            })),
            budgets: Budgets::new(policy.max_rate).into(),
            server_id,
            policy,
            store: store.clone(),
            gate,
            people: people.clone(),
            ratings,
            rights,
            devices,
            rooms: rooms.clone(),
            runner,
            attendance,
            matchmaking,
            listings,
            lobby: lobby.clone(),
            tournaments,
        });
        spawn_local(watchdog::watch(context.time.clone(), store, rooms));
        spawn_local(async move { context.crowds.serve().await });
        spawn_local(async move { lobby.serve().await });
        spawn_local(async move { invitations.expire().await });
        spawn_local(async move { renames.scrubber.run().await });
        spawn_local(heartbeat(people));
        spawn_local(sweep(hub.clone(), quotas, moderation));
        Ok(hub)
    }
}

async fn heartbeat(people: Rc<People>) {
    loop {
        sleep(HEARTBEAT).await;
        for session in people.sessions() {
            if session.beat(HEARTBEAT) {
                // Thousands of pings in a row would hold up the games.
                yield_now().await;
            }
        }
    }
}

async fn sweep(hub: Rc<Hub>, quotas: Rc<Quotas>, moderation: Rc<Moderation>) {
    let period = (hub.runner.patience() / 2).clamp(Duration::from_millis(50), SWEEP);
    loop {
        sleep(period).await;
        hub.runner.sweep();
        hub.runner.seeks.tidy();
        quotas.retain(|name| hub.people.is_online(name));
        hub.ratings.retain(|name| hub.people.is_online(name));
        moderation.tidy(Instant::now());
        hub.gate.tidy(Instant::now());
        hub.runner.notifier.tidy(Instant::now());
    }
}
