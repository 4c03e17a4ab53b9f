//! Runs tournaments: one task for each gathers its results and starts its rounds.

use std::{cell::RefCell, cmp::Reverse, rc::Rc, time::Duration};

use parlor_protocol::{
    Code, Event, Id, Occupant, Refusal, Setup,
    club::{Plan, Stage, TournamentCommand, TournamentInfo},
};
use rustc_hash::FxHashMap;
use tokio::{
    sync::{Mutex, Notify},
    task::spawn_local,
    time::sleep,
};

use super::{draft::Draft, services::Services};
use crate::{
    matches::Header,
    session::{Followers, Frame, Session},
    store::{Key, Write},
    tournament::Tournament,
};

pub const MOST_UNFINISHED: usize = 1000;
const MOST_PER_ORGANISER: usize = 10;
const FINISHED_LISTED: usize = 20;
const RETRY: Duration = Duration::from_secs(1);

/// An unfinished tournament in memory.
struct Live {
    key: Key,
    state: RefCell<Tournament>,
    gate: Mutex<()>,
    /// A board has finished, or the tournament has started.
    changed: Rc<Notify>,
    followers: Followers<()>,
}

impl Live {
    fn event(&self) -> Event {
        Event::Tournament(Box::new(self.state.borrow().view()))
    }
}

pub struct Tournaments {
    services: Rc<Services>,
    live: RefCell<FxHashMap<Id, Rc<Live>>>,
}

impl Tournaments {
    pub fn new(services: Rc<Services>) -> Self {
        let live = RefCell::default();
        Self { services, live }
    }

    pub fn count(&self) -> usize {
        self.live.borrow().len()
    }

    /// Takes up an unfinished tournament that is in the store.
    pub fn resume(self: &Rc<Self>, key: Key, state: Tournament) {
        self.install(key, state);
    }

    fn install(self: &Rc<Self>, key: Key, state: Tournament) -> Rc<Live> {
        let id = state.id;
        let live = Rc::new(Live {
            key,
            state: RefCell::new(state),
            gate: Mutex::new(()),
            changed: Rc::default(),
            followers: Followers::default(),
        });
        self.live.borrow_mut().insert(id, live.clone());
        self.services.listings.touch();
        spawn_local(self.clone().direct(live.clone()));
        live
    }

    fn newest_first(&self) -> Vec<Rc<Live>> {
        let mut all: Vec<_> = self.live.borrow().values().cloned().collect();
        all.sort_by_key(|live| Reverse(live.key));
        all
    }

    /// The newest of those that are open or running.
    pub fn in_progress(&self, most: usize) -> Vec<TournamentInfo> {
        let infos = self.newest_first().into_iter();
        let infos = infos.map(|live| live.state.borrow().info());
        let unfinished = infos.filter(|info| info.stage != Stage::Finished);
        unfinished.take(most).collect()
    }

    pub async fn list(&self) -> Result<Event, Refusal> {
        let store = &self.services.store;
        let finished = store.read(|db| db.tournaments(true, FINISHED_LISTED));
        let finished = finished.await?;
        let mut unfinished = self.newest_first();
        unfinished.retain(|live| finished.iter().all(|(key, _)| *key != live.key));
        let unfinished = unfinished.iter().map(|live| live.state.borrow().info());
        let finished = finished.iter().map(|(_, state)| state.info());
        Ok(Event::Tournaments(unfinished.chain(finished).collect()))
    }

    pub async fn open(
        self: &Rc<Self>,
        session: &Rc<Session>,
        plan: Plan,
    ) -> Result<Event, Refusal> {
        let is_theirs = |live: &&Rc<Live>| live.state.borrow().organiser == *session.name();
        let theirs = self.live.borrow().values().filter(is_theirs).count();
        if theirs >= MOST_PER_ORGANISER || self.count() >= MOST_UNFINISHED {
            return Err(Code::Limit.because(format!(
                "unfinished tournaments are limited to {MOST_PER_ORGANISER} a person and {MOST_UNFINISHED} in all"
            )));
        }
        let (key, id) = self.services.ids.next_tournament();
        let state = Tournament::new(id, plan, session.name().clone())?;
        let saved = state.clone();
        let rows = Write::rows(move |db| db.save_tournament(key, &saved));
        self.services.store.write(rows).await?;
        let live = self.install(key, state);
        live.followers.add(session, ());
        Ok(live.event())
    }

