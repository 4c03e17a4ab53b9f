//! A server's lobby at a prompt.

use std::time::Duration;

use anyhow::Result;
use parlor_protocol::{
    Code, Command, Event, Id, LobbyRequest, MatchEvent, MatchRequest, Moderation, Name, Occupant,
    Page, ParseError, PeopleEvent, PeopleRequest, Refusal, Request, TournamentCommand,
    TournamentEvent, TournamentRequest,
    club::Terms,
    tournament::{Stage, Tournament},
};
use tokio::time::timeout;

use super::{
    arguments::split,
    commands,
    game::{self, Exit},
    narrate,
    orders::{LobbyOrder, Purpose},
    report,
    session::Session,
    study,
};
use crate::{record::Replay, words};

/// How often the TV looks again while nobody is playing.
const TV_PAUSE: Duration = Duration::from_secs(1);

/// Runs until `quit`, or the end of input unless there is hosting or watching to go on with.
pub async fn run(session: &mut Session<'_>, purpose: Purpose) -> Result<()> {
    let page = Page::default();
    let follow = true;
    session.require(LobbyRequest::List { page, follow }).await?;
    let greeting = format!(
        "You are {}. Type help to see what you can do.",
        session.me()
    );
    session.console.say(greeting);
    if purpose == Purpose::Play {
        session.begun = session.begun.or(session.model().tournament_game());
    }
    let mut lobby = LobbyPrompt {
        session,
        purpose,
        shown: None,
        older: None,
    };
    lobby.run().await
}

/// Enters a match and plays or watches it. If there is none with this id, it follows the tournament that has it,
/// and says so.
pub async fn visit(
    session: &mut Session<'_>,
    id: Id,
    purpose: Purpose,
) -> Result<Result<Visited, Refusal>> {
    let refusal = match session
        .ask(Request::enter(id, purpose == Purpose::Watch))
        .await?
    {
        Ok(_) => return game::play(session, id).await.map(|_| Ok(Visited::Match)),
        Err(refusal) => refusal,
    };
    let follow = TournamentRequest::Command(id, TournamentCommand::Follow);
    if refusal.code != Code::NoSuchMatch || session.ask(follow).await?.is_err() {
        return Ok(Err(refusal));
    }
    session.show_tournament(id);
    Ok(Ok(Visited::Tournament))
}

#[derive(PartialEq)]
pub enum Visited {
    Match,
    Tournament,
}

/// Prints a tournament that we follow as it changes, up to its end or to a typed line.
pub async fn follow_to_end(session: &mut Session<'_>, id: Id) -> Result<()> {
    let goes_on = |tournament: &Tournament| tournament.info.stage != Stage::Finished;
    while session.model().tournament(id).is_some_and(goes_on) && session.console.peek().is_none() {
        session.step().await?;
    }
    Ok(())
}

/// What is worth showing the lobby again for: a match or a tournament that opens, begins or ends.
#[derive(PartialEq)]
struct Outline {
    matches: Vec<(Id, Vec<Occupant>)>,
    tournaments: Vec<Id>,
}

struct LobbyPrompt<'s, 'c> {
    session: &'s mut Session<'c>,
    purpose: Purpose,
    shown: Option<Outline>,
    /// Asks for the next page of the profile that was shown last.
    older: Option<PeopleRequest>,
}

impl LobbyPrompt<'_, '_> {
    async fn run(&mut self) -> Result<()> {
        loop {
            while let Some(id) = self.session.begun.take() {
                game::play(self.session, id).await?;
            }
            self.show_if_changed();
            self.session.show_untold_tournament();
            if !self.session.console.is_exhausted() {
                self.session.console.prompt("lobby> ");
            } else if self.session.target.hosted().is_none() {
                return match self.purpose {
                    Purpose::Watch => self.tv().await,
                    Purpose::Play => Ok(()),
                };
            }
            let Some(line) = self.session.console.take() else {
                self.session.step().await?;
                continue;
            };
            if line.is_empty() {
                continue;
            }
            match self.read(&line) {
                Ok(LobbyOrder::Quit) if self.may_quit().await? => return Ok(()),
                Ok(order) => self.carry_out(order).await?,
                Err(error) => self.session.console.apologise(error),
            }
        }
    }

