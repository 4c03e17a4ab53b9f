//! Plain mode: line-by-line prompts, for pipes and screen readers.

mod club;
mod console;
mod draw;
#[cfg(unix)]
mod echo;
mod game;
mod lobby;
mod narrate;
mod session;

use std::rc::Rc;

use anyhow::{Result, bail};
use console::Console;
use draw::Style;
use parlor_protocol::{Command, Event, Game, Level, Name, Request, Seat, Setup, Who, text};
use session::Session;

use crate::{
    embedded,
    home::Settings,
    launch::{Launch, Start},
    net::{
        Target,
        discover::{self, NOTHING_FOUND},
    },
    words,
};

const MENU: &str = "
Parlor
  1  Six Men's Morris   (or type: morris nine)
  2  Onitama            (or type: onitama deck 7)
  3  Save the Tribe     (or type: tribe generated)
  4  Continue a saved game
  5  Host games for friends
  6  Join a server
  7  Watch
  8  Change your name
  q  Quit";

struct Plain {
    launch: Launch,
    console: Console,
    style: Style,
}

pub async fn run(launch: Launch, start: Start) -> Result<()> {
    let console = Console::new(launch.colour, launch.settings.bell);
    let style = Style {
        colour: console.colour,
        numeric: launch.numeric,
    };
    let mut plain = Plain {
        launch,
        console,
        style,
    };
    match start {
        Start::Menu => plain.menu().await,
        start => plain.start(start).await,
    }
}

