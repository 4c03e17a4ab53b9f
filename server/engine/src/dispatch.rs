//! The one place in this crate that lists the games. All else goes through `Searchable`.

use parlor_protocol::{Game, Variant};

/// Runs `$body` on a game that can be searched, and `$other` on a Tribe run.
macro_rules! searchable {
    ($any:expr, $game:ident => $body:expr, $run:pat => $other:expr) => {
        match $any {
            parlor_games::AnyGame::Morris($game) => $body,
            parlor_games::AnyGame::Onitama($game) => $body,
            parlor_games::AnyGame::LargeOnitama($game) => $body,
            parlor_games::AnyGame::Tribe($run) => $other,
        }
    };
}
pub(crate) use searchable;

/// Whether the game has two sides and no secrets.
pub fn is_searchable(game: Game) -> bool {
    match game {
        Game::Morris | Game::Onitama => true,
        Game::Tribe => false,
    }
}

/// Whether every seed gives the same first position.
pub fn has_one_start(variant: Variant) -> bool {
    match variant {
        Variant::Six | Variant::Nine | Variant::Twelve | Variant::Lasker | Variant::Classic => true,
        Variant::Merchant | Variant::NoMerchant => true,
        Variant::Deck | Variant::Path | Variant::Generated | Variant::Expedition => false,
    }
}
