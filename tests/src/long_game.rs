//! The game whose positions are the longest to write: Onitama on its largest board.

use parlor_games::{AnyGame, Dice, Start, Stream, Table};
use parlor_protocol::Variant;
use serde_json::{Value, json};

/// A `create` for one person in both seats, and that many moves which do not end the game.
pub fn long_game(plies: u32) -> (Value, Vec<String>) {
    let start = Start {
        size: "15".parse().ok(),
        ..Start::new(Variant::Deck, 0)
    };
    let mut table = Table::new(AnyGame::new(start).unwrap(), false);
    let create = json!({
        "cmd": "create", "game": "onitama", "variant": "deck", "seats": ["me", "me"],
        "position": table.game().position(),
    });
    let mut dice = Dice::new(0, Stream::Computer(0));
    while table.ply() < plies {
        let mut calm = table.game().actions();
        let takes_nothing = |&action: &_| table.game().notes(action).is_empty();
        calm.retain(|action| takes_nothing(action) && matches!(table.preview(*action), Ok(None)));
        table.play(dice.pick(&calm).unwrap()).unwrap();
    }
    (create, table.actions().map(|it| it.to_string()).collect())
}
