//! A connection in plain mode: it keeps the state, and prints what is pushed, also at a prompt.

use std::{collections::BTreeMap, time::Duration};

use anyhow::{Result, bail};
use parlor_protocol::{Code, Event, Id, Lobby, MatchState, Name, Page, Refusal, Request};
use tokio::time::{Instant, sleep_until};

use super::{club, console::Console, draw::Style, narrate};
use crate::{
    net::{Dialer, Incoming, Link, NetError, Target},
    words,
};

/// A script has nobody to press Ctrl-C, so it stops waiting for its server after this long.
const SCRIPT_PATIENCE: Duration = Duration::from_secs(30);

pub struct Session<'a> {
    pub console: &'a mut Console,
    pub style: Style,
    pub target: Target,
    link: Link,
    down: Option<(Instant, NetError)>,
    pub matches: BTreeMap<Id, MatchState>,
    /// The match whose events are printed.
    pub current: Option<Id>,
    /// A match that has just begun with us in it: a quick match, a rematch, a tournament round.
    pub summons: Option<Id>,
    pub lobby: Lobby,
    /// The coach has answered.
    pub hinted: bool,
    /// Asks for the next page of the profile that was shown last.
    pub older: Option<Request>,
}

impl<'a> Session<'a> {
    /// A person is asked for another name, or for the password, until it works.
    pub async fn open(console: &'a mut Console, style: Style, mut dialer: Dialer) -> Result<Self> {
        let link = loop {
            let error = match dialer.link().await {
                Ok(link) => break link,
                Err(error) => error,
            };
            match &error {
                NetError::Refused(Refusal {
                    code: Code::NameTaken,
                    message,
                }) if console.interactive => {
                    console.say(format!("Sorry, {message}."));
                    let read = |line: &str| line.parse::<Name>().map_err(|error| error.to_string());
                    dialer.name = console.ask("Another name: ", read).await.ok_or(error)?;
                }
                NetError::Refused(Refusal {
                    code: Code::Password,
                    message,
                }) if console.interactive => {
                    console.say(format!("Sorry, {message}."));
                    dialer.password = Some(console.ask_secret("Password: ").await.ok_or(error)?);
                }
                _ => return Err(error.into()),
            }
        };
        let (matches, lobby) = Default::default();
        let mut session = Self {
            console,
            style,
            target: dialer.target,
            link,
            down: None,
            matches,
            current: None,
            summons: None,
            lobby,
            hinted: false,
            older: None,
        };
        // Our unfinished matches arrive before the first reply, and are no summons.
        session
            .require(Request::List {
                page: Page::default(),
                follow: false,
            })
            .await?;
        session.summons = None;
        Ok(session)
    }

    pub fn me(&self) -> &Name {
        &self.link.name
    }

    pub fn unfinished(&self) -> Vec<&MatchState> {
        let mut ours: Vec<_> = self
            .matches
            .values()
            .filter(|state| state.now.result.is_none() && state.is_run_by(self.me()))
            .collect();
        ours.sort_by_key(|state| std::cmp::Reverse(state.now.ply));
        ours
    }

    /// Waits for one thing from the server or the keyboard, and returns it if it is a reply.
    pub async fn step(&mut self) -> Result<Option<(Request, Event)>> {
        if self.console.broken {
            bail!(std::io::Error::from(std::io::ErrorKind::BrokenPipe));
        }
        let give_up = self
            .down
            .as_ref()
            .filter(|_| !self.console.interactive)
            .map(|(since, _)| *since + SCRIPT_PATIENCE);
        let incoming = tokio::select! {
            incoming = self.link.next() => incoming?,
            () = self.console.arrival() => return Ok(None),
            () = sleep_until(give_up.unwrap_or_else(Instant::now)), if give_up.is_some() => {
                return self.down.take().map_or(Ok(None), |(_, error)| Err(error.into()));
            }
        };
        match incoming {
            Incoming::Push(event) => self.hear(&event, true),
            Incoming::Reply(Request::Watch(id), Event::Error(refusal))
                if self.current == Some(id) =>
            {
                bail!(refusal)
            }
            Incoming::Reply(request, event) => {
                self.hear(&event, false);
                return Ok(Some((request, event)));
            }
            Incoming::Down(error) => {
                self.console.end_prompt();
                eprintln!("parlor: {error}; reconnecting");
                self.down = Some((Instant::now(), error));
            }
            Incoming::Up => {
                self.console.say("Connected again.");
                self.down = None;
            }
        }
        Ok(None)
    }

