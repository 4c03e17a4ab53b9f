//! What a client knows of its server. [`Model::receive`] takes in what arrives, and says what there is to
//! tell. The full screen, plain mode and the pipe are its three faces. It does no I/O, and reads no clock.

mod changes;
mod followed;
mod known_match;
mod matches;
mod news;
#[cfg(test)]
mod tests;

use std::{cmp::Reverse, time::Instant};

use followed::Followed;
pub use known_match::KnownMatch;
use matches::Matches;
pub use news::{Challenge, MatchNews, News};
use parlor_protocol::{
    Code, Command, Event, Id, Lobby, MatchState, Name, Offer, Ply, Refusal, Request,
    club::{Leaderboard, Played, Profile, Terms, Tournament, TournamentCommand, TournamentInfo},
    family::{
        AnyEvent, AnyRequest,
        details::{self, Access, LobbyDetails},
        moderation::{self, Sanctions},
        study,
        tournaments::{self, Seen},
    },
    permission::Ability,
};

use crate::net::{AnyIncoming, Seek};

pub struct Model {
    me: Name,
    access: Access,
    matches: Matches,
    lobby: Lobby,
    lobby_details: LobbyDetails,
    challenges: Vec<Challenge>,
    seek: Seek,
    leaderboard: Option<Leaderboard>,
    profile: Option<Profile>,
    tournaments: Vec<TournamentInfo>,
    followed: Followed,
    results: Vec<Played>,
    sanctions: Sanctions,
    solving: Option<u8>,
    settled: bool,
    down: bool,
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
            lobby_details: LobbyDetails::default(),
            challenges: Vec::new(),
            seek: Seek::default(),
            leaderboard: None,
            profile: None,
            tournaments: Vec::new(),
            followed: Followed::default(),
            results: Vec::new(),
            sanctions: Sanctions::default(),
            solving: None,
            settled: false,
            down: false,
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

    /// The unfinished matches in which we have a seat: those that wait for us first, then the longest.
    pub fn my_matches(&self) -> Vec<&KnownMatch> {
        let mut mine: Vec<_> = self.matches.iter().filter(|m| self.is_mine(m)).collect();
        mine.sort_by_key(|known| {
            let state = known.state();
            (!state.awaits(&self.me), Reverse(state.now.ply))
        });
        mine
    }

    /// The tournament game that we should be sitting at.
    pub fn tournament_game(&self) -> Option<Id> {
        let mut mine = self.my_matches().into_iter();
        let game = mine.find(|known| known.state().info.tournament.is_some());
        game.map(KnownMatch::id)
    }

    fn is_mine(&self, known: &KnownMatch) -> bool {
        !known.is_finished() && known.is_played_by(&self.me)
    }

    /// What to send on turning away from a match. We stay in one of our own, so as not to count as away.
    pub fn step_out(&self, id: Id) -> Option<Request> {
        let known = self.get(id)?;
        (!self.is_mine(known)).then_some(Request::Leave(id))
    }

    /// What to send to stop the clocks of a match of ours, if they can be stopped. Watching it starts them again.
    pub fn pause(&self, id: Id) -> Option<Request> {
        let known = self.get(id)?;
        (self.is_mine(known) && known.can_pause()).then_some(Request::Leave(id))
    }

    /// The matches that we have paused.
    pub fn paused(&self) -> impl Iterator<Item = &MatchState> {
        self.matches.paused()
    }

    /// The match of ours whose clock cannot be stopped and matters most: first one that waits for us.
    pub fn pressing(&self) -> Option<&KnownMatch> {
        let mut mine = self.my_matches().into_iter();
        mine.find(|known| known.state().ticking().is_some() && !known.can_pause())
    }

    /// Whether the server would let us do this now, and else what it would answer.
    pub fn check(&self, id: Id, ability: Ability) -> Result<(), Refusal> {
        let gone = || Code::NoSuchMatch.because(format!("you are not in match {id}"));
        let known = self.get(id).ok_or_else(gone)?;
        Ok(known.seen().check(&self.me, &self.access, ability)?)
    }

    /// The same as [`check`](Self::check), without the cost of a reason.
    pub fn may(&self, id: Id, ability: Ability) -> bool {
        let allowed = |known: &KnownMatch| known.seen().check(&self.me, &self.access, ability);
        self.get(id).is_some_and(|known| allowed(known).is_ok())
    }

