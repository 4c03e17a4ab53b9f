//! Commentary, for a match's spectators.

use parlor_protocol::{Action, Id, MatchState, Seat, Value, commentary, morris::Naming};
use serde::Serialize;

use crate::word::Word;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Commentary {
    r#match: Id,
    ply: u32,
    value: Word<Value>,
    advantage: f32,
    text: String,
    turning_points: Vec<TurningPoint>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TurningPoint {
    ply: u32,
    seat: u8,
    r#move: Word<Action>,
    text: String,
    /// The same, with a Morris board's points as coordinates.
    coordinates_text: String,
}

impl Commentary {
    pub fn new(commentary: &commentary::Commentary, state: Option<&MatchState>) -> Self {
        let nameless = || Seat::ALL.map(|seat| format!("Player {seat}"));
        let names = state.map_or_else(nameless, parlor_words::names);
        let text = |point, naming| {
            let text = state.map(|state| parlor_words::turning_point(point, state, naming));
            text.unwrap_or_default()
        };
        let points = commentary.turning_points.iter().map(|point| TurningPoint {
            ply: point.ply,
            seat: point.seat.number(),
            r#move: Word(point.action),
            text: text(point, Naming::Letters),
            coordinates_text: text(point, Naming::default()),
        });
        Self {
            r#match: commentary.id,
            ply: commentary.ply,
            value: Word(commentary.value),
            advantage: commentary.value.advantage(),
            text: parlor_words::assessment(commentary.value, &names),
            turning_points: points.collect(),
        }
    }
}
