//! What a client knows of its server. [`Model::receive`] takes in what arrives, and says what there is to
//! tell. The full screen and plain mode are its faces. It does no I/O, and reads no clock.

mod changes;
mod known_match;
mod matches;
mod news;
mod pending;
#[cfg(test)]
mod tests;
mod tournaments;
pub mod tree;
mod tv_timer;

use std::{cmp::Reverse, time::Instant};

pub use known_match::KnownMatch;
use matches::Matches;
pub use news::{MatchNews, News};
use parlor_protocol::{
    Access, Challenge, Code, Device, Event, Id, Info, Lobby, LobbyEvent, MatchEvent, MatchRequest,
    MatchState, Name, Offer, Overview, PeopleEvent, PeopleRequest, Ply, Refusal, Request,
    StudyEvent,
    club::{Leaderboard, Played, Profile, Terms},
    permission::Ability,
    tournament::Tournament,
};
use tournaments::Tournaments;
pub use tv_timer::TvTimer;

use pending::Pending;

use crate::net::{Incoming, NetError};

pub struct Model {
    me: Name,
    access: Access,
    matches: Matches,
    lobby: Lobby,
    pending: Pending,
    leaderboard: Option<Leaderboard>,
    profile: Option<Profile>,
    tournaments: Tournaments,
    results: Vec<Played>,
    /// Each match that ended while we were away, and how.
    missed: Vec<(Id, String)>,
    overview: Overview,
    blocked: Vec<Name>,
    /// The pages of a download that have come so far.
    download: String,
    devices: Vec<Device>,
    solving: Option<u8>,
    settled: bool,
    outage: Option<NetError>,
}

/// What it knows.
impl Model {
    /// For a connection that has just been welcomed under this name.
    pub fn new(me: Name) -> Self {
        Self {
            me,
            access: Access::default(),
            matches: Matches::default(),
            lobby: Lobby::default(),
            pending: Pending::default(),
            leaderboard: None,
            profile: None,
            tournaments: Tournaments::default(),
            results: Vec::new(),
            missed: Vec::new(),
            overview: Overview::default(),
            blocked: Vec::new(),
            download: String::new(),
            devices: Vec::new(),
            solving: None,
            settled: false,
            outage: None,
        }
    }

    pub fn me(&self) -> &Name {
        &self.me
    }

    pub fn access(&self) -> &Access {
        &self.access
    }

    /// A match that we play or watch.
    pub fn get(&self, id: Id) -> Option<&KnownMatch> {
        self.matches.get(id)
    }

    /// Every match that we play or watch.
    pub fn matches(&self) -> impl Iterator<Item = &KnownMatch> {
        self.matches.iter()
    }

    /// The unfinished matches in which we have a seat: those that wait for us first, by their deadline if they are
    /// over days, and else the longest.
    pub fn my_matches(&self) -> Vec<&KnownMatch> {
        let mut mine: Vec<_> = self.matches.iter().filter(|m| self.is_mine(m)).collect();
        mine.sort_by_key(|known| {
            let state = known.state();
            let has_offer = state.offer.as_ref().is_some_and(|it| it.from != self.me);
            let deadline = known.deadline();
            let is_slow = deadline.is_none() && !state.info.is_timed();
            (
                !state.awaits(&self.me) && !has_offer,
                is_slow,
                deadline,
                Reverse(state.now.ply),
            )
        });
        mine
    }

    /// The games against a person, or over days, that wait for our move: first the one that follows `after`, which
    /// is itself left out.
    pub fn turns(&self, after: Option<Id>) -> Vec<Id> {
        let mut waiting = self.my_matches();
        waiting.retain(|known| {
            let state = known.state();
            state.awaits(&self.me) && (state.is_between_people() || state.info.is_over_days())
        });
        let mut ids: Vec<Id> = waiting.into_iter().map(KnownMatch::id).collect();
        if let Some(place) = ids.iter().position(|&id| Some(id) == after) {
            ids.rotate_left(place + 1);
            ids.pop();
        }
        ids
    }

