//! Who meets whom in a Swiss: the matching that breaks the fewest wishes.
//!
//! The wishes, of which each outranks any number of those after it:
//!
//! 1. Nobody meets the same opponent twice.
//! 2. Nobody has a second bye, nor one after a win by forfeit.
//! 3. Nobody has one seat three times more than the other, or three times in a row. The leaders are let off this
//!    to meet in the last round.
//! 4. Opponents have equal scores, and the bye goes to the lowest.
//! 5. Everybody gets the seat that is due to them.

use mwmatching::Matching;
use parlor_protocol::Seat;

/// The matching's sums reach four times the greatest weight, and must fit in an `i32`.
const GREATEST_WEIGHT: i32 = i32::MAX / 4;

/// What the pairing needs to know of a player.
#[derive(Debug, Clone, Default)]
pub struct Card {
    pub player: usize,
    pub points: f32,
    pub met: Vec<usize>,
    /// Round by round.
    pub seats: Vec<Seat>,
    /// They have had a bye, or a win by forfeit.
    pub had_free_point: bool,
}

impl Card {
    /// How many more times they have had this seat than the other.
    fn excess(&self, seat: Seat) -> i32 {
        let count = |&had: &Seat| if had == seat { 1 } else { -1 };
        self.seats.iter().map(count).sum()
    }

    /// The one that they have had less often, or else the one that they did not have last.
    fn due(&self) -> Option<Seat> {
        let rarer = Seat::ALL.into_iter().find(|&seat| self.excess(seat) < 0);
        rarer.or(self.seats.last().map(|&last| !last))
    }

    fn must_not_have(&self, seat: Seat) -> bool {
        self.excess(seat) >= 2 || self.seats.ends_with(&[seat; 2])
    }
}

/// What a pair, or a bye, breaks of the wishes. It compares in their order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Faults {
    rematches: i32,
    undeserved_byes: i32,
    forbidden_seats: i32,
    /// The square of the distance between the score groups, so that two small gaps beat a wide one.
    score_gap: i32,
    undue_seats: i32,
}

/// The players of one round, best first. With an odd number, one more place stands for the bye.
struct Field<'a> {
    cards: &'a [Card],
    /// For each card, how many different scores are above it.
    groups: Vec<i32>,
    is_last_round: bool,
}

impl<'a> Field<'a> {
    fn new(cards: &'a [Card], is_last_round: bool) -> Self {
        let equals = cards.chunk_by(|one, other| one.points == other.points);
        let groups = equals
            .zip(0..)
            .flat_map(|(equals, group)| vec![group; equals.len()]);
        Self {
            cards,
            groups: groups.collect(),
            is_last_round,
        }
    }

    fn places(&self) -> usize {
        self.cards.len().next_multiple_of(2)
    }

    fn faults(&self, higher: usize, lower: usize) -> Faults {
        let (card, group) = (&self.cards[higher], self.groups[higher]);
        let Some(other) = self.cards.get(lower) else {
            let below_all = self.groups[lower - 1] + 1;
            return Faults {
                undeserved_byes: card.had_free_point.into(),
                score_gap: (below_all - group).pow(2),
                ..Faults::default()
            };
        };
        let seating = Seating::best(card, other);
        let is_decider = self.is_last_round && group == 0 && self.groups[lower] <= self.groups[1];
        Faults {
            rematches: card.met.contains(&other.player).into(),
            undeserved_byes: 0,
            forbidden_seats: (seating.is_forbidden && !is_decider).into(),
            score_gap: (self.groups[lower] - group).pow(2),
            undue_seats: (seating.undue > 0).into(),
        }
    }

