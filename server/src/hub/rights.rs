//! What the server allows each connection, in whatever match.

use std::rc::Rc;

use parlor_protocol::{
    Refusal, Variant,
    family::details::{self, Access, Coach, Voice},
    permission::{self, Ability},
};

use super::moderation::Moderation;
use crate::{
    config::{Options, Policy},
    session::Session,
    store::Sanction,
};

pub struct Rights {
    has_chat: bool,
    has_coach: bool,
    moderation: Rc<Moderation>,
}

impl Rights {
    pub fn new(policy: &Policy, options: &Options, moderation: Rc<Moderation>) -> Self {
        Self {
            has_chat: !policy.no_chat,
            has_coach: !options.no_coach,
            moderation,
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
        if !self.has_coach {
            access.coach = Coach::Off;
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

    /// Tells a connection what it is allowed now.
    pub fn tell(&self, session: &Session) {
        session.push(details::Event::Access(self.access(session)));
    }
}