impl Plain {
    async fn open(&mut self, target: Target) -> Result<Session<'_>> {
        Session::open(&mut self.console, self.style, self.launch.dialer(target)).await
    }

    async fn start(&mut self, start: Start) -> Result<()> {
        match start {
            Start::Menu => Ok(()),
            Start::Play {
                setup,
                seats,
                server,
            } => self.play(setup, seats, server).await,
            Start::Host(server) => {
                self.console.say_all(
                    server
                        .facts
                        .address
                        .map(|address| format!("listening on {address}")),
                );
                let fingerprint = server.facts.fingerprint;
                let target = Target::Embedded(server);
                self.console.say_all(
                    target
                        .invitations(None)
                        .iter()
                        .map(|command| format!("Friends type: {command}")),
                );
                self.console
                    .say_all(fingerprint.map(|fingerprint| format!("Fingerprint: {fingerprint}")));
                self.open(target).await?.lobby(false).await
            }
            Start::Visit {
                server,
                id,
                watching,
            } => {
                let Some(target) = (if server.is_some() {
                    server
                } else {
                    self.choose_server().await?
                }) else {
                    return Ok(());
                };
                let mut session = self.open(target).await?;
                let Some(id) = id else {
                    return session.lobby(watching).await;
                };
                if session.matches.contains_key(&id) {
                    let me = session.me().clone();
                    session.console.say(format!(
                        "Resuming your own match as {me}. To play as someone else, add --name NAME."
                    ));
                }
                session
                    .require(if watching {
                        Request::Watch(id)
                    } else {
                        Request::Match(id, Command::Join)
                    })
                    .await?;
                session.play(id).await.map(drop)
            }
            Start::Replay(_, replay) => {
                self.console.say_all(narrate::replay(&replay, self.style));
                Ok(())
            }
        }
    }

    async fn play(
        &mut self,
        setup: Setup,
        mut seats: [Option<Who>; 2],
        server: Option<Target>,
    ) -> Result<()> {
        for seat in Seat::ALL {
            if seats[seat].is_none() && setup.variant.game() == Game::Morris {
                // On a server, the second human is someone else, unless the answer is `me`.
                let elsewhere =
                    server.is_some() && seat == Seat::Two && seats[Seat::One] != Some(Who::Open);
                let read = |line: &str| match (text::normalise(line).as_str(), line.parse()) {
                    ("1" | "human", _) => Ok(if elsewhere { Who::Open } else { Who::Me }),
                    ("2", _) => Ok(Who::Computer(Level::Random)),
                    (_, Ok(who)) if who != Who::Open || server.is_some() => Ok(who),
                    _ => Err(
                        "Please answer 1 or 2, or name a level: easy, medium, hard, best."
                            .to_owned(),
                    ),
                };
                let Some(who) = self
                    .console
                    .ask(&format!("Player {seat}: (1) human or (2) computer? "), read)
                    .await
                else {
                    return Ok(());
                };
                seats[seat] = Some(who);
            }
        }
        let (target, setup) = Launch::place(setup, seats, server)?;
        let mut session = self.open(target).await?;
        match session.require(Request::Create(setup.into())).await? {
            Event::Snapshot(state) => session.play(state.id()).await.map(drop),
            _ => bail!("the server did not start the game"),
        }
    }

    async fn choose_server(&mut self) -> Result<Option<Target>> {
        let found = if self.launch.discover {
            discover::search().await
        } else {
            Vec::new()
        };
        if found.is_empty() {
            self.console.paragraph(NOTHING_FOUND);
        }
        let servers = discover::with_recent(found, &self.launch.home.read()?);
        self.console.say_all(
            (1..)
                .zip(&servers)
                .map(|(number, server)| format!("{number:>3}  {}", server.describe())),
        );
        let tls = self.launch.tls;
        let read = |line: &str| match line
            .parse::<usize>()
            .map(|number| servers.get(number.wrapping_sub(1)))
        {
            Ok(Some(server)) => Ok(Target::Remote {
                address: server.address.clone(),
                tls: server.encrypt(tls),
            }),
            Ok(None) => Err("There is no server with that number.".to_owned()),
            Err(_) => line
                .parse()
                .map(|address| Target::Remote { address, tls })
                .map_err(|error| format!("Sorry, {error}.")),
        };
        Ok(self
            .console
            .ask(
                if servers.is_empty() {
                    "Address: "
                } else {
                    "Number or address: "
                },
                read,
            )
            .await)
    }

    async fn resume(&mut self) -> Result<()> {
        let mut session = self
            .open(Target::Embedded(Rc::new(embedded::local()?)))
            .await?;
        let (ids, lines): (Vec<_>, Vec<_>) = session
            .unfinished()
            .iter()
            .map(|state| (state.id(), words::saved(state, session.me())))
            .unzip();
        if ids.is_empty() {
            session.console.say("There is no saved game.");
            return Ok(());
        }
        session.console.say_all(
            (1..)
                .zip(lines)
                .map(|(number, line)| format!("{number:>3}  {line}")),
        );
        let read = |line: &str| {
            let id = line
                .parse::<usize>()
                .ok()
                .and_then(|number| ids.get(number.wrapping_sub(1)));
            id.copied()
                .ok_or_else(|| format!("Please answer with a number from 1 to {}.", ids.len()))
        };
        match session.console.ask("Which one? ", read).await {
            Some(id) => session.play(id).await.map(drop),
            None => Ok(()),
        }
    }

    async fn rename(&mut self) -> Result<()> {
        let prompt = format!("You are {}. New name: ", self.launch.name);
        if let Some(name) = self
            .console
            .ask(&prompt, |line| {
                line.parse::<Name>()
                    .map_err(|error| format!("Sorry, {error}."))
            })
            .await
        {
            self.launch
                .home
                .edit(|settings: &mut Settings| settings.name = Some(name.to_string()))?;
            self.launch.name = name;
        }
        Ok(())
    }

    async fn choose(&mut self, choice: &str) -> Result<()> {
        let game = match choice {
            "1" => "morris",
            "2" => "onitama",
            "3" => "tribe",
            "4" | "continue" => return self.resume().await,
            "5" | "host" => return self.start(Start::Host(self.launch.host()?)).await,
            "6" | "join" => {
                return self
                    .start(Start::Visit {
                        server: None,
                        id: None,
                        watching: false,
                    })
                    .await;
            }
            "7" | "watch" => {
                return self
                    .start(Start::Visit {
                        server: None,
                        id: None,
                        watching: true,
                    })
                    .await;
            }
            "8" | "name" => return self.rename().await,
            "help" | "?" => return Ok(()),
            other => other,
        };
        let setup = lobby::setup(game)?;
        let seats = [0, 1].map(|seat| {
            setup
                .seats
                .as_ref()
                .and_then(|seats| seats.get(seat).copied())
        });
        self.play(setup, seats, None).await
    }

    async fn menu(&mut self) -> Result<()> {
        while !self.console.is_exhausted() && !self.console.broken {
            self.console.say(MENU);
            match self
                .console
                .ask("Your choice: ", |line| Ok(text::normalise(line)))
                .await
                .as_deref()
            {
                None | Some("q" | "exit") => break,
                Some(choice) => {
                    if let Err(error) = self.choose(choice).await {
                        self.console
                            .say(format!("Sorry, {}.", text::clean(&format!("{error:#}"))));
                    }
                }
            }
            self.console.settle().await;
        }
        Ok(())
    }
}
