//! From the command line to the first screen.

use std::rc::Rc;

use anyhow::Result;
use parlor_protocol::{Code, Command, Event, Request};

use super::{
    Shell,
    act::{Act, PlayAct},
    app::{App, Place},
    pages::Page,
    sheet::Sheet,
};
use crate::{
    embedded,
    launch::{Launch, Start},
    net::{Incoming, Target},
    record,
};

impl Shell {
    /// What the command line asks for is tried before the screen is taken over, so that a failure is one line
    /// in the shell. Only what a dialog can mend is left to one.
    pub(super) async fn start(&mut self, start: Start) -> Result<()> {
        let local = || embedded::local().map(|server| Target::Embedded(Rc::new(server)));
        let (mut request, mut replay) = (None, None);
        let target = match start {
            Start::Menu => local()?,
            Start::Host(server) => Target::Embedded(server),
            Start::Play {
                setup,
                seats,
                server,
            } => {
                let (target, setup) = Launch::place(setup, seats, server)?;
                request = Some(Request::Create(setup.into()));
                target
            }
            Start::Visit {
                server: None,
                watching,
                ..
            } => {
                self.app.on_arrival = Some(Act::Open(Page::Servers { watching }));
                local()?
            }
            Start::Visit {
                server: Some(target),
                id,
                watching,
            } => {
                request = id.map(|id| {
                    if watching {
                        Request::Watch(id)
                    } else {
                        Request::Match(id, Command::Join)
                    }
                });
                self.app.on_arrival = (watching && id.is_none()).then_some(Act::Open(Page::Tv));
                target
            }
            Start::Replay(target, game) => {
                replay = Some(game);
                target
            }
        };
        self.wanted = Some(target.clone());
        let mut link = match self.launch.dialer(target.clone()).link().await {
            Ok(link) => link,
            Err(error) if matches!(error.code(), Some(Code::NameTaken | Code::Password)) => {
                let (then, home) = (
                    request.map(Act::Send).or(self.app.on_arrival.take()),
                    local()?,
                );
                self.adopt(self.launch.dialer(home.clone()).link().await?, home);
                self.app.on_arrival = then;
                self.app.failed(&error.into());
                return Ok(());
            }
            Err(error) => return Err(error.into()),
        };
        let mut received = Vec::new();
        if let Some(request) = request {
            link.send(request);
            while !matches!(received.last(), Some(Incoming::Reply(..))) {
                received.push(link.next().await?);
            }
        }
        if let Some(Incoming::Reply(_, Event::Error(refusal))) = received.last() {
            return Err(refusal.clone().into());
        }
        self.adopt(link, target);
        for incoming in received {
            let resumed = matches!(&incoming, Incoming::Reply(Request::Match(id, _), _) if self.app.visit.sheets.contains_key(id));
            self.app.receive(incoming);
            if resumed {
                self.app
                    .tell("Resuming your own match. To play as someone else, add --name NAME.");
            }
        }
        if let Some(game) = replay {
            self.app.replay(*game);
        }
        Ok(())
    }
}

impl App {
    /// Shows a game from a file, at its start.
    fn replay(&mut self, game: record::Replay) {
        let id = game.state.id();
        let mut sheet = Sheet::new(game.state, self.now);
        sheet.plies = game.plies;
        self.visit.place = Place::Replay;
        self.visit.sheets.insert(id, sheet);
        self.show(id, false);
        self.act(PlayAct::View(0).into());
    }
}
