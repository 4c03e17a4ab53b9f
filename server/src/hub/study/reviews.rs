//! Reviews of games. The latest are remembered, so that one which was cut off goes on where it stopped.

use std::{cell::RefCell, collections::VecDeque, rc::Rc, time::Duration};

use parlor_engine::{Budget, review::Review};
use parlor_games::Table;
use parlor_protocol::{Refusal, StudyEvent, Variant, permission::Ability, study::Source};

use super::{asker::Asker, games};
use crate::{hub::matches::Inquiry, session::Search};

/// How many reviews are remembered.
const KEPT: usize = 64;
/// Each search of a ply takes this many positions, or else this long.
const NODES: u64 = 150_000;
const LONGEST: Duration = Duration::from_millis(500);

type Shared = Rc<RefCell<Review>>;

/// The latest first.
#[derive(Default)]
pub struct Reviews(RefCell<VecDeque<Shared>>);

impl Reviews {
    /// Answers with the game, and pushes its judgements.
    pub async fn start(&self, asker: &Asker, source: Source) -> Result<StudyEvent, Refusal> {
        if let Source::Match(id) = source {
            let room = asker.context.runner.room(id).await?;
            room.judge(|referee| referee.check(asker.name(), Ability::Analyse))?;
        }
        let opened = games::open(asker, source).await?;
        asker.check_coach(opened.variant)?;
        let inquiry = Inquiry::Plies(opened.table.clone().into(), 0..=opened.table.ply());
        asker.admit(inquiry).await?;
        let (line, opened) = opened.with_line().await?;
        let review = self.find(opened.table);
        asker.start(Search::Review, tell(asker.clone(), opened.variant, review));
        Ok(StudyEvent::Line(line.into()))
    }

    fn find(&self, table: Table) -> Shared {
        let mut kept = self.0.borrow_mut();
        let place = kept.iter().position(|it| it.borrow().is_of(&table));
        let known = place.and_then(|place| kept.remove(place));
        let review = known.unwrap_or_else(|| Rc::new(Review::new(table).into()));
        kept.push_front(review.clone());
        kept.truncate(KEPT);
        review
    }
}

/// Several connections may work on one review. It stops when the coach may no longer speak.
async fn tell(asker: Asker, variant: Variant, review: Shared) {
    let mut told = 0;
    while asker.check_coach(variant).is_ok() {
        for &judgement in &review.borrow().judgements()[told..] {
            asker.push(StudyEvent::Judged(judgement));
            told += 1;
        }
        let Some(step) = review.borrow().next_step() else {
            return;
        };
        asker.read_ending(step.question()).await;
        let judged = asker.think(step.is_solved(), LONGEST, move |engine, budget| {
            let nodes = Some(NODES);
            engine.judge(&step, &Budget { nodes, ..budget })
        });
        let Ok(judgement) = judged.await else { return };
        review.borrow_mut().add(judgement);
    }
}

#[cfg(test)]
mod tests {
    use parlor_games::{AnyGame, Start};

    use super::*;

    #[test]
    fn a_review_is_found_again_until_too_many_others_have_come() {
        let table = |seed| {
            Table::new(
                AnyGame::new(Start::new(Variant::Deck, seed)).unwrap(),
                false,
            )
        };
        let reviews = Reviews::default();
        let first = reviews.find(table(0));
        assert!(!Rc::ptr_eq(&first, &reviews.find(table(1))));
        assert!(Rc::ptr_eq(&first, &reviews.find(table(0))));
        (2..2 + KEPT as u64).for_each(|seed| drop(reviews.find(table(seed))));
        assert!(!Rc::ptr_eq(&first, &reviews.find(table(0))));
    }
}
