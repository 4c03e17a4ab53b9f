//! Plays a saved game on a server, which checks every action.

use anyhow::{Context, Result, bail};
use parlor_protocol::{Command, Event, MatchEvent, MatchState, Occupant, Play, Ply, Request, text};
use parlor_records::SavedGame;

use crate::net::Connection;

pub struct Replay {
    /// The match at its end, with the file's players and result.
    pub state: MatchState,
    /// From the start on.
    pub plies: Vec<Ply>,
}

/// One of a file's games.
pub struct Titled {
    /// Who played, the score, and the event, round and date.
    pub title: String,
    pub replay: Replay,
    /// Its text, if that has variations, comments or marks.
    pub annotated: Option<String>,
}

pub async fn replay_all(games: &[SavedGame], connection: &mut Connection) -> Result<Vec<Titled>> {
    let mut all = Vec::new();
    for (number, game) in (1..).zip(games) {
        let replay = match play(game, connection).await {
            Err(error) if games.len() > 1 => return Err(error.context(format!("game {number}"))),
            replay => replay?,
        };
        let [first, second] = replay.state.names();
        let score = replay.state.now.result.map_or("*", |result| result.score());
        let title = format!("{first} - {second}  {score}  {}", game.occasion.join(", "));
        let title = title.trim_end().into();
        let annotated = game.annotated_text.clone();
        all.push(Titled {
            title,
            replay,
            annotated,
        });
    }
    Ok(all)
}

async fn play(saved: &SavedGame, connection: &mut Connection) -> Result<Replay> {
    let create = Request::create(saved.setup.clone());
    let created = connection.ask(&create).await;
    let Event::Match(MatchEvent::Snapshot(state)) = created.context("the game cannot start")?
    else {
        bail!("the server did not start the game")
    };
    let mut state = *state;
    let id = state.id();
    let mut plies = vec![live_ply(&state)];
    for (line, action) in &saved.actions {
        let play = Play::text(action);
        let request = Request::command(id, Command::Move { play, rev: None });
        let reply = connection.ask(&request).await;
        let reply = reply.with_context(|| format!("line {line}: {}", text::quote(action)))?;
        if let Event::Match(change) = reply {
            state.apply(&change);
        }
        plies.push(live_ply(&state));
    }

    // Left unfinished, the match would be pushed to the next connection as one to go on with.
    if state.now.result.is_none() {
        let abort = Request::command(id, Command::Abort);
        if let Event::Match(MatchEvent::Update(update)) = connection.ask(&abort).await? {
            state.now.rev = update.rev;
        }
    }

    state.now.result = saved.settle(state.now.result)?;
    // A file does not say what its run counted for.
    state.now.run = None;
    for (seat, name) in state.roster.seats.iter_mut().zip(&saved.players) {
        *seat = Occupant::named(name.as_deref().unwrap_or_default()).unwrap_or(Occupant::Open);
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
