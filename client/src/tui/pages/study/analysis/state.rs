//! What is on the analysis board, and how it is moved through.

use parlor_protocol::{
    Action, Play, Seat, Variant, View,
    study::{Candidate, Exploration, Judgement, Line, Mark, Source},
};

use super::saving::Saving;
use crate::{
    model::tree::{Node, NodeId, Tree},
    tui::pages::intent::Intent,
};

/// As many actions as fit in a request.
const MOST_REVIEWED: usize = 1500;

#[derive(Debug, Clone, PartialEq)]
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
    Promote,
    /// Offers what can be written about the move at hand.
    Annotate,
    AskComment,
    Comment(String),
    Mark(Option<Mark>),
    Saving(Saving),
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
    /// The user's side, if they have played just one.
    pub own: Option<Seat>,
    pub tree: Tree,
    pub current: NodeId,
    /// Where the game came from, and the end of what came. A saved study has neither, since all of it can be edited.
    origin: Option<(Source, NodeId)>,
    pub shows_values: bool,
    /// A save has been sent, and has had no answer.
    pub is_saving: bool,
    /// The position at each ply of the game under review; empty with no review.
    pub reviewed: Vec<NodeId>,
    /// The position whose mistake is being tried again.
    retry: Option<NodeId>,
}

impl AnalysisBoard {
    pub fn new(source: Source, line: &Line, ply: u32, own: Option<Seat>) -> Self {
        let tree = Tree::new(line);
        let end = tree.main_line().last().unwrap_or(Tree::ROOT);
        let current = tree.main_line().nth(ply as usize).unwrap_or(end);
        Self {
            variant: line.variant,
            names: line.names(),
            own,
            tree,
            current,
            origin: (!matches!(source, Source::Study(_))).then_some((source, end)),
            shows_values: true,
            is_saving: false,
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
        // Only a match or a file knows of the `repetition` option.
        if let Some((source, end)) = &self.origin
            && self.reviewed.last() == Some(end)
            && !matches!(source, Source::Moves { .. })
        {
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
        // The searches begin again once a table has been built.
        let known = node.exploration.as_ref().filter(|it| it.building.is_none());
        let known = known.map_or(0, |known| known.depth);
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

    /// Whether a bad move was played from there: by the user, if they have a side.
    fn is_own_mistake(&self, node: NodeId) -> bool {
        self.tree.has_mistake(node)
            && self
                .own
                .is_none_or(|own| own == self.tree[node].view().seat())
    }

    /// Which of those mistakes is at hand, from 1, and how many there are.
    pub fn mistake_number(&self) -> Option<(usize, usize)> {
        let at_hand = self.retry.unwrap_or(self.current);
        let all = Vec::from_iter(
            self.tree
                .main_line()
                .filter(|&node| self.is_own_mistake(node)),
        );
        Some((all.iter().position(|&node| node == at_hand)? + 1, all.len()))
    }

    /// Where a step leads; `None` if there is no such place.
    pub fn target(&self, step: Step) -> Option<NodeId> {
        let (tree, fork) = (&self.tree, self.tree.fork(self.current));
        // After a second try, the mistake at hand is the one that was tried.
        let from = self.retry.unwrap_or(fork);
        let is_mistake = |node: &NodeId| self.is_own_mistake(*node);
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

    /// Adds a line that has been played from `node`, and returns its end. A second try at a mistake is nothing to save.
    pub fn graft(&mut self, node: NodeId, line: &Line) -> NodeId {
        let is_changed = self.tree.is_changed || self.retry != Some(node);
        let end = self.tree.graft(node, line);
        self.tree.is_changed = is_changed;
        end
    }

    /// Makes this the main line, which ends any review of the other.
    pub fn promote(&mut self) {
        self.tree.promote(self.current);
        self.end_review();
    }

    fn end_review(&mut self) {
        self.retry = None;
        for node in self.reviewed.drain(..) {
            self.tree[node].judgement = None;
        }
    }

    /// Whether a move has led here that is not one of the game's.
    pub fn may_prune(&self) -> bool {
        let mut game = self.origin.iter().flat_map(|(_, end)| self.tree.back(*end));
        self.current != Tree::ROOT && !game.any(|it| it == self.current)
    }

    /// Deletes that move. Returns whether it did.
    pub fn prune(&mut self) -> bool {
        if !self.may_prune() {
            return false;
        }
        if self.reviewed.contains(&self.current) {
            self.end_review();
        }
        if let Some(parent) = self.tree.prune(self.current) {
            self.show(parent);
        }
        true
    }
}