    /// Pairs of places, the higher first.
    fn best_matching(&self) -> Vec<[usize; 2]> {
        let places = self.places();
        let scale = Scale::for_pairs(places as i32 / 2);
        let mut edges = Vec::new();
        for higher in 0..places {
            // Of equally good matchings, this order favours the one that sets a group's halves against each other.
            for lower in (higher + 1..places).rev() {
                edges.push((higher, lower, scale.weight(self.faults(higher, lower))));
            }
        }
        // Everyone can meet everyone, and every weight is positive, so nobody is left out.
        let mates = Matching::new(edges).solve();
        let pairs = mates.into_iter().enumerate().map(<[usize; 2]>::from);
        pairs.filter(|[higher, lower]| higher < lower).collect()
    }
}

/// Who of two takes seat 1.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Seating {
    is_forbidden: bool,
    undue: usize,
    /// How far it tilts the two players' seats.
    tilt: i32,
    /// On a tie, the higher player gets what is due.
    slights_higher: bool,
    higher_seat: Seat,
}

impl Seating {
    fn best(higher: &Card, lower: &Card) -> Self {
        let is_undue = |card: &Card, seat: Seat| card.due() == Some(!seat);
        let [one, two] = Seat::ALL.map(|seat| Self {
            is_forbidden: higher.must_not_have(seat) || lower.must_not_have(!seat),
            undue: usize::from(is_undue(higher, seat)) + usize::from(is_undue(lower, !seat)),
            tilt: higher.excess(seat) + lower.excess(!seat),
            slights_higher: is_undue(higher, seat),
            higher_seat: seat,
        });
        one.min(two)
    }
}

/// What each fault costs: more than all the lesser ones of a whole round together.
struct Scale {
    score_gap: i32,
    /// Wider gaps count as this one. That is 85 score groups for 64 players, and 11 for 256.
    widest_gap: i32,
    forbidden_seat: i32,
    undeserved_bye: i32,
    rematch: i32,
}

impl Scale {
    fn for_pairs(pairs: i32) -> Self {
        let base = pairs + 1;
        let forbidden_seat = GREATEST_WEIGHT / (2 * base + 2);
        Self {
            score_gap: base,
            widest_gap: forbidden_seat / base / base,
            forbidden_seat,
            undeserved_bye: base * forbidden_seat,
            rematch: 2 * base * forbidden_seat,
        }
    }

    fn weight(&self, faults: Faults) -> i32 {
        GREATEST_WEIGHT
            - faults.rematches * self.rematch
            - faults.undeserved_byes * self.undeserved_bye
            - faults.forbidden_seats * self.forbidden_seat
            - faults.score_gap.min(self.widest_gap) * self.score_gap
            - faults.undue_seats
    }
}

/// The first round, for players who are given strongest first: the upper half meets the lower, and the seats
/// alternate from board to board. With an odd number, the last one sits out.
pub fn seed(players: &[usize]) -> Vec<[usize; 2]> {
    let (upper, lower) = players.split_at(players.len() / 2);
    let boards = upper.iter().zip(lower).enumerate();
    let seat = |(board, (&higher, &lower))| match board % 2 {
        0 => [higher, lower],
        _ => [lower, higher],
    };
    boards.map(seat).collect()
}

