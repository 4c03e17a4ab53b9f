//! Runs tournaments: one task for each gathers its results and starts its rounds.

use std::{cell::RefCell, rc::Rc, time::Duration};

use parlor_protocol::{
    Code, Event, Id, Info, Refusal, Setup,
    club::{Plan, Stage, TournamentCommand},
};
use tokio::{
    sync::{Mutex, Notify},
    task::spawn_local,
    time::sleep,
};

use super::{Frame, Hub, Session, rooms::Draft};
use crate::{
    matches::Header,
    store::{Key, Write},
    tournament::Tournament,
};

pub(super) const MOST_UNFINISHED: usize = 1000;
const MOST_PER_ORGANISER: usize = 10;
const FINISHED_LISTED: usize = 20;
const RETRY: Duration = Duration::from_secs(1);

/// An unfinished tournament in memory.
pub struct Hall {
    key: Key,
    state: RefCell<Tournament>,
    gate: Mutex<()>,
    /// A board has finished, or the tournament has started.
    nudge: Notify,
    followers: RefCell<Vec<Rc<Session>>>,
}

impl Hall {
    pub(super) fn unfollow(&self, session: &Rc<Session>) {
        self.followers
            .borrow_mut()
            .retain(|other| !Rc::ptr_eq(other, session));
    }

    fn event(&self) -> Event {
        Event::Tournament(Box::new(self.state.borrow().view()))
    }
}

impl Hub {
    pub(super) fn install_tournament(self: &Rc<Self>, key: Key, state: Tournament) -> Rc<Hall> {
        let id = state.id;
        let (gate, nudge, followers) = Default::default();
        let hall = Rc::new(Hall {
            key,
            state: RefCell::new(state),
            gate,
            nudge,
            followers,
        });
        self.halls.borrow_mut().insert(id, hall.clone());
        spawn_local(self.clone().direct(hall.clone()));
        hall
    }

    pub(super) fn nudge_tournament(&self, id: Id) {
        if let Some(hall) = self.halls.borrow().get(&id) {
            hall.nudge.notify_one();
        }
    }

    pub(super) async fn list_tournaments(&self) -> Result<Event, Refusal> {
        let finished = self
            .store
            .read(|db| db.tournaments(true, FINISHED_LISTED))
            .await?;
        let mut halls: Vec<_> = self.halls.borrow().values().cloned().collect();
        halls.retain(|hall| finished.iter().all(|(key, _)| *key != hall.key));
        halls.sort_by_key(|hall| std::cmp::Reverse(hall.key));
        let unfinished = halls.iter().map(|hall| hall.state.borrow().info());
        Ok(Event::Tournaments(
            unfinished
                .chain(finished.iter().map(|(_, state)| state.info()))
                .collect(),
        ))
    }

    pub(super) async fn open_tournament(
        self: &Rc<Self>,
        session: &Rc<Session>,
        plan: Plan,
    ) -> Result<Event, Refusal> {
        let theirs = self
            .halls
            .borrow()
            .values()
            .filter(|hall| hall.state.borrow().organiser == session.name)
            .count();
        if theirs >= MOST_PER_ORGANISER || self.halls.borrow().len() >= MOST_UNFINISHED {
            let message = format!(
                "unfinished tournaments are limited to {MOST_PER_ORGANISER} a person and {MOST_UNFINISHED} in all"
            );
            return Err(Code::Limit.because(message));
        }
        let (key, id) = self.ids.next_tournament();
        let state = Tournament::new(id, plan, session.name.clone())?;
        let saved = state.clone();
        self.store
            .write(Write::rows(move |db| db.save_tournament(key, &saved)))
            .await?;
        let hall = self.install_tournament(key, state);
        hall.followers.borrow_mut().push(session.clone());
        Ok(hall.event())
    }

