//! Follows a wait for a quick match. A server says when one starts, but not when it ends.

use std::collections::BTreeSet;

use parlor_protocol::{
    Command, Event, Id, LobbyRequest, MatchEvent, MatchRequest, Name, Request, club::Terms,
};

#[derive(Default)]
pub struct OwnSeek {
    terms: Option<Terms>,
    /// We have moved in an older game since the wait started.
    busy: bool,
    /// The games that have begun with us in a seat, and have not ended.
    games: BTreeSet<Id>,
}

impl OwnSeek {
    /// What we are waiting for.
    pub fn terms(&self) -> Option<Terms> {
        self.terms
    }

    /// Whether we have gone on to play something else, so that the wait must not be started again.
    pub fn is_abandoned(&self) -> bool {
        self.busy
    }

    /// Takes in an event, with the request that it answers.
    pub fn observe(&mut self, me: &Name, request: Option<&Request>, event: &Event) {
        let refused = matches!(event, Event::Error(_));
        if let Some(&Request::Lobby(LobbyRequest::Seek(terms))) = request {
            if *event == Event::Done {
                self.terms = terms;
                self.busy = false;
            } else if !refused || terms == self.terms {
                self.terms = None;
            }
        }
        self.busy |= !refused
            && matches!(
                request,
                Some(Request::Match(
                    _,
                    MatchRequest::Command(Command::Move { .. })
                ))
            );

        if let Event::Match(MatchEvent::Snapshot(state)) = event {
            let under_way = state.now.result.is_none() && !state.is_waiting();
            if !under_way || state.seats_of(me).is_empty() {
                self.games.remove(&state.id());
            } else if self.games.insert(state.id()) {
                self.terms = None;
            }
        } else if let Event::Match(MatchEvent::Update(update)) = event
            && update.result.is_some()
        {
            self.games.remove(&update.id);
        }
    }
}
