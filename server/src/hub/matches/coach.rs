//! Analysis for hints, the evaluation bar and the review of a game.

use std::{ops::RangeInclusive, rc::Rc, time::Duration};

use parlor_engine::Question;
use parlor_protocol::{Analysis, Event, Id, Refusal, permission::Ability};

use super::room::Room;
use crate::{session::{Search, Session}, task::Task};

/// The time for one position: when asked for alone, and as one of many in a review.
const ALONE: Duration = Duration::from_millis(400);
const IN_REVIEW: Duration = Duration::from_millis(80);

/// Answers at once and pushes the results, so that the asker's moves never wait for the coach.
pub async fn analyse(
    services: &Rc<Services>,
    session: &Rc<Session>,
    id: Id,
    plies: RangeInclusive<u32>,
) -> Result<Event, Refusal> {
    let room = services.runner.room(id).await?;
    check(services, session, &room)?;
    let (rev, last) = (room.state().rev(), room.state().table().ply());
    let plies = last.min(*plies.start())..=last.min(*plies.end());
    let review = review(services.clone(), session.clone(), room, rev, plies);
    session.replace_search(Search::Analysis, Some(Task::spawn(review)));
    Ok(Event::Done)
}

fn check(services: &Services, session: &Session, room: &Room) -> Result<(), Refusal> {
    let variant = room.state().header().info.variant;
    services.rights.check(session, variant, Ability::Analyse)?;
    room.judge(|referee| referee.check(session.name(), Ability::Analyse))
}

/// It stops when the match moves on from `rev`, or the coach may no longer speak.
async fn review(
    services: Rc<Services>,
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
        services
            .pool
            .read_ending(Some(asker.name().clone()), &question)
            .await;
        if question.is_solved() {
            let report = |percent| asker.push(Event::Solving(percent));
            services.pool.solved(report).await;
        }
        let seat = question.game.turn();
        let verdict =
            services
                .pool
                .think_for(Some(asker.name().clone()), time, move |engine, budget| {
                    engine.analyse(&question, &budget)
                });
        let (Some(verdict), Ok(())) = (verdict.await, check(&services, &asker, &room)) else {
            return;
        };
        asker.push(Event::Analysis(Analysis {
            id: room.id(),
            rev,
            ply,
            seat,
            value: verdict.value,
            best: verdict.best,
        }));
    }
}
