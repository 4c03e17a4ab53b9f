//! The way across the desert to a cell that was clicked.

use std::collections::VecDeque;

use parlor_protocol::tribe::{Action, Cell, Mode, Position};

/// The fewest steps to `goal`, around whatever stands in the way. The last one meets what stands there.
pub fn route(position: &Position, goal: Cell) -> Vec<Action> {
    if position.status.mode != Mode::Explore {
        return Vec::new();
    }
    let start = position.status.cell;
    let mut seen = vec![start];
    let mut frontier = VecDeque::from([(start, Vec::new())]);
    while let Some((cell, steps)) = frontier.pop_front() {
        if cell == goal {
            return steps;
        }
        for action in Action::STEPS {
            if let Some(next) = cell.step(action)
                && (next == goal || position.map.site(next).is_none())
                && !seen.contains(&next)
            {
                seen.push(next);
                frontier.push_back((next, [&steps[..], &[action]].concat()));
            }
        }
    }
    Vec::new()
}
