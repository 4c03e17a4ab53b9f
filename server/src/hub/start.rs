use std::rc::Rc;

use tokio::task::spawn_local;

use super::{
    attendance::Attendance,
    devices::Devices,
    ids::Ids,
    listings::Listings,
    moderation::Moderation,
    people::People,
    quotas::Quotas,
    ratings::Ratings,
    rights::Rights,
    room::{Context, Crowds},
    rooms::Rooms,
    runner::Runner,
    seeks::Seeks,
    tries::Tries,
    watchdog,
};
use crate::{
    config::{Options, Policy},
    pool::Pool,
    store::Store,
};

/// The parts that own shared state, wired together. Those that answer requests are handed this.
pub struct Services {
    pub policy: Policy,
    pub store: Rc<Store>,
    pub pool: Rc<Pool>,
    pub ids: Rc<Ids>,
    pub people: Rc<People>,
    pub devices: Rc<Devices>,
    pub moderation: Rc<Moderation>,
    pub ratings: Rc<Ratings>,
    pub rights: Rc<Rights>,
    pub rooms: Rc<Rooms>,
    pub listings: Rc<Listings>,
    pub seeks: Rc<Seeks>,
    pub quotas: Rc<Quotas>,
    pub tries: Tries,
    pub runner: Rc<Runner>,
    pub attendance: Attendance,
}

impl Services {
    /// It must be called inside a `LocalSet`.
    pub fn start(
        policy: Policy,
        options: &Options,
        store: Store,
        pool: Pool,
        ids: Ids,
        moderation: Moderation,
    ) -> Self {
        let (store, pool, ids) = (Rc::new(store), Rc::new(pool), Rc::new(ids));
        let moderation = Rc::new(moderation);
        let ratings = Rc::<Ratings>::default();
        let context = Rc::new(Context {
            time: Rc::default(),
            ratings: ratings.clone(),
            patience: policy.abandon_time,
            crowds: Crowds::default(),
        });
        let people = Rc::<People>::default();
        let listings = Rc::<Listings>::default();
        let seeks = Rc::<Seeks>::default();
        let rights = Rc::new(Rights::new(
            &policy,
            options,
            moderation.clone(),
            people.clone(),
        ));
        let rooms = Rc::new(Rooms::new(context.clone(), store.clone()));
        let quotas = Rc::new(Quotas::new(&policy, store.clone(), rooms.clone()));
        let runner = Rc::new(Runner {
            context: context.clone(),
            store: store.clone(),
            pool: pool.clone(),
            ids: ids.clone(),
            rooms: rooms.clone(),
            listings: listings.clone(),
            seeks: seeks.clone(),
            rights: rights.clone(),
        });
        let attendance = Attendance::new(
            people.clone(),
            quotas.clone(),
            rooms.clone(),
            runner.clone(),
        );
        spawn_local(watchdog::watch(
            context.time.clone(),
            store.clone(),
            rooms.clone(),
        ));
        spawn_local(async move { context.crowds.serve().await });
        Self {
            devices: Rc::new(Devices::new(store.clone())),
            tries: Tries::new(store.clone()),
            policy,
            store,
            pool,
            ids,
            people,
            moderation,
            ratings,
            rights,
            rooms,
            listings,
            seeks,
            quotas,
            runner,
            attendance,
        }
    }
}
