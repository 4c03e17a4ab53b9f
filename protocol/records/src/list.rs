//! Writes a game as its players do: a list in which one number covers both sides.

use parlor_protocol::{
    Action, Game, Outcome, Record, Seat, Variant,
    morris::{self, Shape},
    onitama,
    study::Line,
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
    Some(write(
        tags,
        variant,
        start.as_str(),
        &record.actions,
        result,
    ))
}

/// The same, for a game that is being studied.
pub fn write_line(line: &Line) -> String {
    let mut tags = Tags::default();
    for (seat, name) in (1..).zip(&line.players) {
        if let Some(name) = name {
            tags.add(&format!("Player{seat}"), name);
        }
    }
    let actions: Vec<Action> = line.plies.iter().filter_map(|it| it.view.last()).collect();
    let start = line.start.view.position();
    write(tags, line.variant, &start, &actions, line.result)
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
    actions: &[Action],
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
    let mut turns = Vec::new();
    if first == Ok(Seat::Two) && !actions.is_empty() {
        turns.push("...".into());
    }
    for turn in actions.chunk_by(|_, next| next.continues_turn()) {
        turns.push(
            turn.iter()
                .map(|&it| spell(variant, it))
                .collect::<String>(),
        );
    }
    let mut text = tags.0 + "\n";
    for (number, pair) in (1..).zip(turns.chunks(2)) {
        text += &format!("{number}. {}\n", pair.join(" "));
    }
    text + score + "\n"
}
