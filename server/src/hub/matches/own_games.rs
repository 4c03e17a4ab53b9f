//! What someone who has been away must hear of their games: which wait for them, and which have ended.

use std::rc::Rc;

use parlor_protocol::{LobbyEvent, Name, Refusal, Turn, millis};

use super::{invitations::challenges_to, runner::Runner};
use crate::{session::Session, store::Write};

/// The endings that one connection is told. The next gets the rest.
const MOST_ENDINGS: usize = 100;

/// The games for two in which this person is to move against another, the most pressing first, and then the
/// challenges to them.
pub async fn turns(runner: &Rc<Runner>, name: &Name) -> Result<Vec<Turn>, Refusal> {
    let (person, mut turns) = (name.clone(), Vec::new());
    let all = u32::MAX as usize;
    for id in runner
        .store
        .read(move |db| db.unfinished(&person, all))
        .await?
    {
        // One that is damaged has been logged.
        let Ok(room) = runner.room(id).await else {
            continue;
        };
        let state = room.state();
        let has_opponent = state.seats().iter().any(|it| it.person() != Some(name));
        if has_opponent && state.awaited() == Some(name) {
            let (info, now) = (&state.header().info, runner.now());
            // As the clock shows it.
            let left = state
                .time_left(now)
                .map(|it| it.saturating_sub(state.free_time(now)));
            turns.push(Turn {
                chosen: state.header().chosen(),
                id,
                variant: info.variant,
                seats: state.seats().to_vec(),
                clock: info.clock,
                ply: state.table().ply(),
                time_left_ms: left.map(millis),
            });
        }
    }
    turns.sort_by_key(|turn| turn.time_left_ms.unwrap_or(u32::MAX));
    let challenges = challenges_to(runner, name).await?;
    turns.extend(challenges.into_iter().map(Turn::from));
    Ok(turns)
}

/// Tells a new connection how the games ended that its person was not there for.
pub async fn tell_endings(runner: &Rc<Runner>, session: &Session) -> Result<(), Refusal> {
    let (store, name) = (&runner.store, session.name().clone());
    let ids = store.read(move |db| db.untold(&name, MOST_ENDINGS)).await?;
    for &id in &ids {
        session.wait_for_room().await;
        if let Ok(room) = runner.room(id).await
            && room.is_finished()
        {
            session.push(LobbyEvent::Ended(room.whole_state().into()));
        }
    }
    if !ids.is_empty() && !session.is_closed() {
        let name = session.name().clone();
        let told = Write::rows(move |db| ids.iter().try_for_each(|&id| db.mark_told(&name, id)));
        // A full disk keeps nobody out. They are told again next time.
        let _ = store.write(told).await;
    }
    Ok(())
}
