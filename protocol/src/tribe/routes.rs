//! The shortest ways across the desert.

use std::collections::VecDeque;

use super::{Action, Cell, Map, Mode, Position};

/// The fewest steps from the soldier to each cell, around whatever stands in the way. The last step meets what
/// stands on the goal.
#[derive(Debug, Clone)]
pub struct Routes([Option<(Cell, Action)>; Cell::COUNT]);

impl Routes {
    /// There are none unless the soldier is exploring.
    pub fn new(position: &Position) -> Self {
        match position.status.mode {
            Mode::Explore => Self::from_cell(&position.map, position.status.cell),
            Mode::Fight { .. } | Mode::Shop | Mode::Over => Self([None; Cell::COUNT]),
        }
    }

    /// The ways for a soldier who stood here.
    pub fn from_cell(map: &Map, start: Cell) -> Self {
        // For each cell, the one before it and the step from there.
        let mut arrivals = [None; Cell::COUNT];
        let mut frontier = VecDeque::from([start]);
        while let Some(cell) = frontier.pop_front() {
            for step in Action::STEPS {
                if let Some(next) = cell.step(step)
                    && next != start
                    && arrivals[next.index()].is_none()
                {
                    arrivals[next.index()] = Some((cell, step));
                    frontier.extend(map.site(next).is_none().then_some(next));
                }
            }
        }
        Self(arrivals)
    }

    fn last_step_first(&self, goal: Cell) -> impl Iterator<Item = Action> {
        let arrivals =
            std::iter::successors(self.0[goal.index()], |(from, _)| self.0[from.index()]);
        arrivals.map(|(_, step)| step)
    }

    /// Every step of the way; none if there is no way, or the soldier is there.
    pub fn to(&self, goal: Cell) -> Vec<Action> {
        let mut steps: Vec<_> = self.last_step_first(goal).collect();
        steps.reverse();
        steps
    }

    /// How many those are.
    pub fn distance(&self, goal: Cell) -> usize {
        self.last_step_first(goal).count()
    }

    /// The first of them.
    pub fn first_step(&self, goal: Cell) -> Option<Action> {
        self.last_step_first(goal).last()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tribe::{Action::*, Monsters};

    fn routes(status: &str) -> Routes {
        let caves = [(1, 2), (2, 2), (6, 7), (7, 6), (5, 1), (5, 2), (5, 3)];
        let map = Map {
            caves: caves.map(|(row, column)| Cell::new(row, column)),
            spring: Cell::new(4, 7),
            merchant: None,
        };
        Routes::new(&Position {
            status: status.parse().unwrap(),
            map,
            cleared: Monsters::default(),
            spring_spent: false,
            hints: Default::default(),
            strengths: [None; 7],
            expedition: None,
        })
    }

    #[test]
    fn a_way_goes_around_caves_and_may_end_at_one() {
        let walking = routes("1,1 100 2 0 0 1,5 explore");
        assert_eq!(
            walking.to(Cell::new(1, 3)),
            [Down, Down, Right, Right, Up, Up]
        );
        assert_eq!(walking.first_step(Cell::new(1, 3)), Some(Down));
        assert_eq!(walking.to(Cell::new(1, 2)), [Right]);
        for out_of_reach in [Cell::START, Cell::new(7, 7)] {
            assert_eq!(walking.first_step(out_of_reach), None);
        }
        assert_eq!(routes("1,1 100 2 0 0 1,5 shop").to(Cell::new(2, 1)), []);
    }
}
