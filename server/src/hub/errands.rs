//! What a match does by itself: its computers play, and its clocks run out.

use std::{rc::Rc, time::Duration};

use parlor_engine::Question;
use parlor_games::{Dice, Stream};
use parlor_protocol::{Action, Event, Level};
use tokio::{
    task::{spawn_local, yield_now},
    time::{Instant, sleep, sleep_until, timeout},
};

use super::{Hub, Room, Task, now};
use crate::matches::{Change, Match};

/// The longest that a computer thinks, however large the board.
const THINKING: Duration = Duration::from_secs(2);
/// How soon a change is tried again after the store failed.
const RETRY: Duration = Duration::from_secs(1);

impl Hub {
    pub(super) fn pauses_unwatched(&self, room: &Room) -> bool {
        let state = room.state.borrow();
        state.is_between_computers() && state.header().info.tournament.is_none()
    }

    /// Starts the errand that the match needs now, and so cancels one that is out of date.
    pub(super) fn drive(self: &Rc<Self>, room: &Rc<Room>) {
        let (state, version) = (room.state.borrow(), room.version.get());
        let due = state
            .due()
            .filter(|_| !(room.is_empty() && self.pauses_unwatched(room)));
        let (level, left) = (
            due.and_then(|seat| state.seats()[seat as usize].level()),
            state
                .header()
                .info
                .clock
                .and_then(|_| state.time_left(now())),
        );
        let mut errand = room.errand.borrow_mut();
        if due.is_none() || (level.is_none() && left.is_none()) {
            *errand = None;
        } else if errand
            .as_ref()
            .is_none_or(|(begun_at, _)| *begun_at != version)
        {
            let (hub, room) = (self.clone(), room.clone());
            let task = Task::spawn(async move {
                let action = match level {
                    Some(level) => hub.think(&room, level, left).await,
                    None => {
                        sleep(left.unwrap_or_default()).await;
                        None
                    }
                };
                // This task may be cancelled at any await, and a commit must not be.
                spawn_local(hub.conclude(room, version, action));
            });
            *errand = Some((version, task));
        }
    }

    async fn think(
        self: &Rc<Self>,
        room: &Rc<Room>,
        level: Level,
        left: Option<Duration>,
    ) -> Option<Action> {
        let started = Instant::now();
        let (question, mut dice, pace, share) = {
            let state = room.state.borrow();
            let (table, header) = (state.table(), state.header());
            let increment = header
                .info
                .clock
                .map_or(Duration::ZERO, |clock| clock.increment());
            let share = left.map(|left| (left / 30 + increment / 2).min(left / 4));
            let pace =
                Duration::from_millis(header.pace_ms.into()).min(share.unwrap_or(Duration::MAX));
            (
                Question::at(table, table.ply()),
                Dice::new(header.seed, Stream::Computer(table.ply())),
                pace,
                share,
            )
        };
        let any = dice.clone().pick(&question.game.actions());
        let thought = async {
            if level == Level::Best && question.is_solved() {
                self.pool
                    .solved(|percent| drop(self.publish(room, &Event::Solving(percent), None)))
                    .await;
            }
            let time = share.map_or(THINKING, |share| share.min(THINKING));
            self.pool
                .think(time, move |engine, budget| {
                    engine.choose(level, &question, &budget, &mut dice)
                })
                .await?
        };
        let action = match left {
            _ if level == Level::Random => any,
            // On a pool this busy, any move is better than a fallen flag.
            Some(left) => timeout(left / 2, thought).await.ok().flatten().or(any),
            None => thought.await.or(any),
        };
        if pace.is_zero() {
            yield_now().await
        } else {
            sleep_until(started + pace).await
        }
        action
    }

    async fn conclude(self: Rc<Self>, room: Rc<Room>, version: u64, action: Option<Action>) {
        let decide = |state: &Match| {
            state
                .flag(now())
                .or(action.map(Change::Play))
                .filter(|_| room.version.get() == version)
        };
        if self.impose(&room, decide).await.is_err() {
            sleep(RETRY).await;
        }
        if room.version.get() == version {
            room.errand.take();
            self.drive(&room);
        }
    }
}