    pub async fn command(
        &self,
        session: &Rc<Session>,
        id: Id,
        command: TournamentCommand,
    ) -> Result<Event, Refusal> {
        let Some(live) = self.live.borrow().get(&id).cloned() else {
            let stored = self.services.store.read(move |db| db.tournament(id));
            let unknown = || Code::NotFound.because(format!("there is no tournament {id}"));
            let mut state = stored.await?.ok_or_else(unknown)?;
            state.apply(session.name(), command)?;
            return Ok(Event::Tournament(Box::new(state.view())));
        };
        let _lock = live.gate.lock().await;
        if command == TournamentCommand::Unfollow {
            live.followers.remove(session);
            return Ok(live.event());
        }
        if command != TournamentCommand::Follow {
            let mut next = live.state.borrow().clone();
            next.apply(session.name(), command)?;
            self.save(&live, next, Vec::new(), Some(session)).await?;
            live.changed.notify_one();
        }
        live.followers.add(session, ());
        Ok(live.event())
    }

    /// Stores the next state with the matches that it starts, in one transaction, and tells entrants and followers.
    async fn save(
        &self,
        live: &Live,
        next: Tournament,
        drafts: Vec<Draft>,
        except: Option<&Session>,
    ) -> Result<(), Refusal> {
        let services = &self.services;
        let (key, saved) = (live.key, next.clone());
        let matches: Vec<_> = drafts.iter().map(Draft::rows).collect();
        let rows = Write::rows(move |db| {
            matches.iter().try_for_each(|rows| rows(db))?;
            db.save_tournament(key, &saved)
        });
        services.store.write(rows).await?;

        let entrants = next.people().map(|name| services.people.sessions_of(name));
        let mut told: Vec<_> = entrants.flatten().collect();
        told.extend(live.followers.all().iter().filter_map(|it| it.session()));
        told.sort_by_key(Rc::as_ptr);
        told.dedup_by_key(|session| Rc::as_ptr(session));
        told.retain(|session| !except.is_some_and(|except| except.is(session)));
        live.state.replace(next);
        let frame = Frame::from(&live.event());
        told.iter().for_each(|session| session.push_frame(&frame));
        services.listings.touch();
        for draft in drafts {
            let room = services.runner.start(draft.key, draft.state);
            services.attendance.gather_players(&room, None);
        }
        Ok(())
    }

    async fn direct(self: Rc<Self>, live: Rc<Live>) {
        while live.state.borrow().stage != Stage::Finished {
            match self.advance(&live).await {
                Ok(true) => {}
                Ok(false) => live.changed.notified().await,
                Err(_) => sleep(RETRY).await,
            }
        }
        self.live.borrow_mut().remove(&live.state.borrow().id);
    }

    /// Takes the tournament one step on, if it can go on. Results are read from the matches themselves, so
    /// a crash between a match's end and this step loses nothing.
    async fn advance(&self, live: &Live) -> Result<bool, Refusal> {
        let (stage, pending, has_begun) = {
            let state = live.state.borrow();
            (state.stage, state.pending(), state.has_begun())
        };
        if stage != Stage::Running {
            return Ok(false);
        }
        let mut results = Vec::new();
        for &id in &pending {
            let room = self.services.runner.room(id).await?;
            match room.state().result() {
                Some(result) => results.push((id, result)),
                None => room.notify_at_end(live.changed.clone()),
            }
        }
        if pending.is_empty() && has_begun {
            sleep(self.services.policy.round_break).await;
        } else if results.is_empty() && has_begun {
            return Ok(false);
        }

        let _lock = live.gate.lock().await;
        let mut next = live.state.borrow().clone();
        for (id, result) in results {
            next.record(id, result);
        }
        let mut drafts = Vec::new();
        if pending.is_empty() {
            next.pair(|seats| {
                let draft = self.draft(&live.state.borrow(), seats)?;
                let id = draft.id();
                drafts.push(draft);
                Ok::<_, Refusal>(id)
            })?;
        }
        self.save(live, next, drafts, None).await?;
        Ok(true)
    }

    fn draft(&self, tournament: &Tournament, seats: [Occupant; 2]) -> Result<Draft, Refusal> {
        let Services { ids, runner, .. } = &*self.services;
        let mut setup = Setup::new(tournament.plan.terms.variant);
        setup.clock = tournament.plan.terms.clock;
        setup.repetition = Some(true);
        Draft::new(ids, false, runner.now(), |fresh| {
            let mut header = Header::new(setup, &tournament.organiser, fresh)?;
            header.seats = seats;
            header.info.owner = None;
            header.info.tournament = Some(tournament.id);
            Ok(header)
        })
    }
}