    /// The matches that ended while we were away, each with a sentence that says how.
    pub fn missed(&self) -> &[(Id, String)] {
        &self.missed
    }

    /// The tournament game that we should be sitting at.
    pub fn tournament_game(&self) -> Option<Id> {
        let mut mine = self.my_matches().into_iter();
        let game = mine.find(|known| {
            let info = &known.state().info;
            info.tournament.is_some() && !info.is_over_days()
        });
        game.map(KnownMatch::id)
    }

    fn is_mine(&self, known: &KnownMatch) -> bool {
        !known.is_finished() && known.is_played_by(&self.me)
    }

    /// What to send on turning away from a match. We stay in one of our own, so as not to count as away.
    pub fn step_out(&self, id: Id) -> Option<Request> {
        let known = self.get(id)?;
        (!self.is_mine(known)).then_some(Request::Match(id, MatchRequest::Leave))
    }

    /// What to send to stop the clocks of a match of ours, if they can be stopped. Watching it starts them again.
    pub fn pause(&self, id: Id) -> Option<Request> {
        let known = self.get(id)?;
        (self.is_mine(known) && known.can_pause())
            .then_some(Request::Match(id, MatchRequest::Leave))
    }

    /// The matches that we have paused.
    pub fn paused(&self) -> impl Iterator<Item = &MatchState> {
        self.matches.paused()
    }

    /// The match of ours whose clock cannot be stopped and matters most: first one that waits for us.
    pub fn pressing(&self) -> Option<&KnownMatch> {
        let mut mine = self.my_matches().into_iter();
        // With no clock, a tournament's game is still lost by staying away, and holds the round up.
        let is_untimed_round = |info: &Info| info.tournament.is_some() && info.clock.is_none();
        mine.find(|known| {
            is_untimed_round(&known.state().info) || (known.is_on_the_clock() && !known.can_pause())
        })
    }

    /// Whether the server would let us do this now, and else what it would answer.
    pub fn check(&self, id: Id, ability: Ability) -> Result<(), Refusal> {
        let gone = || Code::NoSuchMatch.because(format!("you are not in match {id}"));
        let known = self.get(id).ok_or_else(gone)?;
        Ok(known.state().check(&self.me, &self.access, ability)?)
    }

    /// The same as [`check`](Self::check), without the cost of a reason.
    pub fn may(&self, id: Id, ability: Ability) -> bool {
        let allowed = |known: &KnownMatch| known.state().check(&self.me, &self.access, ability);
        self.get(id).is_some_and(|known| allowed(known).is_ok())
    }

    /// The page that came last.
    pub fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    /// Those that we have not answered: each person's latest.
    pub fn challenges(&self) -> impl Iterator<Item = &Challenge> {
        self.pending
            .challenges()
            .filter(|it| !self.blocked.contains(&it.from))
    }

    /// The finished matches whose other player offers us a rematch, with that offer.
    pub fn rematch_offers(&self) -> impl Iterator<Item = (Id, &Offer)> {
        self.matches.iter().filter_map(|known| {
            let offer = known.state().offer.as_ref()?;
            let is_to_us = offer.from != self.me && self.may(known.id(), Ability::Decline);
            (known.is_finished() && is_to_us).then_some((known.id(), offer))
        })
    }

    /// The quick match that we are waiting for.
    pub fn seek(&self) -> Option<Terms> {
        self.pending.seek()
    }

    /// The one that came last.
    pub fn leaderboard(&self) -> Option<&Leaderboard> {
        self.leaderboard.as_ref()
    }

    /// The page that came last.
    pub fn profile(&self) -> Option<&Profile> {
        self.profile.as_ref()
    }

    pub fn tournaments(&self) -> &Tournaments {
        &self.tournaments
    }

    /// A tournament that we follow.
    pub fn tournament(&self, id: Id) -> Option<&Tournament> {
        self.tournaments.get(id)
    }

    /// The server's latest results, when they were last asked for.
    pub fn results(&self) -> &[Played] {
        &self.results
    }

