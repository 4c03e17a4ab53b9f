//! A game's lesson, at a prompt.

use anyhow::Result;
use parlor_lessons::{Lesson, Step, Task};
use parlor_protocol::{Action, ParseError, Variant, View, onitama::Written, text};

use super::{draw, session::Session, study::next_line};
use crate::words;

const HELP: &str = "Type an action, or board, moves, rules or quit.";

pub async fn run(session: &mut Session<'_>, variant: Variant) -> Result<()> {
    let (title, steps) = (Lesson::title_of(variant), Lesson::of(variant).steps);
    session.console.say(format!("A lesson: {title}. {HELP}"));
    session.console.paragraph(draw::legend(variant.game()));
    for (index, step) in steps.iter().enumerate() {
        tell(session, index.checked_sub(1).map(|it| &steps[it]), step);
        if !practise(session, variant, step).await? {
            return Ok(());
        }
    }
    session.console.say("That is the end of the lesson.");
    Ok(())
}

/// Prints what is new in a step.
fn tell(session: &mut Session<'_>, before: Option<&Step>, step: &Step) {
    let (console, style) = (&mut *session.console, session.style);
    let has_new_text = before.is_none_or(|it| it.text != step.text);
    if before.is_none_or(|it| it.view != step.view) {
        match (before.map(|it| it.task), step.view.last()) {
            (Some(Task::Wait), Some(reply)) => {
                console.say(format!(
                    "Your opponent: {}",
                    style.action(reply, &step.view)
                ));
            }
            (Some(Task::Read), _) => console.say("Here is another position."),
            _ => {}
        }
        console.say_all(step.notes.iter().map(words::note));
        if has_new_text {
            console.say_all(style.board(&step.view));
        }
    }
    if has_new_text {
        console.paragraph(step.text);
    }
}

/// Asks until the step's action is typed, if it has one. It says whether the learner goes on.
async fn practise(session: &mut Session<'_>, variant: Variant, step: &Step) -> Result<bool> {
    let (Task::Play(wanted) | Task::Find(wanted)) = step.task else {
        return Ok(true);
    };
    let (style, view) = (session.style, &step.view);
    let answer = style.answer(wanted, view);
    if step.task == Task::Play(wanted) {
        session.console.say(format!("Type: {answer}"));
    }
    while let Some(typed) = next_line(session, &style.prompt(view)).await? {
        let console = &mut *session.console;
        match text::normalise(&typed).as_str() {
            "help" | "?" => console.say(HELP),
            "board" => console.say_all(style.board(view)),
            "moves" => console.paragraph(&view.legal_text().join(", ")),
            "rules" => words::rules(variant)
                .iter()
                .for_each(|rule| console.paragraph(rule)),
            _ => match means(&typed, wanted, view) {
                Ok(true) => return Ok(true),
                Ok(false) => console.say(format!("Try this here: {answer}")),
                Err(error) => console.apologise(error),
            },
        }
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
