//! The line under the analysis board: what is wanted, what went wrong here, and how a second try went.

use parlor_protocol::study::Judgement;

use super::state::{Analysis, Message, Retry, Step};
use crate::{
    tui::{
        boards::board,
        pages::{
            context::Context,
            study::{
                controls::Controls,
                frame::{self, Status},
                wording,
            },
        },
    },
    words,
};

pub fn status(analysis: &Analysis, controls: &Controls, cx: &Context) -> Status {
    let (theme, node) = (&cx.theme, analysis.node());
    let (board, selection) = (board(node.view()), controls.chooser.selection());
    let mover = &analysis.names[node.view().seat()];
    let prompt = || Status::new(board.prompt(selection, mover), theme.strong);
    let alternatives = board.alternatives(selection);
    if !alternatives.is_empty() {
        let buttons = alternatives
            .into_iter()
            .map(|it| it.map(frame::pick))
            .collect();
        return Status {
            buttons,
            ..prompt()
        };
    }
    if let Some(retry) = analysis.retry() {
        return of_retry(&retry, mover, cx);
    }
    let status = match (
        node.judgement.and_then(|it| of_mistake(it, cx)),
        node.result,
    ) {
        (Some(mistake), _) => return mistake.with("Try again", Message::TryAgain),
        (None, Some(result)) => Status::new(result.explain(&analysis.names), theme.notice),
        (None, None) => prompt(),
    };
    if analysis.tree.fork(analysis.current) == analysis.current {
        status
    } else {
        status.with("Main line", Step::MainLine)
    }
}

fn of_mistake(judgement: Judgement, cx: &Context) -> Option<Status> {
    let (severity, (played, worth)) = judgement.severity.zip(judgement.played)?;
    let text = format!(
        "{}: {} ({}). Better: {} ({}).",
        words::capitalised(severity),
        wording::action(played),
        words::value(worth),
        wording::action(judgement.best?),
        words::value(judgement.value)
    );
    Some(Status::new(
        text,
        wording::severity_style(severity, &cx.theme),
    ))
}

fn of_retry(retry: &Retry<'_>, mover: &str, cx: &Context) -> Status {
    let theme = &cx.theme;
    match retry {
        Retry::Choosing(judgement) => {
            let played = judgement.played.map(|(action, _)| wording::action(action));
            let text = format!(
                "{mover} played {}. Find a better move.",
                played.unwrap_or_default()
            );
            Status::new(text, theme.strong).with("Show me", Message::GiveUp)
        }
        Retry::Checking => Status::new("Checking…", theme.faint),
        Retry::Good(tried) => {
            let text = format!(
                "Good move! {}: {}.",
                wording::action(tried.action),
                words::value(tried.value)
            );
            Status::new(text, theme.good).with("Next mistake", Step::NextMistake)
        }
        Retry::Bad(tried) => {
            let text = format!(
                "There is better than {} ({}).",
                wording::action(tried.action),
                words::value(tried.value)
            );
            Status::new(text, theme.alert)
                .with("Try again", Message::TryAgain)
                .with("Show me", Message::GiveUp)
        }
    }
}

pub fn why_no_mistake(analysis: &Analysis) -> &'static str {
    if analysis.reviewed.is_empty() {
        "Press Review first."
    } else if analysis.is_reviewing() {
        "The review has found no other mistake yet."
    } else {
        "There is no other mistake."
    }
}
