//! A server's lobby at a prompt.

use std::time::Duration;

use anyhow::Result;
use parlor_protocol::{
    Command, Event, Id, Occupant, Page, ParseError, Request,
    club::Terms,
    family::{AnyEvent, AnyRequest},
};
use tokio::time::timeout;

use super::{
    arguments::split,
    commands::{self, LobbyOrder},
    game::{self, Exit},
    narrate, report,
    session::Session,
};
use crate::record::Replay;

/// How often the TV looks again while nobody is playing.
const TV_PAUSE: Duration = Duration::from_secs(1);

/// What the user has come to a server for.
#[derive(Clone, Copy)]
pub enum Purpose {
    Play,
    Watch,
}

impl Purpose {
    pub fn enter(self, id: Id) -> Request {
        match self {
            Self::Play => Request::Match(id, Command::Join),
            Self::Watch => Request::Watch(id),
        }
    }
}

/// Runs until `quit`, or the end of input unless there is hosting or watching to go on with.
pub async fn run(session: &mut Session<'_>, purpose: Purpose) -> Result<()> {
    let page = Page::default();
    let follow = true;
    session.require(Request::List { page, follow }).await?;
    let greeting = format!(
        "You are {}. Type help to see what you can do.",
        session.me()
    );
    session.console.say(greeting);
    let mut lobby = Lobby {
        session,
        purpose,
        shown: None,
        older: None,
    };
    lobby.run().await
}

struct Lobby<'s, 'c> {
    session: &'s mut Session<'c>,
    purpose: Purpose,
    /// Who sat in each match when the lobby last changed.
    shown: Option<Vec<(Id, Vec<Occupant>)>>,
    /// Asks for the next page of the profile that was shown last.
    older: Option<Request>,
}

impl Lobby<'_, '_> {
    async fn run(&mut self) -> Result<()> {
        loop {
            if let Some(id) = self.session.begun.take() {
                game::play(self.session, id).await?;
            }
            self.show_if_changed();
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

    /// A match's id alone enters that match.
    fn read(&self, line: &str) -> Result<LobbyOrder, ParseError> {
        if let Some(order) = commands::lobby_order(line) {
            return order;
        }
        let unknown = |_| ParseError::expected("a command; type help", &split(line).0);
        let id = line.parse().map_err(unknown)?;
        Ok(LobbyOrder::Send(self.purpose.enter(id).into()))
    }

    fn show(&mut self) {
        let lines = report::lobby(self.session.model());
        self.session.console.say_all(lines);
    }

    /// Every ply changes the listing, but only a match that opens, begins or ends is worth new lines.
    fn show_if_changed(&mut self) {
        let listings = self.session.model().lobby().matches.iter();
        let seats = listings.map(|listing| (listing.id, listing.seats.clone()));
        let seats = Some(seats.collect());
        if self.shown != seats {
            self.shown = seats;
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
        let console = &mut *self.session.console;
        match order {
            LobbyOrder::Help => console.help(&commands::lobby_help()),
            LobbyOrder::List => self.show(),
            LobbyOrder::Invite(None) => console.say_all(self.session.invitations.all()),
            LobbyOrder::Invite(Some(way)) => match self.session.target.hosted() {
                Some(server) => server.open_to_internet(way),
                None => console.apologise("only the host can open this server to the internet"),
            },
            LobbyOrder::Tv => self.tv().await?,
            LobbyOrder::Older => match self.older.take() {
                Some(request) => self.send(request.into()).await?,
                None => console.say("There are no older matches to show."),
            },
            LobbyOrder::Replay(id) => self.replay(id).await?,
            LobbyOrder::Decline(id) => {
                let decline = Request::Match(id, Command::Decline);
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
    async fn send(&mut self, request: AnyRequest) -> Result<()> {
        let Some(reply) = self.session.attempt(request).await? else {
            return Ok(());
        };
        if let AnyEvent::Core(Event::Snapshot(state)) = &reply {
            game::play(self.session, state.id()).await?;
        }
        if let AnyEvent::Core(Event::Profile(profile)) = &reply {
            self.older = profile.next.map(|next| Request::Profile {
                name: Some(profile.name.clone()),
                before: Some(next),
            });
        }
        self.session.console.say_all(report::reply(&reply));
        Ok(())
    }

    async fn seek(&mut self, terms: Option<Terms>) -> Result<()> {
        let session = &mut *self.session;
        let Some(reply) = session.attempt(Request::Seek(terms)).await? else {
            return Ok(());
        };
        if let AnyEvent::Core(Event::Snapshot(state)) = reply {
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
        let Some(AnyEvent::Core(Event::Snapshot(state))) =
            session.attempt(Request::Watch(id)).await?
        else {
            return Ok(());
        };
        let mut plies = Vec::new();
        loop {
            let (from, limit) = (plies.len() as u32, u32::MAX);
            let reply = session
                .require(Request::History { id, from, limit })
                .await?;
            if let AnyEvent::Core(Event::History(_, more)) = reply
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

    /// Follows the most watched match, and the next when it ends, until something is typed.
    async fn tv(&mut self) -> Result<()> {
        let session = &mut *self.session;
        let mut said_empty = false;
        while session.begun.is_none() && session.console.peek().is_none() {
            if let Ok(AnyEvent::Core(Event::Snapshot(state))) = session.ask(Request::Tv).await? {
                said_empty = false;
                match game::play(session, state.id()).await? {
                    Exit::Finished => continue,
                    Exit::Quit => break,
                }
            }
            if !said_empty {
                let line = "Nobody is playing just now. The TV starts with the next match.";
                session.console.say(line);
                said_empty = true;
            }
            if let Ok(stepped) = timeout(TV_PAUSE, session.step()).await {
                stepped?;
            }
        }
        Ok(())
    }
}
