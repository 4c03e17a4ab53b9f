//! The analysis board's questions about a move: its comment, its mark and its place among the others.

use parlor_protocol::study::Mark;

use super::state::{AnalysisBoard, AnalysisMessage};
use crate::{
    model::tree::Tree,
    tui::{
        pages::intent::Intent,
        widgets::{Answer, Dialog, Field},
    },
};

/// The most characters that are typed into a comment. One from a file may be longer.
const LONGEST_COMMENT: usize = 1000;

/// It shows the whole comment too, for which the panel may have no room.
pub fn annotate(analysis: &AnalysisBoard) -> Dialog<Intent> {
    let answer = |message: AnalysisMessage| Answer::Given(message.into());
    let annotation = &analysis.node().annotation;
    let comment = match annotation.comment.as_str() {
        "" => "There is no comment here yet.",
        comment => comment,
    };
    let mut dialog = Dialog::new("Notes", [comment]).button(
        "Comment",
        "c;",
        answer(AnalysisMessage::AskComment),
    );
    if analysis.current != Tree::ROOT {
        for (mark, key) in Mark::ALL.into_iter().zip(["1", "2", "3", "4", "5", "6"]) {
            let toggled = Some(mark).filter(|_| annotation.mark != Some(mark));
            dialog = dialog.button(mark.as_str(), key, answer(AnalysisMessage::Mark(toggled)));
        }
        if analysis.tree.fork(analysis.current) != analysis.current {
            dialog = dialog.button("Make main", "m", answer(AnalysisMessage::Promote));
        }
        dialog = dialog.button("Delete", "z", Answer::Given(prune(analysis)));
    }
    dialog.button("Close", "q", Answer::Cancelled)
}

pub fn comment(analysis: &AnalysisBoard) -> Dialog<Intent> {
    let field = Field::text(|text| AnalysisMessage::Comment(text.into()).into());
    let field = field.editing(analysis.node().annotation.comment.as_str(), LONGEST_COMMENT);
    Dialog::new("Comment", None::<&str>)
        .field("OK", field)
        .at_foot()
}

/// A few bare moves go with no question.
pub fn prune(analysis: &AnalysisBoard) -> Intent {
    let nodes = || {
        analysis
            .tree
            .onward(analysis.current)
            .map(|node| &analysis.tree[node])
    };
    let is_work =
        nodes().count() > 4 || nodes().any(|it| it.children.len() > 1 || !it.annotation.is_empty());
    let prune = Intent::from(AnalysisMessage::Prune);
    if is_work && analysis.may_prune() {
        prune.confirmed("Delete this move, with all the moves and comments after it?")
    } else {
        prune
    }
}
