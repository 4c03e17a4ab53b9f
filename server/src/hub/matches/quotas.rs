//! How many matches one person may have.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use parlor_protocol::{Clock, Code, Id, Name, Refusal};

use super::{room::Room, rooms::Rooms};
use crate::{
    config::Policy,
    matches::Match,
    session::{Peer, Session},
    store::{Db, Store},
};

/// The matches that one connection can be in, beyond those that it may play.
const MOST_WATCHED: usize = 1000;

pub struct Quotas {
    max_matches: usize,
    max_computer_matches: usize,
    store: Rc<Store>,
    rooms: Rc<Rooms>,
    /// How many more matches each person can surely take before the store must count theirs again.
    headroom: RefCell<HashMap<Name, usize>>,
    /// The tournaments in which computers are playing each other: the organiser, and the number of those games.
    tournament_games: RefCell<HashMap<Id, (Name, usize)>>,
}

fn is_limited(session: &Session) -> bool {
    match session.peer() {
        Peer::Owner => false,
        Peer::Remote(_) | Peer::Tunnel => true,
    }
}

impl Quotas {
    pub fn new(policy: &Policy, store: Rc<Store>, rooms: Rc<Rooms>) -> Self {
        Self {
            max_matches: policy.max_matches,
            max_computer_matches: policy.max_computer_matches,
            store,
            rooms,
            headroom: RefCell::default(),
            tournament_games: RefCell::default(),
        }
    }

    /// Counts one more match for this person, and says whether there was headroom for it.
    pub fn count_match(&self, name: &Name) -> bool {
        let mut headroom = self.headroom.borrow_mut();
        let left = headroom.get_mut(name).filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_some()
    }

    /// Forgets the count of everyone who fails the test. They are counted afresh when they next need it.
    pub fn retain(&self, test: impl Fn(&Name) -> bool) {
        self.headroom.borrow_mut().retain(|name, _| test(name));
    }

    /// Refuses a further seat to someone who has as many matches as the server allows. `clock` is the new match's:
    /// games over days that are under way, and cannot be hurried, keep nobody from a game in one sitting.
    pub async fn check_seat(&self, session: &Session, clock: Option<Clock>) -> Result<(), Refusal> {
        let (name, most) = (session.name(), self.max_matches);
        if !is_limited(session) || self.count_match(name) {
            return Ok(());
        }
        let person = name.clone();
        let count =
            move |db: &Db| Ok((db.count_unfinished(&person)?, db.count_deadlines(&person)?));
        let (unfinished, over_days) = self.store.read(count).await?;
        let left = most.saturating_sub(unfinished);
        self.headroom.borrow_mut().insert(name.clone(), left);
        let is_one_sitting = !clock.is_some_and(Clock::is_days);
        if self.count_match(name) || (is_one_sitting && unfinished.saturating_sub(over_days) < most)
        {
            return Ok(());
        }
        Err(Code::Limit.because(format!(
            "a player can have {most} unfinished matches (--max-matches); finish or abort one"
        )))
    }

    /// Refuses a further match with no person in it. Those that have left memory cost nothing, and do not count.
    pub fn check_computers(&self, session: &Session, owner: Option<&Name>) -> Result<(), Refusal> {
        let most = self.max_computer_matches;
        let counts = |room: &Room| is_computers_of(&room.state(), owner);
        if !is_limited(session) || self.rooms.count(counts) + self.tournament_games(owner) < most {
            return Ok(());
        }
        Err(Code::Limit.because(format!(
            "one person can run {most} computer-only matches (--max-computer-matches); abort one"
        )))
    }

    /// A tournament's games between computers count as its organiser's.
    pub fn set_tournament_games(&self, tournament: Id, organiser: &Name, games: usize) {
        let mut all = self.tournament_games.borrow_mut();
        match games {
            0 => all.remove(&tournament),
            _ => all.insert(tournament, (organiser.clone(), games)),
        };
    }

    fn tournament_games(&self, owner: Option<&Name>) -> usize {
        let all = self.tournament_games.borrow();
        all.values()
            .filter(|it| Some(&it.0) == owner)
            .map(|it| it.1)
            .sum()
    }

    /// How many more of this person's matches between computers may run.
    pub fn room_for_computers(&self, owner: Option<&Name>) -> usize {
        let runs = |room: &Room| !room.is_paused() && is_computers_of(&room.state(), owner);
        let running = self.rooms.count(runs) + self.tournament_games(owner);
        self.max_computer_matches.saturating_sub(running)
    }

    /// For a match that this connection is about to make.
    pub async fn check_new(&self, session: &Session, state: &Match) -> Result<(), Refusal> {
        match state.people().next() {
            Some(_) => self.check_seat(session, state.header().info.clock).await,
            None => self.check_computers(session, state.header().info.owner.as_ref()),
        }
    }

    fn check_unpausing(&self, room: &Room) -> Result<(), Refusal> {
        let (state, most) = (room.state(), self.max_computer_matches);
        let owner = state.header().info.owner.as_ref();
        if !is_computers_of(&state, owner) || self.room_for_computers(owner) > 0 {
            return Ok(());
        }
        Err(Code::Limit.because(format!(
            "one person can run {most} computer-only matches (--max-computer-matches); one must end or pause first"
        )))
    }

    /// For a match that this connection is about to be in.
    pub fn check_entry(&self, session: &Session, room: &Room) -> Result<(), Refusal> {
        let most = self.max_matches.saturating_add(MOST_WATCHED);
        if !room.audience().contains(session) && session.matches().count() >= most {
            return Err(Code::Limit.because(format!(
                "a connection can be in {most} matches at once; leave one first"
            )));
        }
        // Computers that have paused start again when someone comes to watch.
        if room.is_paused() && is_limited(session) {
            self.check_unpausing(room)?;
        }
        Ok(())
    }
}

fn is_computers_of(state: &Match, owner: Option<&Name>) -> bool {
    state.result().is_none()
        && state.people().next().is_none()
        && state.header().info.owner.as_ref() == owner
}

#[cfg(test)]
mod tests {
    use parlor_protocol::{Level, Who};

    use super::*;
    use crate::{
        hub::testing::{rooms, seated_match, store},
        session::testing::Client,
    };

    const COMPUTERS: [Who; 2] = [Who::Computer(Level::Random); 2];

    fn quotas(most: usize) -> Quotas {
        let policy = Policy {
            max_matches: most,
            max_computer_matches: most,
            ..Policy::standard().unwrap()
        };
        Quotas::new(&policy, store(), rooms())
    }

    #[tokio::test]
    async fn the_limits_bind_everyone_but_the_servers_owner() {
        let (ada, host) = (Client::remote("ada"), Client::owner("ada"));
        let none = quotas(0);
        assert_eq!(
            none.check_seat(&ada, None).await.unwrap_err().code,
            Code::Limit
        );
        assert_eq!(none.check_seat(&host, None).await, Ok(()));

        let (one, robots) = (quotas(1), seated_match(2, COMPUTERS));
        assert_eq!(one.check_new(&ada, &robots).await, Ok(()));
        one.rooms.insert(1, seated_match(1, COMPUTERS));
        assert!(one.check_new(&ada, &robots).await.is_err());
        assert_eq!(one.check_new(&host, &robots).await, Ok(()));
    }
}
