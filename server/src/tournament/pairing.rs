//! Who meets whom. Players are numbered in order of entry, and a pair lists seat 1 first.

/// The backtracking gives up after this many steps, and tries again with fewer wishes.
const STEPS: u32 = 100_000;

/// Round `round` (from 0) of an all-play-all, by the circle method. With an odd number, one sits out.
pub fn round_robin(players: usize, round: usize) -> Vec<[usize; 2]> {
    // An odd number of players stand in a ring, and meet across it. The one left over meets the last
    // player, if there is one more.
    let ring = if players.is_multiple_of(2) {
        players - 1
    } else {
        players
    };
    let across = (1..=ring / 2).map(|gap| {
        let (ahead, behind) = ((round + gap) % ring, (round + ring - gap) % ring);
        if gap % 2 == 1 {
            [ahead, behind]
        } else {
            [behind, ahead]
        }
    });
    let last = (ring < players).then_some(if round.is_multiple_of(2) {
        [round, ring]
    } else {
        [ring, round]
    });
    last.into_iter().chain(across).collect()
}

/// What a Swiss pairing needs to know of a player.
#[derive(Debug, Clone, Default)]
pub struct Card {
    pub player: usize,
    pub met: Vec<usize>,
    /// Games in seat 1 less games in seat 2.
    pub balance: i32,
    pub was_first: bool,
    pub byes: u32,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Wishes {
    None,
    NoRematch,
    /// Also, nobody gets one seat twice more than the other.
    Balanced,
}

/// Pairs neighbours in the standings, given best first. With an odd number, the lowest of those with the
/// fewest byes sits out.
pub fn swiss(cards: &[Card]) -> Vec<[usize; 2]> {
    let mut resting: Vec<Option<&Card>> = cards.iter().rev().map(Some).collect();
    resting.sort_by_key(|card| card.map(|card| card.byes));
    if cards.len().is_multiple_of(2) {
        resting = vec![None];
    }
    let fewest = resting.first().copied().flatten().map(|card| card.byes);
    resting.retain(|card| card.map(|card| card.byes) == fewest);
    let attempt = |wishes| {
        let mut steps = STEPS;
        resting.iter().find_map(|rests| {
            let field: Vec<&Card> = cards
                .iter()
                .filter(|card| Some(card.player) != rests.map(|r| r.player))
                .collect();
            pair(&field, wishes, &mut steps)
        })
    };
    [Wishes::Balanced, Wishes::NoRematch, Wishes::None]
        .into_iter()
        .find_map(attempt)
        .unwrap_or_default()
}

fn pair(field: &[&Card], wishes: Wishes, steps: &mut u32) -> Option<Vec<[usize; 2]>> {
    let [top, rest @ ..] = field else {
        return Some(Vec::new());
    };
    rest.iter().enumerate().find_map(|(index, other)| {
        *steps = steps.checked_sub(1)?;
        let need = |card: &Card| (card.balance, card.was_first);
        let [first, second] = if need(other) < need(top) {
            [other, top]
        } else {
            [top, other]
        };
        let lopsided = first.balance >= 1 || second.balance <= -1;
        if (wishes >= Wishes::NoRematch && top.met.contains(&other.player))
            || (wishes == Wishes::Balanced && lopsided)
        {
            return None;
        }
        let mut pairs = pair(
            &[&rest[..index], &rest[index + 1..]].concat(),
            wishes,
            steps,
        )?;
        pairs.insert(0, [first.player, second.player]);
        Some(pairs)
    })
}
