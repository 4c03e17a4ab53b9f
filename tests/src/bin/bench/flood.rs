//! Guests who repeat one command as fast as the server lets them.

use std::time::Duration;

use anyhow::Result;
use futures_util::future::try_join_all;
use parlor_protocol::study::MAX_PLIES;
use parlor_tests::long_game;
use serde_json::{Value, json};
use tokio::time::timeout;

use crate::{browser::Browser, load::gather, subject::Subject};

/// Each command that a guest may send, in its costliest form. A `match` or a `tournament` is filled in.
pub fn commands() -> Vec<Value> {
    let plain = [
        "ping",
        "games",
        "cards",
        "tv",
        "results",
        "tournaments",
        "study_stop",
        "nonsense",
    ];
    let on_match = ["watch", "leave", "history", "export", "line"];
    let on_tournament = ["tournament", "tournament_unfollow"];
    let mut all = vec![
        json!({"cmd": "qr", "text": "x".repeat(300)}),
        json!({"cmd": "list", "limit": 1000, "follow": true}),
        json!({"cmd": "leaderboard", "game": "morris"}),
        json!({"cmd": "profile", "name": "pest"}),
        json!({"cmd": "lesson", "game": "onitama"}),
        json!({"cmd": "rules", "game": "tribe"}),
        json!({"cmd": "tournament_export", "tournament": null, "format": "games"}),
    ];
    all.extend(plain.map(|cmd| json!({"cmd": cmd})));
    all.extend(on_match.map(|cmd| json!({"cmd": cmd, "match": null})));
    all.extend(on_tournament.map(|cmd| json!({"cmd": cmd, "tournament": null})));
    all
}

pub async fn flood(
    subject: &Subject,
    mut command: Value,
    time: Duration,
    shrink: u32,
) -> Result<()> {
    let count = |full: u32| full.div_ceil(shrink).max(2);
    let mut pest = subject.browse(Some("pest")).await?;
    let mut people = Vec::new();
    if let Some(id) = command.get_mut("match") {
        *id = long_match(&mut pest, count(MAX_PLIES)).await?;
    } else if let Some(id) = command.get_mut("tournament") {
        (*id, people) = tournament(subject, &mut pest, count(64)).await?;
    } else if command["cmd"] == "list" || command["cmd"] == "tv" {
        for _ in 0..count(1000) {
            pest.ask(json!({"cmd": "create", "game": "morris"})).await?;
        }
    }
    people.push(pest);
    let command = command.to_string();
    let mut guests = gather(count(32), async |_| subject.browse(None).await).await?;
    let flooding = try_join_all(guests.iter_mut().map(|guest| guest.flood(&command)));
    tokio::select! {
        flooded = timeout(time, flooding) => flooded.map_or(Ok(()), |failed| failed.map(drop)),
        dropped = try_join_all(people.iter_mut().map(Browser::idle)) => dropped.map(drop),
    }
}

async fn long_match(pest: &mut Browser, plies: u32) -> Result<Value> {
    let (create, moves) = long_game(plies);
    let id = pest.ask(create).await?["match"].take();
    for action in moves {
        pest.ask(json!({"cmd": "move", "match": id, "move": action}))
            .await?;
    }
    Ok(id)
}

/// A round robin that has begun, and its players.
async fn tournament(
    subject: &Subject,
    pest: &mut Browser,
    players: u32,
) -> Result<(Value, Vec<Browser>)> {
    let open = json!({"cmd": "tournament_open", "format": "round_robin", "game": "morris", "players": players});
    let id = pest.ask(open).await?["tournament"].take();
    let enter = async |number| {
        let mut entrant = subject.browse(Some(&format!("entrant {number}"))).await?;
        entrant
            .ask(json!({"cmd": "tournament_enter", "tournament": id}))
            .await?;
        Ok(entrant)
    };
    let entrants = gather(players, enter).await?;
    Ok((id, entrants))
}
