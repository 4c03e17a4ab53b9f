//! The positions whose analysis would tell a player what to do in another.

use std::collections::HashSet;

use parlor_games::AnyGame;
use parlor_protocol::{View, morris, onitama};

use crate::solver::least_image;

/// A set of positions, in which one that is turned, mirrored or has its colours swapped counts as the same.
#[derive(Debug, Default)]
pub struct Vicinity(HashSet<Canonical>);

impl Vicinity {
    /// The latest positions of a game, and all that the next turn can lead to from the last.
    pub fn around(latest: &[AnyGame]) -> Self {
        let mut vicinity = Self::from_iter(latest.iter().copied());
        if let Some(now) = latest.last() {
            vicinity.insert_turns(now);
        }
        vicinity
    }

    fn insert_turns(&mut self, game: &AnyGame) {
        for next in game.actions().into_iter().flat_map(|it| game.play(it)) {
            self.0.extend(Canonical::of(&next));
            if next.is_mid_turn() {
                self.insert_turns(&next);
            }
        }
    }

    /// Whether a position is in both.
    pub fn meets(&self, other: &Self) -> bool {
        !self.0.is_disjoint(&other.0)
    }
}

impl FromIterator<AnyGame> for Vicinity {
    fn from_iter<I: IntoIterator<Item = AnyGame>>(games: I) -> Self {
        let all = games.into_iter();
        Self(all.filter_map(|game| Canonical::of(&game)).collect())
    }
}

/// Rows and columns from the middle of a board or a card, sorted.
type Offsets = Vec<(i8, i8)>;

/// A position as the side to act sees it, and of its mirror images the least. Pairs have that side first.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Canonical {
    Morris {
        side: usize,
        men: [u32; 2],
        hands: [u8; 2],
        removing: bool,
    },
    Onitama {
        size: u8,
        /// For each side its master, its monks and its two cards; and then the spare card.
        parts: Vec<Offsets>,
    },
}

impl Canonical {
    /// `None` for Save the Tribe.
    fn of(game: &AnyGame) -> Option<Self> {
        match game.view(None, false) {
            View::Morris(scene) => Some(Self::morris(&scene.position)),
            View::Onitama(scene) => Some(Self::onitama(&scene.position)),
            View::Tribe(_) => None,
        }
    }

    fn morris(position: &morris::Position) -> Self {
        let seats = [position.turn, !position.turn];
        Self::Morris {
            side: position.shape.side(),
            men: least_image(position.shape, seats.map(|seat| position.men[seat])),
            hands: seats.map(|seat| position.hand[seat]),
            removing: position.removing,
        }
    }

    fn onitama(position: &onitama::Position) -> Self {
        let size = position.size.get();
        let turned: i8 = [1, -1][position.turn];
        let from_middle = |index: u8| turned * (index as i8 - size as i8 / 2);
        let offset = |it: &onitama::Square| (from_middle(it.rank()), from_middle(it.file()));
        let image = |mirrored: i8| {
            let sorted = |mut offsets: Offsets| {
                offsets
                    .iter_mut()
                    .for_each(|(_, column)| *column *= mirrored);
                offsets.sort_unstable();
                offsets
            };
            let steps = |card: onitama::Card| sorted(card.pattern().to_vec());
            let mut parts = Vec::new();
            for side in [position.turn, !position.turn].map(|seat| &position.sides[seat]) {
                let mut hand = side.hand.map(steps);
                hand.sort_unstable();
                parts.push(sorted(side.master.iter().map(offset).collect()));
                parts.push(sorted(side.monks.iter().map(offset).collect()));
                parts.extend(hand);
            }
            parts.push(steps(position.spare));
            parts
        };
        let parts = image(1).min(image(-1));
        Self::Onitama { size, parts }
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Variant;

    use super::*;

    fn is_near(variant: Variant, position: &str, other: &str) -> bool {
        let [game, other] = [position, other].map(|it| AnyGame::parse(variant, it).unwrap());
        Vicinity::around(&[game]).meets(&Vicinity::from_iter([other]))
    }

    #[test]
    fn a_morris_position_is_known_turned_inside_out_in_other_colours_and_a_turn_on() {
        let is_near = |other| is_near(Variant::Six, "##.@.......@.... 1 4 4", other);
        assert!(is_near("....@.......@.## 1 4 4"));
        assert!(is_near("@..##.........@. 1 4 4"));
        assert!(is_near("@@.#.......#.... 2 4 4"));
        assert!(is_near("###@.......@.... 1 3 4 remove"));
        assert!(is_near("###@............ 2 3 4"));
        assert!(!is_near("##.@.......@.... 2 4 4"));
        assert!(!is_near("#.#@.......@.... 1 4 4"));
    }

    #[test]
    fn an_onitama_position_is_known_mirrored_and_in_other_colours() {
        let position = "x.X../...../.y.../...../..Y.. 1 frog,tiger boar,ox goose";
        let is_near = |other| is_near(Variant::Deck, position, other);
        assert!(is_near(
            "..X.x/...../...y./...../..Y.. 1 rabbit,tiger boar,horse rooster"
        ));
        assert!(is_near(
            "..X../...../...x./...../..Y.y 2 boar,ox frog,tiger goose"
        ));
        assert!(!is_near(
            "..X.x/...../...y./...../..Y.. 1 frog,tiger boar,ox goose"
        ));
    }
}
