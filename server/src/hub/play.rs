//! The way of a change to a match: decide, commit, apply, publish.

use std::{rc::Rc, time::Instant};

use parlor_protocol::{Code, Command, Event, Id, Occupant, Refusal};
use tokio::task::spawn_local;

use super::{Frame, Hub, Room, Session, now, unix_time};
use crate::{
    matches::{Change, Decision, Entry, Match},
    store::{Rows, Standing, Write},
};

impl Hub {
    /// A player's clock stops when the command `arrived`, however long the match then keeps it waiting.
    pub(super) async fn command(
        self: &Rc<Self>,
        session: &Rc<Session>,
        id: Id,
        command: &Command,
        arrived: Instant,
    ) -> Result<Frame, Refusal> {
        let room = self.room(id).await?;
        let _turn = room.gate.lock().await;
        self.check_room_for(session, &room)?;
        let decision = room.state.borrow().decide(
            &session.name,
            command,
            arrived,
            self.policy.abandon_time,
        )?;
        let reply = match decision {
            Decision::Record(entry) => {
                if let Change::Sit(seats) = &entry.change {
                    Box::pin(self.check_seats(session, &room, seats)).await?;
                }
                self.record(&room, &entry, None, Some(session)).await?
            }
            Decision::Offer(offer) => {
                room.state.borrow_mut().offer.clone_from(&offer);
                let reply = self.publish(&room, &Event::Offer(id, offer), Some(session));
                if !room.holds(session) {
                    session.push(&self.enter(session, &room));
                }
                reply
            }
            Decision::Rematch => Box::pin(self.rematch(session, &room)).await?,
            Decision::Nothing => Frame::of(&self.enter(session, &room)),
        };
        Ok(reply)
    }

    async fn check_seats(
        &self,
        session: &Session,
        room: &Room,
        seats: &[Occupant; 2],
    ) -> Result<(), Refusal> {
        let (was_seated, owner) = {
            let state = room.state.borrow();
            (
                state.is_seated(&session.name),
                state.header().info.owner.clone(),
            )
        };
        match seats
            .iter()
            .filter_map(Occupant::person)
            .find(|&name| *name == session.name)
        {
            Some(_) if !was_seated => self.check_match_limit(session).await,
            None if was_seated && seats.iter().all(|seat| seat.person().is_none()) => {
                self.check_computer_limit(owner.as_ref())
            }
            _ => Ok(()),
        }
    }

    /// Commits an entry together with `rows`, applies it, and tells everyone. It returns the reply for
    /// `origin`. The caller holds the room's gate.
    pub(super) async fn record(
        self: &Rc<Self>,
        room: &Rc<Room>,
        entry: &Entry,
        mut rows: Option<Rows>,
        origin: Option<&Rc<Session>>,
    ) -> Result<Frame, Refusal> {
        let undecided = |illegal| Code::IllegalMove.because(illegal);
        let key = room.key;
        let mut reseated = false;
        if room.state.borrow().alters_standing(&entry.change) {
            let state = room.state.borrow();
            let mut after = state.clone();
            after.apply(entry, now()).map_err(undecided)?;
            reseated = after.seats() != state.seats();
            let [before, after] = [&*state, &after].map(|state| Standing::of(state, unix_time()));
            rows = Some(Box::new(move |db| db.update_standing(key, &before, &after)));
        }
        self.store
            .write(Write {
                entry: Some((key, entry)),
                rows,
            })
            .await?;
        let (now, _span) = (now(), tracing::debug_span!("match", key).entered());

        let was_finished = room.is_finished();
        room.state
            .borrow_mut()
            .apply(entry, now)
            .map_err(undecided)?;
        room.version.set(room.version.get() + 1);
        tracing::trace!(change = ?entry.change);
        if reseated {
            room.settle();
            room.regroup();
        }
        // Whoever takes a seat is in the match by the time that the others hear of it.
        let newcomer =
            origin.is_some_and(|session| !room.holds(session) && self.admit(session, room));
        let event = if reseated || newcomer || matches!(entry.change, Change::Rematch(_)) {
            self.snapshot(room)
        } else {
            Event::Update(room.state.borrow().update(now))
        };
        let reply = self.publish(room, &event, origin.map(|session| &**session));
        self.refresh(room, now);
        if room.is_finished() && !was_finished {
            self.finished(room);
        }
        Ok(reply)
    }

    /// Makes a change that no player asked for, if `decide` still wants one when the match's turn comes.
    pub(super) async fn impose(
        self: &Rc<Self>,
        room: &Rc<Room>,
        decide: impl FnOnce(&Match) -> Option<Change>,
    ) -> Result<bool, Refusal> {
        let _turn = room.gate.lock().await;
        let entry = {
            let state = room.state.borrow();
            decide(&state).map(|change| state.entry(change, now()))
        };
        match entry {
            Some(entry) => self.record(room, &entry, None, None).await.map(|_| true),
            None => Ok(false),
        }
    }

    fn finished(self: &Rc<Self>, room: &Rc<Room>) {
        for session in room.members() {
            self.note_finished(&session, room);
        }
        if let Some(id) = room.state.borrow().header().info.tournament {
            self.nudge_tournament(id);
        }
        let held = room.held_chat.take();
        if !held.is_empty() {
            // A task of its own, so that the last move's reply goes out first.
            let players = room.players.borrow().clone();
            spawn_local(async move {
                held.iter()
                    .for_each(|said| players.iter().for_each(|player| player.push(said)))
            });
        }
    }

    async fn rematch(
        self: &Rc<Self>,
        session: &Rc<Session>,
        room: &Rc<Room>,
    ) -> Result<Frame, Refusal> {
        let private = room.state.borrow().header().info.private;
        let draft = self.draft(private, |fresh| room.state.borrow().rematch(fresh))?;
        self.check_limits(session, &draft).await?;
        let entry = room
            .state
            .borrow()
            .entry(Change::Rematch(draft.id()), now());
        let reply = self
            .record(room, &entry, Some(Box::new(draft.rows())), Some(session))
            .await?;
        let (hub, session, next) = (self.clone(), session.clone(), self.install(draft));
        // A task of its own, so that the old match's reply goes out before the new match's state.
        spawn_local(async move {
            hub.admit(&session, &next);
            hub.summon(&next, None);
        });
        Ok(reply)
    }

    pub(super) async fn leave(
        self: &Rc<Self>,
        session: &Rc<Session>,
        id: Id,
    ) -> Result<Event, Refusal> {
        let room = self.room(id).await?;
        let _turn = room.gate.lock().await;
        let abort = {
            let state = room.state.borrow();
            let abort = || {
                state.decide(
                    &session.name,
                    &Command::Abort,
                    now(),
                    self.policy.abandon_time,
                )
            };
            state.is_cancelled_by_leaving(&session.name).then(abort)
        };
        if let Some(Ok(Decision::Record(entry))) = abort {
            self.record(&room, &entry, None, Some(session)).await?;
        }
        self.exit(session, &room);
        Ok(Event::Left(id))
    }
}
