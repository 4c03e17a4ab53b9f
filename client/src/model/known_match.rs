//! All that a client knows of one match.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use parlor_protocol::{
    Analysis, Id, Level, MatchEvent, MatchState, Name, Note, Occupant, Ply, Seat, Text, View,
    commentary::Commentary, millis, permission,
};

use super::news::MatchNews;

use crate::words::LONG_TIME_MS;

const CHAT_KEPT: usize = 300;

pub struct KnownMatch {
    state: MatchState,
    /// When the clocks stood as `state` says.
    clocks_read: Instant,
    /// When the times in the roster were true.
    roster_read: Instant,
    /// When the connection went down. What the clocks have done since then is unknown.
    stopped: Option<Instant>,
    /// Every position from the start that has arrived, with no gaps.
    plies: Vec<Ply>,
    analyses: BTreeMap<u32, Analysis>,
    /// By number.
    chat: BTreeMap<u32, (Name, Text)>,
    level: Option<Level>,
    commentary: Option<Commentary>,
}

impl KnownMatch {
    pub(super) fn new(state: MatchState, now: Instant) -> Self {
        let mut known = Self {
            state,
            clocks_read: now,
            roster_read: now,
            stopped: None,
            plies: Vec::new(),
            analyses: BTreeMap::new(),
            chat: BTreeMap::new(),
            level: None,
            commentary: None,
        };
        known.add_live_position();
        known
    }

    pub fn id(&self) -> Id {
        self.state.id()
    }

    pub fn state(&self) -> &MatchState {
        &self.state
    }

    /// Whether a seat is this person's, even if they have lent it to a computer.
    pub fn is_played_by(&self, name: &Name) -> bool {
        let holds = |seat| permission::holder(&self.state, seat) == Some(name);
        Seat::ALL.into_iter().any(holds)
    }

    /// The computer that plays here, or else the last that did.
    pub fn level(&self) -> Option<Level> {
        let seated = self.state.roster.seats.iter().find_map(Occupant::level);
        seated.or(self.level)
    }

    pub fn is_finished(&self) -> bool {
        self.state.now.result.is_some()
    }

    /// The positions that have arrived, from the start on.
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The first ply whose position has yet to be asked for.
    pub fn missing(&self) -> Option<u32> {
        let next = self.plies.len() as u32;
        (next <= self.state.now.ply).then_some(next)
    }

    /// An earlier position, or the live one.
    pub fn at(&self, ply: Option<u32>) -> (&View, &[Note]) {
        match ply.and_then(|ply| self.plies.get(ply as usize)) {
            Some(ply) => (&ply.view, &ply.notes),
            None => (&self.state.now.view, &self.state.now.notes),
        }
    }

    /// The coach's answers, by ply.
    pub fn analyses(&self) -> &BTreeMap<u32, Analysis> {
        &self.analyses
    }

    /// The latest that has come, which may be of the position before this one.
    pub fn commentary(&self) -> Option<&Commentary> {
        self.commentary.as_ref()
    }

    /// The latest messages, oldest first.
    pub fn chat(&self) -> &BTreeMap<u32, (Name, Text)> {
        &self.chat
    }

    /// Whether a clock in minutes runs.
    pub fn is_on_the_clock(&self) -> bool {
        self.state.info.is_timed() && self.state.ticking().is_some()
    }

    /// When the present turn of a game over days runs out.
    pub fn deadline(&self) -> Option<Instant> {
        let left = self
            .running_clock_ms(self.clocks_read)
            .filter(|_| self.state.info.is_over_days())?;
        Some(self.clocks_read + Duration::from_millis(left.into()))
    }

    /// What is left on the clock that runs.
    pub fn running_clock_ms(&self, now: Instant) -> Option<u32> {
        self.time_left_ms(self.state.ticking()?, now)
    }

    pub fn time_left_ms(&self, seat: Seat, now: Instant) -> Option<u32> {
        let left = self.state.now.clocks_ms?[seat];
        if self.state.ticking() != Some(seat) {
            return Some(left);
        }
        let free_until = self.clocks_read + Duration::from_millis(self.state.now.free_ms.into());
        let spent = self
            .stopped
            .unwrap_or(now)
            .saturating_duration_since(free_until);
        Some(left.saturating_sub(millis(spent)))
    }

