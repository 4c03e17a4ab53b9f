use std::{rc::Rc, time::Duration};

use parlor_protocol::{Code, Event, Id, Refusal, Text, text::MAX_CHAT};
use tokio::time::Instant;

use super::{Hub, Session};
use crate::{rate::Rate, store::Sanction};

/// How many of the spectators' latest messages the players get when their game ends.
const HELD: usize = 50;

impl Hub {
    /// Counts one message or challenge against its sender's rate, which a new connection does not reset.
    pub(super) fn check_may_speak(&self, session: &Session) -> Result<(), Refusal> {
        if self.is_sanctioned(Sanction::Mute, &session.name, session.address) {
            return Err(Code::NotAllowed.because("the server's owner has muted you"));
        }
        let (now, most) = (Instant::now(), self.policy.max_chat);
        let mut rates = self.chat_rates.borrow_mut();
        let rate = rates
            .entry(session.name.clone())
            .or_insert_with(|| Rate::new(Duration::from_secs(60) / most, most / 4, now));
        if !rate.wait(now).is_zero() {
            return Err(Code::Limit.because(format!(
                "the chat rate is {most} messages a minute (--max-chat); wait a moment"
            )));
        }
        rate.count(now);
        Ok(())
    }

    pub(super) async fn chat(
        self: &Rc<Self>,
        session: &Rc<Session>,
        id: Id,
        text: &Text,
    ) -> Result<Event, Refusal> {
        let text = text.as_str().trim();
        match text.chars().count() {
            0 => return Err(Code::BadRequest.because("the message is empty")),
            1..=MAX_CHAT => {}
            n => {
                return Err(Code::Limit.because(format!(
                    "a chat message has at most {MAX_CHAT} characters, not {n}"
                )));
            }
        }
        let room = self.room(id).await?;
        if self.policy.no_chat {
            return Err(Code::NotAllowed.because("chat is turned off on this server"));
        }
        let (seated, private_game) = {
            let state = room.state.borrow();
            (
                state.is_seated(&session.name),
                state.is_between_people() && state.result().is_none(),
            )
        };
        if !seated && !session.rooms.borrow().contains(&id) {
            return Err(Code::NotAPlayer.because("join or watch the match to chat in it"));
        }
        self.check_may_speak(session)?;
        let event = Event::Chat {
            id,
            from: session.name.clone(),
            text: text.into(),
        };
        if private_game && !seated {
            self.publish_to_spectators(&room, &event, session);
            let mut held = room.held_chat.borrow_mut();
            held.push_back(event.clone());
            if held.len() > HELD {
                held.pop_front();
            }
        } else {
            self.publish(&room, &event, Some(session));
        }
        room.touched.set(super::now());
        Ok(event)
    }
}