    /// The page that came last.
    pub fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    pub fn lobby_details(&self) -> &LobbyDetails {
        &self.lobby_details
    }

    /// Those that we have not answered: each person's latest.
    pub fn challenges(&self) -> &[Challenge] {
        &self.challenges
    }

    /// The quick match that we are waiting for.
    pub fn seek(&self) -> Option<Terms> {
        self.seek.terms()
    }

    /// The one that came last.
    pub fn leaderboard(&self) -> Option<&Leaderboard> {
        self.leaderboard.as_ref()
    }

    /// The page that came last.
    pub fn profile(&self) -> Option<&Profile> {
        self.profile.as_ref()
    }

    /// The list that came last.
    pub fn tournaments(&self) -> &[TournamentInfo] {
        &self.tournaments
    }

    /// A tournament that we follow.
    pub fn tournament(&self, id: Id) -> Option<Seen<'_>> {
        self.followed.get(id)
    }

    /// The server's latest results, when they were last asked for.
    pub fn results(&self) -> &[Played] {
        &self.results
    }

    /// For the server's owner: the list that came last.
    pub fn sanctions(&self) -> &Sanctions {
        &self.sanctions
    }

    /// How far the Six Men's Morris table is, in percent, while it is being built.
    pub fn solving(&self) -> Option<u8> {
        self.solving
    }

    /// Whether our unfinished matches have all arrived, as they have by the first reply.
    pub fn is_settled(&self) -> bool {
        self.settled
    }

    /// Whether the connection is being made again.
    pub fn is_down(&self) -> bool {
        self.down
    }
}

