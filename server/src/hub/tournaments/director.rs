//! Takes one tournament from round to round.

use std::{
    collections::HashMap,
    rc::{Rc, Weak},
    time::{Duration, Instant},
};

use parlor_protocol::{
    Code, Id, Name, Occupant, Reason, Refusal, Setup,
    onitama::Size,
    tournament::{Format, Status},
};
use tokio::{
    task::spawn_blocking,
    time::{sleep, timeout},
};

use super::{
    Context,
    live::{Live, Rest},
};
use crate::{
    hub::{
        matches::{Draft, Room},
        time::unix_time,
    },
    matches::{Fresh, Header},
    session::Session,
    store::{Db, Sanction},
    tournament::{NextGame, Tournament},
};

const RETRY: Duration = Duration::from_secs(1);
/// How often it looks whether those who are away have come back, or computers may play.
const POLL: Duration = Duration::from_secs(1);
/// How often it looks whether the tournament is abandoned.
const IDLE: Duration = Duration::from_secs(3600);
/// With too few left to pair, it waits for those who are away for this many times as long as a game does.
const WAIT_FACTOR: u32 = 5;
/// What someone with no rating is seeded as.
const UNRATED: i32 = 1500;

pub struct Director {
    context: Rc<Context>,
    live: Rc<Live>,
    /// When it took the tournament up, in game time.
    since: Instant,
    /// When the break before the next round began, in game time.
    resting_since: Option<Instant>,
    /// It has waited in vain for those who are away, and plays a round robin out without them.
    has_given_up: bool,
    /// The connections that each absentee had open while their clock ran out. Those are no sign of their return.
    unattended: HashMap<Name, Vec<Weak<Session>>>,
    /// The games that have no clock. Out of memory, nobody would see that a player stays away from one.
    untimed: Vec<Rc<Room>>,
}

impl Director {
    pub fn new(context: Rc<Context>, live: Rc<Live>) -> Self {
        Self {
            since: context.runner.now(),
            context,
            live,
            resting_since: None,
            has_given_up: false,
            unattended: HashMap::new(),
            untimed: Vec::new(),
        }
    }

    pub async fn run(mut self) {
        // The server may have stopped between a ruling and the end of its game.
        let pending = self.live.state().pending();
        self.live.call_off_overruled(pending).await;
        while !self.live.is_finished() {
            match self.advance().await {
                Ok(wait) => drop(timeout(wait, self.live.changed().notified()).await),
                Err(_) => sleep(RETRY).await,
            }
        }
        let state = self.live.state();
        self.context
            .quotas
            .set_tournament_games(state.id, &state.organiser, 0);
    }

    /// Takes every step that is due, and says how long it is until the next unless something changes.
    async fn advance(&mut self) -> Result<Duration, Refusal> {
        let live = self.live.clone();
        let _lock = live.lock().await;
        if live.is_finished() {
            return Ok(Duration::ZERO);
        }
        let mut next = live.state().clone();
        self.gather_results(&mut next).await?;
        next.mark(Status::Away, Status::Playing, |name| self.is_back(name));
        next.claim_bye();
        let today = unix_time();
        let rest = self.pair_when_due(&mut next, today).await?;
        let is_rest_new = live.set_rest(rest);
        let now = self.context.runner.now();
        let mut wait = rest.map_or(IDLE, |rest| rest.until.saturating_duration_since(now));
        let (drafts, is_any_waiting) = self.draft_games(&mut next)?;
        if is_any_waiting || next.count(Status::Away) > 0 {
            wait = wait.min(POLL);
        }
        if next == *live.state() && next.is_abandoned(today) {
            tracing::info!(tournament = %next.id, "called off as abandoned");
            next.cancel();
        }
        // The oldest stored ones have no date, and are given one once they have stood still for a while.
        let needs_date = next.changed.is_none() && self.context.runner.now() >= self.since + IDLE;
        if next != *live.state() || needs_date {
            live.save(next, drafts, None).await?;
        } else if is_rest_new {
            live.publish(None);
        }
        Ok(wait)
    }

    /// Results are read from the matches themselves, so a crash between a match's end and this loses nothing.
    async fn gather_results(&mut self, next: &mut Tournament) -> Result<(), Refusal> {
        self.untimed.clear();
        for id in next.pending() {
            let room = self.room_unless_waiting(id).await?;
            let result = room.as_ref().and_then(|room| room.state().result());
            let (Some(room), Some(result)) = (&room, result) else {
                let changed = self.live.changed().clone();
                self.context.rooms.notify_at_end(id, changed);
                if next.plan.terms.clock.is_none() {
                    self.untimed.extend(room);
                }
                continue;
            };
            for name in next.record(id, result, room.state().have_both_played()) {
                let mut sessions = self.context.people.sessions_of(&name);
                sessions.retain(|_| result.reason == Reason::Timeout);
                self.unattended
                    .insert(name, sessions.iter().map(Rc::downgrade).collect());
            }
        }
        Ok(())
    }

    /// A game that waits for its deadline is left in the store.
    async fn room_unless_waiting(&self, id: Id) -> Result<Option<Rc<Room>>, Refusal> {
        let Context {
            rooms,
            runner,
            store,
            ..
        } = &*self.context;
        if self.days_a_turn().is_some() && rooms.get(id).is_none() {
            let waits = rooms.has_waiter(id) || store.read(move |db| db.has_deadline(id)).await?;
            if waits && rooms.get(id).is_none() {
                return Ok(None);
            }
        }
        runner.room(id).await.map(Some)
    }

