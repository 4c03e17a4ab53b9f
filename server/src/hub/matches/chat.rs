//! Messages in a match.

use std::rc::Rc;

use parlor_protocol::{
    Code, Event, Id, MatchEvent, Refusal, Text, permission::Ability, text::check_length,
};
use tokio::{task::spawn_local, time::Instant};

use super::{room::Room, runner::Runner};
use crate::{
    hub::{
        people::{Moderation, Rights},
        time::unix_time,
    },
    session::{Session, SharedEvent},
    store::{ChatLine, Speaker, Write},
};

fn event(id: Id, line: &ChatLine, earlier: bool) -> Event {
    Event::from(MatchEvent::Chat {
        id,
        from: line.from.clone(),
        text: line.text.clone(),
        number: line.number,
        ply: line.ply,
        earlier,
    })
}

fn trimmed(text: &Text) -> Result<Text, Refusal> {
    let text = text.as_str().trim();
    if text.is_empty() {
        return Err(Code::BadRequest.because("the message is empty"));
    }
    check_length("a chat message", text).map_err(|why| Code::Limit.because(why))?;
    Ok(text.into())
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
        let variant = room.state().header().info.variant;
        self.rights.check(session, variant, Ability::Chat)?;
        let speaker = speaker(&room, session)?;
        self.moderation.speak(session, Instant::now())?;

        let line = ChatLine {
            number: room.chat().next_number(),
            ply: room.state().table().ply(),
            time: unix_time(),
            speaker,
            from: session.name().clone(),
            text,
        };
        let (key, stored) = (room.key(), line.clone());
        let rows = Write::rows(move |db| db.add_chat(key, &stored));
        self.runner.store.write(rows).await?;

        let event = event(id, &line, false);
        room.chat().add(line);
        room.touch(self.runner.now());
        Ok(if speaker == Speaker::HeldBack && !room.is_finished() {
            room.publish_to_spectators(event, session)
        } else {
            room.publish(event, Some(session))
        })
    }

    /// Pushes what was said before this connection entered, but not by someone who has been silenced since. It says
    /// how many lines that were.
    pub fn tell_earlier(&self, session: &Session, id: Id) -> u32 {
        let Some(room) = self.runner.rooms.get(id) else {
            return 0;
        };
        let (state, mut count) = (room.state(), 0);
        let is_rival = state
            .rivals()
            .is_some_and(|it| it.contains(&session.name()));
        let is_playing = state.result().is_none() && (is_rival || state.is_seated(session.name()));
        for line in room.chat().lines().iter() {
            let is_held = is_playing && line.speaker == Speaker::HeldBack;
            if !is_held && !self.moderation.silences(&line.from) {
                session.push(event(id, line, true));
                count += 1;
            }
        }
        count
    }
}

fn speaker(room: &Room, session: &Session) -> Result<Speaker, Refusal> {
    let state = room.state();
    if state.is_seated(session.name()) {
        Ok(Speaker::Player)
    } else if !room.audience().contains(session) {
        Err(Code::NotAPlayer.because("join or watch the match to chat in it"))
    } else if state.is_between_people() && state.result().is_none() {
        Ok(Speaker::HeldBack)
    } else {
        Ok(Speaker::Spectator)
    }
}

/// Hands the players of a game that has just ended what the spectators said meanwhile, but not those who have been
/// silenced since.
pub fn release_held_back(room: &Room, rights: &Rights) {
    let lines = room.chat().lines();
    let held = lines
        .iter()
        .filter(|it| it.speaker == Speaker::HeldBack && !rights.is_silenced(&it.from));
    let held: Vec<SharedEvent> = held.map(|it| event(room.id(), it, false).into()).collect();
    if held.is_empty() {
        return;
    }
    let players = room.audience().players();
    // A task of its own, so that the last move's reply goes out first.
    spawn_local(async move {
        for message in held {
            players.iter().for_each(|it| it.push(&message));
        }
    });
}
