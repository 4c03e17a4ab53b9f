//! The cards that someone has chosen for a match.

use serde::{Deserialize, Serialize};

use super::Card;
use crate::ParseError;

/// They take the place of the variant's own, and make the game casual.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cards {
    /// Five: two for player 1, two for player 2, and the spare.
    InOrder(Vec<Card>),
    /// Five or more, to deal from.
    Pool(Vec<Card>),
}

impl Cards {
    /// How many are in play.
    pub const IN_PLAY: usize = 5;

    /// Reads names with commas or spaces between them.
    ///
    /// # Errors
    ///
    /// If one is no card.
    pub fn read_list(text: &str) -> Result<Vec<Card>, ParseError> {
        let names = text
            .split([',', ' '])
            .filter(|name| !name.trim().is_empty());
        names.map(str::parse).collect()
    }

    /// The choice that one of two optional lists makes.
    ///
    /// # Errors
    ///
    /// If both are given, or the one does not pass [`check`](Self::check).
    pub fn either(
        in_order: Option<Vec<Card>>,
        pool: Option<Vec<Card>>,
    ) -> Result<Option<Self>, ParseError> {
        if in_order.is_some() && pool.is_some() {
            return Err(ParseError::new("give the cards or a pool, but not both"));
        }
        let cards = in_order.map(Self::InOrder).or(pool.map(Self::Pool));
        cards.iter().try_for_each(Self::check)?;
        Ok(cards)
    }

    /// The cards, as they were given.
    pub fn list(&self) -> &[Card] {
        let (Self::InOrder(cards) | Self::Pool(cards)) = self;
        cards
    }

    /// Whether a game can be played with them.
    ///
    /// # Errors
    ///
    /// If there are too few or too many, or one is there twice.
    pub fn check(&self) -> Result<(), ParseError> {
        let cards = self.list();
        let twice = (0..cards.len()).find(|&index| cards[..index].contains(&cards[index]));
        let fault = match (twice, self, cards.len()) {
            (Some(index), ..) => format!("{} is there twice", cards[index]),
            (None, Self::InOrder(_), Self::IN_PLAY) | (None, Self::Pool(_), Self::IN_PLAY..) => {
                return Ok(());
            }
            (None, Self::InOrder(_), count) => {
                format!(
                    "name five cards, not {count}: two for player 1, two for player 2, and the spare"
                )
            }
            (None, Self::Pool(_), count) => format!("a pool has at least five cards, not {count}"),
        };
        Err(ParseError::new(fault))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_has_enough_cards_and_none_twice() {
        let list = |text| Cards::read_list(text).ok();
        let fault = |cards, pool| {
            Cards::either(cards, pool)
                .err()
                .map(|it| it.to_string())
                .unwrap_or_default()
        };
        let (five, six) = (
            list("Ox, fox,dog  eel,rat"),
            list("ox,fox,dog,eel,rat,crab"),
        );
        assert_eq!(
            [
                fault(five.clone(), None),
                fault(None, five.clone()),
                fault(None, six.clone())
            ],
            [""; 3]
        );
        assert!(fault(six.clone(), None).starts_with("name five cards, not 6"));
        assert!(fault(None, list("ox,fox")).ends_with("five cards, not 2"));
        assert_eq!(fault(list("ox,fox,dog,eel,ox"), None), "ox is there twice");
        assert!(fault(five, six).ends_with("not both"));
    }
}
