//! Making matches, loading them on demand, and letting them leave memory.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use parlor_protocol::{Code, Event, Id, Name, Refusal, Setup, club::Terms};

use super::{Hub, Room, Session, now, unix_time};
use crate::{
    matches::{Fresh, Header, Match},
    store::{Db, Key, Standing, StoreError, Stored, Write},
};

/// An unfinished match leaves memory after this long with nobody in it.
const DESERTED: Duration = Duration::from_secs(60);
/// A finished match leaves memory after this long without a change, whoever is still there.
const LONG_OVER: Duration = Duration::from_secs(600);

/// A match that is decided but not yet stored.
pub struct Draft {
    key: Key,
    state: Match,
}

impl Draft {
    pub fn id(&self) -> Id {
        self.state.id()
    }

    pub fn rows(&self) -> impl Fn(&Db) -> Result<(), StoreError> + Send + use<> {
        let (key, header, standing) = (
            self.key,
            self.state.header().clone(),
            Standing::of(&self.state, unix_time()),
        );
        move |db| db.insert_match(key, &header, &standing)
    }
}

impl Hub {
    pub(super) fn loaded(&self, id: Id) -> Option<Rc<Room>> {
        self.rooms.borrow().get(&id).cloned()
    }

    /// The match with this id, from memory or else from the store.
    pub(super) async fn room(self: &Rc<Self>, id: Id) -> Result<Rc<Room>, Refusal> {
        if let Some(room) = self.loaded(id) {
            return Ok(room);
        }
        let stored = self.store.read(move |db| db.load_match(id)).await?;
        let stored = stored.ok_or_else(|| {
            Code::NoSuchMatch.because(format!("there is no match {id} on this server"))
        })?;
        // Someone else may have loaded it meanwhile.
        self.loaded(id)
            .map_or_else(|| Ok(self.restore(stored)?), Ok)
    }

    pub(super) fn restore(
        self: &Rc<Self>,
        Stored {
            key,
            header,
            entries,
        }: Stored,
    ) -> Result<Rc<Room>, StoreError> {
        let id = header.id;
        let state = Match::replay(header, &entries, now());
        let state = state.map_err(|illegal| {
            StoreError::Damaged(format!("match {id} does not replay: {illegal}"))
        })?;
        let room = self.install(Draft { key, state });
        self.refresh(&room, now());
        Ok(room)
    }

    pub(super) fn install(&self, Draft { key, mut state }: Draft) -> Rc<Room> {
        state.restart_clock(now());
        let room = Rc::new(Room::new(key, state));
        self.rooms.borrow_mut().insert(room.id, room.clone());
        room
    }

    /// Brings the lobby and the match's errand in line with its state and its audience.
    pub(super) fn refresh(self: &Rc<Self>, room: &Rc<Room>, now: Instant) {
        room.touched.set(now);
        self.lobby.relist(room);
        self.drive(room);
    }

    pub(super) fn draft(
        &self,
        private: bool,
        header: impl FnOnce(Fresh) -> Result<Header, Refusal>,
    ) -> Result<Draft, Refusal> {
        let key = self.ids.next_match();
        let id = if private {
            self.ids.private()
        } else {
            self.ids.public(key)
        };
        let header = header(Fresh {
            id,
            seed: rand::random(),
            today: self.ids.today(),
            created: unix_time(),
        })?;
        let state = Match::replay(header, &[], now())
            .map_err(|illegal| Code::BadRequest.because(illegal))?;
        Ok(Draft { key, state })
    }

    /// Refuses a further match for someone who has as many as the server allows.
    pub(super) async fn check_match_limit(&self, session: &Session) -> Result<(), Refusal> {
        let (name, most) = (session.name.clone(), self.policy.max_matches);
        if session.address.is_none() || session.use_headroom() {
            return Ok(());
        }
        let unfinished = self
            .store
            .read(move |db| db.count_unfinished(&name))
            .await?;
        session.headroom.set(most.saturating_sub(unfinished));
        let refusal = || {
            format!(
                "a player can have {most} unfinished matches (--max-matches); finish or abort one"
            )
        };
        if session.use_headroom() {
            Ok(())
        } else {
            Err(Code::Limit.because(refusal()))
        }
    }

    /// Refuses a further match with no person in it. Those that have left memory cost nothing, and do not count.
    pub(super) fn check_computer_limit(&self, owner: Option<&Name>) -> Result<(), Refusal> {
        let counts = |state: &Match| {
            state.result().is_none()
                && state.people().next().is_none()
                && state.header().info.owner.as_ref() == owner
        };
        let most = self.policy.max_computer_matches;
        if self
            .rooms
            .borrow()
            .values()
            .filter(|room| counts(&room.state.borrow()))
            .count()
            >= most
        {
            let message = format!(
                "one person can run {most} computer-only matches (--max-computer-matches); abort one"
            );
            return Err(Code::Limit.because(message));
        }
        Ok(())
    }

    pub(super) async fn check_limits(
        &self,
        session: &Session,
        draft: &Draft,
    ) -> Result<(), Refusal> {
        match draft.state.people().next() {
            Some(_) => self.check_match_limit(session).await,
            None if session.address.is_none() => Ok(()),
            None => self.check_computer_limit(draft.state.header().info.owner.as_ref()),
        }
    }

    pub(super) async fn create(
        self: &Rc<Self>,
        session: &Rc<Session>,
        mut setup: Setup,
    ) -> Result<Event, Refusal> {
        if let Some(wanted) = &mut setup.opponent {
            *wanted = self
                .find_online(wanted)
                .ok_or_else(|| Code::NotFound.because(format!("{wanted} is not online")))?;
            self.check_may_speak(session)?;
        }
        // One at a time, or two connections could each make a first try.
        let _daily = if setup.daily {
            Some(self.daily_gate.lock().await)
        } else {
            None
        };
        let (day, name) = (self.ids.today().day, session.name.clone());
        let again = setup.daily && self.store.read(move |db| db.has_tried(day, &name)).await?;
        let draft = self.draft(setup.private, |fresh| {
            Header::new(setup, &session.name, fresh).map(|header| Header {
                ranked: header.ranked && !again,
                ..header
            })
        })?;
        self.check_limits(session, &draft).await?;
        self.store.write(Write::rows(draft.rows())).await?;

        let room = self.install(draft);
        let info = room.state.borrow().header().info.clone();
        tracing::debug!(id = %room.key, variant = %info.variant, "match created");
        let terms = Terms {
            variant: info.variant,
            clock: info.clock,
        };
        for invited in info.invited.iter().flat_map(|name| self.sessions_of(name)) {
            invited.push(&Event::Challenge {
                id: room.id,
                from: session.name.clone(),
                terms,
            });
        }
        Ok(self.enter(session, &room))
    }

    /// Drops the matches that nobody needs. One that any task still holds stays.
    pub(super) fn evict(&self) {
        let now = now();
        self.rooms.borrow_mut().retain(|id, room| {
            let (idle, finished) = (now - room.touched.get(), room.is_finished());
            let unwanted = if room.is_empty() {
                finished || idle >= DESERTED
            } else {
                finished && idle >= LONG_OVER
            };
            if !unwanted || Rc::strong_count(room) > 1 {
                return true;
            }
            for session in room.members() {
                session.rooms.borrow_mut().remove(id);
            }
            self.lobby.unlist(room);
            false
        });
    }
}
