//! A game with its variations and comments, as an analysis board has it.

use std::{collections::VecDeque, iter::successors};

use parlor_protocol::{
    Action, Name, Outcome, ParseError, Ply, Text, Variant, View,
    study::{
        Annotation, Branch, Draft, Exploration, Judgement, Line, Mark, Saved, Source, check_length,
    },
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
    pub annotation: Annotation,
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
            annotation: Annotation::default(),
            exploration: None,
            judgement: None,
        }
    }

    pub fn view(&self) -> &View {
        &self.ply.view
    }
}

pub struct Tree {
    nodes: Vec<Node>,
    variant: Variant,
    players: [Option<Text>; 2],
    pub title: Option<Text>,
    /// The saved study that it is.
    pub saved: Option<Saved>,
    /// Whether it has been edited since it was opened or saved.
    pub is_changed: bool,
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl std::ops::IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }
}

impl Tree {
    pub const ROOT: NodeId = NodeId(0);

    pub fn new(line: &Line) -> Self {
        let mut tree = Self {
            nodes: vec![Node::new(line.start.clone(), None)],
            variant: line.variant,
            players: line.players.clone(),
            title: line.title.clone(),
            saved: line.saved.clone(),
            is_changed: false,
        };
        tree.graft(Self::ROOT, line);
        for Branch {
            parent,
            ply,
            result,
        } in &line.branches
        {
            if *parent >= tree.nodes.len() {
                break;
            }
            let child = tree.push(NodeId(*parent), ply);
            tree[child].result = *result;
        }
        for (&number, annotation) in line.annotations.range(..tree.nodes.len()) {
            tree.nodes[number].annotation = annotation.clone();
        }
        tree.is_changed = false;
        tree
    }

    fn push(&mut self, parent: NodeId, ply: &Ply) -> NodeId {
        let child = NodeId(self.nodes.len());
        self.nodes.push(Node::new(ply.clone(), Some(parent)));
        self[parent].children.push(child);
        self.is_changed = true;
        child
    }

    /// All of it, in the list form.
    pub fn list(&self) -> String {
        let mut line = Line::new(self.variant, self[Self::ROOT].ply.clone());
        line.players.clone_from(&self.players);
        line.title.clone_from(&self.title);
        let main: Vec<NodeId> = self.main_line().collect();
        line.plies = main[1..].iter().map(|&it| self[it].ply.clone()).collect();
        line.result = main.last().and_then(|&end| self[end].result);
        let mut waiting: VecDeque<(usize, NodeId)> = main.iter().copied().enumerate().collect();
        while let Some((number, node)) = waiting.pop_front() {
            line.annotations
                .insert(number, self[node].annotation.clone());
            for &child in self[node]
                .children
                .iter()
                .skip(usize::from(number < main.len()))
            {
                waiting.push_back((main.len() + line.branches.len(), child));
                let (ply, result) = (self[child].ply.clone(), self[child].result);
                line.branches.push(Branch {
                    parent: number,
                    ply,
                    result,
                });
            }
        }
        parlor_records::write_line(&line)
    }

    /// The saved study that it is, if this person can change that.
    pub fn own(&self, person: &Name) -> Option<&Saved> {
        self.saved.as_ref().filter(|saved| saved.owner == *person)
    }

    /// For saving it, in place of that study or as a new one.
    pub fn draft(
        &self,
        title: Option<Text>,
        replaces: Option<&Saved>,
    ) -> Result<Draft, ParseError> {
        let (variant, text) = (None, self.list());
        check_length(&text)?;
        Ok(Draft {
            source: Source::Text { variant, text },
            title,
            replaces: replaces.map(|saved| saved.id),
            rev: replaces.map(|saved| saved.rev),
        })
    }

    pub fn note_saved(&mut self, saved: &Saved) {
        self.title = Some(saved.title.clone());
        self.saved = Some(saved.clone());
    }

    pub fn comment(&mut self, node: NodeId, comment: &str) {
        self[node].annotation.comment = Annotation::commenting(comment).comment;
        self.is_changed = true;
    }

    /// The start has no move to mark.
    pub fn mark(&mut self, node: NodeId, mark: Option<Mark>) {
        self[node].annotation.mark = mark.filter(|_| node != Self::ROOT);
        self.is_changed = true;
    }

    /// Makes the line through `node` the main line.
    pub fn promote(&mut self, node: NodeId) {
        for node in Vec::from_iter(self.back(node)) {
            if let Some(parent) = self[node].parent.filter(|_| !self.is_first_child(node)) {
                self[parent].children.sort_by_key(|&child| child != node);
                self.is_changed = true;
            }
        }
    }

    /// Adds a line that starts at `node`, and returns its end.
    pub fn graft(&mut self, mut node: NodeId, line: &Line) -> NodeId {
        for ply in &line.plies {
            node = self.push(node, ply);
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
        self.is_changed = true;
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
