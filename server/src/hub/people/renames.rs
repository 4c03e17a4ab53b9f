//! Gives a person another name, or erases them: in the store, and in all that is in memory.

use std::{rc::Rc, time::Duration};

use parlor_protocol::{Code, Event, Id, Name, Outcome, PeopleEvent, Reason, Refusal, Seat};
use tokio::{
    sync::Mutex,
    time::{Instant, sleep, sleep_until},
};

use super::{
    admission::{check_unlike_others, erased},
    devices::Devices,
    moderation::{Moderation, renamed_keys},
    online::People,
    scrubber::Scrubber,
};
use crate::{
    hub::{
        matches::{Room, Runner},
        tournaments::Tournaments,
    },
    matches::{Change, Referee},
    session::Session,
    store::{Db, Renaming, Store},
};

/// How often it looks whether a person's connections have gone.
const POLL: Duration = Duration::from_millis(10);
/// Erasing reads the whole database. Those who erase themselves wait for this many times as long as the last
/// erasure took, so that they cannot keep the store busy.
const REST_FACTOR: u32 = 9;

pub struct Renames {
    store: Rc<Store>,
    people: Rc<People>,
    moderation: Rc<Moderation>,
    devices: Rc<Devices>,
    runner: Rc<Runner>,
    tournaments: Rc<Tournaments>,
    pub scrubber: Scrubber,
    /// Held for the whole of a change, so that there is one at a time.
    turn: Mutex<()>,
    /// When the next person may erase themselves.
    rested: Mutex<Instant>,
}

/// How a match ends when one of its players is erased: as their loss, if it had begun in earnest.
fn departure(Referee { state, .. }: Referee<'_>, name: &Name) -> Option<Change> {
    if state.result().is_some() {
        return None;
    }
    let seat = Seat::ALL
        .into_iter()
        .find(|&seat| state.holder(seat) == Some(name));
    let is_in_tournament = state.header().info.tournament.is_some();
    Some(match seat {
        Some(seat)
            if state.have_both_played() && (is_in_tournament || state.rivals().is_some()) =>
        {
            Change::End(Outcome::win(!seat, Reason::Resigned))
        }
        Some(seat) if is_in_tournament => Change::Forfeit(Outcome::win(!seat, Reason::Abandoned)),
        Some(_) | None => Change::ABORTED,
    })
}

/// Waits for the turn to make a change. The change that has it may be about the asker, and wait for them to go.
async fn unless_closed<T>(
    asker: Option<&Session>,
    turn: impl Future<Output = T>,
) -> Result<T, Refusal> {
    let Some(asker) = asker else {
        return Ok(turn.await);
    };
    tokio::select! {
        biased;
        () = asker.closed() => Err(Code::Stale.because("your connection has been closed")),
        turn = turn => Ok(turn),
    }
}

impl Renames {
    pub fn new(
        people: Rc<People>,
        moderation: Rc<Moderation>,
        devices: Rc<Devices>,
        runner: Rc<Runner>,
        tournaments: Rc<Tournaments>,
    ) -> Self {
        Self {
            store: runner.store.clone(),
            scrubber: Scrubber::new(runner.store.clone()),
            people,
            moderation,
            devices,
            runner,
            tournaments,
            turn: Mutex::new(()),
            rested: Mutex::new(Instant::now()),
        }
    }

    /// Their connections are closed. Each comes back by itself, and is welcomed under the new name.
    pub async fn rename(
        &self,
        name: Name,
        new: Name,
        asker: Option<&Session>,
    ) -> Result<String, Refusal> {
        let _turn = unless_closed(asker, self.turn.lock()).await?;
        let old = self.changeable(name).await?;
        new.check_new()?;
        let wanted = new.clone();
        if let Some(holder) = self.store.read(move |db| db.claim_of(&wanted)).await?
            && (holder != old || new == old)
        {
            return Err(
                Code::NameTaken.because(format!("the name {holder} is taken on this server"))
            );
        }
        check_unlike_others(&self.store, &new, Some(&old)).await?;

        let _lock = self.moderation.lock_names(&[&old, &new]);
        let renaming = Renaming::new(old, new);
        self.carry_out(&renaming, None, None).await?;
        Ok(format!("{} is now {}", renaming.old, renaming.new))
    }

    pub async fn erase(&self, name: Name) -> Result<String, Refusal> {
        let _turn = self.turn.lock().await;
        let placeholder = self.erase_now(name, None).await?;
        let mut report = format!("erased; their opponents' games now say {placeholder}");
        if !self.scrubber.scrub().await {
            report += ". Traces stay in the database's files until the next erasure or start; see the log";
        }
        Ok(report)
    }

