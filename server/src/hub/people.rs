//! Who gets in, and who is here.

use std::{net::IpAddr, rc::Rc, time::Duration};

use parlor_protocol::{Code, Event, Id, Login, Name, Refusal};
use tokio::time::{Instant, sleep};

use super::{Hub, Session};
use crate::{
    net::Line,
    rate::Rate,
    sha256,
    store::{Sanction, Write},
};

/// After a wrong password, its address waits this long before any other is looked at.
const GUESS_GAP: Duration = Duration::from_secs(1);

impl Hub {
    pub fn greeting(&self, address: Option<IpAddr>) -> Event {
        Event::Greeting {
            server: self.server_id,
            password: self.policy.password.is_some() && address.is_some(),
        }
    }

    pub(super) fn sessions_of(&self, name: &Name) -> Vec<Rc<Session>> {
        self.people.borrow().get(name).cloned().unwrap_or_default()
    }

    pub(super) fn sessions(&self) -> Vec<Rc<Session>> {
        self.people.borrow().values().flatten().cloned().collect()
    }

    /// The spelling that someone online goes by.
    pub(super) fn find_online(&self, name: &Name) -> Option<Name> {
        let (people, key) = (self.people.borrow(), name.key());
        people
            .get_key_value(name)
            .map(|(name, _)| name)
            .or_else(|| people.keys().find(|name| name.key() == key))
            .cloned()
    }

    /// The server's own process is above sanctions.
    pub(super) fn is_sanctioned(
        &self,
        kind: Sanction,
        name: &Name,
        address: Option<IpAddr>,
    ) -> bool {
        let sanctions = self.sanctions.borrow();
        let listed = |subject| sanctions.contains(&(kind, subject));
        !sanctions.is_empty()
            && address.is_some_and(|address| listed(name.key()) || listed(address.to_string()))
    }

    async fn check_password(&self, given: Option<&str>, address: IpAddr) -> Result<(), Refusal> {
        let Some(password) = &self.policy.password else {
            return Ok(());
        };
        let given = given.ok_or_else(|| Code::Password.because("this server needs a password"))?;
        let source = crate::net::source(address);
        // Right guesses wait too, or the waiting would give the wrong ones away.
        let wait = || {
            self.guess_rates
                .borrow()
                .get(&source)
                .map(|rate| rate.wait(Instant::now()))
        };
        while let Some(wait) = wait().filter(|wait| !wait.is_zero()) {
            sleep(wait).await;
        }
        // Comparing hashes takes a time that says nothing about the password.
        if sha256(given.as_bytes()) == sha256(password.as_bytes()) {
            return Ok(());
        }
        let now = Instant::now();
        self.guess_rates
            .borrow_mut()
            .entry(source)
            .or_insert(Rate::new(GUESS_GAP, 1, now))
            .count(now);
        tracing::info!(%address, "wrong password");
        Err(Code::Password.because("that is not this server's password"))
    }

    /// The name that a login proves, in the spelling that was claimed first.
    pub async fn authenticate(
        &self,
        login: Login,
        address: Option<IpAddr>,
    ) -> Result<Name, Refusal> {
        let name: Name = login.name.parse()?;
        if self.is_sanctioned(Sanction::Ban, &name, address) {
            return Err(Code::Banned.because("you are banned from this server"));
        }
        if let Some(address) = address {
            self.check_password(login.password.as_deref(), address)
                .await?;
        }
        // A secret is 256 random bits, so a plain hash is beyond guessing.
        let hash = sha256(&login.secret.0);
        let look_up = || {
            let name = name.clone();
            self.store.read(move |db| db.claim_of(&name))
        };
        let mut claim = look_up().await?;
        if claim.as_ref().is_none_or(|(_, hash)| hash.is_none()) {
            let name = name.clone();
            self.store
                .write(Write::rows(move |db| db.claim(&name, hash)))
                .await?;
            claim = look_up().await?;
        }
        match claim {
            Some((name, known)) if known == Some(hash) || address.is_none() => Ok(name),
            _ => Err(Code::NameTaken
                .because(format!("the name {name} is someone else's on this server"))),
        }
    }

    pub fn connect(&self, name: Name, address: Option<IpAddr>, line: Line) -> Rc<Session> {
        let headroom = self
            .sessions_of(&name)
            .first()
            .map(|other| other.headroom.clone())
            .unwrap_or_default();
        let session = Rc::new(Session::new(name.clone(), address, line, headroom));
        self.people
            .borrow_mut()
            .entry(name.clone())
            .or_default()
            .push(session.clone());
        session.push(&Event::Welcome(name));
        self.lobby.touch();
        session
    }

    /// The matches that a new connection is put back into.
    pub async fn unfinished(&self, session: &Session) -> Result<Vec<Id>, Refusal> {
        let (name, most) = (
            session.name.clone(),
            self.policy
                .max_matches
                .saturating_add(super::tournaments::MOST_UNFINISHED),
        );
        Ok(self
            .store
            .read(move |db| db.unfinished(&name, most.min(u32::MAX as usize)))
            .await?)
    }

    /// A match that cannot be loaded is logged and left out, so that it does not lock its player out of the rest.
    pub async fn resume(self: &Rc<Self>, session: &Rc<Session>, id: Id) {
        if let Ok(room) = self.room(id).await {
            session.push(&self.enter(session, &room));
        }
    }

    pub fn disconnect(self: &Rc<Self>, session: &Rc<Session>) {
        session.close(None);
        session.analysis.take();
        let mut people = self.people.borrow_mut();
        if let Some(sessions) = people.get_mut(&session.name) {
            sessions.retain(|other| !Rc::ptr_eq(other, session));
            if sessions.is_empty() {
                people.remove(&session.name);
            }
        }
        drop(people);
        let rooms: Vec<_> = session
            .rooms
            .borrow()
            .iter()
            .filter_map(|&id| self.loaded(id))
            .collect();
        rooms.iter().for_each(|room| self.exit(session, room));
        self.seeks
            .borrow_mut()
            .retain(|_, seeker| !Rc::ptr_eq(seeker, session));
        self.halls
            .borrow()
            .values()
            .for_each(|hall| hall.unfollow(session));
        self.lobby.unfollow(session);
        self.lobby.touch();
    }
}
