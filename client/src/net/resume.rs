//! What a new connection must ask for to take up where the last one stopped.

use std::collections::BTreeSet;

use parlor_protocol::{
    Event, Id, LobbyEvent, LobbyRequest, MatchEvent, MatchRequest, Page, Request,
    TournamentCommand, TournamentEvent, TournamentRequest,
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
        match (request, event) {
            (_, Event::Match(MatchEvent::Snapshot(state))) => {
                self.matches.insert(state.id());
            }
            (_, Event::Match(MatchEvent::Left(id)))
            | (Some(Request::Match(id, MatchRequest::Watch)), Event::Error(_)) => {
                self.matches.remove(id);
            }
            (
                Some(&Request::Lobby(LobbyRequest::List { page, follow })),
                Event::Lobby(LobbyEvent::Page(_)),
            ) => self.lobby = follow.then_some(page),
            (
                Some(Request::Tournament(TournamentRequest::Command(
                    id,
                    TournamentCommand::Unfollow,
                ))),
                _,
            ) => {
                self.tournaments.remove(id);
            }
            (Some(_), Event::Tournament(TournamentEvent::State(tournament))) => {
                self.tournaments.insert(tournament.info.id);
            }
            _ => {}
        }
    }

    /// The requests that make them again.
    pub fn requests(&self) -> impl Iterator<Item = Request> {
        let list = |page| LobbyRequest::List { page, follow: true }.into();
        let follow = |&id| TournamentRequest::Command(id, TournamentCommand::Follow).into();
        let watch = |&id| Request::watch(id);
        let lobby = self.lobby.into_iter().map(list);
        let tournaments = self.tournaments.iter().map(follow);
        lobby
            .chain(tournaments)
            .chain(self.matches.iter().map(watch))
    }
}
