//! The value of every action of a position: once, or ever sharper for an analysis board.

use std::time::Duration;

use parlor_engine::{Budget, Question};
use parlor_games::AnyGame;
use parlor_protocol::{Refusal, StudyEvent, Variant, study::Exploration};
use tokio::time::sleep;

use super::asker::Asker;
use crate::{hub::matches::Inquiry, session::Search};

/// A single answer searches this many positions, or else for this long.
const NODES: u64 = 2_000_000;
const LONGEST: Duration = Duration::from_secs(3);
/// The milliseconds of each search for a board. Each starts with what the last one learned, and between them
/// the pool is free for others.
const SLICES: [u64; 11] = [20, 100, 300, 600, 1000, 2000, 2000, 2000, 2000, 2000, 2000];
/// After those, this is how often a table that is being built is looked at.
const WAIT: Duration = Duration::from_millis(500);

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
    let building = asker.context.pool.building(&question);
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
    exploration.building = building.filter(|_| !found.exact);
    Ok(exploration)
}

/// Once a table has been built, the searches begin again with it.
async fn sharpen(asker: Asker, game: AnyGame, mut best: Exploration) {
    let mut slices = SLICES[1..].iter();
    loop {
        let millis = match slices.next() {
            Some(&millis) => millis,
            None if best.building.is_some() => {
                sleep(WAIT).await;
                SLICES[0]
            }
            None => break,
        };
        let time = Duration::from_millis(millis);
        let Ok(next) = search(&asker, best.variant, game, time, None).await else {
            break;
        };
        if next.exact {
            best = next;
            break;
        } else if best.building.is_some() && next.building.is_none() {
            (best, slices) = (next, SLICES[1..].iter());
        } else if next.depth > best.depth {
            best = next;
        } else if next.building != best.building {
            best.building = next.building;
        } else {
            continue;
        }
        asker.push(StudyEvent::Explored(best.clone()));
    }
    (best.last, best.building) = (true, None);
    asker.push(StudyEvent::Explored(best));
}
