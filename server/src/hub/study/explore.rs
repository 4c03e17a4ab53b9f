//! The value of every action of a position: once, or ever sharper for an analysis board.

use std::time::Duration;

use parlor_engine::{Budget, Question};
use parlor_games::AnyGame;
use parlor_protocol::{Refusal, StudyEvent, Variant, study::Exploration};

use super::asker::Asker;
use crate::{hub::matches::Inquiry, session::Search};

/// A single answer searches this many positions, or else for this long.
const NODES: u64 = 2_000_000;
const LONGEST: Duration = Duration::from_secs(3);
/// The milliseconds of each search for a board. Each starts with what the last one learned, and between them
/// the pool is free for others.
const SLICES: [u64; 11] = [20, 100, 300, 600, 1000, 2000, 2000, 2000, 2000, 2000, 2000];

pub async fn explore(
    asker: &Asker,
    variant: Variant,
    position: &str,
    follow: bool,
) -> Result<Exploration, Refusal> {
    asker.check_coach(variant)?;
    let game = AnyGame::parse(variant, position)?;
    asker.admit(Inquiry::Chosen(game)).await?;
    asker.stop(Search::Exploration);
    let mut first = if follow {
        search(asker, variant, game, Duration::from_millis(SLICES[0]), None).await?
    } else {
        search(asker, variant, game, LONGEST, Some(NODES)).await?
    };
    first.last = first.exact || !follow;
    if !first.last {
        asker.start(
            Search::Exploration,
            sharpen(asker.clone(), game, first.clone()),
        );
    }
    Ok(first)
}

async fn search(
    asker: &Asker,
    variant: Variant,
    game: AnyGame,
    time: Duration,
    nodes: Option<u64>,
) -> Result<Exploration, Refusal> {
    let question = Question::new(game);
    asker.read_ending(&question).await;
    let found = asker.think(question.is_solved(), time, move |engine, budget| {
        engine.explore(&question, &Budget { nodes, ..budget })
    });
    let found = found.await?;
    // A game with a clock may have begun meanwhile.
    asker.check_coach(variant)?;
    let mut exploration = Exploration::new(variant, game.position().into(), game.turn());
    exploration.candidates = found.candidates;
    exploration.depth = found.depth;
    exploration.exact = found.exact;
    Ok(exploration)
}

async fn sharpen(asker: Asker, game: AnyGame, mut best: Exploration) {
    for millis in &SLICES[1..] {
        let time = Duration::from_millis(*millis);
        let Ok(next) = search(&asker, best.variant, game, time, None).await else {
            break;
        };
        if next.exact {
            best = next;
            break;
        }
        if next.depth > best.depth {
            best = next;
            asker.push(StudyEvent::Explored(best.clone()));
        }
    }
    best.last = true;
    asker.push(StudyEvent::Explored(best));
}
