//! Commentary: the engine's view of a match, for its spectators. It thinks only while somebody watches.

use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
    time::Duration,
};

use parlor_engine::{Budget, Question, review::severity};
use parlor_games::{AnyGame, Table};
use parlor_protocol::{
    Action, Event, Id, MatchEvent, Seat, Value, Variant,
    commentary::{Commentary, TurningPoint},
    study::Severity,
};
use tokio::task::{spawn_local, yield_now};

use super::{fair_play::Inquiry, room::Room, runner::Runner};
use crate::{
    hub::people::closed_variants,
    session::{Session, SharedEvent},
};

/// Each position is searched for this many others, or else for this long.
const NODES: u64 = 150_000;
const LONGEST: Duration = Duration::from_millis(300);
/// It skips to the present once it is this many plies behind the players.
const MOST_BEHIND: u32 = 8;
const TURNING_POINTS_KEPT: usize = 10;

/// What a match with commentary keeps of it.
#[derive(Default)]
pub struct Commentator {
    notes: RefCell<Notes>,
    /// The spectators who have yet to hear the latest.
    owed: RefCell<Vec<Weak<Session>>>,
    is_at_work: Cell<bool>,
}

#[derive(Default)]
struct Notes {
    latest: Option<Judged>,
    turning_points: Vec<TurningPoint>,
}

/// A position, and what it is worth to the side to act.
#[derive(Clone, Copy)]
struct Judged {
    ply: u32,
    game: AnyGame,
    value: Value,
    best: Option<Action>,
}

impl Judged {
    fn value_for(&self, seat: Seat) -> Value {
        if seat == self.game.turn() {
            self.value
        } else {
            -self.value
        }
    }

    /// Whether it is still a position of the game, which an undo can change.
    fn is_of(&self, table: &Table) -> bool {
        self.ply <= table.ply() && table.game_at(self.ply) == self.game
    }
}

impl Notes {
    /// The ply to judge next, if any. What has been undone is forgotten.
    fn next_ply(&mut self, table: &Table) -> Option<u32> {
        if self.latest.take_if(|it| !it.is_of(table)).is_some() {
            let stands = |point: &TurningPoint| {
                table.actions().nth(point.ply as usize - 1) == Some(point.action)
            };
            let kept = self.turning_points.iter().take_while(|it| stands(it));
            self.turning_points.truncate(kept.count());
        }
        match self.latest {
            Some(latest) if latest.ply == table.ply() => None,
            Some(latest) if table.ply() - latest.ply <= MOST_BEHIND => Some(latest.ply + 1),
            Some(_) | None => Some(table.ply()),
        }
    }

    /// `action` has led to the position.
    fn add(&mut self, now: Judged, action: Option<Action>) {
        let before = self.latest.replace(now).filter(|it| it.ply + 1 == now.ply);
        let Some((before, action)) = before.zip(action) else {
            return;
        };
        let seat = before.game.turn();
        let after = now.value_for(seat);
        // After the engine's own choice, a fall in value is only what it has seen since.
        if before.best != Some(action)
            && severity(&before.game, before.value, after) == Some(Severity::Blunder)
        {
            self.turning_points.push(TurningPoint {
                ply: now.ply,
                seat,
                action,
                before: before.value,
                after,
            });
        }
        if self.turning_points.len() > TURNING_POINTS_KEPT {
            self.turning_points.remove(0);
        }
    }

    fn commentary(&self, id: Id) -> Option<Commentary> {
        self.latest.map(|latest| Commentary {
            id,
            ply: latest.ply,
            value: latest.value_for(Seat::One),
            turning_points: self.turning_points.clone(),
        })
    }
}

/// Brings the commentary up to date with a match that has changed, if it has any.
pub fn follow(runner: &Rc<Runner>, room: &Rc<Room>) {
    if let Some(commentator) = room.commentator()
        && !commentator.is_at_work.replace(true)
    {
        spawn_local(work(runner.clone(), room.clone()));
    }
}

/// Has a newcomer told the latest, after the snapshot that they are about to get.
pub fn greet(runner: &Rc<Runner>, room: &Rc<Room>, session: &Rc<Session>) {
    if let Some(commentator) = room.commentator() {
        let (mut owed, newcomer) = (commentator.owed.borrow_mut(), Rc::downgrade(session));
        if !owed.iter().any(|other| other.ptr_eq(&newcomer)) {
            owed.push(newcomer);
        }
        follow(runner, room);
    }
}

