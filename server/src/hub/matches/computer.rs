//! A computer player's turn: how long it may think, and what it plays if it cannot.

use std::{rc::Rc, time::Duration};

use parlor_engine::Question;
use parlor_games::{Dice, Stream};
use parlor_protocol::{Code, Level, PeopleEvent, StudyEvent};
use tokio::{
    task::yield_now,
    time::{Instant, sleep, sleep_until, timeout},
};

use super::{fair_play::ComputersTurn, room::Room, runner::Runner};
use crate::matches::Change;

/// The longest that a computer thinks, however large the board.
const THINKING: Duration = Duration::from_secs(2);
/// How often one that may not play looks whether it may now.
const LOOK_AGAIN: Duration = Duration::from_secs(1);

/// The part of its time `left` that a computer spends on one action.
fn share(left: Duration, increment: Duration) -> Duration {
    (left / 30 + increment / 2).min(left / 4)
}

/// Says why the computer does not play, and waits until it may.
async fn wait(runner: &Rc<Runner>, room: &Room, turn: &ComputersTurn) {
    let why = "The computer waits, since its move would help in a game against a person.";
    for asker in turn.askers() {
        runner.people.tell(asker, PeopleEvent::Notice(why.into()));
    }
    loop {
        sleep(LOOK_AGAIN).await;
        if !room.audience().is_empty() && turn.admit(runner).await.is_ok() {
            return;
        }
    }
}

/// What the computer on turn does, no sooner than the match's pace allows. With none, it is to be asked again.
pub async fn choose(
    runner: &Rc<Runner>,
    room: &Room,
    level: Level,
    left: Option<Duration>,
) -> Option<Change> {
    let (pool, started) = (&runner.pool, Instant::now());
    let turn = ComputersTurn::of(&room.state());
    if level != Level::Random
        && let Err(refusal) = turn.admit(runner).await
        && refusal.code == Code::NotAllowed
    {
        let waited = timeout(left.unwrap_or(Duration::MAX), wait(runner, room, &turn)).await;
        // Making a computer wait is no way to beat it. A stand-in for a person still loses on time.
        let is_called_off = waited.is_err() && room.state().rivals().is_none();
        return is_called_off.then_some(Change::ABORTED);
    }
    let (question, mut dice, pace, increment_ms) = {
        let state = room.state();
        let (table, header) = (state.table(), state.header());
        (
            Question::at(table, table.ply()),
            Dice::new(header.seed, Stream::Computer(table.ply())),
            Duration::from_millis(header.pace_ms.into()),
            header
                .info
                .clock
                .map(|it| it.increment_ms(table.game().turn())),
        )
    };
    let allowed = match left.zip(increment_ms) {
        Some((left, gain)) => share(left, Duration::from_millis(gain.into())),
        None => Duration::MAX,
    };

    // The thinking counts towards the share of the person who plays against it, or else set it going.
    let person = {
        let state = room.state();
        let owner = state.header().info.owner.as_ref();
        state.people().next().or(owner).cloned()
    };
    let any = dice.clone().pick(&question.game.actions());
    if level == Level::Best {
        pool.expect_ending(&question);
    }
    let thought = async {
        if level == Level::Best && question.is_solved() {
            let report = |percent| drop(room.publish(StudyEvent::Solving(percent), None));
            pool.solved(report).await;
        }
        let choice = pool.think_for(person, allowed.min(THINKING), move |engine, budget| {
            engine.choose(level, &question, &budget, &mut dice)
        });
        choice.await?
    };
    let action = match left {
        _ if level == Level::Random => any,
        // On a pool this busy, any move is better than a fallen flag.
        Some(left) => timeout(left / 2, thought).await.ok().flatten().or(any),
        None => thought.await.or(any),
    };

    match pace.min(allowed) {
        Duration::ZERO => yield_now().await,
        pace => sleep_until(started + pace).await,
    }
    action.map(Change::Play)
}
