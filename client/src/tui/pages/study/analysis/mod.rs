//! The analysis board: both sides move, lines branch, every move shows its value, and a game is reviewed.

mod graph;
mod move_list;
mod page;
mod panel;
mod state;
mod status;
mod tree;

pub use page::AnalysisPage;
pub use state::AnalysisMessage;