    pub async fn ask(&mut self, request: Request) -> Result<Result<Event, Refusal>> {
        self.link.send(request.clone());
        loop {
            match self
                .step()
                .await?
                .filter(|(answered, _)| *answered == request)
            {
                Some((_, Event::Error(refusal))) => return Ok(Err(refusal)),
                Some((_, event)) => return Ok(Ok(event)),
                None => {}
            }
        }
    }

    /// Asks, and fails on a refusal.
    pub async fn require(&mut self, request: Request) -> Result<Event> {
        Ok(self.ask(request).await??)
    }

    /// Asks, and prints a refusal.
    pub async fn attempt(&mut self, request: Request) -> Result<Option<Event>> {
        Ok(self
            .ask(request)
            .await?
            .inspect_err(|refusal| self.console.say(format!("Sorry, {refusal}.")))
            .ok())
    }

    fn hear(&mut self, event: &Event, pushed: bool) {
        let here = event.match_id().is_some() && event.match_id() == self.current;
        let me = self.me().clone();
        match event {
            Event::Chat { from, text, .. } if here => self.console.say(format!("<{from}> {text}")),
            Event::Offer(_, Some(offer)) if here => {
                let ours = self
                    .current
                    .and_then(|id| self.matches.get(&id))
                    .is_some_and(|state| state.is_run_by(&me));
                let how = if ours && offer.from != me {
                    " Type accept or decline."
                } else {
                    ""
                };
                self.console.say(format!("{}{how}", words::offer(offer)));
            }
            Event::Offer(_, None) if here => self.console.say("The offer is declined."),
            Event::Analysis(analysis) if here => {
                self.hinted = true;
                let view = self.matches.get(&analysis.id).map(|state| &state.now.view);
                let best = analysis
                    .best
                    .zip(view)
                    .map_or("-".into(), |(best, view)| self.style.action(best, view));
                self.console
                    .say(format!("Hint: {best} ({})", analysis.value));
            }
            Event::Challenge { id, from, terms } => {
                self.console.say(format!(
                    "{from} challenges you to {terms}. In the lobby, type join {id} or decline {id}."
                ));
                self.console.ring();
            }
            Event::Notice(text) => self.console.say(format!("Announcement: {text}")),
            Event::Solving(percent) if percent % 20 == 0 => self
                .console
                .say(format!("Solving Six Men's Morris: {percent}%")),
            Event::Lobby(lobby) => self.lobby = lobby.clone(),
            Event::Tournament(tournament) if self.current.is_none() || !pushed => {
                self.console.say_all(club::tournament(tournament))
            }
            Event::Left(id) => drop(self.matches.remove(id)),
            _ => {}
        }
        match (
            event,
            event.match_id().and_then(|id| self.matches.get_mut(&id)),
        ) {
            (_, Some(state)) if here => {
                let before = state.clone();
                state.apply(event);
                self.console
                    .say_all(narrate::change(&before, state, &me, self.style));
                if state.is_between_people() && state.awaits(&me) && !before.awaits(&me) {
                    self.console.ring();
                }
            }
            (_, Some(state)) => state.apply(event),
            (Event::Snapshot(state), None) => {
                self.summons = self
                    .summons
                    .or((pushed && state.now.result.is_none()).then(|| state.id()));
                self.matches.insert(state.id(), (**state).clone());
            }
            _ => {}
        }
    }
}
