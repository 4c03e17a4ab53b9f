//! Study: games and positions outside any match, the value of every action, reviews, and puzzles.

mod desk;
mod explore;
mod games;
mod puzzles;
mod reviews;
mod stock;

use std::rc::Rc;

use parlor_protocol::{
    Code, Event, Refusal,
    family::{
        AnyEvent,
        study::{self, Request},
    },
};

use self::{desk::Desk, reviews::Reviews};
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

    /// Whether a request takes no search, and so is open to guests.
    pub fn only_looks(request: &Request) -> bool {
        matches!(request, Request::Open(_) | Request::Stop)
    }

    pub async fn answer(
        &self,
        session: &Rc<Session>,
        request: Request,
    ) -> Result<AnyEvent, Refusal> {
        let desk = Desk::new(self.context.clone(), session.clone());
        desk.keep_alive(self.route(&desk, request)).await
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    async fn route(&self, desk: &Desk, request: Request) -> Result<AnyEvent, Refusal> {
        let event = match request {
            Request::Open(source) => games::open(desk, source).await?.line(),
            Request::Explore {
                variant,
                position,
                follow,
            } => study::Event::Explored(explore::explore(desk, variant, &position, follow).await?),
            Request::Review(source) => self.reviews.start(desk, source).await?,
            Request::Stop => {
                desk.stop(Search::Exploration);
                desk.stop(Search::Review);
                return Ok(Event::Done.into());
            }
            Request::Puzzle(pick) => puzzles::hand_out(desk, pick).await?,
            Request::Answer(id, play) => puzzles::answer(desk, id, &play).await?,
            Request::Reveal(id) => puzzles::reveal(desk, id).await?,
            _ => return Err(Code::BadRequest.because("this server does not know that request")),
        };
        Ok(event.into())
    }
}
