//! Writes a game as its players do: a list in which one number covers both sides, with its comments in braces and
//! its variations in brackets.

use std::collections::BTreeMap;

use parlor_protocol::{
    Action, Game, Outcome, Record, Seat, Variant,
    morris::{self, Shape},
    onitama,
    study::{Annotation, Line, Mark},
};

use super::{Tags, date};

/// The game as a list; `None` for Save the Tribe.
pub fn write_list(record: &Record) -> Option<String> {
    let start = record.start.as_ref()?;
    let mut tags = Tags::default();
    tags.add("Date", date(record.created));
    for (seat, name) in (1..).zip(&record.players) {
        tags.add(&format!("Player{seat}"), name);
    }
    let (variant, result) = (record.variant, record.result);
    let tree = Tree::new(record.actions.iter().copied().enumerate(), BTreeMap::new());
    Some(write(tags, variant, start.as_str(), &tree, result))
}

/// The same, for a game that is being studied.
pub fn write_line(line: &Line) -> String {
    let mut tags = Tags::default();
    if let Some(title) = &line.title {
        tags.add("Event", title);
    }
    for (seat, name) in (1..).zip(&line.players) {
        if let Some(name) = name {
            tags.add(&format!("Player{seat}"), name);
        }
    }
    let steps = line
        .steps()
        .map_while(|(parent, ply)| Some((parent, ply.view.last()?)));
    let tree = Tree::new(steps, line.annotations.clone());
    let start = line.start.view.position();
    write(tags, line.variant, &start, &tree, line.result)
}

/// Changes what people have written in a list from [`write_line`]: its title, its players and its comments. The rest
/// is left alone, since a word can be spelled like a move.
pub fn rewrite_words(list: &str, change: impl Fn(&str) -> String) -> String {
    let Some((head, moves)) = list.split_once("\n\n") else {
        return list.into();
    };
    let mut tags = Tags::default();
    for line in head.lines() {
        let tag = line.strip_prefix('[').and_then(|it| it.strip_suffix("\"]"));
        match tag.and_then(|tag| tag.split_once(" \"")) {
            Some((name @ ("Event" | "Player1" | "Player2"), value)) => {
                tags.add(
                    name,
                    change(&value.replace("\\\"", "\"").replace("\\\\", "\\")),
                );
            }
            Some(_) | None => tags.0 += &format!("{line}\n"),
        }
    }
    let commented = |part: &str| match part.strip_suffix('}').and_then(|it| it.split_once('{')) {
        Some((moves, comment)) => format!("{moves}{{{}}}", change(comment)),
        None => part.into(),
    };
    let moves: String = moves.split_inclusive('}').map(commented).collect();
    format!("{}\n{moves}", tags.0)
}

/// A game's actions, with its positions numbered as a [`Line`] has them.
struct Tree {
    /// For each position, the actions from it and where they lead.
    next: Vec<Vec<(Action, usize)>>,
    annotations: BTreeMap<usize, Annotation>,
}

/// What a list writes as one move. An annotation in the middle of it goes to its end.
struct Turn {
    actions: Vec<Action>,
    annotation: Annotation,
    end: usize,
}

/// What is still to be written.
enum Part {
    Open,
    Close,
    /// A turn and its alternatives, after so many turns of both sides.
    Turns(Vec<Turn>, usize),
}

impl Tree {
    fn new(
        steps: impl Iterator<Item = (usize, Action)>,
        annotations: BTreeMap<usize, Annotation>,
    ) -> Self {
        let mut next = vec![Vec::new()];
        for (number, (parent, action)) in (1..).zip(steps) {
            if let Some(siblings) = next.get_mut(parent) {
                siblings.push((action, number));
            }
            next.push(Vec::new());
        }
        Self { next, annotations }
    }

    fn annotation(&self, position: usize) -> Annotation {
        self.annotations.get(&position).cloned().unwrap_or_default()
    }

    /// The one that goes on with the line comes first.
    fn turns(&self, position: usize) -> Vec<Turn> {
        let mut turns = Vec::new();
        for &(action, end) in &self.next[position] {
            let mut annotation = self.annotation(end);
            let removals = &self.next[end];
            if !removals.iter().any(|(next, _)| next.continues_turn()) {
                turns.push(Turn {
                    actions: vec![action],
                    annotation,
                    end,
                });
                continue;
            }
            for &(removal, end) in removals {
                let mut annotation = std::mem::take(&mut annotation);
                annotation.add(&self.annotation(end));
                turns.push(Turn {
                    actions: vec![action, removal],
                    annotation,
                    end,
                });
            }
        }
        turns
    }

