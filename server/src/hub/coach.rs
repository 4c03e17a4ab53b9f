//! Analysis for hints, the evaluation bar and the review of a game.

use std::{rc::Rc, time::Duration};

use parlor_engine::Question;
use parlor_protocol::{Analysis, Code, Event, Game, Id, Refusal};

use super::{Hub, Session, Task};

/// The time for one position: when asked for alone, and as one of many in a review.
const ALONE: Duration = Duration::from_millis(400);
const IN_REVIEW: Duration = Duration::from_millis(80);

impl Hub {
    /// Answers at once and pushes the results, so that the asker's moves never wait for the coach.
    pub(super) async fn analyse(
        self: &Rc<Self>,
        session: &Rc<Session>,
        id: Id,
        from: u32,
        to: u32,
    ) -> Result<Event, Refusal> {
        let room = self.room(id).await?;
        let (rev, last) = {
            let state = room.state.borrow();
            if state.header().info.variant.game() == Game::Tribe {
                return Err(Code::NotAllowed.because(
                    "Save the Tribe has no analysis, but the autopilot can take the seat",
                ));
            }
            if state.is_contested() {
                return Err(Code::NotAllowed.because(
                    "a live game between two people, or in a tournament, is analysed for nobody",
                ));
            }
            (state.rev(), state.table().ply())
        };
        let plies = from.min(last)..=to.min(last);
        let time = if plies.start() == plies.end() {
            ALONE
        } else {
            IN_REVIEW
        };
        let (hub, asker) = (self.clone(), session.clone());
        session.analysis.set(Some(Task::spawn(async move {
            for ply in plies {
                let question = Question::at(room.state.borrow().table(), ply);
                if room.state.borrow().rev() != rev {
                    return;
                }
                if question.is_solved() {
                    hub.pool
                        .solved(|percent| asker.push(&Event::Solving(percent)))
                        .await;
                }
                let seat = question.game.turn();
                let verdict = hub
                    .pool
                    .think(time, move |engine, budget| {
                        engine.analyse(&question, &budget)
                    })
                    .await;
                let Some(verdict) = verdict.filter(|_| !room.state.borrow().is_contested()) else {
                    return;
                };
                asker.push(&Event::Analysis(Analysis {
                    id,
                    rev,
                    ply,
                    seat,
                    value: verdict.value,
                    best: verdict.best,
                }));
            }
        })));
        Ok(Event::Done)
    }
}
