//! A game's lesson, at a prompt.

use anyhow::Result;
use parlor_lessons::{Lesson, Step, Task};
use parlor_protocol::{Action, ParseError, Variant, View, onitama::Written};

use super::{session::Session, study::next_line};
use crate::words;

pub async fn run(session: &mut Session<'_>, variant: Variant) -> Result<()> {
    let title = Lesson::title_of(variant);
    session
        .console
        .say(format!("A lesson: {title}. Type quit to leave it."));
    let mut before: Option<Step> = None;
    for step in Lesson::of(variant).steps {
        let is_reply = before.as_ref().is_some_and(|it| it.task == Task::Wait);
        if let Some(reply) = step.view.last().filter(|_| is_reply) {
            let reply = session.style.action(reply, &step.view);
            session.console.say(format!("Your opponent plays {reply}."));
        }
        if before.as_ref().is_none_or(|it| it.view != step.view) {
            session.console.say_all(step.notes.iter().map(words::note));
            if step.task != Task::Wait {
                session.console.say_all(session.style.board(&step.view));
            }
        }
        if before.as_ref().is_none_or(|it| it.text != step.text) {
            session.console.paragraph(step.text);
        }
        if !practise(session, &step).await? {
            return Ok(());
        }
        before = Some(step);
    }
    Ok(())
}

/// Asks until the step's action is typed, if it has one. It says whether the learner goes on.
async fn practise(session: &mut Session<'_>, step: &Step) -> Result<bool> {
    let (Task::Play(wanted) | Task::Find(wanted)) = step.task else {
        return Ok(true);
    };
    let answer = session.style.answer(wanted, &step.view);
    if step.task == Task::Play(wanted) {
        session.console.say(format!("Type: {answer}"));
    }
    let prompt = session.style.prompt(&step.view);
    while let Some(typed) = next_line(session, &prompt).await? {
        if means(&typed, wanted, &step.view).unwrap_or(false) {
            return Ok(true);
        }
        session.console.say(format!("Try this here: {answer}"));
    }
    Ok(false)
}

fn means(typed: &str, wanted: Action, view: &View) -> Result<bool, ParseError> {
    Ok(match view {
        View::Morris(scene) => wanted == Action::Morris(scene.position.read_action(typed)?),
        View::Tribe(scene) => wanted == Action::Tribe(scene.position.read_action(typed)?),
        View::Onitama(scene) => match scene.position.read_action(typed)? {
            Written::Action(action) => wanted == Action::Onitama(action),
            Written::Squares(from, to) => {
                matches!(wanted, Action::Onitama(action) if action.squares() == Some((from, to)))
            }
        },
    })
}
