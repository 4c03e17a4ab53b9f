//! What people tell a match to do: it decides, and this carries the decision out.

use std::rc::Rc;

use parlor_protocol::{
    Action, Clock, Code, Command, Event, Id, MatchEvent, Occupant, Offer, PeopleEvent, Refusal,
    Seat,
};
use tokio::time::Instant;

use super::{
    attendance::Attendance,
    daily::{Tries, Try},
    matchmaking::Matchmaking,
    quotas::Quotas,
    room::Room,
    runner::Runner,
};
use crate::{
    matches::{Change, Decision, Entry},
    session::{Session, SharedEvent},
    store::Write,
};

pub struct Commands {
    pub runner: Rc<Runner>,
    pub quotas: Rc<Quotas>,
    pub tries: Rc<Tries>,
    pub attendance: Rc<Attendance>,
    pub matchmaking: Rc<Matchmaking>,
}

impl Commands {
    /// A player's clock stops when their move has `arrived`, however long the server then keeps it waiting.
    pub async fn run(
        &self,
        session: &Rc<Session>,
        id: Id,
        command: &Command,
        arrived: Instant,
    ) -> Result<SharedEvent, Refusal> {
        let Self {
            runner,
            quotas,
            attendance,
            ..
        } = self;
        let room = runner.room(id).await?;
        let _lock = room.lock().await;
        quotas.check_entry(session, &room)?;
        let now = if let Command::Move { .. } = command {
            runner.context.time.at(arrived)
        } else {
            runner.now()
        };
        let decided = room.judge_at(now, |referee| referee.decide(session.name(), command));
        // That refusal suggests watching, which a hidden run does not allow.
        if decided
            .as_ref()
            .is_err_and(|why| why.code == Code::MatchFull)
        {
            Box::pin(self.tries.check_viewer(session.name(), &room)).await?;
        }
        match decided? {
            Decision::Record(Entry {
                change: Change::Sit(seats),
                clocks_ms,
            }) => Box::pin(self.reseat(session, &room, seats, clocks_ms)).await,
            Decision::Record(
                entry @ Entry {
                    change: Change::Gift(seat),
                    ..
                },
            ) => Box::pin(self.give_time(session, &room, &entry, seat)).await,
            Decision::Record(entry) => runner.record(&room, &entry, None, Some(session)).await,
            Decision::Offer(offer) => Box::pin(self.offer(session, &room, offer)).await,
            Decision::Turn(entry, removal) => {
                Box::pin(self.play_turn(session, &room, &entry, removal)).await
            }
            Decision::Rematch => Box::pin(self.matchmaking.rematch(session, &room)).await,
            Decision::Nothing => Ok(attendance.enter(session, &room).into()),
        }
    }

    /// Each half of a turn is a ply of its own. The player is pushed the first, and the second is the reply.
    async fn play_turn(
        &self,
        session: &Rc<Session>,
        room: &Rc<Room>,
        first: &Entry,
        removal: Action,
    ) -> Result<SharedEvent, Refusal> {
        let runner = &self.runner;
        let told = runner.record(room, first, None, Some(session)).await?;
        if room.is_finished() {
            return Ok(told);
        }
        session.push(&told);
        let second = room.state().entry(Change::Play(removal), runner.now());
        runner.record(room, &second, None, Some(session)).await
    }

    /// The player in `seat` is told why their clock has jumped, unless they have just accepted an offer of it.
    async fn give_time(
        &self,
        session: &Rc<Session>,
        room: &Rc<Room>,
        entry: &Entry,
        seat: Seat,
    ) -> Result<SharedEvent, Refusal> {
        let reply = self.runner.record(room, entry, None, Some(session)).await?;
        let giver = session.name();
        let receiver = room.state().holder(seat).filter(|&it| it != giver).cloned();
        if let Some(receiver) = receiver {
            room.count_request(giver);
            let text = format!("{giver} gives you {} seconds.", Clock::GIFT.as_secs());
            self.runner
                .people
                .tell(&receiver, PeopleEvent::Notice(text.into()));
        }
        Ok(reply)
    }

    /// The others hear of it only if it changes the offer that stands.
    async fn offer(
        &self,
        session: &Rc<Session>,
        room: &Rc<Room>,
        offer: Option<Offer>,
    ) -> Result<SharedEvent, Refusal> {
        let is_news = room.state().offer() != offer.as_ref();
        // In a game over days, the answer may come long after the match has left memory.
        if is_news && room.state().header().info.is_over_days() {
            let (key, offer) = (room.key(), offer.clone());
            let rows = Write::rows(move |db| db.set_offer(key, offer.as_ref()));
            self.runner.store.write(rows).await?;
        }
        if is_news && offer.is_some() {
            room.count_request(session.name());
        }
        room.set_offer(offer.clone());
        let event = Event::from(MatchEvent::Offer(room.id(), offer));
        let reply = if is_news {
            let reply = room.publish(event, Some(session));
            self.matchmaking.invitations.send_rematch(room);
            reply
        } else {
            event.into()
        };
        if !room.audience().contains(session) {
            session.push(self.attendance.enter(session, room));
        }
        Ok(reply)
    }

    /// Whoever sits down at a daily map uses their try at it.
    async fn reseat(
        &self,
        session: &Rc<Session>,
        room: &Rc<Room>,
        seats: [Occupant; 2],
        clocks_ms: Option<[u32; 2]>,
    ) -> Result<SharedEvent, Refusal> {
        let Self { runner, tries, .. } = self;
        self.check_seats(session, room, &seats).await?;
        let header = room.state().header().clone();
        let attempt = match header.daily_board() {
            Some(map) => Some(tries.begin(session.name(), map).await?),
            None => {
                tries.check_copy(session.name(), &header).await?;
                None
            }
        };
        if let Some(attempt) = &attempt {
            tries.unrank_first(session, attempt, Some(room)).await?;
        }
        let change = match &attempt {
            Some(attempt) if !attempt.is_first() => Change::Practise(seats),
            Some(_) | None => Change::Sit(seats),
        };
        room.count_request(session.name());
        let (entry, rows) = (Entry { change, clocks_ms }, attempt.as_ref().map(Try::rows));
        runner.record(room, &entry, rows, Some(session)).await
    }

    /// Leaving a match that never began calls it off.
    pub async fn leave(&self, session: &Rc<Session>, id: Id) -> Result<Event, Refusal> {
        let runner = &self.runner;
        let room = runner.room(id).await?;
        let _lock = room.lock().await;
        let abort = room.judge(|referee| referee.on_leaving(session.name()));
        if let Some(entry) = abort {
            runner.record(&room, &entry, None, Some(session)).await?;
        }
        self.attendance.exit(session, &room);
        Ok(MatchEvent::Left(id).into())
    }

    async fn check_seats(
        &self,
        session: &Session,
        room: &Room,
        seats: &[Occupant; 2],
    ) -> Result<(), Refusal> {
        let quotas = &self.quotas;
        let people: Vec<_> = seats.iter().filter_map(Occupant::person).collect();
        let was_seated = room.state().is_seated(session.name());
        if !was_seated && people.contains(&session.name()) {
            let clock = room.state().header().info.clock;
            quotas.check_seat(session, clock).await?;
        }
        if people.is_empty() && room.state().people().next().is_some() {
            quotas.check_computers(session, room.state().header().info.owner.as_ref())?;
        }
        Ok(())
    }
}
