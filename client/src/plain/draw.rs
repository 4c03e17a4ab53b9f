//! Boards, cards and prompts as lines of text.

use crossterm::style::Stylize;
use parlor_protocol::{
    Action, Scene, Seat, View,
    morris::{self, Phase},
    onitama::{self, Card},
    tribe::{self, Mode, Monster},
};

#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub colour: bool,
    /// Onitama's rows and columns are numbered from 0.
    pub numeric: bool,
}

impl Style {
    pub fn board(self, view: &View) -> Vec<String> {
        match view {
            View::Morris(scene) => {
                let paint = |symbol: char| match symbol {
                    '#' if self.colour => symbol.green().bold().to_string(),
                    '@' if self.colour => symbol.blue().bold().to_string(),
                    _ => symbol.to_string(),
                };
                scene
                    .position
                    .board()
                    .iter()
                    .map(|line| line.chars().map(paint).collect())
                    .collect()
            }
            View::Onitama(scene) => {
                [scene.position.board(self.numeric), cards(&scene.position)].concat()
            }
            View::Tribe(scene) => [scene.position.board(), soldier(&scene.position)].concat(),
        }
    }

    /// An action as a person would type it at the prompt.
    pub fn answer(self, action: Action, view: &View) -> String {
        match (action, view) {
            (Action::Morris(morris::Action::Put(point) | morris::Action::Remove(point)), _) => {
                point.to_string()
            }
            (Action::Morris(morris::Action::Move(from, to)), _) => format!("{from} {to}"),
            _ => self.action(action, view),
        }
    }

    pub fn action(self, action: Action, view: &View) -> String {
        match (action, view) {
            (Action::Onitama(action), View::Onitama(scene)) if self.numeric => {
                action.numeric(scene.position.size)
            }
            _ => action.to_string(),
        }
    }

    pub fn prompt(self, view: &View) -> String {
        let seat = view.seat();
        match view {
            View::Morris(scene) => match scene.position.phase() {
                Phase::Put => format!("Player {seat} [Put] (pos): "),
                Phase::Move => format!("Player {seat} [Move] (from to): "),
                Phase::Remove => format!("Player {seat} [Remove] (pos): "),
            },
            View::Onitama(Scene {
                position, legal, ..
            }) => {
                let form = match legal.first().and_then(|action| action.squares()) {
                    None => "card pass",
                    Some(_) if self.numeric => "row column row column card",
                    Some(_) => "card from to",
                };
                let [first, second] = position.sides[seat].hand;
                format!("Player {seat} [{first}, {second}] ({form}): ")
            }
            View::Tribe(scene) => match scene.position.status.mode {
                Mode::Fight { .. } => "(1) attack, (2) escape or (3) elixir? ",
                Mode::Shop => "(1) buy elixir, (2) buy shield or (3) leave? ",
                Mode::Explore | Mode::Over => "(W) up, (A) left, (S) down or (D) right? ",
            }
            .into(),
        }
    }
}

pub fn refusal(view: &View) -> &'static str {
    match view {
        View::Morris(scene) => match scene.position.phase() {
            Phase::Put => "Invalid Put-Movement.",
            Phase::Move => "Invalid Move-Movement.",
            Phase::Remove => "Invalid Remove-Movement.",
        },
        View::Onitama(_) => "Invalid move.",
        View::Tribe(_) => "Invalid action.",
    }
}

/// All five cards, each as its owner would move with it on the board above. The spare goes to the side on turn.
fn cards(position: &onitama::Position) -> Vec<String> {
    let held = Seat::ALL.into_iter().flat_map(|seat| {
        position.sides[seat]
            .hand
            .map(|card| (card, seat, format!("Player {seat}")))
    });
    let all: Vec<(Card, Seat, String)> = held
        .chain([(
            position.spare,
            position.turn,
            format!("Spare, to {}", position.turn),
        )])
        .collect();
    let row = |cell: &dyn Fn(&(Card, Seat, String)) -> String| {
        all.iter()
            .map(|card| format!("{:<13}", cell(card)))
            .collect::<String>()
            .trim_end()
            .to_owned()
    };
    let steps = |down: i8| {
        row(&|&(card, seat, _)| {
            let mark = |right| match (down, right) {
                (0, 0) => "o ",
                step if card.steps(seat).any(|allowed| allowed == step) => "* ",
                _ => ". ",
            };
            (-2..=2).map(mark).collect()
        })
    };
    [
        row(&|(_, _, owner)| owner.clone()),
        row(&|(card, ..)| card.to_string()),
    ]
    .into_iter()
    .chain((-2..=2).map(steps))
    .collect()
}

fn soldier(position: &tribe::Position) -> Vec<String> {
    let tribe::Status {
        cell,
        health,
        elixirs,
        defence,
        coins,
        keys,
        mode,
    } = position.status;
    let coins = if position.map.merchant.is_some() {
        format!("  Coins: {coins}")
    } else {
        String::new()
    };
    let (row, column, keys) = (
        cell.row(),
        cell.column(),
        keys.to_string().replace(',', ", "),
    );
    let cave = |monster| {
        let cleared = if position.cleared.contains(monster) {
            " cleared"
        } else {
            ""
        };
        format!("{monster} ({}){cleared}", position.map.caves[monster])
    };
    let mut lines = vec![
        format!("Caves: {}", Monster::ALL.map(cave).join(", ")),
        format!(
            "Health: {health}  Position: ({row}, {column})  Keys: {keys}  Elixirs: {elixirs}  Defence: {defence}{coins}"
        ),
    ];
    if let Mode::Fight {
        monster,
        health: left,
    } = mode
    {
        lines.push(format!(
            "Your health: {health}  Monster {monster}'s health: {left}"
        ));
    }
    lines
}
