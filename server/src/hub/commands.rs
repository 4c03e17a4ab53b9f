//! What people tell a match to do: it decides, and this carries the decision out.

use std::rc::Rc;

use parlor_protocol::{Action, Command, Event, Id, Occupant, Refusal};

use super::{matchmaking::Matchmaking, room::Room, services::Services};
use crate::{
    matches::{Change, Decision, Entry},
    session::{Frame, Session},
};

pub struct Commands {
    services: Rc<Services>,
    matchmaking: Rc<Matchmaking>,
}

impl Commands {
    pub fn new(services: Rc<Services>, matchmaking: Rc<Matchmaking>) -> Self {
        Self {
            services,
            matchmaking,
        }
    }

    /// A player's clock stops when the command arrives, however long the match then keeps it waiting.
    pub async fn run(
        &self,
        session: &Rc<Session>,
        id: Id,
        command: &Command,
    ) -> Result<Frame, Refusal> {
        let Services {
            runner,
            quotas,
            attendance,
            ..
        } = &*self.services;
        let arrived = runner.now();
        let room = runner.room(id).await?;
        let _lock = room.lock().await;
        quotas.check_entry(session, &room)?;
        match room.judge_at(arrived, |referee| referee.decide(session.name(), command))? {
            Decision::Record(entry) => {
                if let Change::Sit(seats) = &entry.change {
                    Box::pin(self.check_seats(session, &room, seats)).await?;
                }
                runner.record(&room, &entry, None, Some(session)).await
            }
            Decision::Turn(entry, removal) => {
                Box::pin(self.play_turn(session, &room, &entry, removal)).await
            }
            Decision::Offer(offer) => {
                room.set_offer(offer.clone());
                let reply = room.publish(&Event::Offer(id, offer), Some(session));
                if !room.audience().contains(session) {
                    session.push(attendance.enter(session, &room));
                }
                Ok(reply)
            }
            Decision::Rematch => Box::pin(self.matchmaking.rematch(session, &room)).await,
            Decision::Nothing => Ok(Frame::from(&attendance.enter(session, &room))),
        }
    }

    /// Each half of a turn is a ply of its own. The player is pushed the first, and the second is the reply.
    async fn play_turn(
        &self,
        session: &Rc<Session>,
        room: &Rc<Room>,
        first: &Entry,
        removal: Action,
    ) -> Result<Frame, Refusal> {
        let runner = &self.services.runner;
        let told = runner.record(room, first, None, Some(session)).await?;
        if room.is_finished() {
            return Ok(told);
        }
        session.push_frame(&told);
        let second = room.state().entry(Change::Play(removal), runner.now());
        runner.record(room, &second, None, Some(session)).await
    }

    /// Leaving a match that never began calls it off.
    pub async fn leave(&self, session: &Rc<Session>, id: Id) -> Result<Event, Refusal> {
        let runner = &self.services.runner;
        let room = runner.room(id).await?;
        let _lock = room.lock().await;
        let abort = room.judge(|referee| referee.on_leaving(session.name()));
        if let Some(entry) = abort {
            runner.record(&room, &entry, None, Some(session)).await?;
        }
        self.services.attendance.exit(session, &room);
        Ok(Event::Left(id))
    }

    async fn check_seats(
        &self,
        session: &Session,
        room: &Room,
        seats: &[Occupant; 2],
    ) -> Result<(), Refusal> {
        let quotas = &self.services.quotas;
        let people: Vec<_> = seats.iter().filter_map(Occupant::person).collect();
        let was_seated = room.state().is_seated(session.name());
        if !was_seated && people.contains(&session.name()) {
            quotas.check_seat(session).await?;
        }
        if was_seated && people.is_empty() {
            quotas.check_computers(session, room.state().header().info.owner.as_ref())?;
        }
        Ok(())
    }
}
