//! The analysis board's picture: the values on the board, and the panel beside it.

use parlor_protocol::{
    Level, Request, Seat, Setup, Value,
    permission::{Ability, check_access},
    study::{Candidate, Exploration},
};

use super::{
    graph, move_list,
    saving::Saving,
    state::{AnalysisBoard, AnalysisMessage},
    status,
};
use crate::{
    mode::Mode,
    tui::{
        boards::{Badge, Diagram, Label, Marks, Tone, board},
        pages::{
            context::{Context, Location},
            intent::Intent,
            route::Route,
            study::{board_input::BoardInput, frame},
        },
        widgets::{Area, Button, Canvas, draw_wrapped, width, wrap},
    },
    words,
};

pub fn has_coach(analysis: &AnalysisBoard, cx: &Context) -> bool {
    check_access(cx.model.access(), analysis.variant, Ability::Analyse).is_ok()
}

pub fn buttons(analysis: &AnalysisBoard, cx: &Context) -> Vec<Button<Intent>> {
    let (variant, view, coach) = (analysis.variant, analysis.view(), has_coach(analysis, cx));
    let unreviewed = analysis.tree.main_line().count() > analysis.reviewed.len().max(1);
    vec![
        Button::new("Values", AnalysisMessage::ToggleValues)
            .enabled(coach)
            .current(coach && analysis.shows_values),
        Button::new("Review", AnalysisMessage::Review).enabled(coach && unreviewed),
        Button::new("Play", play_on(analysis, cx)).enabled(!view.legal().is_empty()),
        Button::new("New", AnalysisMessage::New),
        Button::new("Set up", Route::Editor(variant, view.clone().into())),
        Button::new("Paste", Route::Import(Some(variant), String::new())),
        Button::new("Notes", AnalysisMessage::Annotate),
        Button::new("Save", Saving::AskTitle { as_copy: false }),
        Button::new("Share", Saving::Offer),
    ]
}

/// A game against the computer from the position shown, with the user to move.
fn play_on(analysis: &AnalysisBoard, cx: &Context) -> Intent {
    let view = analysis.view();
    let mut setup = Setup::new(analysis.variant).seated(Mode::HvR.seats(view.seat(), Level::Hard));
    setup.position = Some(view.position());
    setup.private = cx.location == Location::Local;
    Intent::send(Request::create(setup)).confirmed("Start a game against the computer from here?")
}

fn tone(candidate: &Candidate) -> Tone {
    match candidate.value {
        Value::Win(_) => Tone::Good,
        Value::Loss(_) => Tone::Bad,
        Value::Draw | Value::Eval(_) if candidate.severity.is_some() => Tone::Bad,
        Value::Eval(50..) => Tone::Good,
        Value::Draw | Value::Eval(_) => Tone::Even,
    }
}

pub fn draw_page(
    canvas: &mut Canvas<'_, Intent>,
    area: Area,
    analysis: &AnalysisBoard,
    input: &BoardInput,
    cx: &Context,
) {
    let (node, focus) = (analysis.node(), input.focus.as_ref());
    let candidates = analysis.values().map_or(&[][..], |it| &it.candidates);
    let label = |candidate: &Candidate| Label {
        action: candidate.action,
        text: words::short_value(candidate.value),
        tone: tone(candidate),
    };
    let labels: Vec<Label> = candidates.iter().map(label).collect();
    let mistake = node
        .judgement
        .filter(|it| it.severity.is_some() && analysis.retry().is_none());
    let marks = Marks {
        choosing: true,
        hint: mistake.and_then(|it| it.best),
        labels: &labels,
        notes: &node.ply.notes,
        ..input.chooser.marks(node.view())
    };
    let diagram = Diagram {
        view: node.view(),
        marks,
    };
    let status = status::status(analysis, input, cx);
    let mut panel = frame::draw(canvas, area, &diagram, &status, focus);

    draw_bar(canvas, panel.row(0), analysis);
    panel = draw_wrapped(canvas, panel.below(1), &buttons(analysis, cx), focus, 1);
    panel = panel.below(i32::from(panel.h > 20));
    if !analysis.reviewed.is_empty() {
        let upper = panel.with_height(panel.h - graph::height(panel.h));
        graph::draw(canvas, panel.below(upper.h), analysis);
        panel = upper;
    }
    if analysis.retry().is_none() {
        panel = draw_comment(canvas, panel, node.annotation.comment.as_str());
    }
    if analysis.shows_values && analysis.retry().is_none() {
        let values = panel.with_height((panel.h * 3 / 5).min(16));
        draw_values(canvas, values, analysis, cx);
        panel = panel.below(values.h);
    }
    move_list::draw(canvas, panel, analysis, cx);
}

