use parlor_games::{
    Rules,
    morris::{Morris, mills, neighbours},
};
use parlor_protocol::{
    Action,
    morris::{self, Point, Points, Position, Shape},
};

use super::{Searchable, hash, weights};

const MATERIAL: usize = 0;
/// One for each number of men left, from 0 to 12.
const MEN: usize = 1;
const IN_HAND: usize = MEN + 13;
/// A group for each of placing, moving and flying: once for the side to move, once for the other.
const GROUPS: usize = IN_HAND + 1;
const GROUP: usize = 8;
const FEATURES: usize = GROUPS + 2 * 3 * GROUP;

/// A put or move with its removal, or a removal alone in a position that stops halfway through a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Turn(morris::Action, Option<morris::Action>);

impl Searchable for Morris {
    type Move = Turn;

    const QUICKEST_UNSEEN_WIN: i32 = 1;

    #[inline]
    fn for_each_move(&self, captures_only: bool, mut visit: impl FnMut(Turn, bool)) {
        self.for_each_action(|action| {
            let next = self.after(action);
            if next.position().removing {
                next.for_each_action(|removal| visit(Turn(action, Some(removal)), true));
            } else if !captures_only {
                visit(Turn(action, None), false);
            }
        });
    }

    #[inline]
    fn make(&self, Turn(action, removal): Turn) -> Self {
        let next = self.after(action);
        removal.map_or(next, |removal| next.after(removal))
    }

    fn first_action(turn: Turn) -> Action {
        turn.0.into()
    }

    fn second_action(turn: Turn) -> Option<Action> {
        turn.1.map(Action::from)
    }

    fn can_stall(&self) -> bool {
        true
    }

    #[inline]
    fn is_quiet(turn: Turn) -> bool {
        matches!(turn, Turn(morris::Action::Move(..), None))
    }

    #[inline]
    fn code(Turn(action, removal): Turn) -> u32 {
        let half = |action| {
            let byte = |point: Point| point.index() as u32 + 1;
            match action {
                morris::Action::Put(point) | morris::Action::Remove(point) => byte(point),
                morris::Action::Move(from, to) => byte(from) << 8 | byte(to),
            }
        };
        removal.map_or(0, half) << 16 | half(action)
    }

    #[inline]
    fn may_win_at_once(&self) -> bool {
        let Position {
            shape,
            men,
            hand,
            turn,
            removing,
        } = self.position();
        if !self.position().is_mobile(!turn) {
            return false;
        }
        let empty = self.empty();
        let is_open = |mill: Points| {
            let mut gaps = mill - men[turn];
            gaps.next().is_some_and(|gap| empty.contains(gap)) && gaps.is_empty()
        };
        let may_remove = removing || mills(shape).any(is_open);
        if self.position().men_left(!turn) < 3 + u32::from(may_remove) {
            return true;
        }
        if hand[!turn] > 0 {
            return false;
        }
        // To block, it must stop every man. A turn fills one point, and may remove one man.
        let mut ways_out = Points::EMPTY;
        for man in men[!turn] {
            ways_out = ways_out
                | ((neighbours(shape, man) & empty) - ways_out)
                    .take(1)
                    .collect::<Points>();
        }
        !self.flies(!turn) && ways_out.len() <= 1 + u32::from(may_remove)
    }

    /// The opponent is short of men, or of room.
    fn may_win_soon(&self) -> bool {
        let Position {
            shape,
            men,
            hand,
            turn,
            ..
        } = self.position();
        let steps = men[!turn].map(|man| (neighbours(shape, man) & self.empty()).len());
        hand[!turn] <= 1 && (men[!turn].len() <= 4 || steps.sum::<u32>() <= 4)
    }

    #[inline]
    fn features(&self, mut add: impl FnMut(usize, i32)) {
        let Position {
            shape,
            men,
            hand,
            turn,
            ..
        } = self.position();
        let empty = self.empty();
        for (seat, sign, groups) in [(turn, 1, GROUPS), (!turn, -1, GROUPS + 3 * GROUP)] {
            let own = men[seat];
            let left = own.len() as usize + usize::from(hand[seat]);
            add(MATERIAL, sign * left as i32);
            add(MEN + left.min(12), sign);
            add(IN_HAND, sign * i32::from(hand[seat]));

            let (mut steps, mut blocked, mut crossings) = (0, 0, 0);
            for around in own.map(|man| neighbours(shape, man)) {
                steps += (around & empty).len();
                blocked += u32::from((around & empty).is_empty());
                crossings += around.len() - 2;
            }
            let (mut closed, mut gaps, mut closable, mut unstoppable) = (0, Points::EMPTY, 0, 0);
            for mill in mills(shape) {
                let mut missing = mill - own;
                match missing.next() {
                    None => closed += 1,
                    Some(gap) if missing.is_empty() && empty.contains(gap) => {
                        let around = neighbours(shape, gap);
                        let ready = !((around & own) - mill).is_empty();
                        gaps = gaps | gap;
                        closable += u32::from(ready);
                        unstoppable += u32::from(ready && (around & men[!seat]).is_empty());
                    }
                    Some(_) => {}
                }
            }
            let phase = if hand[seat] > 0 {
                0
            } else {
                1 + usize::from(self.flies(seat))
            };
            let amounts: [u32; GROUP] = [
                1,
                steps,
                blocked,
                crossings,
                closed,
                gaps.len(),
                closable,
                unstoppable,
            ];
            for (offset, amount) in amounts.into_iter().enumerate() {
                add(groups + phase * GROUP + offset, sign * amount as i32);
            }
        }
    }

    #[inline]
    fn weights(&self) -> &'static [i16] {
        let weights: &[i16; FEATURES] = match self.position().shape {
            Shape::Six => &weights::SIX,
            Shape::Nine => &weights::NINE,
            Shape::Twelve => &weights::TWELVE,
            Shape::Lasker => &weights::LASKER,
        };
        weights
    }

    fn hard_depth(&self) -> i32 {
        match self.position().shape {
            Shape::Six => 7,
            Shape::Nine => 5,
            Shape::Twelve => 3,
            Shape::Lasker => 4,
        }
    }

    #[inline]
    fn key(&self) -> u64 {
        let Position {
            shape,
            men,
            hand,
            turn,
            removing,
        } = self.position();
        let rest = u64::from_le_bytes([
            hand[0],
            hand[1],
            turn as u8,
            shape as u8,
            removing.into(),
            0,
            0,
            0,
        ]);
        hash((rest, men[0].bits(), men[1].bits()))
    }
}
