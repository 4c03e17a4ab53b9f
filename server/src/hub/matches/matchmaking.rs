//! The ways in which a match comes to be: made, offered as a challenge, paired by quick match, or played again.

use std::rc::Rc;

use parlor_protocol::{
    Clock, Code, Event, Level, LobbyEvent, Name, Occupant, Refusal, Setup, Who, club::Terms,
};
use tokio::{task::spawn_local, time::Instant};

use super::{
    attendance::Attendance, daily::Tries, draft::Draft, fair_play::ComputersTurn,
    invitations::Invitations, quotas::Quotas, room::Room, runner::Runner,
};
use crate::{
    hub::{
        ids::Ids,
        lobby::{Listings, Seeks},
        people::Moderation,
    },
    matches::{Change, Fresh, Header},
    rating::Board,
    session::{Session, SharedEvent},
    store::{Store, Write},
};

pub struct Matchmaking {
    pub store: Rc<Store>,
    pub ids: Rc<Ids>,
    pub moderation: Rc<Moderation>,
    pub listings: Rc<Listings>,
    pub seeks: Rc<Seeks>,
    pub quotas: Rc<Quotas>,
    pub tries: Rc<Tries>,
    pub runner: Rc<Runner>,
    pub attendance: Rc<Attendance>,
    pub invitations: Rc<Invitations>,
}

impl Matchmaking {
    fn draft(
        &self,
        private: bool,
        header: impl FnOnce(Fresh) -> Result<Header, Refusal>,
    ) -> Result<Draft, Refusal> {
        Draft::new(&self.ids, private, &self.runner.context.time, header)
    }

    async fn store(&self, draft: Draft) -> Result<Rc<Room>, Refusal> {
        self.store.write(Write::rows(draft.rows())).await?;
        tracing::debug!(key = draft.key, "match created");
        Ok(self.runner.start(draft.key, draft.state))
    }

    pub async fn create(&self, session: &Rc<Session>, mut setup: Setup) -> Result<Event, Refusal> {
        self.runner.rights.check_commentary(setup.commentary)?;
        if let Some(wanted) = &mut setup.opponent {
            let unknown = Code::NotFound.because(format!("nobody called {wanted} has been here"));
            let name = wanted.clone();
            let claimed = self.store.read(move |db| db.claim_of(&name)).await?;
            *wanted = claimed.ok_or(unknown)?;
            let (invited, challenger) = (wanted.clone(), session.name().clone());
            if self
                .store
                .read(move |db| db.has_blocked(&invited, &challenger))
                .await?
            {
                return Err(
                    Code::NotAllowed.because(format!("{wanted} takes no challenges from you"))
                );
            }
            self.moderation.speak(session, Instant::now())?;
        }
        let map = Board::Day(self.ids.today().day, setup.variant);
        let daily = match setup.daily {
            true => Some(self.tries.begin(session.name(), map).await?),
            false => None,
        };
        let is_in_earnest =
            setup.rated && setup.seats.as_ref().is_none_or(|it| it[..] == [Who::Me]);
        let mut draft = self.draft(setup.private, |fresh| {
            let mut header = Header::new(setup, session.name(), fresh)?;
            header.ranked &= daily.as_ref().is_none_or(|it| it.is_first());
            Ok(header)
        })?;
        // Asking for today's map again goes on with the run that counts.
        if daily.is_some()
            && is_in_earnest
            && let Some(first) = self.tries.ranked_run(session.name(), map).await?
        {
            return self.attendance.watch(session, &first);
        }
        self.quotas.check_new(session, &draft.state).await?;
        let header = draft.state.header();
        if let Some(today) = self.tries.admit_file(session.name(), header).await? {
            draft = draft.with(|header| header.daily = Some(today))?;
        }
        let draft = draft.surveyed().await?;
        let is_skilled = |seat: &Occupant| seat.level() > Some(Level::Random);
        if draft.state.header().position.is_some() && draft.state.seats().iter().any(is_skilled) {
            ComputersTurn::of(&draft.state).admit(&self.runner).await?;
        }
        if let Some(attempt) = &daily {
            self.tries.unrank_first(session, attempt, None).await?;
        }
        let room = self.store(draft).await?;
        self.invitations.send_challenge(&room);
        let reply = self.attendance.enter(session, &room);
        self.runner.end_waits(&room, room.state().playing());
        Ok(reply)
    }