/// Returns what is left below it. A click shows all of one that is cut short.
fn draw_comment(canvas: &mut Canvas<'_, Intent>, panel: Area, comment: &str) -> Area {
    if comment.is_empty() {
        return panel;
    }
    let (theme, rows) = (canvas.theme, wrap(comment, panel.w).len() as i32);
    let area = panel.with_height((rows + 1).min(panel.h * 2 / 5).max(2));
    canvas.heading(
        area,
        if rows < area.h {
            "Comment"
        } else {
            "Comment, * for all"
        },
    );
    canvas.paragraph(area.below(1), comment, theme.notice);
    canvas.hit(area, AnalysisMessage::Annotate);
    panel.below(area.h)
}

/// Player 1's share fills the bar from the left.
fn draw_bar(canvas: &mut Canvas<'_, Intent>, line: Area, analysis: &AnalysisBoard) {
    let (node, theme) = (analysis.node(), canvas.theme);
    let best = analysis
        .values()
        .and_then(|it| it.candidates.first())
        .map(|best| best.value);
    let own = best.or(node.judgement.map(|it| it.value));
    let value = own.map(|value| {
        if node.view().seat() == Seat::One {
            value
        } else {
            -value
        }
    });
    // The side is named, since the other values on the page are the mover's.
    let sides = Seat::ALL.map(|seat| board(node.view()).badge(seat, theme));
    let ((text, style), advantage) = match (node.result, value) {
        (Some(result), _) => {
            let advantage = result.winner.map_or(0.0, |seat| [1.0, -1.0][seat]);
            ((result.score().into(), theme.strong), advantage)
        }
        (None, Some(value)) => (
            Badge::caption(sides, value, theme.strong),
            value.advantage(),
        ),
        (None, None) => ((String::new(), theme.strong), 0.0),
    };
    let bar = line.with_width(line.w - 1 - width(&text).max(12));
    canvas.bar(bar, 0.5 + advantage / 2.0, sides[0].style);
    canvas.line(line.right_of(bar.right() + 1), &text, style);
}

fn heading(exploration: &Exploration) -> String {
    match (exploration.exact, exploration.last) {
        (true, _) => "Values, proven".into(),
        (false, true) => format!("Values, depth {}", exploration.depth),
        (false, false) => format!("Values, depth {}…", exploration.depth),
    }
}

/// The best moves, and below them the best line.
fn draw_values(
    canvas: &mut Canvas<'_, Intent>,
    area: Area,
    analysis: &AnalysisBoard,
    cx: &Context,
) {
    let theme = canvas.theme;
    let Some(exploration) = analysis.values() else {
        canvas.heading(area, "Values");
        if let Err(why) = check_access(cx.model.access(), analysis.variant, Ability::Analyse) {
            canvas.paragraph(area.below(1), &format!("Sorry, {why}."), theme.faint);
        }
        return;
    };
    canvas.heading(area, &heading(exploration));
    let notation = cx.notation(analysis.view());
    let line_rows = (area.h / 3).min(3);
    let list = area.below(1).with_height(area.h - 1 - line_rows);
    for (row, candidate) in (0..list.h).zip(&exploration.candidates) {
        let line = list.row(row);
        let style = match tone(candidate) {
            Tone::Good => theme.good,
            Tone::Even => theme.plain,
            Tone::Bad => theme.alert,
        };
        let name = if canvas.is_hovered(line) {
            theme.hovered
        } else {
            theme.plain
        };
        canvas.line(line, &words::value(candidate.value), style);
        canvas.line(
            line.right_of(line.x + 12),
            &notation.action(candidate.action),
            name,
        );
        canvas.hit(line, AnalysisMessage::Play(candidate.action));
    }
    if let Some(percent) = exploration.building {
        canvas.paragraph(
            area.below(area.h - line_rows),
            &words::building(percent),
            theme.notice,
        );
    } else if let Some(best) = exploration.candidates.first() {
        let text = format!("Best: {}", notation.line(&best.line));
        canvas.paragraph(area.below(area.h - line_rows), &text, theme.faint);
    }
}