/// A later round, for at least two players who are given best first. It lists the top board first, and seat 1
/// first. The time that it takes grows with the cube of their number.
pub fn pair(cards: &[Card], is_last_round: bool) -> Vec<[usize; 2]> {
    let seat = |[higher, lower]: [usize; 2]| {
        let (higher, lower) = (cards.get(higher)?, cards.get(lower)?);
        Some(match Seating::best(higher, lower).higher_seat {
            Seat::One => [higher.player, lower.player],
            Seat::Two => [lower.player, higher.player],
        })
    };
    let matching = Field::new(cards, is_last_round).best_matching();
    matching.into_iter().filter_map(seat).collect()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng, rngs::StdRng};

    use super::*;

    fn sum(one: Faults, other: Faults) -> Faults {
        Faults {
            rematches: one.rematches + other.rematches,
            undeserved_byes: one.undeserved_byes + other.undeserved_byes,
            forbidden_seats: one.forbidden_seats + other.forbidden_seats,
            score_gap: one.score_gap + other.score_gap,
            undue_seats: one.undue_seats + other.undue_seats,
        }
    }

    fn fewest_faults(field: &Field<'_>, places: &[usize]) -> Faults {
        let Some((&first, rest)) = places.split_first() else {
            return Faults::default();
        };
        let with = |&mate: &usize| {
            let others: Vec<usize> = rest.iter().copied().filter(|&it| it != mate).collect();
            sum(field.faults(first, mate), fewest_faults(field, &others))
        };
        rest.iter().map(with).min().unwrap()
    }

    /// Histories that are far more tangled than those of a real event.
    fn random_cards(dice: &mut StdRng, players: usize) -> Vec<Card> {
        let mut cards = Vec::<Card>::new();
        for player in 0..players {
            let met: Vec<usize> = (0..player).filter(|_| dice.random_bool(0.6)).collect();
            met.iter().for_each(|&other| cards[other].met.push(player));
            cards.push(Card {
                player,
                points: f32::from(dice.random_range(0..9u8)) / 2.0,
                met,
                seats: (0..4).map(|_| Seat::ALL[dice.random_range(0..2)]).collect(),
                had_free_point: dice.random(),
            });
        }
        cards.sort_by(|one, other| other.points.total_cmp(&one.points));
        cards
    }

    #[test]
    fn the_matching_has_the_fewest_faults_that_brute_force_finds() {
        let mut dice = StdRng::seed_from_u64(1);
        for players in (2..=9).cycle().take(800) {
            let cards = random_cards(&mut dice, players);
            let field = Field::new(&cards, dice.random());
            let matching = field.best_matching();
            assert_eq!(matching.len() * 2, field.places());
            let faults = matching
                .iter()
                .map(|&[higher, lower]| field.faults(higher, lower));
            let all = Vec::from_iter(0..field.places());
            let best = fewest_faults(&field, &all);
            assert_eq!(faults.reduce(sum), Some(best), "{cards:?}");
        }
    }

    #[test]
    fn each_fault_costs_more_than_all_lesser_ones_and_every_weight_is_positive() {
        for pairs in 1..=128 {
            let scale = Scale::for_pairs(pairs);
            let soft = pairs * (scale.widest_gap * scale.score_gap + 1);
            let seats = pairs * scale.forbidden_seat + soft;
            assert!(scale.score_gap > pairs && scale.forbidden_seat > soft);
            assert!(scale.undeserved_bye > seats && scale.rematch > scale.undeserved_bye + seats);
            let worst = Faults {
                rematches: 1,
                undeserved_byes: 0,
                forbidden_seats: 1,
                score_gap: i32::MAX,
                undue_seats: 1,
            };
            assert!(scale.weight(worst) > 0);
        }
        let widest = [32, 128].map(|pairs| Scale::for_pairs(pairs).widest_gap.isqrt());
        assert_eq!(widest, [85, 11]);
    }

    #[test]
    fn behind_a_sole_leader_nobody_else_is_let_off() {
        let card = |points| Card {
            points,
            seats: vec![Seat::One; 2],
            ..Card::default()
        };
        let cards = [3.0, 2.0, 2.0, 2.0].map(card);
        let field = Field::new(&cards, true);
        let forbidden = [field.faults(0, 3), field.faults(1, 2)].map(|it| it.forbidden_seats);
        assert_eq!(forbidden, [0, 1]);
    }

    #[test]
    fn leaders_who_need_the_same_seat_meet_only_in_the_last_round() {
        let card = |player, points, seat| Card {
            player,
            points,
            seats: vec![seat; 2],
            ..Card::default()
        };
        let cards = [
            card(0, 2.0, Seat::One),
            card(1, 2.0, Seat::One),
            Card {
                seats: vec![Seat::One, Seat::Two],
                ..card(2, 1.0, Seat::Two)
            },
            card(3, 1.0, Seat::Two),
        ];
        let leaders_meet = |last| pair(&cards, last).iter().any(|&[one, two]| one + two == 1);
        assert_eq!([false, true].map(leaders_meet), [false, true]);
    }
}
