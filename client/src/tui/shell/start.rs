//! From the command line to the first screen.

use anyhow::Result;
use parlor_protocol::{
    Code, Command, Event, Landing, Request,
    family::{AnyEvent, AnyRequest},
};

use super::connector::Connector;
use crate::{
    embedded,
    launch::{Launch, Start},
    net::{AnyIncoming, Destination, Link},
    record::Titled,
    tui::{
        app::App,
        pages::{Intent, Route},
    },
};

/// What to do first on a server.
enum Opening {
    Home,
    Page(Route),
    Request(Request),
    Replay(Vec<Titled>),
}

fn local() -> Result<Destination> {
    Ok(Destination::Embedded(embedded::local()?.into()))
}

fn plan(start: Start) -> Result<(Destination, Opening)> {
    Ok(match start {
        Start::Menu => (local()?, Opening::Home),
        Start::Host(server) => (Destination::Embedded(server), Opening::Home),
        Start::Play {
            setup,
            seats,
            server,
        } => {
            let (target, setup) = Launch::place(setup, seats, server)?;
            (target, Opening::Request(Request::Create(setup.into())))
        }
        Start::Visit {
            server: None,
            watching,
            ..
        } => (local()?, Opening::Page(Route::Servers { watching })),
        Start::Visit {
            server: Some(target),
            landing,
            watching,
        } => {
            let opening = match landing {
                Landing::Match(id) if watching => Opening::Request(Request::Watch(id)),
                Landing::Match(id) => Opening::Request(Request::Match(id, Command::Join)),
                Landing::Tournament(id) => Opening::Page(Route::Tournament(id)),
                _ if watching => Opening::Page(Route::Tv),
                Landing::Lobby | _ => Opening::Home,
            };
            (target, opening)
        }
        Start::Replay(target, game) => (target, Opening::Replay(game)),
    })
}

/// What the command line asks for is tried before the screen is taken over, so that a failure is one
/// line in the user's shell. Only what a dialog can mend is left to one.
pub async fn start(start: Start, connector: &mut Connector, app: &mut App) -> Result<()> {
    let (target, opening) = plan(start)?;
    let mut link = match connector.dial(target.clone()).await {
        Ok(link) => link,
        Err(error) if matches!(error.code(), Some(Code::NameTaken | Code::Password)) => {
            let home = local()?;
            let link = connector.launch().caller(home.clone()).link().await?;
            connector.adopt(link, home, app);
            app.on_arrival(match opening {
                Opening::Page(route) => Some(route.into()),
                Opening::Request(request) => Some(Intent::send(request)),
                Opening::Home | Opening::Replay(_) => None,
            });
            app.failed(&error.into());
            return Ok(());
        }
        Err(error) => return Err(error.into()),
    };
    let mut received = Vec::new();
    if let Opening::Request(request) = &opening {
        received = ask(&mut link, request.clone()).await?;
    }
    connector.adopt(link, target, app);
    for incoming in received {
        if let AnyIncoming::Reply(AnyRequest::Core(Request::Match(id, _)), _) = &incoming
            && app.model().get(*id).is_some()
        {
            app.tell("Resuming your own match. To play as someone else, add --name NAME.");
        }
        app.receive(&incoming);
    }
    match opening {
        Opening::Page(route) => app.perform(route.into()),
        Opening::Replay(games) => games
            .into_iter()
            .take(1)
            .for_each(|it| app.replay(it.replay)),
        Opening::Home | Opening::Request(_) => {}
    }
    Ok(())
}

/// Returns all that arrives up to the reply, and the reply. A refusal is an error.
async fn ask(link: &mut Link, request: Request) -> Result<Vec<AnyIncoming>> {
    link.send(request);
    let mut received = Vec::new();
    while !matches!(received.last(), Some(AnyIncoming::Reply(..))) {
        received.push(link.next_any().await?);
    }
    if let Some(AnyIncoming::Reply(_, AnyEvent::Core(Event::Error(refusal)))) = received.last() {
        return Err(refusal.clone().into());
    }
    Ok(received)
}
