//! All that plain mode says differently for each game: boards, cards, prompts and introductions.

use crossterm::style::Stylize;
use parlor_protocol::{
    Action, Game, Scene, Seat, View,
    morris::{self, Phase},
    onitama::{self, Card},
    text,
    tribe::{self, Expedition, Mode, Monster},
};

use crate::{qr::QrCode, words};

pub struct MenuLine {
    /// What chooses the game. Scripts rely on these, and on 4 to 8 for the menu's other choices.
    pub key: &'static str,
    /// How to start it with options.
    pub example: &'static str,
}

pub fn menu_line(game: Game) -> MenuLine {
    let (key, example) = match game {
        Game::Morris => ("1", "morris nine"),
        Game::Onitama => ("2", "onitama deck 7"),
        Game::Tribe => ("3", "tribe expedition"),
    };
    MenuLine { key, example }
}

/// Whether the game begins by asking "human or computer?" for each seat.
pub fn asks_who_plays(game: Game) -> bool {
    match game {
        Game::Morris => true,
        Game::Onitama | Game::Tribe => false,
    }
}

/// What is told before the first position.
pub fn story(game: Game) -> Option<&'static str> {
    match game {
        Game::Morris | Game::Onitama => None,
        Game::Tribe => Some(words::STORY),
    }
}

/// What the signs on a board stand for.
pub fn legend(game: Game) -> &'static str {
    match game {
        Game::Morris => {
            "Player 1's men are # and player 2's are @. The right board names the points."
        }
        Game::Onitama => {
            "Player 1 has the monks x and the master X, and player 2 has y and Y. On a card, o is the piece and * a place to land."
        }
        Game::Tribe => "S is you, M a cave, @ the spring and $ the merchant.",
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub colour: bool,
    /// Whether block characters reach a screen.
    pub pictures: bool,
    /// Onitama's rows and columns are numbered from 0.
    pub numeric: bool,
}

impl Style {
    /// No lines where it could not be scanned. Without colour it may be a negative, which phones read too.
    pub fn qr_code(self, link: &str) -> Vec<String> {
        let Some(code) = QrCode::new(link).filter(|_| self.pictures) else {
            return Vec::new();
        };
        if !self.colour {
            return code.rows().to_vec();
        }
        let paint = |row: &String| row.as_str().black().on_white().to_string();
        code.rows().iter().map(paint).collect()
    }

    pub fn board(self, view: &View) -> Vec<String> {
        match view {
            View::Morris(scene) if self.colour => {
                let lines = scene.position.board();
                lines.iter().map(|line| paint_men(line)).collect()
            }
            View::Morris(scene) => scene.position.board(),
            View::Onitama(scene) => {
                [scene.position.board(self.numeric), cards(&scene.position)].concat()
            }
            View::Tribe(scene) => [scene.position.board(), soldier(&scene.position)].concat(),
        }
    }

    /// An action as a person would type it at the prompt.
    pub fn answer(self, action: Action, view: &View) -> String {
        match action {
            Action::Morris(morris::Action::Put(point) | morris::Action::Remove(point)) => {
                point.to_string()
            }
            Action::Morris(morris::Action::Move(from, to)) => format!("{from} {to}"),
            Action::Onitama(_) | Action::Tribe(_) => self.action(action, view),
        }
    }

    /// An action in notation.
    pub fn action(self, action: Action, view: &View) -> String {
        match (action, view) {
            (Action::Onitama(action), View::Onitama(scene)) if self.numeric => {
                action.numeric(scene.position.size)
            }
            (Action::Morris(_) | Action::Onitama(_) | Action::Tribe(_), _) => action.to_string(),
        }
    }