async fn work(runner: Rc<Runner>, room: Rc<Room>) {
    let Some(commentator) = room.commentator() else {
        return;
    };
    while room.audience().spectator_count() > 0 && !room.state().is_waiting() {
        let due = commentator
            .notes
            .borrow_mut()
            .next_ply(room.state().table());
        if let Some(ply) = due {
            let Some(judged) = judge(&runner, &room, ply).await else {
                break;
            };
            let state = room.state();
            if judged.is_of(state.table()) {
                let last = (ply as usize).checked_sub(1);
                let action = last.and_then(|last| state.table().actions().nth(last));
                commentator.notes.borrow_mut().add(judged, action);
                let all = room.audience().spectators(usize::MAX);
                commentator
                    .owed
                    .replace(all.iter().map(Rc::downgrade).collect());
            }
        } else if commentator.owed.borrow().is_empty() {
            break;
        }
        tell(&runner, &room, commentator).await;
    }
    commentator.owed.take();
    commentator.is_at_work.set(false);
}

async fn judge(runner: &Runner, room: &Room, ply: u32) -> Option<Judged> {
    let (pool, question) = (&runner.pool, Question::at(room.state().table(), ply));
    let game = question.game;
    if question.is_solved() {
        pool.solved(|_| {}).await;
    }
    let verdict = pool.think_for(None, LONGEST, move |engine, budget| {
        let nodes = Some(NODES);
        engine.analyse(&question, &Budget { nodes, ..budget })
    });
    verdict.await.map(|verdict| Judged {
        ply,
        game,
        value: verdict.value,
        best: verdict.best,
    })
}

async fn tell(runner: &Rc<Runner>, room: &Room, commentator: &Commentator) {
    let (latest, commentary) = {
        let notes = commentator.notes.borrow();
        (notes.latest, notes.commentary(room.id()))
    };
    let Some((latest, commentary)) = latest.zip(commentary) else {
        return;
    };
    let event = SharedEvent::from(Event::from(MatchEvent::Commentary(commentary.into())));
    let variant = room.state().header().info.variant;
    for session in commentator.owed.take().iter().filter_map(Weak::upgrade) {
        if is_unaided(runner, &session, variant, latest.game).await && is_onlooker(room, &session) {
            room.audience().settle();
            session.queue_watched(room.id(), &event);
            session.flush();
        }
        yield_now().await;
    }
}

/// Whether it is in the match, and its person has no seat there, even one that is lent to a computer.
fn is_onlooker(room: &Room, session: &Session) -> bool {
    let holds = |seat| room.state().holder(seat) == Some(session.name());
    room.audience().contains(session) && !Seat::ALL.into_iter().any(holds)
}

/// Whether the engine's word on this position is no help in a game that this person is playing elsewhere.
async fn is_unaided(
    runner: &Rc<Runner>,
    session: &Session,
    variant: Variant,
    game: AnyGame,
) -> bool {
    let (contests, played) = (runner.rights.contests_of(session.name()), variant.game());
    let closed = closed_variants(&contests);
    let inquiry = Inquiry::Passed(game);
    closed.iter().all(|other| other.game() != played)
        && inquiry.admit(runner, session.name(), None).await.is_ok()
}

#[cfg(test)]
mod tests {
    use parlor_games::Start;

    use super::*;

    #[test]
    fn a_blunder_is_noted_unless_it_was_the_best_and_is_forgotten_once_undone() {
        let start = AnyGame::new(Start::new(Variant::Six, 0)).unwrap();
        let (at_start, action) = (Table::new(start, false), start.actions()[0]);
        let mut moved = at_start.clone();
        moved.play(action).unwrap();
        let judged = |ply, value, best| Judged {
            ply,
            game: moved.game_at(ply),
            value,
            best,
        };
        for (best, turning_points) in [(Some(action), 0), (None, 1)] {
            let mut notes = Notes::default();
            notes.add(judged(0, Value::Draw, best), None);
            assert_eq!(notes.next_ply(&moved), Some(1));
            notes.add(judged(1, Value::Win(9), None), Some(action));
            assert_eq!(notes.next_ply(&moved), None);
            let told = notes.commentary(Id::from_number(1, 4)).unwrap();
            assert_eq!(told.value, Value::Loss(9));
            assert_eq!(told.turning_points.len(), turning_points);

            assert_eq!(notes.next_ply(&at_start), Some(0));
            assert_eq!(notes.turning_points, []);
        }
    }
}
