//! One connection's way to the engine: what it may ask, and on whose share of the pool.

use std::{pin::pin, rc::Rc, time::Duration};

use parlor_engine::{Budget, Engine, Question};
use parlor_protocol::{
    Code, Event, Game, Name, Refusal, Role, StudyEvent, Variant, permission::Ability,
    wire::PING_AFTER,
};
use tokio::time::timeout;

use super::Context;
use crate::{
    hub::matches::Inquiry,
    session::{Search, Session},
    task::Task,
};

#[derive(Clone)]
pub struct Asker {
    pub context: Rc<Context>,
    pub session: Rc<Session>,
}

/// Refuses a game that has no analysis and no puzzles.
pub fn check_game(variant: Variant) -> Result<(), Refusal> {
    match variant.game() {
        Game::Morris | Game::Onitama => Ok(()),
        Game::Tribe => {
            Err(Code::NotAllowed.because("Save the Tribe has no analysis and no puzzles"))
        }
    }
}

impl Asker {
    pub fn new(context: Rc<Context>, session: Rc<Session>) -> Self {
        Self { context, session }
    }

    pub fn name(&self) -> &Name {
        self.session.name()
    }

    /// Guests all have the same name, and are nobody.
    pub fn is(&self, person: &Name) -> bool {
        self.session.role() != Role::Guest && self.name() == person
    }

    /// Whether the coach may speak to this person now.
    pub fn check_coach(&self, variant: Variant) -> Result<(), Refusal> {
        check_game(variant)?;
        let rights = &self.context.rights;
        rights.check(&self.session, variant, Ability::Analyse)
    }

    /// Whether they may write what others will read.
    pub fn check_voice(&self) -> Result<(), Refusal> {
        self.context.rights.check_voice(&self.session)
    }

    /// Whether it may speak of these positions.
    pub async fn admit(&self, inquiry: Inquiry) -> Result<(), Refusal> {
        inquiry.admit(&self.context.runner, self.name(), None).await
    }

    pub fn push(&self, event: StudyEvent) {
        self.session.push(Event::Study(event));
    }

    /// Runs `work` in the background, in place of the last of its kind, for as long as the connection lasts.
    pub fn start(&self, kind: Search, work: impl Future<Output = ()> + 'static) {
        self.session.replace_search(kind, Some(Task::spawn(work)));
    }

    pub fn stop(&self, kind: Search) {
        self.session.replace_search(kind, None);
    }

    /// Nothing is read from a connection while its request is being answered. If that takes long, neither
    /// side may take the other for dead.
    pub async fn keep_alive<T>(&self, answer: impl Future<Output = T>) -> T {
        let mut answer = pin!(answer);
        loop {
            if let Ok(answer) = timeout(PING_AFTER, &mut answer).await {
                return answer;
            }
            self.session.note_heard();
            self.session.push(Event::Ping);
        }
    }

    /// Has the table of the question's ending read, or else built for later.
    pub async fn read_ending(&self, question: &Question) {
        let who = Some(self.name().clone());
        self.context.pool.read_ending(who, question).await;
    }

    /// Thinks for up to `time` on this person's share of the pool, once the Six Men's Morris table is there if
    /// the work `needs_table`.
    pub async fn think<T: Send + 'static>(
        &self,
        needs_table: bool,
        time: Duration,
        work: impl FnOnce(&Engine, Budget) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let pool = &self.context.pool;
        if needs_table {
            pool.solved(|percent| self.push(StudyEvent::Solving(percent)))
                .await;
        }
        let thought = pool.think_for(Some(self.name().clone()), time, work).await;
        thought.ok_or_else(|| Code::Limit.because("the engine gave no answer"))
    }
}