    /// How long until the win can be claimed from this seat's player, who is away.
    pub fn claimable_in(&self, seat: Seat, now: Instant) -> Option<Duration> {
        let wait = Duration::from_millis(self.state.roster.claimable_in_ms[seat]?.into());
        Some((self.roster_read + wait).saturating_duration_since(self.stopped.unwrap_or(now)))
    }

    /// When a clock or a countdown next shows another second, or for a long time another minute.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        let clock = self.running_clock_ms(now);
        let step = |left| if left > LONG_TIME_MS { 60_000 } else { 1000 };
        let waits = Seat::ALL.map(|seat| {
            self.claimable_in(seat, now)
                .map(|wait| wait.as_millis() as u32)
        });
        let times = waits.into_iter().chain([clock]).flatten();
        let soonest = times
            .filter_map(|left| Some(left.checked_sub(1)? % step(left) + 1))
            .min()?;
        (!self.is_finished() && self.stopped.is_none())
            .then(|| now + Duration::from_millis(soonest.into()))
    }

    /// Whether the server stops the clocks while nobody is in the match, as it does where one person plays in private.
    pub fn can_pause(&self) -> bool {
        self.state.info.private && self.is_on_the_clock() && !permission::has_rivals(&self.state)
    }

    /// Takes in a snapshot, an update, a roster or an offer.
    pub(super) fn apply(&mut self, event: &MatchEvent, now: Instant) {
        let still_true = if let MatchEvent::Snapshot(new) = event {
            let pairs = self.state.actions.iter().zip(&new.actions);
            Some(pairs.take_while(|(old, new)| old == new).count() as u32)
        } else if let MatchEvent::Update(update) = event {
            Some(update.ply)
        } else {
            None
        };
        if let MatchEvent::Snapshot(_) | MatchEvent::Roster(..) = event {
            self.roster_read = now;
        }
        self.level = self.level();
        self.state.apply(event);
        if let Some(ply) = still_true {
            self.plies.truncate(ply as usize + 1);
            self.analyses.retain(|&at, _| at <= ply);
            self.clocks_read = now;
            self.stopped = None;
            self.add_live_position();
        }
    }

    pub(super) fn stop_clocks(&mut self, now: Instant) {
        self.stopped.get_or_insert(now);
    }

    /// Says whether it is new. The server sends the earlier lines again after a reconnect.
    pub(super) fn add_chat(&mut self, number: u32, from: Name, text: Text) -> bool {
        let is_new = self.chat.insert(number, (from, text)).is_none();
        if self.chat.len() > CHAT_KEPT {
            self.chat.pop_first();
        }
        is_new
    }

    /// Returns what is new in it.
    pub(super) fn set_commentary(&mut self, latest: &Commentary) -> Vec<MatchNews> {
        let before = self.commentary.replace(latest.clone());
        let known = before.as_ref().map_or(&[][..], |it| &it.turning_points);
        let points = latest
            .turning_points
            .iter()
            .filter(|it| !known.contains(it));
        let mut news: Vec<_> = points.copied().map(MatchNews::TurningPoint).collect();
        if before.is_none_or(|it| it.value != latest.value) {
            news.push(MatchNews::Assessed(latest.value));
        }
        news
    }

    /// One for an earlier revision may be of a position that has been undone.
    pub(super) fn add_analysis(&mut self, analysis: Analysis) {
        if analysis.rev == self.state.now.rev {
            self.analyses.insert(analysis.ply, analysis);
        }
    }

    pub(super) fn add_plies(&mut self, plies: &[Ply]) {
        for ply in plies {
            if self.missing() == Some(ply.ply) {
                self.plies.push(ply.clone());
            }
        }
    }

    /// Frees what the server can send again.
    pub(super) fn forget_history(&mut self) {
        self.plies = Vec::new();
        self.analyses.clear();
    }

    fn add_live_position(&mut self) {
        let now = &self.state.now;
        if self.missing() == Some(now.ply) {
            self.plies.push(Ply {
                ply: now.ply,
                view: now.view.clone(),
                notes: now.notes.clone(),
            });
        }
    }
}