    /// Each number of the main line begins a row. Variations can be nested too deep for recursion.
    fn write(&self, variant: Variant, first: Seat) -> String {
        let mut text = braced(&self.annotation(0));
        let mut parts = vec![Part::Turns(self.turns(0), usize::from(first == Seat::Two))];
        let mut depth = 0;
        while let Some(part) = parts.pop() {
            match part {
                Part::Open => {
                    text += " (";
                    depth += 1;
                }
                Part::Close => {
                    text += ")";
                    depth -= 1;
                }
                Part::Turns(turns, played) => {
                    let mut turns = turns.into_iter();
                    let Some(turn) = turns.next() else { continue };
                    let lead = lead(&text, played, depth);
                    text += &lead;
                    text.extend(turn.actions.iter().map(|&it| spell(variant, it)));
                    text += turn.annotation.mark.map_or("", Mark::as_str);
                    text += &braced(&turn.annotation);
                    parts.push(Part::Turns(self.turns(turn.end), played + 1));
                    for other in turns.rev() {
                        parts.extend([Part::Close, Part::Turns(vec![other], played), Part::Open]);
                    }
                }
            }
        }
        text.trim_start().to_owned()
    }
}

/// What parts a turn from the text before it. The second player's has a number only after an interruption.
fn lead(before: &str, played: usize, depth: usize) -> String {
    let number = played / 2 + 1;
    let gap = if before.ends_with('(') { "" } else { " " };
    match (played % 2, depth) {
        (0, 0) => format!("\n{number}. "),
        (0, _) => format!("{gap}{number}. "),
        _ if before.is_empty() => format!("{number}. ... "),
        _ if before.ends_with(['(', ')', '}']) => format!("{gap}{number}... "),
        _ => gap.into(),
    }
}

fn braced(annotation: &Annotation) -> String {
    match Annotation::commenting(annotation.comment.as_str())
        .comment
        .as_str()
    {
        "" => String::new(),
        comment => format!(" {{{comment}}}"),
    }
}

/// An action as players write it: `d6-d5`, `xf4` or `Rooster c1d2`.
fn spell(variant: Variant, action: Action) -> String {
    match action {
        Action::Morris(action) => shape(variant).write_action(action),
        Action::Onitama(action) => {
            let (initial, rest) = action.card.as_str().split_at(1);
            let step = action.squares().map(|(from, to)| format!("{from}{to}"));
            format!(
                "{}{rest} {}",
                initial.to_uppercase(),
                step.as_deref().unwrap_or("pass")
            )
        }
        Action::Tribe(action) => action.to_string(),
    }
}

fn shape(variant: Variant) -> Shape {
    variant.shape().unwrap_or(Shape::Six)
}

fn write(
    mut tags: Tags,
    variant: Variant,
    start: &str,
    tree: &Tree,
    result: Option<Outcome>,
) -> String {
    tags.add("Game", variant.game());
    tags.add("Variant", variant);
    if start != morris::Position::start(shape(variant)).to_string() {
        tags.add_start(start);
    }
    let score = result.map_or("*", Outcome::score);
    tags.add("Result", score);
    if let Some(result) = result {
        tags.add("Reason", result.reason);
    }

    let first = match variant.game() {
        Game::Morris => morris::Position::parse(shape(variant), start).map(|it| it.turn),
        Game::Onitama => start.parse().map(|it: onitama::Position| it.turn),
        Game::Tribe => Ok(Seat::One),
    };
    let moves = tree.write(variant, first.unwrap_or(Seat::One));
    let gap = if moves.is_empty() { "" } else { "\n" };
    format!("{}\n{moves}{gap}{score}\n", tags.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_title_the_players_and_the_comments_are_words() {
        let list = |word: &str| {
            format!(
                "[Event \"{{ \\\"{word}\\\" \\\\\"]\n[Player2 \"{word}\"]\n[Position \"d6\"]\n\n1. d6 {{as {word} plays}} 1... f4\n*\n"
            )
        };
        let rewritten = rewrite_words(&list("d6"), |words| words.replace("d6", "X"));
        assert_eq!(rewritten, list("X"));
    }
}
