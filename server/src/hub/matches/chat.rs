//! Messages in a match.

use parlor_protocol::{Code, Event, Id, Refusal, Text, permission::Ability, text::MAX_CHAT};
use tokio::time::Instant;

use crate::session::{Frame, Session};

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

/// While two people play, what the spectators say is kept from them until the end.
pub async fn say(
    services: &Services,
    session: &Session,
    id: Id,
    text: &Text,
) -> Result<Event, Refusal> {
    let text = trimmed(text)?;
    let room = services.runner.room(id).await?;
    let state = room.state();
    let variant = state.header().info.variant;
    services.rights.check(session, variant, Ability::Chat)?;
    let is_seated = state.is_seated(session.name());
    if !is_seated && !room.audience().contains(session) {
        return Err(Code::NotAPlayer.because("join or watch the match to chat in it"));
    }
    services.moderation.speak(session, Instant::now())?;

    let from = session.name().clone();
    let event = Event::Chat { id, from, text };
    if !is_seated && state.is_between_people() && state.result().is_none() {
        let frame = Frame::from(&event);
        room.audience().tell_spectators(&frame, session);
        room.held_chat().hold(event.clone());
    } else {
        room.publish(&event, Some(session));
    }
    room.touch(services.runner.now());
    Ok(event)
}
