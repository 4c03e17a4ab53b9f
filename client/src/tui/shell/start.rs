//! From the command line to the first screen.

use anyhow::Result;
use parlor_protocol::{
    Code, Event, Id, Landing, MatchRequest, Refusal, Request, TournamentCommand, TournamentRequest,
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
enum FirstStep {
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

fn plan(start: Start) -> Result<(Destination, FirstStep)> {
    Ok(match start {
        Start::Menu => (local()?, FirstStep::Home),
        Start::Host(server) => (Destination::Embedded(server), FirstStep::Home),
        Start::Play {
            setup,
            seats,
            server,
        } => {
            let (target, setup) = Launch::place(*setup, seats, server)?;
            (target, FirstStep::Request(Request::create(setup)))
        }
        Start::Visit {
            server: None,
            watching,
            ..
        } => (local()?, FirstStep::Page(Route::Servers { watching })),
        Start::Visit {
            server: Some(target),
            landing,
            watching,
        } => {
            let first_step = match landing {
                Landing::Match(id) => FirstStep::Visit { id, watching },
                Landing::Tournament(id) => FirstStep::Page(Route::tournament(id, watching)),
                Landing::Lobby | Landing::Study(_) | Landing::Position(..) => {
                    match landing.studied() {
                        Some(source) => FirstStep::Page(Route::studying(source)),
                        None if watching => FirstStep::Page(Route::Tv),
                        None => FirstStep::Home,
                    }
                }
            };
            (target, first_step)
        }
        Start::Replay(target, game) => (target, FirstStep::Replay(game)),
    })
}

/// What the command line asks for is tried before the screen is taken over, so that a failure is one
/// line in the user's shell. Only what a dialog can mend is left to one.
pub async fn start(start: Start, connector: &mut Connector, app: &mut App) -> Result<()> {
    let only_watches = matches!(start, Start::Visit { watching: true, .. });
    let (target, mut first_step) = plan(start)?;
    if connector.lacks_name_for(&target) && !only_watches {
        postpone(first_step, connector, app).await?;
        connector.connect(target, app);
        return Ok(());
    }
    let mut link = match connector.dial(target.clone()).await {
        Ok(link) => link,
        Err(error)
            if matches!(
                error.code(),
                Some(Code::NameTaken | Code::BadRequest | Code::Password)
            ) =>
        {
            postpone(first_step, connector, app).await?;
            app.failed(&error.into());
            return Ok(());
        }
        Err(error) => return Err(error.into()),
    };
    let mut received = Vec::new();
    if let FirstStep::Request(request) = &first_step {
        ask(&mut link, request.clone(), &mut received).await??;
    }
    if let FirstStep::Visit { id, watching } = first_step {
        let enter = Request::enter(id, watching);
        if let Err(refusal) = ask(&mut link, enter, &mut received).await? {
            let follow = TournamentRequest::Command(id, TournamentCommand::Follow);
            ask(&mut link, follow.into(), &mut received)
                .await?
                .map_err(|_| refusal)?;
            first_step = FirstStep::Page(Route::tournament(id, watching));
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
    match first_step {
        FirstStep::Page(route) => app.perform(route.into()),
        FirstStep::Replay(games) => app.replay(games),
        FirstStep::Home | FirstStep::Request(_) | FirstStep::Visit { .. } => {}
    }
    Ok(())
}

/// Starts on this machine, and leaves the first step for when a dialog has led to the server.
async fn postpone(first_step: FirstStep, connector: &mut Connector, app: &mut App) -> Result<()> {
    let home = local()?;
    let link = connector.launch().caller(home.clone()).link().await?;
    connector.adopt(link, home, app);
    app.on_arrival(match first_step {
        FirstStep::Page(route) => Some(route.into()),
        FirstStep::Request(request) => Some(Intent::send(request)),
        FirstStep::Visit { id, watching } => Some(Route::Find { id, watching }.into()),
        FirstStep::Home | FirstStep::Replay(_) => None,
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
