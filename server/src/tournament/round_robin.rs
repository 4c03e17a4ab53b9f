//! Who meets whom in an all-play-all.

/// Round `round` (from 0), by the circle method, with seat 1 first in each pair. With an odd number, one sits out.
pub fn pair(players: usize, round: usize) -> Vec<[usize; 2]> {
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
