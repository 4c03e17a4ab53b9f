//! What waits for a person's answer wherever they are: challenges, and offers of a rematch.

use std::{cell::RefCell, collections::HashSet, rc::Rc, time::Duration};

use parlor_protocol::{Challenge, Id, Lapse, LobbyEvent, Name, OfferKind, Refusal};
use tokio::time::sleep;

use super::{attendance::Attendance, room::Room, runner::Runner};
use crate::{
    hub::{
        people::{Notice, Occasion},
        time::unix_time,
    },
    matches::{Change, Referee},
    rating::SECONDS_A_DAY,
    session::Session,
    store::Db,
};

/// How many challenges a new connection is told of, and how many run out in one go.
const MOST_AT_ONCE: usize = 100;
const EXPIRY_GAP: Duration = Duration::from_secs(60);

pub struct Invitations {
    runner: Rc<Runner>,
    attendance: Rc<Attendance>,
    /// The matches in which a rematch has been offered. Each says whether that still stands, and to whom.
    rematches: RefCell<HashSet<Id>>,
}

/// A challenge that was made before this time has run out.
fn oldest_standing() -> u64 {
    unix_time().saturating_sub(Challenge::DAYS * SECONDS_A_DAY)
}

/// The challenges that wait for this person's answer, but for those from someone they have since blocked.
pub async fn challenges_to(runner: &Runner, name: &Name) -> Result<Vec<Challenge>, Refusal> {
    let name = name.clone();
    let query = move |db: &Db| {
        let blocked = db.blocked_by(&name)?;
        let mut challenges = db.challenges_to(&name, oldest_standing(), MOST_AT_ONCE)?;
        challenges.retain(|it| !blocked.contains(&it.from));
        Ok(challenges)
    };
    Ok(runner.store.read(query).await?)
}

/// The person who has an offer of a rematch to answer.
fn rematch_receiver(room: &Room) -> Option<Name> {
    let state = room.state();
    let offer = state.offer().filter(|it| it.kind == OfferKind::Rematch)?;
    state
        .rivals()?
        .into_iter()
        .find(|&it| *it != offer.from)
        .cloned()
}

impl Invitations {
    pub fn new(runner: Rc<Runner>, attendance: Rc<Attendance>) -> Self {
        Self {
            runner,
            attendance,
            rematches: RefCell::default(),
        }
    }

    /// Tells the person that a new match keeps a seat for, if there is one.
    pub fn send_challenge(&self, room: &Room) {
        let state = room.state();
        let Some((invited, challenge)) = state.challenged().zip(state.header().challenge()) else {
            return;
        };
        self.runner
            .people
            .tell(invited, LobbyEvent::Challenge(challenge.clone()));
        let Challenge { from, chosen, .. } = challenge;
        self.runner.notifier.tell(
            invited,
            Notice::new(&state, Occasion::Challenge { from, chosen }),
        );
    }

    /// Brings whoever has just been offered a rematch back into the match, if they have left it.
    pub fn send_rematch(&self, room: &Rc<Room>) {
        let Some(receiver) = rematch_receiver(room) else {
            return;
        };
        if !room.audience().has_person(&receiver) {
            for session in self.runner.people.sessions_of(&receiver) {
                self.show_rematch(&session, room);
            }
        }
        let mut rematches = self.rematches.borrow_mut();
        let stands = |room: Rc<Room>| rematch_receiver(&room).is_some();
        rematches.retain(|&id| self.runner.rooms.get(id).is_some_and(stands));
        rematches.insert(room.id());
    }

    /// Brings a connection into a match whose rematch is offered to its person, unless by someone they have blocked.
    fn show_rematch(&self, session: &Rc<Session>, room: &Rc<Room>) {
        let is_from = |name: &Name| room.state().offer().is_some_and(|it| it.from == *name);
        if rematch_receiver(room).as_ref() == Some(session.name())
            && !session.blocked().iter().any(is_from)
        {
            session.push(self.attendance.enter(session, room));
        }
    }

    /// Tells a new connection all that stands.
    pub async fn tell(&self, session: &Rc<Session>) -> Result<(), Refusal> {
        for challenge in challenges_to(&self.runner, session.name()).await? {
            session.push(LobbyEvent::Challenge(challenge));
        }
        for &id in self.rematches.borrow().iter() {
            if let Some(room) = self.runner.rooms.get(id) {
                self.show_rematch(session, &room);
            }
        }
        Ok(())
    }

    /// Calls off the challenges that have had no answer. One that cannot be ended now is found again.
    pub async fn expire(&self) {
        loop {
            let query = |db: &Db| db.challenges_before(oldest_standing(), MOST_AT_ONCE);
            for id in self.runner.store.read(query).await.unwrap_or_default() {
                let expire = |referee: Referee<'_>| {
                    referee
                        .state
                        .challenged()
                        .and(Some(Change::Lapse(Lapse::Expired)))
                };
                if let Ok(room) = self.runner.room(id).await {
                    self.runner.impose(&room, expire).await.ok();
                }
            }
            sleep(EXPIRY_GAP).await;
        }
    }
}
