//! A connection in plain mode. It feeds the model, and prints the news, also at a prompt.

use std::{collections::VecDeque, io, time::Duration};

use anyhow::{Context, Result, bail};
use parlor_protocol::{
    Clock, Code, Event, Id, Landing, LobbyRequest, MatchRequest, MatchState, Name, Page, Refusal,
    Request, study::Judgement,
};
use tokio::time::{Instant, sleep_until};

use super::{
    console::{Console, YES_OR_NO, yes_or_no},
    draw::Style,
    invite::Invitations,
    narrate, report,
};
use crate::{
    home::Settings,
    model::{KnownMatch, MatchNews, Model, News},
    net::{Caller, Destination, Incoming, Link, NetError},
    words,
};

/// A script has nobody to press Ctrl-C, so it stops waiting for its server after this long.
const SCRIPT_PATIENCE: Duration = Duration::from_secs(30);

pub struct Session<'a> {
    pub console: &'a mut Console,
    pub style: Style,
    pub target: Destination,
    pub invitations: Invitations,
    caller: Caller,
    link: Link,
    model: Model,
    outage: Option<Outage>,
    /// The match whose news is printed.
    pub in_view: Option<Id>,
    /// A match that has begun with us in it, and has not been shown yet.
    pub begun: Option<Id>,
    /// A tournament that has changed while a match was in view.
    untold: Option<Id>,
    /// How many hints have been printed.
    hints: u64,
    /// The plies of a review that have come, and have not been printed.
    pub judged: VecDeque<Judgement>,
    reconnects: u64,
}

struct Outage {
    since: Instant,
    cause: NetError,
}

struct Reply {
    request: Request,
    event: Event,
}

/// A person is asked for another name, or for the password, until it works.
async fn connect(console: &mut Console, caller: &mut Caller) -> Result<Link, NetError> {
    loop {
        let refusal = match caller.link().await {
            Err(NetError::Refused(refusal)) if console.is_interactive() => refusal,
            outcome => return outcome,
        };
        let give_up = NetError::Refused(refusal.clone());
        if let Code::NameTaken | Code::BadRequest | Code::NotAllowed = refusal.code {
            console.apologise(refusal);
            let read = |line: &str| line.parse::<Name>().map_err(|error| error.to_string());
            caller.name = console.ask("Another name: ", read).await.ok_or(give_up)?;
        } else if refusal.code == Code::Password {
            console.apologise(refusal);
            caller.password = Some(console.ask_secret("Password: ").await.ok_or(give_up)?);
        } else {
            return Err(give_up);
        }
    }
}

