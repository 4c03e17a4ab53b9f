//! The line under the analysis board: what is wanted, what went wrong here, and how a second try went.

use parlor_protocol::study::Judgement;

use super::state::{AnalysisBoard, AnalysisMessage, Retry, Step};
use crate::{
    tui::{
        boards::board,
        pages::{
            context::Context,
            intent::Intent,
            study::{
                board_input::BoardInput,
                frame::{self, StatusLine},
            },
        },
    },
    words::{self, Notation},
};

pub fn status(analysis: &AnalysisBoard, input: &BoardInput, cx: &Context) -> StatusLine {
    let (theme, node) = (&cx.theme, analysis.node());
    let (board, selection) = (board(node.view()), input.chooser.selection());
    let mover = &analysis.names[node.view().seat()];
    let prompt = || StatusLine::new(input.chooser.prompt(node.view(), mover), theme.strong);
    let alternatives = board.alternatives(selection);
    if !alternatives.is_empty() {
        let buttons = alternatives
            .into_iter()
            .map(|it| it.map(Intent::from))
            .collect();
        return StatusLine {
            buttons,
            ..prompt()
        };
    }
    if let Some(retry) = analysis.retry() {
        let from = match retry {
            Retry::Choosing(_) => None,
            Retry::Checking | Retry::Good(_) | Retry::Bad(_) => node.parent,
        };
        let notation = cx.notation(analysis.tree[from.unwrap_or(analysis.current)].view());
        return of_retry(&retry, mover, &notation, cx);
    }
    let status = match (
        node.judgement
            .and_then(|it| of_mistake(it, &cx.notation(node.view()), cx)),
        node.result,
    ) {
        (Some(mistake), _) => return mistake.with("Try again", AnalysisMessage::TryAgain),
        (None, Some(result)) => {
            StatusLine::new(words::ending(result, &analysis.names, None), theme.notice)
        }
        (None, None) => prompt(),
    };
    if analysis.tree.fork(analysis.current) == analysis.current {
        status
    } else {
        status.with("Main line", Step::MainLine)
    }
}

fn of_mistake(judgement: Judgement, notation: &Notation, cx: &Context) -> Option<StatusLine> {
    let (severity, (played, worth)) = judgement.severity.zip(judgement.played)?;
    let text = format!(
        "{}: {} ({}). Better: {} ({}).",
        words::capitalised(severity),
        notation.action(played),
        words::value(worth),
        notation.action(judgement.best?),
        words::value(judgement.value)
    );
    Some(StatusLine::new(
        text,
        frame::severity_style(severity, &cx.theme),
    ))
}

fn of_retry(retry: &Retry<'_>, mover: &str, notation: &Notation, cx: &Context) -> StatusLine {
    let theme = &cx.theme;
    match retry {
        Retry::Choosing(judgement) => {
            let played = judgement.played.map(|(action, _)| notation.action(action));
            let text = format!(
                "{mover} played {}. Find a better move.",
                played.unwrap_or_default()
            );
            StatusLine::new(text, theme.strong).with("Show me", AnalysisMessage::GiveUp)
        }
        Retry::Checking => StatusLine::new("Checking…", theme.faint),
        Retry::Good(tried) => {
            let text = format!(
                "Good move! {}: {}.",
                notation.action(tried.action),
                words::value(tried.value)
            );
            StatusLine::new(text, theme.good).with("Next mistake", Step::NextMistake)
        }
        Retry::Bad(tried) => {
            let text = format!(
                "There is better than {} ({}).",
                notation.action(tried.action),
                words::value(tried.value)
            );
            StatusLine::new(text, theme.alert)
                .with("Try again", AnalysisMessage::TryAgain)
                .with("Show me", AnalysisMessage::GiveUp)
        }
    }
}

pub fn why_no_mistake(analysis: &AnalysisBoard) -> &'static str {
    if analysis.reviewed.is_empty() {
        "Press Review first."
    } else if analysis.is_reviewing() {
        "The review has found no other mistake yet."
    } else if analysis.own.is_some() {
        "There is no other mistake of yours."
    } else {
        "There is no other mistake."
    }
}
