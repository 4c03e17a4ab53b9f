//! The deadlines of games over days. They are in the store, so such a game needs no memory while it waits.

use std::{rc::Rc, time::Duration};

use parlor_protocol::Refusal;
use tokio::time::sleep;

use super::{effects::undecided, room::Room, runner::Runner};
use crate::{
    hub::time::GameTime,
    matches::{Entry, Match},
    store::{Key, Rows, Write},
};

/// How often the uptime is saved while any deadline runs. After a restart, a player has up to this much more.
const SAVE_EVERY: Duration = Duration::from_secs(60);
/// A clock in memory starts after the commit, and allows for the network, so it runs out a moment after its deadline.
const SLACK: Duration = Duration::from_secs(1);

/// What stores the deadline of a match as it stands. `None` unless it is a game over days.
pub fn rows(key: Key, state: &Match, time: &GameTime) -> Option<Rows> {
    state.header().info.is_over_days().then(|| -> Rows {
        let now = time.now();
        let uptime = time.uptime_at(now);
        let left = state.awaited().and(state.time_left(now));
        Box::new(move |db| {
            db.save_uptime(uptime)?;
            db.set_deadline(key, left.map(|left| uptime + left))
        })
    })
}

/// The same for the match as an entry will leave it.
pub fn rows_after(room: &Room, entry: &Entry, time: &GameTime) -> Result<Option<Rows>, Refusal> {
    if !room.state().header().info.is_over_days() {
        return Ok(None);
    }
    let (mut next, now) = (room.state().clone(), time.now());
    next.set_paused(false, now);
    next.apply(entry, now).map_err(undecided)?;
    Ok(rows(room.key(), &next, time))
}

/// Ends each game whose deadline passes, for ever.
pub async fn watch(runner: Rc<Runner>) {
    loop {
        // A failure of the store has been logged, and the next look tries again.
        let wait = end_overdue(&runner).await.unwrap_or(SAVE_EVERY);
        sleep(wait).await;
    }
}

/// Says how long it is until the next look.
async fn end_overdue(runner: &Rc<Runner>) -> Result<Duration, Refusal> {
    let (store, uptime) = (&runner.store, runner.context.time.uptime_at(runner.now()));
    let passed = uptime.saturating_sub(SLACK);
    let found = store.read(move |db| Ok((db.overdue(passed)?, db.first_deadline_after(passed)?)));
    let (overdue, next) = found.await?;
    if overdue.is_empty() && next.is_none() {
        return Ok(SAVE_EVERY);
    }
    store
        .write(Write::rows(move |db| db.save_uptime(uptime)))
        .await?;
    for id in overdue {
        // One that is damaged must not keep the others going.
        if let Ok(room) = runner.room(id).await {
            runner.impose(&room, |referee| referee.flag()).await?;
        }
    }
    let until_next = next.map_or(SAVE_EVERY, |next| next - passed);
    Ok(until_next.clamp(SLACK, SAVE_EVERY))
}