    pub fn prompt(self, view: &View) -> String {
        let seat = view.seat();
        match view {
            View::Morris(scene) => match scene.position.phase() {
                Phase::Put if scene.position.may_put_or_move() => {
                    format!("Player {seat} [Put] (pos) or [Move] (from to): ")
                }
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
                Mode::Explore | Mode::Over => "(W) up, (A) left, (S) down or (D) right? ".into(),
                Mode::Fight { .. } | Mode::Shop => {
                    let position = &scene.position;
                    let keyed = |&action| format!("({}) {action}", position.key(action));
                    text::list(position.menu().iter().map(keyed), "or") + "? "
                }
            },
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

fn paint_men(line: &str) -> String {
    let paint = |symbol: char| match symbol {
        '#' => symbol.green().bold().to_string(),
        '@' => symbol.blue().bold().to_string(),
        _ => symbol.to_string(),
    };
    line.chars().map(paint).collect()
}

/// All five cards, each as its owner would move with it on the board above. The spare goes to the side on turn.
fn cards(position: &onitama::Position) -> Vec<String> {
    let mut pictures = Vec::new();
    for seat in Seat::ALL {
        for card in position.sides[seat].hand {
            pictures.push(card_picture(format!("Player {seat}"), card, seat));
        }
    }
    let turn = position.turn;
    pictures.push(card_picture(
        format!("Spare, to {turn}"),
        position.spare,
        turn,
    ));

    let mut lines = vec![String::new(); pictures[0].len()];
    for picture in pictures {
        for (line, part) in lines.iter_mut().zip(picture) {
            *line += &format!("{part:<13}");
        }
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}

fn card_picture(owner: String, card: Card, seat: Seat) -> Vec<String> {
    let mut lines = vec![owner, card.to_string()];
    for down in -2..=2 {
        let mark = |right| match (down, right) {
            (0, 0) => "o ",
            step if card.steps(seat).any(|allowed| allowed == step) => "* ",
            _ => ". ",
        };
        lines.push((-2..=2).map(mark).collect());
    }
    lines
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
    let (row, column) = (cell.row(), cell.column());
    let keys = keys.to_string().replace(',', ", ");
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
            "Your health: {health}  Monster {monster}'s health: {left}  (the {})",
            monster.name()
        ));
    }
    if let Some(expedition) = &position.expedition {
        lines.extend(expedition_lines(position, expedition));
    }
    lines
}

/// What the places hold, or in a fight or the shop what each choice would come to.
fn expedition_lines(position: &tribe::Position, expedition: &Expedition) -> Vec<String> {
    let Expedition {
        chart,
        might,
        stamina,
        score,
        ..
    } = expedition;
    let par = chart.par;
    let mut lines = vec![format!(
        "Might: {might}  Stamina: {stamina}  Score: {score}  Par: {par}"
    )];
    let moves = |monster: Monster| chart.foes[monster].moves.map(|it| it.to_string());
    match position.status.mode {
        Mode::Fight { monster, .. } => {
            let [next, later @ ..] = moves(monster);
            lines.push(format!(
                "Its next move: {next}. Then: {}.",
                later.join(", ")
            ));
            lines.push(words::run_task(position));
        }
        Mode::Explore => {
            for monster in Monster::ALL
                .into_iter()
                .filter(|&it| !position.cleared.contains(it))
            {
                let lock = if position.status.keys.contains(monster) {
                    ""
                } else {
                    ", locked"
                };
                lines.push(format!(
                    "  {monster} {} {}{lock}: {}; {}",
                    monster.name(),
                    position.strengths[monster].unwrap_or_default(),
                    moves(monster).join(", "),
                    words::spoils(position, monster),
                ));
            }
            lines.extend(words::prices(position).map(|it| format!("  $ Merchant: {it}")));
        }
        Mode::Shop | Mode::Over => {}
    }
    for &action in position.menu() {
        let Some(forecast) = words::forecast(position, action) else {
            continue;
        };
        let stamina = words::stamina_change(action).map(|it| format!(" (stamina {it})"));
        lines.push(format!(
            "  {action}{}: {forecast}",
            stamina.unwrap_or_default()
        ));
    }
    lines
}
