//! Plain mode: line-by-line prompts, for pipes and screen readers.

mod analysis;
mod arguments;
mod commands;
mod console;
mod draw;
mod game;
mod invite;
mod lesson;
mod lobby;
mod menu;
mod narrate;
mod orders;
mod readers;
mod report;
mod session;
mod start;
mod study;

use anyhow::Result;
use orders::Purpose;
use start::Plain;

use crate::launch::{Launch, Start};

pub async fn run(launch: Launch, start: Start) -> Result<()> {
    let mut plain = Plain::new(launch);
    match start {
        Start::Menu => menu::run(&mut plain).await,
        Start::Play {
            setup,
            seats,
            server,
        } => plain.play(*setup, seats, server).await,
        Start::Host(server) => plain.host(server).await,
        Start::Visit {
            server,
            landing,
            watching,
        } => {
            let purpose = if watching {
                Purpose::Watch
            } else {
                Purpose::Play
            };
            plain.visit(server, landing, purpose).await
        }
        Start::Replay(_, games) => plain.replay(&games).await,
    }
}
