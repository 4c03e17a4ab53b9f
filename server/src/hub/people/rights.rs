//! What the server allows each connection, in whatever match.

use std::rc::Rc;

use parlor_protocol::{
    Access, Coach, Code, Id, Name, PeopleEvent, Refusal, Variant, Voice,
    permission::{self, Ability},
};

use super::{
    contests::{Contest, Contests, closed_variants},
    moderation::Moderation,
    online::People,
};
use crate::{config::Policy, session::Session};

pub struct Rights {
    has_chat: bool,
    has_coach: bool,
    contests: Contests,
    moderation: Rc<Moderation>,
    people: Rc<People>,
}

impl Rights {
    pub fn new(policy: &Policy, moderation: Rc<Moderation>, people: Rc<People>) -> Self {
        Self {
            has_chat: !policy.no_chat,
            has_coach: !policy.no_coach,
            contests: Contests::default(),
            moderation,
            people,
        }
    }

    fn access(&self, session: &Session) -> Access {
        let mut access = Access {
            role: session.role(),
            ..Access::default()
        };
        if !self.has_chat {
            access.voice = Voice::ChatOff;
        } else if self.moderation.check_voice(session).is_err() {
            access.voice = Voice::Muted;
        }
        let closed = closed_variants(&self.contests.of(session.name()));
        if !self.has_coach {
            access.coach = Coach::Off;
        } else if !closed.is_empty() {
            access.coach = Coach::ClosedFor(closed);
        }
        access
    }

    pub fn check(
        &self,
        session: &Session,
        variant: Variant,
        ability: Ability,
    ) -> Result<(), Refusal> {
        let access = self.access(session);
        Ok(permission::check_access(&access, variant, ability)?)
    }

    /// Commentary is the coach's work.
    pub fn check_commentary(&self, is_wanted: bool) -> Result<(), Refusal> {
        let why = "this server has no coach (--no-coach), and so no commentary";
        let is_allowed = self.has_coach || !is_wanted;
        is_allowed
            .then_some(())
            .ok_or_else(|| Code::NotAllowed.because(why))
    }

    pub fn is_silenced(&self, name: &Name) -> bool {
        self.moderation.silences(name)
    }

    /// Whether this connection may write anything that others will read.
    pub fn check_voice(&self, session: &Session) -> Result<(), Refusal> {
        self.moderation.check_voice(session)
    }

    pub fn contests_of(&self, name: &Name) -> Vec<Contest> {
        self.contests.of(name)
    }

    /// Notes whether a match is a contest now, and tells those for whom that opens or closes the coach.
    pub fn set_contest(&self, id: Id, contest: Option<Contest>) {
        for name in &self.contests.set(id, contest) {
            let sessions = self.people.sessions_of(name);
            sessions.iter().for_each(|session| self.tell(session));
        }
    }

    /// Tells a connection what it is allowed now.
    pub fn tell(&self, session: &Session) {
        session.push(PeopleEvent::Access(self.access(session)));
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::{Event, Occupant, Setup};

    use super::*;
    use crate::{
        hub::testing::new_match,
        matches::Match,
        session::testing::{Client, name},
    };

    #[test]
    fn a_player_is_told_when_a_contest_closes_the_coach_and_when_it_opens_again() {
        let (people, ada) = (Rc::<People>::default(), Client::remote("ada"));
        people.add(&ada);
        let (policy, moderation) = (Policy::standard().unwrap(), Moderation::new(1, Vec::new()));
        let rights = Rights::new(&policy, moderation.into(), people);
        let mut setup = Setup::new(Variant::Nine);
        setup.clock = "5+0".parse().ok();
        let mut header = new_match(1, setup).header().clone();
        header.seats[1] = Occupant::Person(name("bob"));
        let timed = Match::replay(header, &[], std::time::Instant::now()).unwrap();
        let told = || match &ada.events()[..] {
            [Event::People(PeopleEvent::Access(access))] => access.coach.clone(),
            other => panic!("{other:?}"),
        };

        rights.set_contest(timed.id(), Contest::of(&timed));
        assert_eq!(told(), Coach::ClosedFor(vec![Variant::Nine]));
        let is_open = |variant| rights.check(&ada, variant, Ability::Analyse).is_ok();
        assert_eq!([Variant::Nine, Variant::Lasker].map(is_open), [false; 2]);
        assert_eq!([Variant::Six, Variant::Twelve].map(is_open), [true; 2]);
        rights.set_contest(timed.id(), None);
        assert_eq!(told(), Coach::Open);
    }
}