    /// The time for each turn, in a tournament over days.
    fn days_a_turn(&self) -> Option<Duration> {
        let clock = self
            .live
            .state()
            .plan
            .terms
            .clock
            .filter(|it| it.is_days())?;
        Some(Duration::from_millis(
            clock.base_ms(parlor_protocol::Seat::One).into(),
        ))
    }

    fn is_back(&self, name: &Name) -> bool {
        let unattended = self.unattended.get(name).map_or(&[][..], Vec::as_slice);
        let is_new = |session| {
            unattended
                .iter()
                .all(|old| old.as_ptr() != Rc::as_ptr(session))
        };
        let sessions = self.context.people.sessions_of(name);
        sessions.iter().filter(|it| !it.is_closed()).any(is_new)
    }

    /// Returns the break, while it lasts.
    async fn pair_when_due(
        &mut self,
        next: &mut Tournament,
        today: u64,
    ) -> Result<Option<Rest>, Refusal> {
        if !next.is_between_rounds() || next.paused {
            self.resting_since = None;
            return Ok(None);
        }
        let Context {
            runner,
            round_break,
            moderation,
            people,
            ..
        } = &*self.context;
        let is_banned =
            |name: &Name| moderation.is_on_name(Sanction::Ban, name) && !people.is_online(name);
        next.mark(Status::Playing, Status::Away, is_banned);
        let (playing, away) = (next.count(Status::Playing), next.count(Status::Away));
        let rest = match playing {
            // Each restart begins the wait again. The games that were played must still count, so it ends before the
            // tournament would be called off.
            0 | 1 if self.has_given_up || self.live.state().is_abandoned(today) => Duration::ZERO,
            0 | 1 if playing + away >= 2 => self
                .days_a_turn()
                .unwrap_or(runner.patience() * WAIT_FACTOR),
            _ if next.rounds.is_empty() => Duration::ZERO,
            _ => *round_break,
        };
        let now = runner.now();
        let until = *self.resting_since.get_or_insert(now) + rest;
        if now < until {
            let lacks_players = playing < 2;
            return Ok(Some(Rest {
                until,
                lacks_players,
            }));
        }
        self.has_given_up = playing < 2;
        let has_forfeits_to_win =
            playing == 1 && next.plan.format == Format::RoundRobin && !next.rounds.is_empty();
        if playing < 2 && !has_forfeits_to_win {
            next.finish();
        } else {
            let pairs = self.draw(next).await?;
            let is_here = |name: &Name| self.days_a_turn().is_some() || people.is_online(name);
            next.begin_round(pairs, is_here, rand::random);
        }
        self.resting_since = None;
        Ok(None)
    }

    async fn draw(&self, tournament: &Tournament) -> Result<Vec<[usize; 2]>, Refusal> {
        let game = tournament.plan.terms.variant.game();
        let seeded = tournament.people().filter(|_| tournament.rounds.is_empty());
        let seeded: Vec<Name> = seeded.cloned().collect();
        let look_up = move |db: &Db| {
            let mut ratings = HashMap::new();
            for name in seeded {
                let rating = db.ratings_of(&name)?.into_iter().find(|it| it.0 == game);
                let points = rating.map(|(_, rating)| rating.rating.round() as i32);
                ratings.extend(points.map(|points| (Occupant::Person(name), points)));
            }
            Ok(ratings)
        };
        let ratings = self.context.store.read(look_up).await?;
        let work = tournament.draw(|who| ratings.get(who).copied().unwrap_or(UNRATED));
        let failed = |error| Code::Storage.because(format!("the pairing failed: {error}"));
        spawn_blocking(work).await.map_err(failed)
    }

    /// How many more games between computers may begin. They are the organiser's, and need someone to play for.
    fn room_for_computers(&self, next: &Tournament) -> usize {
        let Context { quotas, people, .. } = &*self.context;
        if !next.has_computers_paired() || !self.live.is_attended() {
            return 0;
        }
        if people.is_owner(&next.organiser) {
            return usize::MAX;
        }
        quotas.room_for_computers(Some(&next.organiser))
    }

    /// It also says whether any game is left waiting.
    fn draft_games(&self, next: &mut Tournament) -> Result<(Vec<Draft>, bool), Refusal> {
        let Context { ids, runner, .. } = &*self.context;
        let (id, organiser) = (next.id, next.organiser.clone());
        let setup = Setup {
            size: next.plan.size.map(Size::get),
            repetition: Some(true),
            ..Setup::on(next.plan.terms)
        };
        let mut drafts = Vec::new();
        let count = |next: &Tournament| {
            self.context
                .quotas
                .set_tournament_games(id, &organiser, next.computer_games())
        };
        count(next);
        let is_any_waiting =
            next.begin_games(self.room_for_computers(next), |NextGame { seats, seed }| {
                let draft = Draft::new(ids, false, &runner.context.time, |fresh| {
                    let mut header =
                        Header::new(setup.clone(), &organiser, Fresh { seed, ..fresh })?;
                    header.seats = seats;
                    header.info.owner = None;
                    header.info.tournament = Some(id);
                    Ok(header)
                })?;
                let id = draft.id();
                drafts.push(draft);
                Ok::<_, Refusal>(id)
            })?;
        count(next);
        Ok((drafts, is_any_waiting))
    }
}