    /// An id alone visits that match or tournament.
    fn read(&self, line: &str) -> Result<LobbyOrder, ParseError> {
        if let Some(order) = commands::lobby_order(line) {
            return order;
        }
        let unknown = |_| ParseError::expected("a command; type help", &split(line).0);
        let id = line.parse().map_err(unknown)?;
        Ok(LobbyOrder::Visit(id, self.purpose))
    }

    fn show(&mut self) {
        let lines = report::lobby(self.session.model(), |id| self.session.tournament_link(id));
        self.session.console.say_all(lines);
    }

    fn show_if_changed(&mut self) {
        let listings = self.session.model().lobby().matches.iter();
        let seats = listings.map(|listing| (listing.id, listing.seats.clone()));
        let tournaments = self.session.model().lobby().tournaments.iter();
        let outline = Some(Outline {
            matches: seats.collect(),
            tournaments: tournaments.map(|info| info.id).collect(),
        });
        if self.shown != outline {
            self.shown = outline;
            self.show();
        }
    }

    async fn may_quit(&mut self) -> Result<bool> {
        let Some(server) = self.session.target.hosted() else {
            return Ok(true);
        };
        let running = server.matches_with_guests().await;
        let question = format!("Matches still running: {running}. Stop the server anyway?");
        Ok(running == 0 || self.session.confirm(&question).await?)
    }

    async fn carry_out(&mut self, order: LobbyOrder) -> Result<()> {
        let role = self.session.model().access().role;
        let console = &mut *self.session.console;
        match order {
            LobbyOrder::Help => console.help(&commands::lobby_help(role)),
            LobbyOrder::List => self.show(),
            LobbyOrder::Invite(None) => console.say_all(self.session.invitations.all()),
            LobbyOrder::Invite(Some(way)) => match self.session.target.hosted() {
                Some(server) => server.open_to_internet(way),
                None => console.apologise("only the host can open this server to the internet"),
            },
            LobbyOrder::Next => {
                if let Some(id) = self.session.next_turn() {
                    game::play(self.session, id).await?;
                }
            }
            LobbyOrder::Tv => self.tv().await?,
            LobbyOrder::Older => match self.older.take() {
                Some(request) => self.send(request.into()).await?,
                None => console.say("There are no older matches to show."),
            },
            LobbyOrder::Visit(id, purpose) => {
                if let Err(refusal) = visit(self.session, id, purpose).await? {
                    self.session.console.apologise(refusal);
                }
            }
            LobbyOrder::Rename(name) => self.session.rename(name).await?,
            LobbyOrder::Download => self.download().await?,
            LobbyOrder::Erase(name) => self.erase(name).await?,
            LobbyOrder::Study(order) => study::carry_out(self.session, order).await?,
            LobbyOrder::Replay(id) => self.replay(id).await?,
            LobbyOrder::Decline(id) => {
                let decline = Request::command(id, Command::Decline);
                if self.session.attempt(decline).await?.is_some() {
                    self.session.console.say("Declined.");
                }
            }
            LobbyOrder::Seek(terms) => self.seek(terms).await?,
            LobbyOrder::Send(request) => self.send(request).await?,
            // The host has thought better of it.
            LobbyOrder::Quit => {}
        }
        Ok(())
    }

