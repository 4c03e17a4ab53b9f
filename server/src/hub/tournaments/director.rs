//! Takes one tournament from round to round.

use std::{
    collections::HashMap,
    rc::{Rc, Weak},
    time::{Duration, Instant},
};

use parlor_protocol::{Code, Name, Occupant, Reason, Refusal, Setup, onitama::Size};
use tokio::{
    task::spawn_blocking,
    time::{sleep, timeout},
};

use super::{Context, live::Live};
use crate::{
    hub::{matches::Draft, time::unix_time},
    matches::{Fresh, Header},
    session::Session,
    store::{Db, Sanction},
    tournament::{Attendance, Fixture, Tournament},
};

const RETRY: Duration = Duration::from_secs(1);
/// How often it looks whether those who are away have come back.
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
    /// The connections that each absentee had open while their clock ran out. Those are no sign of their return.
    unattended: HashMap<Name, Vec<Weak<Session>>>,
}

impl Director {
    pub fn new(context: Rc<Context>, live: Rc<Live>) -> Self {
        Self {
            since: context.runner.now(),
            context,
            live,
            resting_since: None,
            unattended: HashMap::new(),
        }
    }

    pub async fn run(mut self) {
        while !self.live.is_finished() {
            match self.advance().await {
                Ok(wait) => drop(timeout(wait, self.live.changed().notified()).await),
                Err(_) => sleep(RETRY).await,
            }
        }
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
        next.mark(Attendance::Away, Attendance::Playing, |name| {
            self.is_back(name)
        });
        let mut wait = self.pair_when_due(&mut next).await?;
        if next.count(Attendance::Away) > 0 {
            wait = wait.min(POLL);
        }
        let drafts = self.draft_games(&mut next)?;
        if next == *live.state() && next.is_abandoned(unix_time()) {
            tracing::info!(tournament = %next.id, "called off as abandoned");
            next.cancel();
        }
        // One that Parlor 0.1 stored has no date, and is given one once it has stood still for a while.
        let needs_date = next.changed.is_none() && self.context.runner.now() >= self.since + IDLE;
        if next != *live.state() || needs_date {
            live.save(next, drafts, None).await?;
        }
        Ok(wait)
    }

    /// Results are read from the matches themselves, so a crash between a match's end and this loses nothing.
    async fn gather_results(&mut self, next: &mut Tournament) -> Result<(), Refusal> {
        for id in next.pending() {
            let room = self.context.runner.room(id).await?;
            let Some(result) = room.state().result() else {
                room.notify_at_end(self.live.changed().clone());
                continue;
            };
            for name in next.record(id, result, room.state().table().ply()) {
                let mut sessions = self.context.people.sessions_of(&name);
                sessions.retain(|_| result.reason == Reason::Timeout);
                self.unattended
                    .insert(name, sessions.iter().map(Rc::downgrade).collect());
            }
        }
        Ok(())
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

    /// Says how long the break still lasts.
    async fn pair_when_due(&mut self, next: &mut Tournament) -> Result<Duration, Refusal> {
        if !next.is_between_rounds() || next.paused {
            self.resting_since = None;
            return Ok(IDLE);
        }
        let Context {
            runner,
            round_break,
            moderation,
            people,
            ..
        } = &*self.context;
        let is_banned =
            |name: &Name| moderation.names(Sanction::Ban, name) && !people.is_online(name);
        next.mark(Attendance::Playing, Attendance::Away, is_banned);
        let (playing, away) = (
            next.count(Attendance::Playing),
            next.count(Attendance::Away),
        );
        let rest = match playing {
            0 | 1 if playing + away >= 2 => runner.patience() * WAIT_FACTOR,
            _ if next.rounds.is_empty() => Duration::ZERO,
            _ => *round_break,
        };
        let now = runner.now();
        let left = rest.saturating_sub(now - *self.resting_since.get_or_insert(now));
        if !left.is_zero() {
            return Ok(left);
        }
        if playing < 2 {
            next.finish();
        } else {
            let pairs = self.draw(next).await?;
            next.begin_round(pairs, rand::random);
        }
        self.resting_since = None;
        Ok(IDLE)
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

    fn draft_games(&self, next: &mut Tournament) -> Result<Vec<Draft>, Refusal> {
        let Context { ids, runner, .. } = &*self.context;
        let (id, organiser) = (next.id, next.organiser.clone());
        let setup = Setup {
            size: next.plan.size.map(Size::get),
            repetition: Some(true),
            ..Setup::on(next.plan.terms)
        };
        let mut drafts = Vec::new();
        next.begin_games(|Fixture { seats, seed }| {
            let draft = Draft::new(ids, false, runner.now(), |fresh| {
                let mut header = Header::new(setup.clone(), &organiser, Fresh { seed, ..fresh })?;
                header.seats = seats;
                header.info.owner = None;
                header.info.tournament = Some(id);
                Ok(header)
            })?;
            let id = draft.id();
            drafts.push(draft);
            Ok::<_, Refusal>(id)
        })?;
        Ok(drafts)
    }
}
