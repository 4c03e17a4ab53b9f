//! Plays the variations of a game that has been read, and finds the position of each comment and mark.

use std::collections::BTreeMap;

use parlor_games::{AnyGame, Table};
use parlor_protocol::{
    Action, Code, Play, Ply, Refusal,
    study::{Annotation, Branch, MAX_PLIES},
};
use parlor_records::{Place, SavedGame, Variation};

/// What a [`Line`](parlor_protocol::study::Line) has beside its main line.
#[derive(Default)]
pub struct Variations {
    pub branches: Vec<Branch>,
    pub annotations: BTreeMap<usize, Annotation>,
}

struct Node {
    game: AnyGame,
    ply: u32,
    /// The position before it, and the action from there.
    origin: Option<(usize, Action)>,
    children: Vec<usize>,
}

/// Positions, numbered as a line has them.
struct Tree {
    nodes: Vec<Node>,
    /// For the game and each variation: where it begins, and then the position after each action that could be played.
    paths: Vec<Vec<usize>>,
}

impl Variations {
    /// `table` has the game itself. What the rules forbid in a variation is kept as a comment, since annotators put
    /// remarks in brackets too.
    pub fn of(saved: &SavedGame, table: &Table) -> Result<Self, Refusal> {
        let mut tree = Tree::new(table);
        for variation in &saved.variations {
            tree.add(variation);
            if tree.nodes.len() > MAX_PLIES as usize + 1 {
                let message =
                    format!("a game to study has at most {MAX_PLIES} plies, with its variations");
                return Err(Code::Limit.because(message));
            }
        }
        let mut annotations: BTreeMap<usize, Annotation> = BTreeMap::new();
        for (place, annotation) in &saved.annotations {
            let (node, is_played) = tree.annotated(*place);
            let mark = annotation.mark.filter(|_| is_played && node > 0);
            let comment = annotation.comment.clone();
            annotations
                .entry(node)
                .or_default()
                .add(&Annotation { mark, comment });
        }
        for (variation, path) in saved.variations.iter().zip(&tree.paths[1..]) {
            let rest = &variation.actions[path.len() - 1..];
            if !rest.is_empty() {
                let remark =
                    Annotation::commenting(&format!("(Not playable: {})", rest.join(", ")));
                annotations
                    .entry(path[path.len() - 1])
                    .or_default()
                    .add(&remark);
            }
        }
        annotations.retain(|_, annotation| !annotation.is_empty());
        let aside = tree.nodes.iter().skip(tree.paths[0].len());
        let branches = aside.filter_map(|node| tree.branch(node)).collect();
        Ok(Self {
            branches,
            annotations,
        })
    }
}

impl Tree {
    fn new(table: &Table) -> Self {
        let start = Node {
            game: table.game_at(0),
            ply: 0,
            origin: None,
            children: Vec::new(),
        };
        let mut tree = Self {
            nodes: vec![start],
            paths: Vec::new(),
        };
        for (parent, (action, game)) in table.actions().zip(table.games(1)).enumerate() {
            tree.push(parent, action, game);
        }
        tree.paths.push((0..tree.nodes.len()).collect());
        tree
    }

    fn push(&mut self, parent: usize, action: Action, game: AnyGame) -> usize {
        let (number, ply) = (self.nodes.len(), self.nodes[parent].ply + 1);
        self.nodes.push(Node {
            game,
            ply,
            origin: Some((parent, action)),
            children: Vec::new(),
        });
        self.nodes[parent].children.push(number);
        number
    }

    /// The position at a place, and `true`; or else the last one before it that could be played.
    fn find(&self, Place { variation, plies }: Place) -> (usize, bool) {
        let path = &self.paths[variation];
        (path[plies.min(path.len() - 1)], plies < path.len())
    }

    /// What is written before the end of a variation's first turn is about that turn.
    fn annotated(&self, mut place: Place) -> (usize, bool) {
        if place.variation > 0 {
            let (first, _) = self.find(Place { plies: 1, ..place });
            let is_half =
                self.nodes[first].game.is_mid_turn() && self.paths[place.variation].len() > 2;
            place.plies = place.plies.max(1 + usize::from(is_half));
        }
        self.find(place)
    }

    fn add(&mut self, variation: &Variation) {
        let (replaced, is_played) = self.find(variation.after);
        let mut path = vec![replaced];
        if is_played && variation.after.plies > 0 {
            let plays = |&node: &usize| {
                variation
                    .actions
                    .first()
                    .is_some_and(|it| self.read(node, it).is_some())
            };
            if let Some(start) = self.turn_of(replaced).into_iter().find(plays) {
                path = self.play(start, &variation.actions);
            }
        }
        self.paths.push(path);
    }

    /// The positions from which the actions of the turn that ends here were played, in their order.
    fn turn_of(&self, node: usize) -> Vec<usize> {
        let Some((parent, action)) = self.nodes[node].origin else {
            return Vec::new();
        };
        let before = self.nodes[parent]
            .origin
            .filter(|_| action.continues_turn());
        before
            .map(|(start, _)| start)
            .into_iter()
            .chain([parent])
            .collect()
    }

    fn read(&self, node: usize, written: &str) -> Option<(Action, AnyGame)> {
        let game = self.nodes[node].game;
        let action = game.read(&Play::text(written)).ok()?;
        Some((action, game.play(action).ok()?))
    }

    fn play(&mut self, mut node: usize, actions: &[String]) -> Vec<usize> {
        let mut path = vec![node];
        for written in actions {
            let Some((action, game)) = self.read(node, written) else {
                break;
            };
            // Turns that differ only in their removal share their first half.
            let is_shared = |child: &usize| {
                let child = &self.nodes[*child];
                game.is_mid_turn()
                    && child.origin == Some((node, action))
                    && !child.children.is_empty()
            };
            let shared = self.nodes[node].children.iter().copied().find(is_shared);
            node = shared.unwrap_or_else(|| self.push(node, action, game));
            path.push(node);
        }
        path
    }

    fn branch(&self, node: &Node) -> Option<Branch> {
        let (parent, action) = node.origin?;
        let result = node.game.outcome();
        let ply = Ply {
            ply: node.ply,
            view: node.game.view(Some(action), result.is_none()),
            notes: self.nodes[parent].game.notes(action),
        };
        Some(Branch {
            parent,
            ply,
            result,
        })
    }
}
