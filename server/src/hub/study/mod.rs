//! Study: games and positions outside any match, the value of every action, reviews, saved studies and puzzles.

mod asker;
mod explore;
mod games;
mod puzzles;
mod reviews;
mod saved;
mod selection;
mod stages;
mod variations;

use std::rc::Rc;

use parlor_protocol::{Event, Refusal, StudyEvent, StudyRequest};

use self::{asker::Asker, puzzles::Solver, reviews::Reviews, saved::Studies, stages::Stages};
use super::{ids::Ids, matches::Runner, people::Rights};
use crate::{
    pool::Pool,
    session::{Search, Session},
    store::Store,
};

/// What study uses of the rest of the server.
pub struct Context {
    pub store: Rc<Store>,
    pub pool: Rc<Pool>,
    pub ids: Rc<Ids>,
    pub rights: Rc<Rights>,
    pub runner: Rc<Runner>,
}

pub struct Study {
    context: Rc<Context>,
    reviews: Reviews,
    stages: Stages,
    studies: Studies,
}

impl Study {
    pub fn new(context: Rc<Context>) -> Self {
        Self {
            context,
            reviews: Reviews::default(),
            stages: Stages::default(),
            studies: Studies::default(),
        }
    }

    pub async fn handle(
        &self,
        session: &Rc<Session>,
        request: StudyRequest,
    ) -> Result<Event, Refusal> {
        let asker = Asker::new(self.context.clone(), session.clone());
        asker.keep_alive(self.route(&asker, request)).await
    }

    async fn route(&self, asker: &Asker, request: StudyRequest) -> Result<Event, Refusal> {
        let solver = Solver {
            asker,
            stages: &self.stages,
        };
        let event = match request {
            StudyRequest::Open(source) => {
                let (line, _) = games::open(asker, source).await?.with_line().await?;
                StudyEvent::Line(line.into())
            }
            StudyRequest::Explore {
                variant,
                position,
                follow,
            } => StudyEvent::Explored(explore::explore(asker, variant, &position, follow).await?),
            StudyRequest::Review(source) => self.reviews.start(asker, source).await?,
            StudyRequest::Stop => {
                asker.stop(Search::Exploration);
                asker.stop(Search::Review);
                return Ok(Event::Done);
            }
            StudyRequest::Puzzle(pick) => StudyEvent::Puzzle(solver.hand_out(pick).await?.into()),
            StudyRequest::Answer(id, play) => {
                StudyEvent::Puzzle(solver.answer(id, &play).await?.into())
            }
            StudyRequest::Reveal(id) => StudyEvent::Puzzle(solver.reveal(id).await?.into()),
            StudyRequest::Hint(id) => StudyEvent::Puzzle(solver.hint(id).await?.into()),
            StudyRequest::List => StudyEvent::Studies(saved::list(asker).await?),
            StudyRequest::Save(draft) => StudyEvent::Saved(self.studies.save(asker, *draft).await?),
            StudyRequest::Share(id, shared) => {
                StudyEvent::Saved(self.studies.share(asker, id, shared).await?)
            }
            StudyRequest::Delete(id) => {
                self.studies.delete(asker, id).await?;
                StudyEvent::Studies(saved::list(asker).await?)
            }
        };
        Ok(event.into())
    }
}