    /// Enters the match that the reply brings, or else prints the reply.
    async fn send(&mut self, request: Request) -> Result<()> {
        let Some(reply) = self.session.attempt(request).await? else {
            return Ok(());
        };
        if let Event::Match(MatchEvent::Snapshot(state)) = &reply {
            game::play(self.session, state.id()).await?;
        }
        if let Event::People(PeopleEvent::Profile(profile)) = &reply {
            self.older = profile.next.map(|next| PeopleRequest::Profile {
                name: Some(profile.name.clone()),
                before: Some(next),
            });
        }
        if let Event::Tournament(TournamentEvent::State(tournament)) = &reply {
            self.session.show_tournament(tournament.info.id);
        }
        self.session.console.say_all(report::reply(&reply));
        Ok(())
    }

    async fn download(&mut self) -> Result<()> {
        let mut after = None;
        while let Some(Event::People(PeopleEvent::Download { lines, next })) =
            self.session.attempt(PeopleRequest::Download(after)).await?
        {
            self.session.console.say_all(lines);
            after = next;
            if after.is_none() {
                break;
            }
        }
        Ok(())
    }

    async fn erase(&mut self, name: Name) -> Result<()> {
        let question = format!("Erase {name} for good?");
        let request = if name.key() == self.session.me().key() {
            self.session.console.paragraph(words::ERASING);
            PeopleRequest::Erase(name)
        } else {
            PeopleRequest::Moderate(Moderation::Erase(name))
        };
        if self.session.confirm(&question).await? {
            self.send(request.into()).await?;
        }
        Ok(())
    }

    async fn seek(&mut self, terms: Option<Terms>) -> Result<()> {
        let session = &mut *self.session;
        let Some(reply) = session.attempt(LobbyRequest::Seek(terms)).await? else {
            return Ok(());
        };
        if let Event::Match(MatchEvent::Snapshot(state)) = reply {
            game::play(session, state.id()).await?;
        } else if terms.is_none() {
            session.console.say("No longer waiting.");
        } else {
            session
                .console
                .say("Waiting for someone who wants the same game.");
            // A script's next lines are moves for that game.
            while !session.console.is_interactive()
                && !session.console.is_exhausted()
                && session.begun.is_none()
                && session.model().seek().is_some()
            {
                session.step().await?;
            }
        }
        Ok(())
    }

    async fn replay(&mut self, id: Id) -> Result<()> {
        let session = &mut *self.session;
        let Some(Event::Match(MatchEvent::Snapshot(state))) =
            session.attempt(Request::watch(id)).await?
        else {
            return Ok(());
        };
        let mut plies = Vec::new();
        loop {
            let (from, limit) = (plies.len() as u32, u32::MAX);
            let reply = session
                .require(Request::Match(id, MatchRequest::History { from, limit }))
                .await?;
            if let Event::Match(MatchEvent::History(_, more)) = reply
                && !more.is_empty()
            {
                plies.extend(more);
            } else {
                break;
            }
        }
        let state = *state;
        let lines = narrate::replay(&Replay { state, plies }, session.style);
        session.console.say_all(lines);
        session.step_out(id);
        Ok(())
    }

    /// Follows the most watched match, and the next when it ends or stalls, until something is typed.
    async fn tv(&mut self) -> Result<()> {
        let session = &mut *self.session;
        let mut said_empty = false;
        while session.begun.is_none() && session.console.peek().is_none() {
            if let Ok(Event::Match(MatchEvent::Snapshot(state))) =
                session.ask(LobbyRequest::Tv).await?
            {
                said_empty = false;
                match game::show_on_tv(session, state.id()).await? {
                    Exit::Finished => continue,
                    Exit::Quit => break,
                }
            }
            if !said_empty {
                let line = "Nobody is playing just now. The TV starts with the next match.";
                session.console.say(line);
                if let Ok(results) = session.ask(LobbyRequest::Results).await? {
                    session.console.say_all(report::reply(&results));
                }
                said_empty = true;
            }
            if let Ok(stepped) = timeout(TV_PAUSE, session.step()).await {
                stepped?;
            }
        }
        Ok(())
    }
}
