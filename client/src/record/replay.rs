//! Plays a saved game on a server, which checks every action.

use anyhow::{Context, Result, bail, ensure};
use parlor_protocol::{Command, Event, MatchState, Occupant, Outcome, Play, Ply, Request, text};

use super::read::Saved;
use crate::net::Connection;

pub struct Replay {
    /// The match at its end, with the file's players and result.
    pub state: MatchState,
    /// From the start on.
    pub plies: Vec<Ply>,
}

pub async fn replay(saved: &Saved, connection: &mut Connection) -> Result<Replay> {
    let create = Request::Create(saved.setup.clone().into());
    let created = connection.ask(&create).await;
    let Event::Snapshot(state) = created.context("the game cannot start")? else {
        bail!("the server did not start the game")
    };
    let mut state = *state;
    let id = state.id();
    let mut plies = vec![live_ply(&state)];
    for (line, action) in &saved.actions {
        let play = Play::text(action);
        let request = Request::Match(id, Command::Move { play, rev: None });
        let reply = connection.ask(&request).await;
        state.apply(&reply.with_context(|| format!("line {line}: {}", text::quote(action)))?);
        plies.push(live_ply(&state));
    }

    // Left unfinished, the match would be pushed to the next connection as one to go on with.
    if state.now.result.is_none() {
        let abort = Request::Match(id, Command::Abort);
        if let Event::Update(update) = connection.ask(&abort).await? {
            state.now.rev = update.rev;
        }
    }

    let found = saved.actions.len();
    ensure!(
        saved.plies.is_none_or(|plies| plies == found),
        "the tag PlyCount differs from the {found} actions in the file"
    );
    state.now.result = result(saved.result, state.now.result)?;
    for (seat, name) in state.roster.seats.iter_mut().zip(&saved.players) {
        *seat = occupant(name.as_deref().unwrap_or_default());
    }
    Ok(Replay { state, plies })
}

fn live_ply(state: &MatchState) -> Ply {
    Ply {
        ply: state.now.ply,
        view: state.now.view.clone(),
        notes: state.now.notes.clone(),
    }
}

/// The result that the tags say and the actions reach, if they agree.
fn result(said: Option<Outcome>, reached: Option<Outcome>) -> Result<Option<Outcome>> {
    match (said, reached) {
        (Some(said), Some(reached)) if said != reached => bail!(
            "the tags say {} {}, but the actions lead to {} {}",
            said.score(),
            said.reason,
            reached.score(),
            reached.reason
        ),
        (Some(said), None) if said.reason.is_by_rule() => bail!(
            "the tags say that the game ended by {}, but the actions stop before that",
            said.reason
        ),
        _ => Ok(reached.or(said)),
    }
}

fn occupant(name: &str) -> Occupant {
    if let Ok(level) = name.parse() {
        return Occupant::Computer(level);
    }
    name.parse().map_or(Occupant::Open, Occupant::Person)
}
