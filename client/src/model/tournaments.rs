//! What a client knows of tournaments and seasons.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use parlor_protocol::{
    Id, Name, Request, TournamentCommand, TournamentEvent, TournamentRequest, millis,
    season::Season,
    tournament::{Programme, Tournament},
};

use super::news::News;
use crate::words;

#[derive(Default)]
pub struct Tournaments {
    programme: Programme,
    season: Option<Season>,
    /// Those that we follow or have entered, each with the moment at which it came.
    known: BTreeMap<Id, (Tournament, Instant)>,
    /// What we have been told last as an entrant of each, so as not to be told again.
    alerts: BTreeMap<Id, String>,
}

impl Tournaments {
    /// The list that came last.
    pub fn programme(&self) -> &Programme {
        &self.programme
    }

    /// The one that came last.
    pub fn season(&self) -> Option<&Season> {
        self.season.as_ref()
    }

    pub fn get(&self, id: Id) -> Option<&Tournament> {
        self.known.get(&id).map(|(tournament, _)| tournament)
    }

    /// Whether this is what one of them has to tell us just now.
    pub fn is_alert(&self, text: &str) -> bool {
        self.alerts.values().any(|alert| alert == text)
    }

    /// How much longer it rests between two rounds.
    fn wait_ms(&self, id: Id, now: Instant) -> Option<u32> {
        let (tournament, came) = self.known.get(&id)?;
        let spent = millis(now.saturating_duration_since(*came));
        Some(tournament.wait?.millis().saturating_sub(spent))
    }

    /// What it waits for, such as "Round 2 begins in 0:08".
    pub fn outlook(&self, id: Id, now: Instant) -> Option<String> {
        let outlook = words::outlook(self.get(id)?)?;
        Some(match self.wait_ms(id, now) {
            Some(left) => format!("{outlook} {}", words::clock(left)),
            None => outlook,
        })
    }

    /// When its countdown next shows another second.
    pub fn next_tick(&self, id: Id, now: Instant) -> Option<Instant> {
        let soon = self.wait_ms(id, now)?.checked_sub(1)? % 1000 + 1;
        Some(now + Duration::from_millis(soon.into()))
    }

    pub(super) fn receive(
        &mut self,
        request: Option<&Request>,
        event: &TournamentEvent,
        me: &Name,
        now: Instant,
    ) -> Vec<News> {
        match event {
            TournamentEvent::State(tournament) => return self.take(request, tournament, me, now),
            TournamentEvent::List(programme) => self.programme.clone_from(programme),
            TournamentEvent::Season(season) => self.season = Some(Season::clone(season)),
            TournamentEvent::Crosstable(_)
            | TournamentEvent::Games { .. }
            | TournamentEvent::SeasonTable(_) => {}
        }
        Vec::new()
    }

    fn take(
        &mut self,
        request: Option<&Request>,
        tournament: &Tournament,
        me: &Name,
        now: Instant,
    ) -> Vec<News> {
        let id = tournament.info.id;
        let unfollow = TournamentRequest::Command(id, TournamentCommand::Unfollow).into();
        // An entrant is told of every change, whether or not they follow it.
        if request == Some(&unfollow) && !tournament.has_entered(me) {
            self.known.remove(&id);
            return Vec::new();
        }
        self.known.insert(id, (tournament.clone(), now));
        let alert = words::entrant_alert(tournament, me);
        let before = match &alert {
            Some(alert) => self.alerts.insert(id, alert.clone()),
            None => self.alerts.remove(&id),
        };
        if request.is_some() {
            return Vec::new();
        }
        let alert = alert.filter(|alert| before.as_ref() != Some(alert));
        let news = [Some(News::Tournament(id)), alert.map(News::Entrant)];
        news.into_iter().flatten().collect()
    }
}
