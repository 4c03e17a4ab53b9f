//! What a game for one counts for, and how it went.

use parlor_protocol::MatchState;
use serde::Serialize;

use super::club::Merit;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Run {
    title: &'static str,
    daily: bool,
    counts: bool,
    /// The rest is for its end.
    summary: Vec<String>,
    best: Option<BestRun>,
    share: Option<String>,
    /// The variant whose daily map to offer next.
    next_daily: Option<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BestRun {
    place: u32,
    out_of: u32,
    #[serde(flatten)]
    merit: Merit,
}

impl Run {
    pub fn of(state: &MatchState) -> Option<Self> {
        let run = state.run()?;
        Some(Self {
            title: parlor_words::title(state),
            daily: run.day.is_some(),
            counts: run.counts,
            summary: parlor_words::run_summary(state),
            best: run.best.map(|best| BestRun {
                place: best.place,
                out_of: best.out_of,
                merit: best.merit.into(),
            }),
            share: parlor_words::share(state),
            next_daily: parlor_words::next_daily(state).map(|it| it.as_str()),
        })
    }
}
