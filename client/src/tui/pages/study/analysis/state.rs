//! What is on the analysis board, and how it is moved through.

use parlor_protocol::{
    Action, Play, Variant, View,
    study::{Candidate, Exploration, Judgement, Line, Source},
};

use super::tree::{Node, NodeId, Tree};
use crate::tui::pages::intent::Intent;

/// As many actions as fit in a request.
const MOST_REVIEWED: usize = 1500;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum AnalysisMessage {
    Show(NodeId),
    Step(Step),
    Play(Action),
    PlayBest,
    ToggleValues,
    Review,
    TryAgain,
    /// Ends a try, so that the better move shows.
    GiveUp,
    Prune,
    New,
    Flip,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Step {
    Start,
    Back,
    On,
    End,
    OtherMove,
    MainLine,
    LastMistake,
    NextMistake,
}

impl From<Step> for Intent {
    fn from(step: Step) -> Self {
        AnalysisMessage::Step(step).into()
    }
}

/// How a second try at a mistake stands.
pub enum Retry<'a> {
    Choosing(Judgement),
    Checking,
    Good(&'a Candidate),
    Bad(&'a Candidate),
}

pub struct AnalysisBoard {
    pub variant: Variant,
    pub names: [String; 2],
    pub tree: Tree,
    pub current: NodeId,
    /// Where the game came from, and the end of what came.
    origin: (Source, NodeId),
    pub shows_values: bool,
    /// The position at each ply of the game under review; empty with no review.
    pub reviewed: Vec<NodeId>,
    /// The position whose mistake is being tried again.
    retry: Option<NodeId>,
}

impl AnalysisBoard {
    pub fn new(source: Source, line: &Line, ply: u32) -> Self {
        let tree = Tree::new(line);
        let end = tree.main_line().last().unwrap_or(Tree::ROOT);
        let current = tree.main_line().nth(ply as usize).unwrap_or(end);
        Self {
            variant: line.variant,
            names: line.names(),
            tree,
            current,
            origin: (source, end),
            shows_values: true,
            reviewed: Vec::new(),
            retry: None,
        }
    }

    pub fn node(&self) -> &Node {
        &self.tree[self.current]
    }

    pub fn view(&self) -> &View {
        self.node().view()
    }

    /// These actions from the position of `node`.
    pub fn source(&self, node: NodeId, actions: impl IntoIterator<Item = Action>) -> Source {
        Source::Moves {
            variant: self.variant,
            position: Some(self.tree[node].view().position()),
            moves: actions.into_iter().map(Play::Action).collect(),
        }
    }

    /// Makes the main line the game under review, and says how to ask for that.
    pub fn begin_review(&mut self) -> Source {
        self.reviewed = self.tree.main_line().collect();
        let (source, end) = &self.origin;
        // Only a match or a file knows of the `repetition` option.
        if self.reviewed.last() == Some(end) && !matches!(source, Source::Moves { .. }) {
            return source.clone();
        }
        self.reviewed.truncate(MOST_REVIEWED);
        let actions = self.reviewed[1..]
            .iter()
            .filter_map(|&it| self.tree[it].view().last());
        self.source(Tree::ROOT, actions)
    }

    pub fn judgements(&self) -> impl Iterator<Item = Judgement> {
        self.reviewed
            .iter()
            .map_while(|&node| self.tree[node].judgement)
    }

    pub fn is_reviewing(&self) -> bool {
        self.judgements().count() < self.reviewed.len()
    }

    pub fn add_judgement(&mut self, judgement: Judgement) {
        if let Some(&node) = self.reviewed.get(judgement.ply as usize) {
            self.tree[node].judgement = Some(judgement);
        }
    }

    /// The position whose values are wanted, unless they are final.
    pub fn wants_values(&self) -> Option<NodeId> {
        let node = self.retry.or(self.shows_values.then_some(self.current))?;
        let is_final = self.tree[node]
            .exploration
            .as_ref()
            .is_some_and(|it| it.last);
        (!is_final && !self.tree[node].view().legal().is_empty()).then_some(node)
    }

    /// Keeps it, if it is of this position and sharper than what is known.
    pub fn add_exploration(&mut self, node: NodeId, exploration: &Exploration) {
        let node = &mut self.tree[node];
        let known = node.exploration.as_ref().map_or(0, |known| known.depth);
        let is_sharper = exploration.depth >= known || exploration.last;
        if is_sharper && exploration.position.as_str() == node.view().position() {
            node.exploration = Some(exploration.clone());
        }
    }

    /// The values that may be shown. A second try is made without them.
    pub fn values(&self) -> Option<&Exploration> {
        let shown = self.shows_values && self.retry.is_none();
        self.node().exploration.as_ref().filter(|_| shown)
    }

    pub fn show(&mut self, node: NodeId) {
        self.current = node;
        let parent = self.tree[node].parent;
        self.retry = self
            .retry
            .filter(|&retry| retry == node || Some(retry) == parent);
    }

    /// Where a step leads; `None` if there is no such place.
    pub fn target(&self, step: Step) -> Option<NodeId> {
        let (tree, fork) = (&self.tree, self.tree.fork(self.current));
        // After a second try, the mistake at hand is the one that was tried.
        let from = self.retry.unwrap_or(fork);
        let is_mistake = |node: &NodeId| tree.has_mistake(*node);
        match step {
            Step::Start => Some(Tree::ROOT),
            Step::Back => self.node().parent,
            Step::On => self.node().children.first().copied(),
            Step::End => tree.onward(self.current).last(),
            Step::OtherMove => tree.next_sibling(self.current),
            Step::MainLine => Some(fork),
            Step::LastMistake => tree.back(from).skip(1).find(is_mistake),
            Step::NextMistake => {
                let later = tree.onward(from).skip(1).find(is_mistake);
                later.or_else(|| tree.main_line().find(is_mistake))
            }
        }
    }

    pub fn step(&mut self, step: Step) {
        let Some(node) = self.target(step) else {
            return;
        };
        if matches!(step, Step::LastMistake | Step::NextMistake) {
            self.retry = self.retry.map(|_| node);
        }
        self.show(node);
    }

    /// Goes to just before the mistake at hand, or else the next one. Returns whether there is any.
    pub fn try_again(&mut self) -> bool {
        let is_mistake = |node: &NodeId| self.tree.has_mistake(*node);
        let here = Some(self.current).filter(is_mistake);
        let before = self.node().parent.filter(is_mistake);
        self.retry = self
            .retry
            .or(here)
            .or(before)
            .or_else(|| self.target(Step::NextMistake));
        self.current = self.retry.unwrap_or(self.current);
        self.retry.is_some()
    }

    pub fn give_up(&mut self) {
        self.current = self.retry.take().unwrap_or(self.current);
    }

    pub fn retry(&self) -> Option<Retry<'_>> {
        let node = &self.tree[self.retry?];
        let judgement = node.judgement?;
        if self.retry == Some(self.current) {
            return Some(Retry::Choosing(judgement));
        }
        let tried = self.view().last();
        let mut candidates = node
            .exploration
            .iter()
            .filter(|it| it.last)
            .flat_map(|it| &it.candidates);
        let Some(candidate) = candidates.find(|it| Some(it.action) == tried) else {
            return Some(Retry::Checking);
        };
        // Where the two searches differ, the review keeps its word.
        let is_repeat = tried == judgement.played.map(|(action, _)| action);
        let is_good = tried == judgement.best || (candidate.severity.is_none() && !is_repeat);
        Some(if is_good {
            Retry::Good(candidate)
        } else {
            Retry::Bad(candidate)
        })
    }

    /// Deletes the move that led here, unless it is one of the game's. Returns whether it did.
    pub fn prune(&mut self) -> bool {
        let is_kept = self.reviewed.contains(&self.current)
            || self.tree.back(self.origin.1).any(|it| it == self.current);
        if !is_kept && let Some(parent) = self.tree.prune(self.current) {
            self.show(parent);
        }
        !is_kept
    }
}
