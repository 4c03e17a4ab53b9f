//! From a choice on the command line or in the menu to a lobby or a match.

use std::{
    io::{self, IsTerminal},
    rc::Rc,
};

use anyhow::{Result, bail};
use parlor_protocol::{
    Event, Id, Invitation, Landing, Level, MatchEvent, Name, Request, Seat, Setup, Who, text,
};
use tokio::io::AsyncWriteExt;

use super::{
    console::Console,
    draw::{self, Style},
    game,
    lobby::{self, Visited},
    narrate,
    orders::Purpose,
    session::Session,
    study::{self, StudyOrder},
};
use crate::{
    embedded::{self, Server},
    home::Settings,
    launch::Launch,
    net::{
        Destination, Remote,
        lan::{self, Listed, NOTHING_FOUND},
    },
    record::Titled,
    words,
};

pub struct Plain {
    pub launch: Launch,
    pub console: Console,
    style: Style,
}

impl Plain {
    pub fn new(launch: Launch) -> Self {
        Self {
            console: Console::new(launch.settings.bell),
            style: Style {
                colour: launch.colour && io::stdout().is_terminal(),
                pictures: !launch.ascii && io::stdout().is_terminal(),
                numeric: launch.numeric,
            },
            launch,
        }
    }

    async fn open(&mut self, target: Destination) -> Result<Session<'_>> {
        Session::open(&mut self.console, self.style, self.launch.caller(target)).await
    }

    pub async fn host(&mut self, server: Rc<Server>) -> Result<()> {
        if let Some(address) = server.facts.address {
            self.console.say(format!("listening on {address}"));
        }
        let mut session = self.open(Destination::Embedded(server.clone())).await?;
        session.console.say_all(session.invitations.all());
        if let Some(fingerprint) = server.facts.fingerprint {
            session.console.say(format!("Fingerprint: {fingerprint}"));
        }
        let pages = server.reach().borrow().pages();
        if let Some(page) = pages.first() {
            session.console.say_all(session.style.qr_code(page));
        }
        lobby::run(&mut session, Purpose::Play).await
    }

    /// Enters a match or a tournament, or else the lobby. With no server, the user chooses one.
    pub async fn visit(
        &mut self,
        server: Option<Destination>,
        landing: Landing,
        purpose: Purpose,
    ) -> Result<()> {
        let chosen = match server {
            Some(target) => Some((target, landing)),
            None => self.choose_server().await?,
        };
        let Some((target, landing)) = chosen else {
            return Ok(());
        };
        let mut session = self.open(target).await?;
        if let Some(source) = landing.studied() {
            return study::carry_out(&mut session, StudyOrder::Analyse(source)).await;
        }
        let (Landing::Match(id) | Landing::Tournament(id)) = landing else {
            return lobby::run(&mut session, purpose).await;
        };
        if session.model().get(id).is_some() {
            let me = session.me().clone();
            session.console.say(format!(
                "Resuming your own match as {me}. To play as someone else, add --name NAME."
            ));
        }
        match (lobby::visit(&mut session, id, purpose).await??, purpose) {
            (Visited::Tournament, Purpose::Watch) => lobby::follow_to_end(&mut session, id).await,
            (Visited::Tournament, Purpose::Play) => lobby::run(&mut session, purpose).await,
            (Visited::Match, _) if session.is_called_to_board() => {
                lobby::run(&mut session, purpose).await
            }
            (Visited::Match, _) => Ok(()),
        }
    }

    /// Starts a game. A seat is `None` if nothing has settled it.
    pub async fn play(
        &mut self,
        setup: Setup,
        mut seats: [Option<Who>; 2],
        server: Option<Destination>,
    ) -> Result<()> {
        for seat in Seat::ALL {
            if seats[seat].is_some() || !draw::asks_who_plays(setup.variant.game()) {
                continue;
            }
            // On a server, the second human is someone else, unless the answer is `me`.
            let is_elsewhere =
                server.is_some() && seat == Seat::Two && seats[Seat::One] != Some(Who::Open);
            let human = if is_elsewhere { Who::Open } else { Who::Me };
            let prompt = format!("Player {seat}: (1) human or (2) computer? ");
            let read = |line: &str| read_player(line, human, server.is_some());
            seats[seat] = self.console.ask(&prompt, read).await;
            if seats[seat].is_none() {
                return Ok(());
            }
        }
        let (target, setup) = Launch::place(setup, seats, server)?;
        let mut session = self.open(target).await?;
        let reply = session.require(Request::create(setup)).await?;
        let Event::Match(MatchEvent::Snapshot(state)) = reply else {
            bail!("the server did not start the game");
        };
        game::play(&mut session, state.id()).await?;
        Ok(())
    }

    /// Continues a game on this machine.
    pub async fn resume(&mut self) -> Result<()> {
        let local = Destination::Embedded(Rc::new(embedded::local()?));
        let mut session = self.open(local).await?;
        let saved = session.model().my_matches();
        let ids: Vec<Id> = saved.iter().map(|known| known.id()).collect();
        let summaries = saved
            .iter()
            .map(|known| words::saved(known.state(), session.me(), None));
        let lines = numbered(summaries);
        if ids.is_empty() {
            session.console.say("There is no saved game.");
            return Ok(());
        }
        session.console.say_all(lines);
        let read = |line: &str| {
            let chosen = line.parse().ok().and_then(|number| pick(&ids, number));
            let wrong = || format!("Please answer with a number from 1 to {}.", ids.len());
            chosen.copied().ok_or_else(wrong)
        };
        if let Some(id) = session.console.ask("Which one? ", read).await {
            game::play(&mut session, id).await?;
        }
        Ok(())
    }

    /// Studies on this machine.
    pub async fn study(&mut self, order: StudyOrder) -> Result<()> {
        let local = Destination::Embedded(Rc::new(embedded::local()?));
        study::carry_out(&mut self.open(local).await?, order).await
    }

    pub async fn rename(&mut self) -> Result<()> {
        let prompt = format!("You are {}. New name: ", self.launch.name);
        let read = |line: &str| line.parse().map_err(|error| format!("Sorry, {error}."));
        if let Some(name) = self.console.ask::<Name>(&prompt, read).await {
            let remember = |settings: &mut Settings| settings.name = Some(name.to_string());
            self.launch.home.edit(remember)?;
            self.launch.name = name;
        }
        Ok(())
    }

    /// A long game fills a pipe, so it is written in a way that a signal can interrupt.
    pub async fn replay(&self, games: &[Titled]) -> Result<()> {
        let mut out = tokio::io::stdout();
        for (number, Titled { title, replay, .. }) in (1..).zip(games) {
            let mut text = narrate::replay(replay, self.style).join("\n") + "\n";
            if games.len() > 1 {
                text = format!("Game {number} of {}: {title}\n{text}\n", games.len());
            }
            out.write_all(text.as_bytes()).await?;
        }
        Ok(out.flush().await?)
    }

    async fn choose_server(&mut self) -> Result<Option<(Destination, Landing)>> {
        let mut found = Vec::new();
        if self.launch.discover {
            found = lan::search().await;
        }
        if found.is_empty() {
            self.console.paragraph(NOTHING_FOUND);
        }
        let servers = lan::with_recent(found, &self.launch.home.read()?);
        let descriptions = servers.iter().map(Listed::describe);
        self.console.say_all(numbered(descriptions));
        let tls = self.launch.tls;
        let read = |line: &str| {
            if let Ok(number) = line.parse() {
                let server =
                    pick(&servers, number).ok_or("There is no server with that number.")?;
                return Ok((server.chosen(tls).into(), Landing::Lobby));
            }
            let link: Invitation = line.parse().map_err(|error| format!("Sorry, {error}."))?;
            let landing = link.landing.clone();
            Ok((Remote::invited(link, tls).into(), landing))
        };
        let prompt = if servers.is_empty() {
            "Address: "
        } else {
            "Number or address: "
        };
        Ok(self.console.ask(prompt, read).await)
    }
}

fn read_player(line: &str, human: Who, on_server: bool) -> Result<Who, String> {
    match (text::normalise(line).as_str(), line.parse()) {
        ("1" | "human", _) => Ok(human),
        ("2", _) => Ok(Who::Computer(Level::Random)),
        (_, Ok(who)) if who != Who::Open || on_server => Ok(who),
        _ => Err("Please answer 1 or 2, or name a level: easy, medium, hard, best.".into()),
    }
}

fn numbered(choices: impl Iterator<Item = String>) -> Vec<String> {
    let line = |(number, choice)| format!("{number:>3}  {choice}");
    (1..).zip(choices).map(line).collect()
}

/// The choice that [`numbered`] gave this number.
fn pick<T>(choices: &[T], number: usize) -> Option<&T> {
    choices.get(number.checked_sub(1)?)
}
