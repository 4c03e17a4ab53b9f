//! The lessons, played through.

use parlor_lessons::{Lesson, Task};
use parlor_protocol::{Action, Variant, morris};

use super::rig::Rig;
use crate::tui::pages::{Location, Route};

/// The keys that a learner would type.
fn keys_for(action: Action) -> String {
    match action {
        Action::Morris(morris::Action::Put(at) | morris::Action::Remove(at)) => at.to_string(),
        Action::Morris(morris::Action::Move(from, to)) => format!("{from}{to}"),
        Action::Onitama(action) => action
            .squares()
            .map(|(from, to)| format!("{from}{to}"))
            .unwrap(),
        Action::Tribe(action) => action.key().into(),
    }
}

#[test]
fn each_lesson_is_played_to_its_end_and_leads_to_a_game() {
    for variant in Lesson::ALL {
        let mut rig = Rig::new(Location::Local);
        rig.act(Route::Lesson(variant));
        let lesson = Lesson::of(variant);
        for step in &lesson.steps {
            // All of the text must fit, so its last word must be there.
            rig.shows(step.text.rsplit(' ').next().unwrap());
            match step.task {
                Task::Play(action) | Task::Find(action) => rig.keys(&keys_for(action)),
                Task::Wait => rig.wait(1000),
                _ => rig.keys(" "),
            };
            if let Task::Play(Action::Onitama(action)) = step.task
                && rig.text().contains(&format!("[{}]", action.card))
            {
                rig.press(&format!("[{}]", action.card));
            }
        }
        assert_eq!(*rig.app.route(), Route::play(variant.game()));
    }
}

#[test]
fn a_wrong_move_is_not_played_and_the_right_one_is_shown() {
    let mut rig = Rig::new(Location::Local);
    rig.act(Route::Lesson(Variant::Six)).keys("p");
    rig.shows("try this here: a.").shows("Each side has six");
}
