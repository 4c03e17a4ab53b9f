//! Plays a saved game on a server, which checks every action.

use anyhow::{Context, Result, bail, ensure};
use parlor_protocol::{Command, Event, MatchState, Occupant, Play, Ply, Request, text};

use super::Saved;
use crate::net::Connection;

pub struct Replay {
    /// The match at its end, with the file's players and result.
    pub state: MatchState,
    /// From the start on.
    pub plies: Vec<Ply>,
}

pub async fn replay(saved: &Saved, connection: &mut Connection) -> Result<Replay> {
    let created = connection
        .ask(&Request::Create(saved.setup.clone().into()))
        .await
        .context("the game cannot start")?;
    let Event::Snapshot(mut state) = created else {
        bail!("the server did not start the game")
    };
    let ply = |state: &MatchState| Ply {
        ply: state.now.ply,
        view: state.now.view.clone(),
        notes: state.now.notes.clone(),
    };
    let mut plies = vec![ply(&state)];
    for (line, action) in &saved.actions {
        let request = Request::Match(
            state.id(),
            Command::Move {
                play: Play::text(action),
                rev: None,
            },
        );
        state.apply(
            &connection
                .ask(&request)
                .await
                .with_context(|| format!("line {line}: {}", text::quote(action)))?,
        );
        plies.push(ply(&state));
    }

    // Left unfinished, the match would be pushed to the next connection as one to go on with.
    if state.now.result.is_none() {
        let reached = connection
            .ask(&Request::Match(state.id(), Command::Abort))
            .await?;
        state.now.rev = if let Event::Update(update) = reached {
            update.rev
        } else {
            state.now.rev
        };
    }

    let found = saved.actions.len();
    ensure!(
        saved.plies.is_none_or(|plies| plies == found),
        "the tag PlyCount differs from the {found} actions in the file"
    );
    match (saved.result, state.now.result) {
        (Some(said), Some(reached)) if said != reached => {
            bail!(
                "the tags say {} {}, but the actions lead to {} {}",
                said.score(),
                said.reason,
                reached.score(),
                reached.reason
            )
        }
        (Some(said), None) if said.reason.is_by_rule() => {
            bail!(
                "the tags say that the game ended by {}, but the actions stop before that",
                said.reason
            )
        }
        _ => state.now.result = state.now.result.or(saved.result),
    }
    for (seat, name) in state.roster.seats.iter_mut().zip(&saved.players) {
        let name = name.as_deref().unwrap_or_default();
        *seat = name
            .parse()
            .map(Occupant::Computer)
            .or_else(|_| name.parse().map(Occupant::Person))
            .unwrap_or(Occupant::Open);
    }
    Ok(Replay {
        state: *state,
        plies,
    })
}
