//! The part of a profile that shows how someone gets on: a graph of each rating, and their score against each level.

use parlor_protocol::{
    Request, Setup, Who,
    club::Ranking,
    progress::{Course, LevelScore, Progress, Skill},
    study::Pick,
};

use super::{
    context::{Context, Location},
    intent::Intent,
    route::Route,
};
use crate::tui::widgets::{Row, section};

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const ROWS: i64 = 3;
const COLUMNS: usize = 60;

pub fn courses(progress: &Progress, cx: &Context) -> Vec<Row<Intent>> {
    let rows = progress
        .courses
        .iter()
        .flat_map(|Course { skill, ratings }| {
            let route = match *skill {
                Skill::Games(game) => Route::Leaderboard(Ranking::Rating(game)),
                Skill::Puzzles(variant) => Route::Puzzle(Pick::Next(variant)),
            };
            let now = ratings.last().copied().unwrap_or_default();
            let graph = graph(ratings)
                .into_iter()
                .map(|line| Row::text(line, cx.theme.accent));
            std::iter::once(Row::link(format!("{:<34}{now}", skill.title()), route)).chain(graph)
        });
    section("How the ratings have gone", rows)
}

/// Bars from the lowest rating to the highest, with those two beside them.
fn graph(ratings: &[i32]) -> Vec<String> {
    let shown = Vec::from_iter(
        ratings
            .iter()
            .rev()
            .take(COLUMNS)
            .rev()
            .map(|&it| i64::from(it)),
    );
    let (Some(&low), Some(&high), 2..) = (shown.iter().min(), shown.iter().max(), shown.len())
    else {
        return Vec::new();
    };
    let width = (COLUMNS / shown.len()).min(4);
    let line = |row: i64| {
        let bars = shown.iter().flat_map(|rating| {
            let eighths = 1 + (rating - low) * (8 * ROWS - 1) / (high - low).max(1);
            std::iter::repeat_n(EIGHTHS[(eighths - 8 * row).clamp(0, 8) as usize], width)
        });
        let label = match row {
            0 => low.to_string(),
            _ if row == ROWS - 1 => high.to_string(),
            _ => String::new(),
        };
        format!("{label:>4} {}", String::from_iter(bars))
    };
    (0..ROWS).rev().map(line).collect()
}

pub fn levels(progress: &Progress, cx: &Context) -> Vec<Row<Intent>> {
    let rows = progress.levels.iter().map(
        |&LevelScore {
             variant,
             level,
             tally,
         }| {
            let mut setup = Setup::new(variant).seated([Who::Me, Who::Computer(level)]);
            setup.private = cx.location == Location::Local;
            let play = Intent::send(Request::create(setup))
                .confirmed(format!("Play {} against {level}?", variant.title()));
            Row::link(format!("{:<26}{level:<8}{tally}", variant.title()), play)
        },
    );
    section("Against the computer", rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_graph_spans_its_lowest_rating_and_its_highest() {
        assert_eq!(
            graph(&[1000, 1230, 1110]),
            [
                "1230     ████    ",
                "         ████▄▄▄▄",
                "1000 ▁▁▁▁████████"
            ]
        );
        assert_eq!(graph(&[1500]), [""; 0]);
    }
}
