//! The analysis board: both sides move, lines branch, every move shows its value, and a game is reviewed.

mod dialogs;
mod graph;
mod move_list;
mod page;
mod panel;
mod saving;
mod state;
mod status;

pub use page::AnalysisPage;
pub use state::AnalysisMessage;