    /// Waits for a quick match, or with no terms stops waiting.
    pub async fn seek(
        &self,
        session: &Rc<Session>,
        terms: Option<Terms>,
    ) -> Result<SharedEvent, Refusal> {
        let Some(mut terms) = terms else {
            self.seeks.end(session.name());
            self.listings.touch();
            return Ok(Event::Done.into());
        };
        if terms.variant.game().seats() != 2 {
            return Err(Code::BadRequest.because("quick match needs a game for two"));
        }
        terms.clock.map(Clock::checked_even).transpose()?;
        self.runner.rights.check_commentary(terms.commentary)?;
        // All who want no clock meet, whether or not they have asked for a casual game.
        terms.rated = terms.is_rated();
        self.quotas.check_seat(session, terms.clock).await?;
        Ok(match self.pair(session.name(), terms).await? {
            Some(room) => self.gather_pair(&room, Some(session)),
            None => Event::Done.into(),
        })
    }

    /// Tells a new connection what its person waits for. Someone who wants the same may have come meanwhile.
    pub async fn resume_seek(&self, session: &Session) {
        let Some(terms) = self.seeks.of(session.name()) else {
            return;
        };
        session.push(LobbyEvent::Seek(Some(terms)));
        if let Ok(Some(room)) = self.pair(session.name(), terms).await {
            self.gather_pair(&room, None);
        }
    }

    /// Whatever its clock, this is the game that both have waited for. It returns the reply for `except`.
    fn gather_pair(&self, room: &Rc<Room>, except: Option<&Session>) -> SharedEvent {
        let reply = self.attendance.gather_players(room, except);
        for name in room.state().people() {
            self.seeks.end(name);
        }
        self.listings.touch();
        reply
    }

    /// Makes a match with whoever waits for these terms. With nobody there, this person waits.
    async fn pair(&self, name: &Name, terms: Terms) -> Result<Option<Rc<Room>>, Refusal> {
        self.listings.touch();
        let Some(other) = self.seeks.pair(name, terms) else {
            return Ok(None);
        };
        let mut seats = [name, &other].map(|it| Occupant::Person(it.clone()));
        if rand::random() {
            seats.reverse();
        }
        let header = |fresh| {
            let header = Header::new(Setup::on(terms), &other, fresh)?;
            Ok(Header { seats, ..header })
        };
        let stored = async { self.store(self.draft(false, header)?).await }.await;
        if stored.is_err() {
            [name, &other]
                .into_iter()
                .for_each(|it| self.seeks.reopen(it));
        }
        stored.map(Some)
    }

    /// The caller holds the lock of the finished match.
    pub async fn rematch(
        &self,
        session: &Rc<Session>,
        room: &Rc<Room>,
    ) -> Result<SharedEvent, Refusal> {
        let Self { runner, quotas, .. } = self;
        let private = room.state().header().info.private;
        let draft = self.draft(private, |fresh| room.state().rematch(session.name(), fresh))?;
        quotas.check_new(session, &draft.state).await?;
        let draft = draft.surveyed().await?;
        let change = Change::Rematch(draft.id());
        let entry = room.state().entry(change, runner.now());
        let rows = Box::new(draft.rows());
        let reply = runner.record(room, &entry, Some(rows), Some(session));
        let reply = reply.await?;

        let next = runner.start(draft.key, draft.state);
        let (attendance, session) = (self.attendance.clone(), session.clone());
        // A task of its own, so that the old match's reply goes out before the new match's state.
        spawn_local(async move {
            attendance.rooms.admit(&session, &next);
            attendance.gather_players(&next, None);
        });
        Ok(reply)
    }
}
