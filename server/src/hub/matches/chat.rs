//! Messages in a match.

use std::rc::Rc;

use parlor_protocol::{
    Code, Event, Id, MatchEvent, Refusal, Text, permission::Ability, text::MAX_CHAT,
};
use tokio::time::Instant;

use super::runner::Runner;
use crate::{
    hub::people::{Moderation, Rights},
    session::{Session, SharedEvent},
};

fn trimmed(text: &Text) -> Result<Text, Refusal> {
    let text = text.as_str().trim();
    match text.chars().count() {
        0 => Err(Code::BadRequest.because("the message is empty")),
        1..=MAX_CHAT => Ok(text.into()),
        length => Err(Code::Limit.because(format!(
            "a chat message has at most {MAX_CHAT} characters, not {length}"
        ))),
    }
}

pub struct Chat {
    pub runner: Rc<Runner>,
    pub rights: Rc<Rights>,
    pub moderation: Rc<Moderation>,
}

impl Chat {
    /// While two people play, what the spectators say is kept from them until the end.
    pub async fn say(
        &self,
        session: &Session,
        id: Id,
        text: &Text,
    ) -> Result<SharedEvent, Refusal> {
        let text = trimmed(text)?;
        let room = self.runner.room(id).await?;
        let state = room.state();
        let variant = state.header().info.variant;
        self.rights.check(session, variant, Ability::Chat)?;
        let is_seated = state.is_seated(session.name());
        if !is_seated && !room.audience().contains(session) {
            return Err(Code::NotAPlayer.because("join or watch the match to chat in it"));
        }
        self.moderation.speak(session, Instant::now())?;

        let from = session.name().clone();
        let event = Event::from(MatchEvent::Chat { id, from, text });
        room.touch(self.runner.now());
        let is_held = !is_seated && state.is_between_people() && state.result().is_none();
        Ok(if is_held {
            room.publish_to_spectators(event, session)
        } else {
            room.publish(event, Some(session))
        })
    }
}