/// How it learns.
#[deny(clippy::wildcard_enum_match_arm)]
impl Model {
    /// Takes in what arrived at `now`. What a reply means to its asker, such as a refusal, is no news.
    pub fn receive(&mut self, incoming: &AnyIncoming, now: Instant) -> Vec<News> {
        match incoming {
            AnyIncoming::Push(event) => self.receive_event(None, event, now),
            AnyIncoming::Reply(request, event) => {
                self.settled = true;
                self.receive_event(Some(request), event, now)
            }
            AnyIncoming::Down(error) => {
                self.down = true;
                vec![News::Down(error.clone())]
            }
            AnyIncoming::Up => {
                self.down = false;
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
        request: Option<&AnyRequest>,
        event: &AnyEvent,
        now: Instant,
    ) -> Vec<News> {
        // Like any reply, an arbiter's is no news.
        if let (Some(AnyRequest::Tournaments(_)), AnyEvent::Core(Event::Tournament(answer))) =
            (request, event)
        {
            self.followed.insert((**answer).clone());
            return Vec::new();
        }
        let is_push = request.is_none();
        let request = if let Some(AnyRequest::Core(request)) = request {
            Some(request)
        } else {
            None
        };
        match event {
            AnyEvent::Core(event) => return self.receive_core(request, event, now),
            AnyEvent::Study(event) if is_push => return Vec::from_iter(study_news(event)),
            AnyEvent::Details(event) => self.receive_details(event, now),
            AnyEvent::Moderation(moderation::Event::Sanctions(all)) => {
                self.sanctions.clone_from(all)
            }
            AnyEvent::Tournaments(event) => self.receive_tournaments(event),
            AnyEvent::Families(_)
            | AnyEvent::Devices(_)
            | AnyEvent::Moderation(_)
            | AnyEvent::Study(_) => {}
            _ => {}
        }
        Vec::new()
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn receive_details(&mut self, event: &details::Event, now: Instant) {
        match event {
            details::Event::Match(id, details) => {
                self.matches.set_details(*id, details.clone(), now);
            }
            details::Event::Access(access) => self.access.clone_from(access),
            details::Event::Lobby(details) => self.lobby_details.clone_from(details),
            _ => {}
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn receive_tournaments(&mut self, event: &tournaments::Event) {
        use tournaments::Event::*;
        match event {
            Details(id, details) => self.followed.set_details(*id, details.clone()),
            Results(results) => self.results.clone_from(results),
            Crosstable(..) | Games { .. } => {}
            _ => {}
        }
    }

    fn receive_core(
        &mut self,
        request: Option<&Request>,
        event: &Event,
        now: Instant,
    ) -> Vec<News> {
        self.seek.observe(&self.me, request, event);
        if let Some(Request::Match(id, Command::Join | Command::Decline)) = request {
            self.challenges.retain(|challenge| challenge.id != *id);
        }
        let mut news = Vec::new();
        match event {
            Event::Snapshot(state) if self.get(state.id()).is_none() => {
                news.extend(self.enter(state, request.is_some(), now));
            }
            Event::Snapshot(state) => news = self.change(state.id(), event, now),
            Event::Update(update) => news = self.change(update.id, event, now),
            Event::Roster(id, _) => news = self.change(*id, event, now),
            Event::Offer(id, offer) => {
                news.extend(self.offer_news(*id, offer.as_ref()));
                self.change(*id, event, now);
            }
            Event::Chat { id, from, text } => {
                if let Some(known) = self.matches.get_mut(*id) {
                    known.add_chat(from.clone(), text.clone());
                    let (from, text) = (from.clone(), text.clone());
                    news.push(News::Match(*id, MatchNews::Chat { from, text }));
                }
            }
            Event::Analysis(analysis) => {
                if let Some(known) = self.matches.get_mut(analysis.id) {
                    known.add_analysis(*analysis);
                    news.push(News::Match(analysis.id, MatchNews::Analysed(*analysis)));
                }
            }
            Event::History(id, plies) => {
                if let Some(known) = self.matches.get_mut(*id) {
                    known.add_plies(plies);
                }
            }
            Event::Left(id) => self.matches.left(*id, &self.me),
            Event::Challenge { id, from, terms } => {
                let challenge = Challenge {
                    id: *id,
                    from: from.clone(),
                    terms: *terms,
                };
                self.challenges.retain(|earlier| earlier.from != *from);
                self.challenges.push(challenge.clone());
                news.push(News::Challenged(challenge));
            }
            Event::Tournament(tournament) => news.extend(self.follow(request, tournament)),
            Event::Solving(percent) => {
                self.solving = (*percent < 100).then_some(*percent);
                news.push(News::Solving(*percent));
            }
            Event::Notice(text) => news.push(News::Notice(text.clone())),
            Event::Lobby(lobby) => self.lobby.clone_from(lobby),
            Event::Leaderboard(board) => self.leaderboard = Some(board.clone()),
            Event::Profile(profile) => self.profile = Some((**profile).clone()),
            Event::Tournaments(all) => self.tournaments.clone_from(all),
            Event::Greeting { .. }
            | Event::Welcome(_)
            | Event::Error(_)
            | Event::Ping
            | Event::Done
            | Event::Record(_) => {}
        }
        news
    }

    fn enter(&mut self, state: &MatchState, asked: bool, now: Instant) -> Option<News> {
        let id = state.id();
        self.matches.insert(state.clone(), now);
        let is_new = self.settled && !asked && state.now.result.is_none();
        (is_new && state.is_run_by(&self.me)).then_some(News::Began(id))
    }

    fn change(&mut self, id: Id, event: &Event, now: Instant) -> Vec<News> {
        let news = self.matches.apply(id, event, &self.me, now);
        news.into_iter().map(|news| News::Match(id, news)).collect()
    }

    fn offer_news(&self, id: Id, offer: Option<&Offer>) -> Option<News> {
        let standing = self.get(id)?.state().offer.as_ref();
        let news = match offer {
            Some(offer) => MatchNews::Offered(offer.clone()),
            None => MatchNews::OfferDeclined {
                ours: standing.is_some_and(|offer| offer.from == self.me),
            },
        };
        Some(News::Match(id, news))
    }

    fn follow(&mut self, request: Option<&Request>, tournament: &Tournament) -> Option<News> {
        let id = tournament.info.id;
        if let Some(Request::Tournament(_, TournamentCommand::Unfollow)) = request {
            self.followed.remove(id);
            return None;
        }
        self.followed.insert(tournament.clone());
        request.is_none().then_some(News::Tournament(id))
    }
}

/// Study leaves nothing in the model: whoever asked keeps what it wants.
#[deny(clippy::wildcard_enum_match_arm)]
fn study_news(event: &study::Event) -> Option<News> {
    match event {
        study::Event::Explored(exploration) => Some(News::Explored(exploration.clone())),
        study::Event::Judged(judgement) => Some(News::Judged(*judgement)),
        study::Event::Line(_) | study::Event::Puzzle(_) | _ => None,
    }
}