impl<'a> Session<'a> {
    /// Returns once our unfinished matches have arrived.
    pub async fn open(console: &'a mut Console, style: Style, mut caller: Caller) -> Result<Self> {
        let link = connect(console, &mut caller).await?;
        let mut session = Self {
            console,
            style,
            invitations: Invitations::new(caller.destination.clone()),
            target: caller.destination.clone(),
            caller,
            model: Model::new(link.name.clone()),
            link,
            outage: None,
            in_view: None,
            begun: None,
            untold: None,
            hints: 0,
            judged: VecDeque::new(),
            reconnects: 0,
        };
        while !session.model.is_settled() {
            session.step().await?;
        }
        if let Some(id) = session.model.tournament_game() {
            session.alert(format!("Your tournament game is running: match {id}."));
        }
        Ok(session)
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn me(&self) -> &Name {
        self.model.me()
    }

    pub fn state(&self, id: Id) -> Result<&MatchState> {
        let known = self.model.get(id).context("the match is gone")?;
        Ok(known.state())
    }

    /// How often the connection has been made again.
    pub fn reconnects(&self) -> u64 {
        self.reconnects
    }

    pub fn hints(&self) -> u64 {
        self.hints
    }

    /// Whether a person at the keyboard has a tournament game that has begun, and has not been shown.
    pub fn is_called_to_board(&self) -> bool {
        let is_theirs = self.begun.is_some() && self.begun == self.model.tournament_game();
        is_theirs && self.console.is_interactive()
    }

    /// Whether a match has begun that cannot wait, as one over days can.
    pub fn is_match_due(&self) -> bool {
        let begun = self.begun.and_then(|id| self.model.get(id));
        begun.is_some_and(|it| !it.state().info.is_over_days())
    }

    /// Whether this is a game over days, while we wait for one to play now.
    fn would_distract(&self, id: Id) -> bool {
        let (known, wait) = (self.model.get(id), self.model.seek());
        known.is_some_and(|it| it.state().info.is_over_days())
            && wait.is_some_and(|terms| !terms.clock.is_some_and(Clock::is_days))
    }

    /// The next game that waits for our move. If there is none, it says so.
    pub fn next_turn(&mut self) -> Option<Id> {
        let next = self.model.turns(self.in_view).first().copied();
        if next.is_none() {
            self.console.say("No other game waits for you.");
        }
        next
    }

    pub fn tournament_link(&self, id: Id) -> Option<String> {
        Some(self.target.link()?.to(Landing::Tournament(id)).to_string())
    }

    /// Prints a tournament that we follow.
    pub fn show_tournament(&mut self, id: Id) {
        self.untold.take_if(|untold| *untold == id);
        if let Some(tournament) = self.model.tournament(id) {
            let lines = report::tournament(tournament, &self.model, self.tournament_link(id));
            self.console.say_all(lines);
        }
    }

    pub fn show_untold_tournament(&mut self) {
        if let Some(id) = self.untold {
            self.show_tournament(id);
        }
    }

    /// Connects again under another name, and remembers it. If that is refused, all stays as it was.
    pub async fn rename(&mut self, name: Name) -> Result<()> {
        let mut caller = self.caller.clone();
        caller.name = name;
        match caller.link().await {
            Ok(link) => self.link = link,
            Err(error) => {
                self.console.apologise(error);
                return Ok(());
            }
        }
        self.model = Model::new(self.link.name.clone());
        (self.caller, self.begun, self.untold) = (caller, None, None);
        let (page, follow) = (Page::default(), true);
        self.require(LobbyRequest::List { page, follow }).await?;
        let name = self.me().to_string();
        self.console.say(format!("You are {name}."));
        let remember = |settings: &mut Settings| settings.name = Some(name);
        self.caller.home.edit(remember)
    }

    /// Waits for one thing from the server or the keyboard.
    pub async fn step(&mut self) -> Result<()> {
        self.receive().await.map(drop)
    }

    /// Sends a request, and waits for its reply.
    pub async fn ask(&mut self, request: impl Into<Request>) -> Result<Result<Event, Refusal>> {
        let request = request.into();
        self.link.send(request.clone());
        loop {
            match self.receive().await? {
                Some(reply) if reply.request != request => {}
                Some(Reply {
                    event: Event::Error(refusal),
                    ..
                }) => return Ok(Err(refusal)),
                Some(reply) => return Ok(Ok(reply.event)),
                None => {}
            }
        }
    }

    /// Asks, and fails on a refusal.
    pub async fn require(&mut self, request: impl Into<Request>) -> Result<Event> {
        Ok(self.ask(request).await??)
    }

    /// Asks, and prints a refusal.
    pub async fn attempt(&mut self, request: impl Into<Request>) -> Result<Option<Event>> {
        let reply = self.ask(request).await?;
        Ok(reply.map_err(|why| self.console.apologise(why)).ok())
    }

    /// Turns away from a match, without waiting for the server.
    pub fn step_out(&mut self, id: Id) {
        if let Some(leave) = self.model.step_out(id) {
            self.link.send(leave);
        }
    }

    /// Asks the user a question, and goes on listening to the server. With no answer, it is no.
    pub async fn confirm(&mut self, question: &str) -> Result<bool> {
        let prompt = format!("{question} (y/n) ");
        while !self.console.is_exhausted() {
            self.console.prompt(&prompt);
            let Some(line) = self.console.take() else {
                self.step().await?;
                continue;
            };
            match yes_or_no(&line) {
                Some(answer) => return Ok(answer),
                None if line.is_empty() => {}
                None => self.console.say(YES_OR_NO),
            }
        }
        Ok(false)
    }

    async fn receive(&mut self) -> Result<Option<Reply>> {
        if self.console.is_broken() {
            bail!(io::Error::from(io::ErrorKind::BrokenPipe));
        }
        let is_script = !self.console.is_interactive();
        let impatience = async {
            let Some(outage) = self.outage.as_ref().filter(|_| is_script) else {
                return std::future::pending().await;
            };
            sleep_until(outage.since + SCRIPT_PATIENCE).await;
            outage.cause.clone()
        };
        let incoming = tokio::select! {
            incoming = self.link.next() => incoming?,
            () = self.console.arrival() => return Ok(None),
            lines = self.invitations.changed() => {
                self.console.say_all(lines);
                return Ok(None);
            }
            cause = impatience => return Err(cause.into()),
        };
        for news in self.model.receive(&incoming, Instant::now().into_std()) {
            self.tell(news);
        }
        let Incoming::Reply(request, event) = incoming else {
            return Ok(None);
        };
        // The match in view did not come back with the connection.
        if let Request::Match(id, MatchRequest::Watch) = request
            && self.in_view == Some(id)
            && let Event::Error(refusal) = event
        {
            bail!(refusal);
        }
        Ok(Some(Reply { request, event }))
    }

    fn tell(&mut self, news: News) {
        match news {
            News::Began(id) if self.would_distract(id) => {
                self.alert(format!("A game over days has begun: {id}."));
            }
            News::Began(id) => {
                // A game that has ended unseen makes way, and so does one over days.
                let is_urgent =
                    |it: &KnownMatch| !it.is_finished() && !it.state().info.is_over_days();
                let is_waiting = |id: &Id| self.model.get(*id).is_some_and(is_urgent);
                self.begun = self.begun.filter(is_waiting).or(Some(id));
                let watched = self.in_view.and_then(|id| self.model.get(id));
                if watched.is_some_and(|known| !known.is_finished()) {
                    self.alert(format!("Another match of yours has begun: {id}."));
                }
            }
            News::Match(id, news) if self.in_view == Some(id) => self.tell_in_view(id, &news),
            News::Match(id, MatchNews::OurTurn) if self.begun != Some(id) => {
                self.alert(format!("It is your turn in match {id}."));
            }
            News::Match(id, MatchNews::Offered(offer)) => {
                self.alert(format!(
                    "{} To answer, type watch {id} in the lobby.",
                    words::offer(&offer)
                ));
            }
            News::Match(id, MatchNews::Ended) => {
                if let Some(known) = self.model.get(id) {
                    let how = crate::words::ended(known.state(), self.me());
                    self.alert(how);
                }
            }
            News::Match(..) => {}
            News::Missed(how) => self.console.say(format!("While you were away: {how}")),
            News::WaitEnded => self.console.say(words::WAIT_ENDED),
            News::Challenged(challenge) => {
                self.console.say(narrate::challenge(&challenge));
                self.console.ring();
            }
            News::Notice(text) => self.console.say(format!("Notice: {text}")),
            News::Solving(percent) if percent % 20 == 0 => {
                let progress = format!("Solving Six Men's Morris: {percent}%");
                self.console.say(progress);
            }
            News::Solving(_) | News::Explored(_) => {}
            News::Judged(judgement) => self.judged.push_back(judgement),
            News::Tournament(id) if self.in_view.is_some() => self.untold = Some(id),
            News::Tournament(id) => self.show_tournament(id),
            // In the lobby, the tournament itself is printed.
            News::Entrant(line) if self.in_view.is_some() => self.alert(line),
            News::Entrant(_) => {}
            News::Down(cause) => {
                self.console.warn(format!("parlor: {cause}; reconnecting"));
                let since = Instant::now();
                self.outage = Some(Outage { since, cause });
            }
            News::Up => {
                self.console.say("Connected again.");
                self.outage = None;
                self.reconnects += 1;
            }
        }
    }

    fn tell_in_view(&mut self, id: Id, news: &MatchNews) {
        let lines = narrate::news(news, id, &self.model, self.style);
        self.console.say_all(lines);
        if *news == MatchNews::OurTurn {
            self.console.ring();
        }
        if let MatchNews::Analysed(_) = news {
            self.hints += 1;
        }
    }

    /// Draws a person's attention to another match. A script's output stays that of its own match.
    fn alert(&mut self, line: String) {
        if self.console.is_interactive() {
            self.console.say(line);
            self.console.ring();
        }
    }
}
