//! Quick match: the next person who wants the same game is your opponent.

use std::rc::Rc;

use parlor_protocol::{Clock, Code, Event, Occupant, Refusal, Setup, club::Terms};

use super::{Hub, Session};
use crate::{matches::Header, store::Write};

impl Hub {
    pub(super) fn unseek(&self, session: &Session) {
        self.seeks
            .borrow_mut()
            .retain(|_, seeker| seeker.name != session.name);
    }

    pub(super) async fn seek(
        self: &Rc<Self>,
        session: &Rc<Session>,
        terms: Terms,
    ) -> Result<Event, Refusal> {
        if terms.variant.game().seats() != 2 {
            return Err(Code::BadRequest.because("quick match needs a game for two"));
        }
        terms.clock.map(Clock::checked).transpose()?;
        self.check_match_limit(session).await?;
        self.unseek(session);
        let Some(other) = self.seeks.borrow_mut().remove(&terms) else {
            self.seeks.borrow_mut().insert(terms, session.clone());
            return Ok(Event::Done);
        };
        let mut seats = [session, &other].map(|session| Occupant::Person(session.name.clone()));
        if rand::random() {
            seats.reverse();
        }
        let setup = Setup {
            clock: terms.clock,
            ..Setup::new(terms.variant)
        };
        let draft = self.draft(false, |fresh| {
            Ok(Header {
                seats,
                ..Header::new(setup, &other.name, fresh)?
            })
        })?;
        if let Err(error) = self.store.write(Write::rows(draft.rows())).await {
            if !other.is_closed() {
                self.seeks.borrow_mut().entry(terms).or_insert(other);
            }
            return Err(error.into());
        }
        let room = self.install(draft);
        self.summon(&room, Some(session));
        Ok(self.snapshot(&room))
    }
}