    /// Those that can use our name, when they were last asked for.
    pub fn devices(&self) -> &[Device] {
        &self.devices
    }

    /// For a moderator: the one that came last.
    pub fn overview(&self) -> &Overview {
        &self.overview
    }

    /// Those whose chat and challenges we do not want.
    pub fn blocked(&self) -> &[Name] {
        &self.blocked
    }

    /// What has come of the latest download of our data.
    pub fn download(&self) -> &str {
        &self.download
    }

    /// How far the Six Men's Morris table is, in percent, while it is being built.
    pub fn solving(&self) -> Option<u8> {
        self.solving
    }

    /// Whether our unfinished matches have all arrived.
    pub fn is_settled(&self) -> bool {
        self.settled
    }

    /// Whether the connection is being made again.
    pub fn is_down(&self) -> bool {
        self.outage.is_some()
    }

    /// Why the connection is down.
    pub fn outage(&self) -> Option<&NetError> {
        self.outage.as_ref()
    }
}

/// How it learns.
impl Model {
    /// Takes in what arrived at `now`. What a reply means to its asker, such as a refusal, is no news.
    pub fn receive(&mut self, incoming: &Incoming, now: Instant) -> Vec<News> {
        match incoming {
            Incoming::Push(event) => self.receive_event(None, event, now),
            Incoming::Reply(request, event) => self.receive_event(Some(request), event, now),
            Incoming::Down(error) => {
                self.outage = Some(error.clone());
                self.matches.stop_clocks(now);
                vec![News::Down(error.clone())]
            }
            Incoming::Up => {
                self.outage = None;
                self.blocked.clear();
                self.pending.note_new_connection();
                vec![News::Up]
            }
        }
    }

    /// Adds a game from a file, with all its positions.
    pub fn add_replay(&mut self, state: MatchState, plies: &[Ply], now: Instant) {
        let id = state.id();
        self.matches.insert(state, now);
        if let Some(known) = self.matches.get_mut(id) {
            known.add_plies(plies);
        }
    }

    fn receive_event(
        &mut self,
        request: Option<&Request>,
        event: &Event,
        now: Instant,
    ) -> Vec<News> {
        let is_reply = request.is_some();
        Vec::from_iter(match event {
            Event::Match(event) => return self.receive_match(event, is_reply, now),
            Event::Lobby(event) => self.receive_lobby(event),
            Event::People(event) => self.receive_people(request, event),
            Event::Tournament(event) => {
                return self.tournaments.receive(request, event, &self.me, now);
            }
            Event::Study(event) => self.receive_study(event).filter(|_| !is_reply),
            Event::Ready => {
                self.settled = true;
                self.pending.note_ready()
            }
            Event::Welcome(name) => {
                self.me = name.clone();
                None
            }
            Event::Greeting { .. } | Event::Done | Event::Error(_) | Event::Ping => None,
        })
    }

    fn receive_match(&mut self, event: &MatchEvent, is_reply: bool, now: Instant) -> Vec<News> {
        let (id, mut news) = (event.id(), Vec::new());
        let Some(known) = self.matches.get_mut(id) else {
            if let MatchEvent::Snapshot(state) = event {
                return Vec::from_iter(self.enter(state, is_reply, now));
            }
            return Vec::new();
        };
        match event {
            MatchEvent::Snapshot(_) | MatchEvent::Update(_) | MatchEvent::Roster(..) => {
                news = self.matches.apply(id, event, &self.me, now);
            }
            MatchEvent::Offer(_, offer) => {
                news.push(offer_news(known.state(), offer.as_ref(), &self.me));
                known.apply(event, now);
            }
            MatchEvent::Chat {
                from, text, number, ..
            } => {
                if known.add_chat(*number, from.clone(), text.clone()) {
                    let (from, text) = (from.clone(), text.clone());
                    news.push(MatchNews::Chat { from, text });
                }
            }
            MatchEvent::Analysis(analysis) => {
                known.add_analysis(*analysis);
                news.push(MatchNews::Analysed(*analysis));
            }
            MatchEvent::Commentary(latest) => news = known.set_commentary(latest),
            MatchEvent::History(_, plies) => known.add_plies(plies),
            MatchEvent::Left(_) => self.matches.left(id, &self.me),
            MatchEvent::Record(_) => {}
        }
        news.into_iter().map(|news| News::Match(id, news)).collect()
    }