    /// Returns their placeholder. The caller has the turn. `asker` is a connection of theirs that waits for this, and
    /// which the caller closes.
    async fn erase_now(&self, name: Name, asker: Option<&Session>) -> Result<Name, Refusal> {
        let name = self.changeable(name).await?;
        let _lock = self.moderation.lock_names(&[&name]);
        self.disconnect(&name, Some(&erased()), asker).await;
        self.tournaments.withdraw_everywhere(&name).await?;
        let person = name.clone();
        let query = move |db: &Db| {
            let all = u32::MAX as usize;
            let mut ids = db.unfinished(&person, all)?;
            ids.extend(db.challenges_to(&person, 0, all)?.iter().map(|it| it.id));
            Ok((ids, db.erasure_of(&person)?))
        };
        let (unfinished, erasure) = self.store.read(query).await?;
        for id in unfinished {
            self.leave(id, &name).await?;
        }
        self.carry_out(&erasure, Some(&erased()), asker).await?;
        Ok(erasure.new)
    }

    /// Erases the asker, who has typed their name to show that they mean it. The reply is their connection's last.
    pub async fn erase_self(
        &self,
        session: &Session,
        typed: &Name,
    ) -> Result<PeopleEvent, Refusal> {
        if typed.key() != session.name().key() {
            return Err(Code::NotAllowed.because("to erase yourself, give your own name"));
        }
        let waiting = async {
            let rested = self.rested.lock().await;
            sleep_until(*rested).await;
            (rested, self.turn.lock().await)
        };
        let (mut rested, _turn) = unless_closed(Some(session), waiting).await?;
        let began = Instant::now();
        let outcome = self.erase_now(session.name().clone(), Some(session)).await;
        if outcome.is_ok() {
            self.scrubber.scrub_when_rested().await;
        }
        *rested = Instant::now() + began.elapsed() * REST_FACTOR;
        outcome?;
        tracing::info!("someone has erased themselves");
        let receipt = PeopleEvent::Receipt("you are erased".into());
        session.reply(Event::from(receipt.clone()).into());
        session.close(Some(erased()));
        Ok(receipt)
    }

    /// The claimed spelling. The owner's own screen cannot be disconnected, so its name stays.
    async fn changeable(&self, name: Name) -> Result<Name, Refusal> {
        let name = self.devices.claimed(name).await?;
        if self.people.is_owner(&name) {
            let message = format!(
                "{name} is in use at the server's own keyboard; choose another name there first"
            );
            return Err(Code::NotAllowed.because(message));
        }
        Ok(name)
    }

    /// Returns once no request of theirs is under way, but for the asker's.
    async fn disconnect(&self, name: &Name, why: Option<&Refusal>, asker: Option<&Session>) {
        loop {
            let left = self.connections(name, asker);
            if left.is_empty() {
                return;
            }
            left.iter().for_each(|session| session.close(why.cloned()));
            sleep(POLL).await;
        }
    }

    fn connections(&self, name: &Name, asker: Option<&Session>) -> Vec<Rc<Session>> {
        let mut sessions = self.people.sessions_of(name);
        sessions.retain(|session| !asker.is_some_and(|asker| asker.is(session)));
        sessions
    }

    /// A match that cannot be loaded is logged, and does not keep a person from being erased.
    async fn leave(&self, id: Id, name: &Name) -> Result<(), Refusal> {
        if let Ok(room) = self.runner.room(id).await {
            self.runner
                .impose(&room, |referee| departure(referee, name))
                .await?;
        }
        Ok(())
    }

    fn rooms_of(&self, name: &Name) -> Vec<Rc<Room>> {
        let mut rooms = self.runner.rooms.all();
        rooms.retain(|room| room.state().mentions(name));
        rooms
    }

    /// Their tournaments and matches stand still while the store is changed. One that comes into memory meanwhile may
    /// bring the old name with it, and then all is done again.
    async fn carry_out(
        &self,
        renaming: &Renaming,
        why: Option<&Refusal>,
        asker: Option<&Session>,
    ) -> Result<(), Refusal> {
        let old = &renaming.old;
        loop {
            self.disconnect(old, why, asker).await;
            let tournaments = self.tournaments.changed_by(renaming);
            let mut locks = Vec::new();
            for live in &tournaments {
                locks.push(live.lock().await);
            }
            let rooms = self.rooms_of(old);
            let mut room_locks = Vec::new();
            for room in &rooms {
                room_locks.push(room.lock().await);
            }
            let (stored, keys) = (renaming.clone(), renamed_keys(renaming));
            self.store
                .change(move |db| db.rename(&stored, &keys))
                .await?;

            self.rename_in_memory(renaming);
            rooms
                .iter()
                .for_each(|room| self.runner.rename(room, renaming));
            tournaments.iter().for_each(|live| live.rename(renaming));
            drop((room_locks, locks));
            self.runner.rooms.finish_loading().await;
            let is_done =
                self.rooms_of(old).is_empty() && self.tournaments.changed_by(renaming).is_empty();
            if is_done && self.connections(old, asker).is_empty() {
                return Ok(());
            }
        }
    }

    fn rename_in_memory(&self, renaming: &Renaming) {
        let Renaming { old, new, .. } = renaming;
        self.moderation.rename(renaming);
        self.devices.end_code(old);
        self.runner
            .context
            .ratings
            .retain(|name| name != old && name != new);
        self.runner.seeks.end(old);
        self.runner.listings.touch();
        for session in self.people.sessions() {
            session.rename_others(renaming);
        }
        for room in self.runner.rooms.all() {
            room.rename_in_chat(renaming);
        }
    }
}
