//! A game with its variations.

use std::iter::successors;

use parlor_protocol::{
    Action, Outcome, Ply, View,
    study::{Exploration, Judgement, Line},
};

/// A position's place in its tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct NodeId(usize);

pub struct Node {
    pub ply: Ply,
    pub parent: Option<NodeId>,
    /// The first goes on with the same line.
    pub children: Vec<NodeId>,
    pub result: Option<Outcome>,
    /// The sharpest values so far.
    pub exploration: Option<Exploration>,
    /// The review's word on this position, and on the action that leads to the first child.
    pub judgement: Option<Judgement>,
}

impl Node {
    fn new(ply: Ply, parent: Option<NodeId>) -> Self {
        Self {
            ply,
            parent,
            children: Vec::new(),
            result: None,
            exploration: None,
            judgement: None,
        }
    }

    pub fn view(&self) -> &View {
        &self.ply.view
    }
}

pub struct Tree(Vec<Node>);

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.0[id.0]
    }
}

impl std::ops::IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.0[id.0]
    }
}

impl Tree {
    pub const ROOT: NodeId = NodeId(0);

    pub fn new(line: &Line) -> Self {
        let mut tree = Self(vec![Node::new(line.start.clone(), None)]);
        tree.graft(Self::ROOT, line);
        tree
    }

    /// Adds a line that starts at `node`, and returns its end.
    pub fn graft(&mut self, mut node: NodeId, line: &Line) -> NodeId {
        for ply in &line.plies {
            let child = NodeId(self.0.len());
            self.0.push(Node::new(ply.clone(), Some(node)));
            self[node].children.push(child);
            node = child;
        }
        self[node].result = line.result;
        node
    }

    pub fn child(&self, node: NodeId, action: Action) -> Option<NodeId> {
        let mut children = self[node].children.iter().copied();
        children.find(|&child| self[child].view().last() == Some(action))
    }

    /// From `node` to the end of its line.
    pub fn onward(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self[node].children.first().copied())
    }

    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.onward(Self::ROOT)
    }

    /// From `node` back to the start.
    pub fn back(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self[node].parent)
    }

    fn is_first_child(&self, node: NodeId) -> bool {
        self[node]
            .parent
            .is_none_or(|parent| self[parent].children.first() == Some(&node))
    }

    /// The position of the main line at which `node`'s variation leaves it; itself if it is on it.
    pub fn fork(&self, node: NodeId) -> NodeId {
        let outermost = self
            .back(node)
            .filter(|&it| !self.is_first_child(it))
            .last();
        outermost
            .and_then(|first| self[first].parent)
            .unwrap_or(node)
    }

    /// The next of the moves that were tried in place of the one that led to `node`.
    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        let siblings = &self[self[node].parent?].children;
        let place = siblings.iter().position(|&it| it == node)?;
        siblings.get((place + 1) % siblings.len()).copied()
    }

    /// Takes `node` and all after it out, and returns its parent.
    pub fn prune(&mut self, node: NodeId) -> Option<NodeId> {
        let parent = self[node].parent?;
        self[parent].children.retain(|&child| child != node);
        Some(parent)
    }

    /// The judgement of the action that led to `node`, if the review has covered it.
    pub fn judgement_of_move(&self, node: NodeId) -> Option<Judgement> {
        let judgement = self[self[node].parent?].judgement?;
        let (played, _) = judgement.played?;
        (self[node].view().last() == Some(played)).then_some(judgement)
    }

    /// Whether a bad move was played from `node`.
    pub fn has_mistake(&self, node: NodeId) -> bool {
        self[node].judgement.is_some_and(|it| it.severity.is_some())
    }
}
