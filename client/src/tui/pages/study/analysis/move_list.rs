//! The moves as running text, with each variation in brackets after the move that it replaces. A star
//! follows a move that has a comment.

use parlor_protocol::{Seat, study::Mark};
use ratatui::style::Style;

use super::state::{AnalysisBoard, AnalysisMessage, Step};
use crate::{
    model::tree::{NodeId, Tree},
    tui::{
        pages::{context::Context, intent::Intent, study::frame},
        widgets::{Area, Canvas, solid, width},
    },
    words::{self, MoveNumber},
};

/// Variations within variations are shown this deep.
const DEEPEST: u32 = 32;

/// A move with its number and brackets. Lines are broken only between these.
struct Word {
    node: NodeId,
    before: String,
    text: String,
    after: String,
    style: Style,
    /// A removal, which follows its put or move with no space.
    is_joined: bool,
}

struct Writer<'a> {
    tree: &'a Tree,
    cx: &'a Context,
    words: Vec<Word>,
}

impl Writer<'_> {
    /// Writes the line that begins with the move to `first`.
    fn line(&mut self, first: NodeId, mut number: MoveNumber, depth: u32) {
        let tree = self.tree;
        let mut is_interrupted = true;
        for node in tree.onward(first) {
            let Some(parent) = tree[node].parent else {
                continue;
            };
            self.word(node, parent, number, is_interrupted, depth);
            is_interrupted = false;
            if let [main, others @ ..] = &tree[parent].children[..]
                && *main == node
                && depth < DEEPEST
            {
                for &other in others {
                    self.variation(other, number, depth + 1);
                    is_interrupted = true;
                }
            }
            if tree[node].view().seat() != number.seat {
                number = number.next();
            }
        }
    }

    fn variation(&mut self, first: NodeId, number: MoveNumber, depth: u32) {
        let start = self.words.len();
        self.line(first, number, depth);
        if let Some(word) = self.words.get_mut(start) {
            word.before.insert(0, '(');
        }
        if let Some(word) = self.words.last_mut() {
            word.after.push(')');
        }
    }

    fn word(
        &mut self,
        node: NodeId,
        parent: NodeId,
        number: MoveNumber,
        is_interrupted: bool,
        depth: u32,
    ) {
        let Some(action) = self.tree[node].view().last() else {
            return;
        };
        let before = if is_interrupted || (number.seat == Seat::One && !action.continues_turn()) {
            format!("{number} ")
        } else {
            String::new()
        };
        let is_joined = before.is_empty() && action.continues_turn();
        let written = self.cx.notation(self.tree[parent].view()).action(action);
        let severity = self.tree.judgement_of_move(node).and_then(|it| it.severity);
        let style = match severity {
            Some(severity) => frame::severity_style(severity, &self.cx.theme),
            None if depth > 0 => self.cx.theme.accent,
            None => self.cx.theme.plain,
        };
        let annotation = &self.tree[node].annotation;
        let mark = annotation
            .mark
            .map(Mark::as_str)
            .or(severity.map(words::mark));
        let has_comment = !annotation.comment.as_str().is_empty();
        self.words.push(Word {
            node,
            before,
            text: written + mark.unwrap_or_default(),
            after: if has_comment { "*" } else { "" }.into(),
            style,
            is_joined,
        });
    }
}

pub fn draw(canvas: &mut Canvas<'_, Intent>, area: Area, analysis: &AnalysisBoard, cx: &Context) {
    let theme = canvas.theme;
    canvas.heading(area, "Moves");
    let steps = [Step::Start, Step::Back, Step::On, Step::End];
    let arrows = theme.step_signs().into_iter().zip(steps);
    for (x, (arrow, step)) in (area.right() - 12..).step_by(3).zip(arrows) {
        canvas.put(x, area.y, arrow, theme.accent);
        canvas.hit(Area::new(x, area.y, 3, 1), step);
    }

    let (tree, list) = (&analysis.tree, area.below(1));
    let mut writer = Writer {
        tree,
        cx,
        words: Vec::new(),
    };
    if let Some(&first) = tree[Tree::ROOT].children.first() {
        writer.line(first, MoveNumber::first(tree[Tree::ROOT].view().seat()), 0);
    }
    let (mut x, mut row, mut current_row) = (0, 0, 0);
    let mut placed = Vec::new();
    for word in &writer.words {
        let columns = width(&word.before) + width(&word.text) + width(&word.after);
        x -= i32::from(word.is_joined);
        if x > 0 && x + columns > list.w {
            (x, row) = (0, row + 1);
        }
        if word.node == analysis.current {
            current_row = row;
        }
        placed.push((x, row, word));
        x += columns + 1;
    }

    let first_row = (current_row - list.h / 2).min(row + 1 - list.h).max(0);
    for (x, row, word) in placed {
        if !(0..list.h).contains(&(row - first_row)) {
            continue;
        }
        let (x, y) = (list.x + x, list.y + row - first_row);
        let style = if word.node == analysis.current {
            solid(word.style)
        } else {
            word.style
        };
        let start = canvas.put(x, y, &word.before, theme.faint);
        let end = canvas.put(start, y, &word.text, style);
        canvas.put(end, y, &word.after, theme.faint);
        canvas.hit(
            Area::new(x, y, end - x, 1),
            AnalysisMessage::Show(word.node),
        );
    }
}
