//! From the command line to the first screen.

use anyhow::Result;
use parlor_protocol::{
    Code, Command, Event, Id, Landing, MatchRequest, Refusal, Request, TournamentCommand,
    TournamentRequest,
};

use super::connector::Connector;
use crate::{
    embedded,
    launch::{Launch, Start},
    net::{Destination, Incoming, Link},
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
    /// A match, or else a tournament.
    Visit {
        id: Id,
        watching: bool,
    },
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
            (target, Opening::Request(Request::create(setup)))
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
                Landing::Match(id) => Opening::Visit { id, watching },
                Landing::Tournament(id) => Opening::Page(Route::tournament(id, watching)),
                _ if watching => Opening::Page(Route::Tv),
                Landing::Lobby => Opening::Home,
            };
            (target, opening)
        }
        Start::Replay(target, game) => (target, Opening::Replay(game)),
    })
}

/// What the command line asks for is tried before the screen is taken over, so that a failure is one
/// line in the user's shell. Only what a dialog can mend is left to one.
pub async fn start(start: Start, connector: &mut Connector, app: &mut App) -> Result<()> {
    let only_watches = matches!(start, Start::Visit { watching: true, .. });
    let (target, mut opening) = plan(start)?;
    if connector.lacks_name_for(&target) && !only_watches {
        postpone(opening, connector, app).await?;
        connector.connect(target, app);
        return Ok(());
    }
    let mut link = match connector.dial(target.clone()).await {
        Ok(link) => link,
        Err(error) if matches!(error.code(), Some(Code::NameTaken | Code::Password)) => {
            postpone(opening, connector, app).await?;
            app.failed(&error.into());
            return Ok(());
        }
        Err(error) => return Err(error.into()),
    };
    let mut received = Vec::new();
    if let Opening::Request(request) = &opening {
        ask(&mut link, request.clone(), &mut received).await??;
    }
    if let Opening::Visit { id, watching } = opening {
        let enter = if watching {
            Request::Match(id, MatchRequest::Watch)
        } else {
            Request::command(id, Command::Join)
        };
        if let Err(refusal) = ask(&mut link, enter, &mut received).await? {
            let follow = TournamentRequest::Command(id, TournamentCommand::Follow);
            ask(&mut link, follow.into(), &mut received)
                .await?
                .map_err(|_| refusal)?;
            opening = Opening::Page(Route::tournament(id, watching));
        }
    }
    connector.adopt(link, target, app);
    for incoming in received {
        if let Incoming::Reply(Request::Match(id, MatchRequest::Command(_)), _) = &incoming
            && app.model().get(*id).is_some()
        {
            app.tell("Resuming your own match. To play as someone else, add --name NAME.");
        }
        app.receive(&incoming);
    }
    match opening {
        Opening::Page(route) => app.perform(route.into()),
        Opening::Replay(games) => app.replay(games),
        Opening::Home | Opening::Request(_) | Opening::Visit { .. } => {}
    }
    Ok(())
}

/// Starts on this machine, and leaves the opening for when a dialog has led to the server.
async fn postpone(opening: Opening, connector: &mut Connector, app: &mut App) -> Result<()> {
    let home = local()?;
    let link = connector.launch().caller(home.clone()).link().await?;
    connector.adopt(link, home, app);
    app.on_arrival(match opening {
        Opening::Page(route) => Some(route.into()),
        Opening::Request(request) => Some(Intent::send(request)),
        Opening::Visit { id, watching } => Some(Route::Visit { id, watching }.into()),
        Opening::Home | Opening::Replay(_) => None,
    });
    Ok(())
}

/// Keeps all that arrives up to the reply, and the reply unless it is a refusal.
async fn ask(
    link: &mut Link,
    request: Request,
    received: &mut Vec<Incoming>,
) -> Result<Result<(), Refusal>> {
    link.send(request);
    loop {
        match link.next().await? {
            Incoming::Reply(_, Event::Error(refusal)) => {
                return Ok(Err(refusal));
            }
            reply @ Incoming::Reply(..) => {
                received.push(reply);
                return Ok(Ok(()));
            }
            other @ (Incoming::Push(_) | Incoming::Down(_) | Incoming::Up) => received.push(other),
        }
    }
}
