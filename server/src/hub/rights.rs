//! What the server allows each connection, in whatever match.

use std::rc::Rc;

use parlor_protocol::{
    Name, Refusal, Variant,
    family::details::{self, Access, Coach, Voice},
    permission::{self, Ability},
};

use super::{
    contests::{Contest, Contests},
    moderation::Moderation,
    people::People,
};
use crate::{
    config::{Options, Policy},
    session::Session,
    store::Sanction,
};

pub struct Rights {
    has_chat: bool,
    has_coach: bool,
    contests: Contests,
    moderation: Rc<Moderation>,
    people: Rc<People>,
}

impl Rights {
    pub fn new(
        policy: &Policy,
        options: &Options,
        moderation: Rc<Moderation>,
        people: Rc<People>,
    ) -> Self {
        Self {
            has_chat: !policy.no_chat,
            has_coach: !options.no_coach,
            contests: Contests::default(),
            moderation,
            people,
        }
    }

    fn access(&self, session: &Session) -> Access {
        let (name, peer) = (session.name(), session.peer());
        let mut access = Access::default();
        access.role = session.role();
        if !self.has_chat {
            access.voice = Voice::ChatOff;
        } else if self.moderation.applies(Sanction::Mute, name, peer) {
            access.voice = Voice::Muted;
        }
        let closed = self.contests.variants_of(name);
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

    /// A match was this contest, and is now that one.
    pub fn replace_contest(&self, before: Option<Contest>, after: Option<Contest>) {
        if before == after {
            return;
        }
        let begun = after.iter().flat_map(|it| self.contests.begin(it));
        let ended = before.iter().flat_map(|it| self.contests.end(it));
        let changed: Vec<Name> = begun.chain(ended).collect();
        for name in &changed {
            let sessions = self.people.sessions_of(name);
            sessions.iter().for_each(|session| self.tell(session));
        }
    }

    /// Tells a connection what it is allowed now.
    pub fn tell(&self, session: &Session) {
        session.push(details::Event::Access(self.access(session)));
    }
}
