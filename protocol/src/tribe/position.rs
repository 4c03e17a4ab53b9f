use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Action, Cell, Expedition, MAX_HEALTH, Map, Monster, Monsters, Site};
use crate::{ParseError, notation::number, text};

/// What the soldier is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mode {
    /// Walking the desert.
    Explore,
    /// Fighting in a cave.
    Fight {
        /// Whom.
        monster: Monster,
        /// What the monster has left.
        health: u8,
    },
    /// Visiting the merchant.
    Shop,
    /// The run has been won or lost.
    Over,
}

/// The soldier: the part of a position that the notation shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Status {
    /// Where he stands.
    pub cell: Cell,
    /// From 0, which is death, to [`MAX_HEALTH`].
    pub health: u8,
    /// How many he carries.
    pub elixirs: u8,
    /// What is taken off each blow that he gets.
    pub defence: u8,
    /// One for each kill, less what he has spent.
    pub coins: u8,
    /// The caves that he can open.
    pub keys: Monsters,
    /// What he is doing.
    pub mode: Mode,
}

impl FromStr for Status {
    type Err = ParseError;

    fn from_str(s: &str) -> Result<Self, ParseError> {
        let line = text::normalise(s);
        let [cell, health, elixirs, defence, coins, keys, mode] =
            line.split(' ').collect::<Vec<_>>()[..]
        else {
            return Err(ParseError::expected(
                "a Tribe position (such as 1,1 100 2 0 0 1,5 explore)",
                s,
            ));
        };
        let amount = |word| number(word, 0..=MAX_HEALTH, "an amount");
        let mode = match mode.split(':').collect::<Vec<_>>()[..] {
            ["explore"] => Mode::Explore,
            ["fight", monster, health] => Mode::Fight {
                monster: monster.parse()?,
                health: number(health, 0..=u8::MAX, "a monster's health")?,
            },
            ["shop"] => Mode::Shop,
            ["over"] => Mode::Over,
            _ => {
                return Err(ParseError::expected(
                    "a mode (explore, fight:5:40, shop, over)",
                    mode,
                ));
            }
        };
        Ok(Self {
            cell: cell.parse()?,
            health: amount(health)?,
            elixirs: amount(elixirs)?,
            defence: amount(defence)?,
            coins: amount(coins)?,
            keys: keys.parse()?,
            mode,
        })
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            cell,
            health,
            elixirs,
            defence,
            coins,
            keys,
            mode,
        } = self;
        write!(f, "{cell} {health} {elixirs} {defence} {coins} {keys} ")?;
        match mode {
            Mode::Explore => f.write_str("explore"),
            Mode::Fight { monster, health } => write!(f, "fight:{monster}:{health}"),
            Mode::Shop => f.write_str("shop"),
            Mode::Over => f.write_str("over"),
        }
    }
}

/// All that the player knows of a run. It has no room for a secret, so none can leak.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    /// The soldier.
    pub status: Status,
    /// Where everything is.
    pub map: Map,
    /// The monsters that have been defeated.
    pub cleared: Monsters,
    /// Whether the spring has had its one visit.
    pub spring_spent: bool,
    /// For each cave, who holds its key; empty until its monster has said so. An expedition tells all at once.
    pub hints: [Monsters; 7],
    /// Each monster's full health, once it has been fought, or in an expedition from the start.
    pub strengths: [Option<u8>; 7],
    /// All else that an expedition shows; `None` in the other variants.
    pub expedition: Option<Expedition>,
}

impl Position {
    /// The actions that belong to what the soldier is doing, whether or not each is possible just now.
    pub const fn menu(&self) -> &'static [Action] {
        use Action::*;
        match (self.status.mode, self.expedition.is_some()) {
            (Mode::Explore, _) => &Action::STEPS,
            (Mode::Fight { .. }, false) => &[Attack, Escape, Elixir],
            (Mode::Fight { .. }, true) => &[Attack, Block, Bash, Elixir, Escape],
            (Mode::Shop, false) => &[BuyElixir, BuyShield, Leave],
            (Mode::Shop, true) => &[BuyElixir, BuyShield, BuySword, Leave],
            (Mode::Over, _) => &[],
        }
    }

    /// The key that stands for an action: a step's letter, or else its place in its menu.
    pub const fn key(&self, action: Action) -> char {
        match (action, self.expedition.is_some()) {
            (Action::Elixir | Action::Leave, true) => '4',
            (Action::Escape, true) => '5',
            _ => action.key(),
        }
    }

    /// The keys that a monster is known to hold.
    pub fn drops(&self, monster: Monster) -> Monsters {
        let holds = |&key: &Monster| self.hints[key].contains(monster);
        Monster::ALL.into_iter().filter(holds).collect()
    }

    /// Reads an action's name, or its key: W, A, S, D, or a number in a fight or the shop.
    ///
    /// # Errors
    ///
    /// If the text is neither. The message lists the actions on offer.
    pub fn read_action(&self, text: &str) -> Result<Action, ParseError> {
        let line = text::normalise(text);
        let menu = self.menu();
        let keyed = menu
            .iter()
            .chain(&Action::STEPS)
            .find(|&&action| line.chars().eq([self.key(action)]));
        keyed.copied().or_else(|| line.parse().ok()).ok_or_else(|| {
            let choices = menu
                .iter()
                .map(|&action| format!("{action} ({})", self.key(action).to_ascii_uppercase()));
            ParseError::expected(
                format_args!("an action here: {}", text::list(choices, "or")),
                text,
            )
        })
    }

    /// The map with its row and column numbers.
    pub fn board(&self) -> Vec<String> {
        let symbol = |cell| match self.map.site(cell) {
            _ if cell == self.status.cell => 'S',
            Some(Site::Cave(_)) => 'M',
            Some(Site::Spring) => '@',
            Some(Site::Merchant) => '$',
            None => '.',
        };
        let line = |row| {
            let cells: String = (1..=Cell::SIDE)
                .flat_map(|column| [' ', symbol(Cell::new(row, column))])
                .collect();
            format!("{row}  {cells}")
        };
        std::iter::once("    1 2 3 4 5 6 7".to_owned())
            .chain((1..=Cell::SIDE).map(line))
            .collect()
    }
}
