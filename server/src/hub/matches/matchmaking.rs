//! The ways in which a match comes to be: made, offered as a challenge, paired by quick match, or played again.

use std::rc::Rc;

use parlor_protocol::{Clock, Code, Event, Name, Occupant, Refusal, Setup, club::Terms};
use tokio::{task::spawn_local, time::Instant};

use super::{draft::Draft, room::Room};
use crate::{matches::{Change, Fresh, Header}, session::{Frame, Session}, store::Write};

pub struct Matchmaking {
    services: Rc<Services>,
}

impl Matchmaking {
    pub fn new(services: Rc<Services>) -> Self {
        Self { services }
    }

    fn draft(
        &self,
        private: bool,
        header: impl FnOnce(Fresh) -> Result<Header, Refusal>,
    ) -> Result<Draft, Refusal> {
        let Services { ids, runner, .. } = &*self.services;
        Draft::new(ids, private, runner.now(), header)
    }

    async fn store(&self, draft: Draft) -> Result<Rc<Room>, Refusal> {
        let Services { store, runner, .. } = &*self.services;
        store.write(Write::rows(draft.rows())).await?;
        tracing::debug!(key = draft.key, "match created");
        Ok(runner.start(draft.key, draft.state))
    }

    pub async fn create(&self, session: &Rc<Session>, mut setup: Setup) -> Result<Event, Refusal> {
        let services = &self.services;
        if let Some(wanted) = &mut setup.opponent {
            let absent = || Code::NotFound.because(format!("{wanted} is not online"));
            *wanted = services.people.find(wanted).ok_or_else(absent)?;
            services.moderation.speak(session, Instant::now())?;
        }
        let daily = match setup.daily {
            true => Some(
                services
                    .tries
                    .begin(session.name(), services.ids.today().day)
                    .await?,
            ),
            false => None,
        };
        let draft = self.draft(setup.private, |fresh| {
            let mut header = Header::new(setup, session.name(), fresh)?;
            header.ranked &= daily.as_ref().is_none_or(|it| it.is_first());
            Ok(header)
        })?;
        services.quotas.check_new(session, &draft.state).await?;
        let room = self.store(draft).await?;
        self.challenge(session, &room);
        let reply = services.attendance.enter(session, &room);
        let starters: Vec<Name> = room.state().playing().cloned().collect();
        services.runner.end_waits(&room, &starters);
        Ok(reply)
    }

    /// Tells the person that a seat is kept for, if there is one.
    fn challenge(&self, challenger: &Session, room: &Room) {
        let state = room.state();
        let info = &state.header().info;
        let Some(invited) = &info.invited else {
            return;
        };
        for session in self.services.people.sessions_of(invited) {
            session.push(Event::Challenge {
                id: room.id(),
                from: challenger.name().clone(),
                terms: Terms {
                    variant: info.variant,
                    clock: info.clock,
                },
            });
        }
    }

    /// Waits for a quick match, or with no terms stops waiting.
    pub async fn seek(
        &self,
        session: &Rc<Session>,
        terms: Option<Terms>,
    ) -> Result<Frame, Refusal> {
        let services = &self.services;
        let Some(terms) = terms else {
            services.seeks.cancel(session.name());
            services.listings.touch();
            return Ok(Frame::from(&Event::Done));
        };
        if terms.variant.game().seats() != 2 {
            return Err(Code::BadRequest.because("quick match needs a game for two"));
        }
        terms.clock.map(Clock::checked).transpose()?;
        services.quotas.check_seat(session).await?;
        services.listings.touch();
        let Some(other) = services.seeks.pair(session, terms) else {
            return Ok(Frame::from(&Event::Done));
        };

        let mut seats = [session, &other].map(|it| Occupant::Person(it.name().clone()));
        if rand::random() {
            seats.reverse();
        }
        let mut setup = Setup::new(terms.variant);
        setup.clock = terms.clock;
        let draft = self.draft(false, |fresh| {
            let header = Header::new(setup, other.name(), fresh)?;
            Ok(Header { seats, ..header })
        })?;
        let stored = self.store(draft).await;
        let room = stored.inspect_err(|_| services.seeks.wait(&other, terms))?;
        Ok(services.attendance.gather_players(&room, Some(session)))
    }

    /// The caller holds the lock of the finished match.
    pub async fn rematch(&self, session: &Rc<Session>, room: &Rc<Room>) -> Result<Frame, Refusal> {
        let Services { runner, quotas, .. } = &*self.services;
        let private = room.state().header().info.private;
        let draft = self.draft(private, |fresh| room.state().rematch(session.name(), fresh))?;
        quotas.check_new(session, &draft.state).await?;
        let change = Change::Rematch(draft.id());
        let entry = room.state().entry(change, runner.now());
        let rows = Box::new(draft.rows());
        let reply = runner.record(room, &entry, Some(rows), Some(session));
        let reply = reply.await?;

        let next = runner.start(draft.key, draft.state);
        let (services, session) = (self.services.clone(), session.clone());
        // A task of its own, so that the old match's reply goes out before the new match's state.
        spawn_local(async move {
            services.rooms.admit(&session, &next);
            services.attendance.gather_players(&next, None);
        });
        Ok(reply)
    }
}
