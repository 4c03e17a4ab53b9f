//! Study: games and positions outside any match, the value of every action, reviews, and puzzles.

mod asker;
mod explore;
mod games;
mod puzzles;
mod reviews;
mod selection;

use std::rc::Rc;

use parlor_protocol::{Event, Refusal, StudyEvent, StudyRequest};

use self::{asker::Asker, reviews::Reviews};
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
}

impl Study {
    pub fn new(context: Rc<Context>) -> Self {
        let reviews = Reviews::default();
        Self { context, reviews }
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
        let event = match request {
            StudyRequest::Open(source) => games::open(asker, source).await?.with_line().await?.0,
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
            StudyRequest::Puzzle(pick) => {
                StudyEvent::Puzzle(puzzles::hand_out(asker, pick).await?.into())
            }
            StudyRequest::Answer(id, play) => {
                StudyEvent::Puzzle(puzzles::answer(asker, id, &play).await?.into())
            }
            StudyRequest::Reveal(id) => {
                StudyEvent::Puzzle(puzzles::reveal(asker, id).await?.into())
            }
        };
        Ok(event.into())
    }
}