    pub(super) async fn tournament(
        self: &Rc<Self>,
        session: &Rc<Session>,
        id: Id,
        command: TournamentCommand,
    ) -> Result<Event, Refusal> {
        let Some(hall) = self.halls.borrow().get(&id).cloned() else {
            let stored = self.store.read(move |db| db.tournament(id)).await?;
            let mut state = stored
                .ok_or_else(|| Code::NotFound.because(format!("there is no tournament {id}")))?;
            state.apply(&session.name, command)?;
            return Ok(Event::Tournament(Box::new(state.view())));
        };
        let _turn = hall.gate.lock().await;
        if !matches!(
            command,
            TournamentCommand::Follow | TournamentCommand::Unfollow
        ) {
            let mut next = hall.state.borrow().clone();
            next.apply(&session.name, command)?;
            self.save(&hall, next, Vec::new(), Some(session)).await?;
            hall.nudge.notify_one();
        }
        hall.unfollow(session);
        if command != TournamentCommand::Unfollow {
            hall.followers.borrow_mut().push(session.clone());
        }
        Ok(hall.event())
    }

    /// Stores the next state with the matches that it starts, in one transaction, and tells entrants and followers.
    async fn save(
        self: &Rc<Self>,
        hall: &Hall,
        next: Tournament,
        drafts: Vec<Draft>,
        except: Option<&Rc<Session>>,
    ) -> Result<(), Refusal> {
        let (key, saved, matches) = (
            hall.key,
            next.clone(),
            drafts.iter().map(Draft::rows).collect::<Vec<_>>(),
        );
        let rows = Write::rows(move |db| {
            matches.iter().try_for_each(|rows| rows(db))?;
            db.save_tournament(key, &saved)
        });
        self.store.write(rows).await?;

        let mut told: Vec<_> = next
            .people()
            .flat_map(|name| self.sessions_of(name))
            .collect();
        told.extend(hall.followers.borrow().iter().cloned());
        told.sort_by_key(Rc::as_ptr);
        told.dedup_by_key(|session| Rc::as_ptr(session));
        told.retain(|session| !except.is_some_and(|except| Rc::ptr_eq(except, session)));
        hall.state.replace(next);
        let frames = Frame::of(&hall.event());
        told.iter().for_each(|session| session.push_frame(&frames));
        drafts
            .into_iter()
            .for_each(|draft| self.summon(&self.install(draft), None));
        Ok(())
    }

    async fn direct(self: Rc<Self>, hall: Rc<Hall>) {
        while hall.state.borrow().stage != Stage::Finished {
            match self.advance(&hall).await {
                Ok(true) => {}
                Ok(false) => hall.nudge.notified().await,
                Err(_) => sleep(RETRY).await,
            }
        }
        self.halls.borrow_mut().remove(&hall.state.borrow().id);
    }

    /// Takes the tournament one step on, if it can go on. Results are read from the matches themselves, so
    /// a crash between a match's end and this step loses nothing.
    async fn advance(self: &Rc<Self>, hall: &Hall) -> Result<bool, Refusal> {
        let (stage, pending, has_begun) = {
            let state = hall.state.borrow();
            (state.stage, state.pending(), state.has_begun())
        };
        if stage != Stage::Running {
            return Ok(false);
        }
        let mut results = Vec::new();
        for &id in &pending {
            results.extend(
                self.room(id)
                    .await?
                    .state
                    .borrow()
                    .result()
                    .map(|result| (id, result)),
            );
        }
        if pending.is_empty() && has_begun {
            sleep(self.policy.round_break).await;
        } else if results.is_empty() && has_begun {
            return Ok(false);
        }

        let _turn = hall.gate.lock().await;
        let (mut next, mut drafts) = (hall.state.borrow().clone(), Vec::new());
        results
            .into_iter()
            .for_each(|(id, result)| next.record(id, result));
        if pending.is_empty() {
            let (id, terms, organiser) = (next.id, next.plan.terms, next.organiser.clone());
            next.pair(|seats| {
                let setup = Setup {
                    clock: terms.clock,
                    repetition: Some(true),
                    ..Setup::new(terms.variant)
                };
                let draft = self.draft(false, |fresh| {
                    let header = Header::new(setup, &organiser, fresh)?;
                    Ok(Header {
                        seats,
                        info: Info {
                            owner: None,
                            tournament: Some(id),
                            ..header.info
                        },
                        ..header
                    })
                })?;
                let id = draft.id();
                drafts.push(draft);
                Ok::<_, Refusal>(id)
            })?;
        }
        self.save(hall, next, drafts, None).await.map(|()| true)
    }
}
