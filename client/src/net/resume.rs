//! What a new connection must ask for to take up where the last one stopped, and what it may ask again.

use std::collections::BTreeSet;

use parlor_protocol::{
    Command, Event, Id, Page, Request,
    club::TournamentCommand,
    family::{AnyRequest, study, tournaments},
};

/// What the server pushes to a connection because it has asked.
#[derive(Default)]
pub struct Subscriptions {
    matches: BTreeSet<Id>,
    tournaments: BTreeSet<Id>,
    lobby: Option<Page>,
}

impl Subscriptions {
    /// Takes in an event, with the request that it answers.
    pub fn observe(&mut self, request: Option<&Request>, event: &Event) {
        if let Event::Snapshot(state) = event {
            self.matches.insert(state.id());
        }
        if let (_, Event::Left(id)) | (Some(Request::Watch(id)), Event::Error(_)) = (request, event)
        {
            self.matches.remove(id);
        }
        if let (Some(&Request::List { page, follow }), Event::Lobby(_)) = (request, event) {
            self.lobby = follow.then_some(page);
        }
        if let Some(Request::Tournament(id, TournamentCommand::Unfollow)) = request {
            self.tournaments.remove(id);
        } else if let (Some(_), Event::Tournament(tournament)) = (request, event) {
            self.follow(tournament.info.id);
        }
    }

    pub fn follow(&mut self, tournament: Id) {
        self.tournaments.insert(tournament);
    }

    /// The requests that make them again.
    pub fn requests(&self) -> impl Iterator<Item = Request> {
        let lobby = self.lobby.map(|page| Request::List { page, follow: true });
        let follow = |&id| Request::Tournament(id, TournamentCommand::Follow);
        let tournaments = self.tournaments.iter().map(follow);
        let matches = self.matches.iter().copied().map(Request::Watch);
        lobby.into_iter().chain(tournaments).chain(matches)
    }
}

/// Whether carrying a request out twice is the same as once.
#[deny(clippy::wildcard_enum_match_arm)]
pub fn is_repeatable(request: &AnyRequest) -> bool {
    match request {
        AnyRequest::Core(request) => is_core_repeatable(request),
        AnyRequest::Tournaments(request) => is_tournament_repeatable(request),
        AnyRequest::Study(request) => is_study_repeatable(request),
        AnyRequest::Devices(_) | AnyRequest::Moderation(_) => false,
        _ => false,
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn is_study_repeatable(request: &study::Request) -> bool {
    use study::Request::{Answer, Explore, Open, Puzzle, Reveal, Review, Stop};
    match request {
        Open(_) | Explore { .. } | Review(_) | Stop | Puzzle(_) => true,
        // An answer would be played again, in the position that it has led to.
        Answer(..) | Reveal(_) => false,
        _ => false,
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn is_tournament_repeatable(request: &tournaments::Request) -> bool {
    use tournaments::Request::*;
    match request {
        Crosstable(_) | Games(..) | Results => true,
        // Another arbiter may have decided otherwise since.
        Open(..) | Arbitrate(..) => false,
        _ => false,
    }
}

fn is_core_repeatable(request: &Request) -> bool {
    match request {
        Request::Match(_, command) => match command {
            // A move that names its `rev` is stale the second time.
            Command::Move { rev, .. } => rev.is_some(),
            Command::Join => true,
            Command::Resign
            | Command::Abort
            | Command::Propose(_)
            | Command::Decline
            | Command::Seat(..)
            | Command::Claim
            | Command::Seats(_) => false,
        },
        Request::Tournament(_, command) => match command {
            TournamentCommand::Follow
            | TournamentCommand::Unfollow
            | TournamentCommand::Enter
            | TournamentCommand::Add(_)
            | TournamentCommand::Withdraw
            | TournamentCommand::Start
            | TournamentCommand::Cancel => true,
        },
        Request::Seek(terms) => terms.is_none(),
        Request::Create(_) | Request::Chat(..) | Request::OpenTournament(_) => false,
        Request::Watch(_)
        | Request::Leave(_)
        | Request::List { .. }
        | Request::History { .. }
        | Request::Pong
        | Request::Tv
        | Request::Analyse { .. }
        | Request::Export(_)
        | Request::Leaderboard(_)
        | Request::Profile { .. }
        | Request::Tournaments => true,
    }
}
