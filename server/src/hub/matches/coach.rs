//! Analysis for hints, the evaluation bar and the review of a game.

use std::{ops::RangeInclusive, rc::Rc, time::Duration};

use parlor_engine::{
    Engine, Question,
    expedition::{Advice, advise},
};
use parlor_games::{AnyGame, Rules};
use parlor_protocol::{
    Analysis, Event, Id, MatchEvent, Refusal, StudyEvent, Value, permission::Ability,
};

use super::{fair_play::Inquiry, room::Room, runner::Runner};
use crate::{
    hub::people::Rights,
    pool::Pool,
    session::{Search, Session},
    task::Task,
};

/// The time for one position: when asked for alone, and as one of many in a review.
const ALONE: Duration = Duration::from_millis(400);
const IN_REVIEW: Duration = Duration::from_millis(80);

#[derive(Clone)]
pub struct Coach {
    pub runner: Rc<Runner>,
    pub rights: Rc<Rights>,
    pub pool: Rc<Pool>,
}

impl Coach {
    /// Answers at once and pushes the results, so that the asker's moves never wait for the coach.
    pub async fn analyse(
        &self,
        session: &Rc<Session>,
        id: Id,
        plies: RangeInclusive<u32>,
    ) -> Result<Event, Refusal> {
        let room = self.runner.room(id).await?;
        self.check(session, &room)?;
        let (rev, last) = (room.state().rev(), room.state().table().ply());
        let plies = last.min(*plies.start())..=last.min(*plies.end());
        let inquiry = Inquiry::Plies(room.state().table().clone().into(), plies.clone());
        inquiry.admit(&self.runner, session.name(), None).await?;
        self.runner
            .impose(&room, |referee| referee.unrank())
            .await?;
        let review = self.clone().review(session.clone(), room, rev, plies);
        session.replace_search(Search::Analysis, Some(Task::spawn(review)));
        Ok(Event::Done)
    }

    fn check(&self, session: &Session, room: &Room) -> Result<(), Refusal> {
        let variant = room.state().header().info.variant;
        self.rights.check(session, variant, Ability::Analyse)?;
        room.judge(|referee| referee.check(session.name(), Ability::Analyse))
    }

    /// It stops when the match moves on from `rev`, or the coach may no longer speak.
    async fn review(
        self,
        asker: Rc<Session>,
        room: Rc<Room>,
        rev: u32,
        plies: RangeInclusive<u32>,
    ) {
        let is_alone = plies.start() == plies.end();
        let time = if is_alone { ALONE } else { IN_REVIEW };
        for ply in plies {
            if room.state().rev() != rev {
                return;
            }
            let question = Question::at(room.state().table(), ply);
            self.pool
                .read_ending(Some(asker.name().clone()), &question)
                .await;
            if question.is_solved() {
                let report = |percent| asker.push(StudyEvent::Solving(percent));
                self.pool.solved(report).await;
            }
            let seat = question.game.turn();
            let think = move |engine: &Engine, budget| match &question.game {
                AnyGame::Tribe(run) if run.outcome().is_none() => {
                    let Advice {
                        action,
                        goal,
                        score,
                    } = advise(run);
                    let score = score.map_or(0, |score| score.max(1) as i16);
                    (Value::Eval(score), Some(action.into()), goal)
                }
                _ => {
                    let verdict = engine.analyse(&question, &budget);
                    (verdict.value, verdict.best, None)
                }
            };
            let verdict = self.pool.think_for(Some(asker.name().clone()), time, think);
            let (Some((value, best, goal)), Ok(())) = (verdict.await, self.check(&asker, &room))
            else {
                return;
            };
            asker.push(MatchEvent::Analysis(Analysis {
                id: room.id(),
                rev,
                ply,
                seat,
                value,
                best,
                goal,
            }));
        }
    }
}
