//! The first release's form of a saved game.

use std::str::FromStr;

use parlor_json::record::{self, SavedGame};
use parlor_protocol::{Outcome, Setup};

/// One game of a file. Whether its actions are legal is for a server to say.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Saved {
    pub setup: Setup,
    pub players: [Option<String>; 2],
    /// Each with the number of its line.
    pub actions: Vec<(usize, String)>,
    pub plies: Option<usize>,
    pub result: Option<Outcome>,
}

impl FromStr for Saved {
    type Err = anyhow::Error;

    fn from_str(file: &str) -> anyhow::Result<Self> {
        let game = record::read_one(file, None)?;
        Ok(Self {
            setup: game.setup,
            players: game.players,
            actions: game.actions,
            plies: game.plies,
            result: game.result,
        })
    }
}

impl Saved {
    pub(super) fn to_game(&self) -> SavedGame {
        let mut game = SavedGame::new(self.setup.clone());
        game.players.clone_from(&self.players);
        game.actions.clone_from(&self.actions);
        game.plies = self.plies;
        game.result = self.result;
        game
    }
}