    fn receive_lobby(&mut self, event: &LobbyEvent) -> Option<News> {
        match event {
            LobbyEvent::Page(lobby) => self.lobby.clone_from(lobby),
            LobbyEvent::Results(results) => self.results.clone_from(results),
            LobbyEvent::Turns(_) => {}
            // The link enters a match that we were in again, and its end is news then.
            LobbyEvent::Ended(state) if self.get(state.id()).is_some() => {}
            LobbyEvent::Ended(state) => {
                let how = parlor_words::ended(state, &self.me);
                self.missed.push((state.id(), how.clone()));
                return Some(News::Missed(how));
            }
            LobbyEvent::Challenge(challenge) => return self.pending.add_challenge(challenge),
            LobbyEvent::ChallengeEnded(id) => self.pending.end_challenge(*id),
            LobbyEvent::Seek(terms) => self.pending.set_seek(*terms),
        }
        None
    }

    fn receive_people(&mut self, request: Option<&Request>, event: &PeopleEvent) -> Option<News> {
        match event {
            PeopleEvent::Notice(text) => return Some(News::Notice(text.clone())),
            PeopleEvent::Access(access) => self.access.clone_from(access),
            PeopleEvent::Leaderboard(board) => self.leaderboard = Some(board.clone()),
            PeopleEvent::Profile(profile) => self.profile = Some((**profile).clone()),
            PeopleEvent::Devices(all) => self.devices.clone_from(all),
            PeopleEvent::Overview(overview) => self.overview.clone_from(overview),
            PeopleEvent::Blocked(names) => self.blocked.clone_from(names),
            PeopleEvent::Download { lines, .. } => {
                if request == Some(&PeopleRequest::Download(None).into()) {
                    self.download.clear();
                }
                self.download
                    .extend(lines.iter().flat_map(|line| [line.as_str(), "\n"]));
            }
            PeopleEvent::Code { .. }
            | PeopleEvent::Notifications { .. }
            | PeopleEvent::Receipt(_)
            | PeopleEvent::Transcript(_) => {}
        }
        None
    }

    /// Whoever asked for a line, a study or a puzzle keeps what it wants of it.
    fn receive_study(&mut self, event: &StudyEvent) -> Option<News> {
        match event {
            StudyEvent::Explored(exploration) => Some(News::Explored(exploration.clone())),
            StudyEvent::Judged(judgement) => Some(News::Judged(*judgement)),
            StudyEvent::Solving(percent) => {
                self.solving = (*percent < 100).then_some(*percent);
                Some(News::Solving(*percent))
            }
            StudyEvent::Line(_)
            | StudyEvent::Puzzle(_)
            | StudyEvent::Saved(_)
            | StudyEvent::Studies(_) => None,
        }
    }

    fn enter(&mut self, state: &MatchState, asked: bool, now: Instant) -> Option<News> {
        let id = state.id();
        self.matches.insert(state.clone(), now);
        if let Some((_, offer)) = self.rematch_offers().find(|it| it.0 == id && !asked) {
            return Some(News::Match(id, MatchNews::Offered(offer.clone())));
        }
        let is_new = self.settled && !asked && state.now.result.is_none();
        (is_new && state.is_run_by(&self.me)).then_some(News::Began(id))
    }
}

fn offer_news(before: &MatchState, offer: Option<&Offer>, me: &Name) -> MatchNews {
    match offer {
        Some(offer) => MatchNews::Offered(offer.clone()),
        None => MatchNews::OfferDeclined {
            ours: before.offer.as_ref().is_some_and(|offer| offer.from == *me),
        },
    }
}
