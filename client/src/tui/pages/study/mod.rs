//! Study: the analysis board with its review, the ways to bring a position to it, and puzzles.

mod analysis;
mod controls;
mod editor;
mod frame;
mod games;
mod import;
mod puzzle;
mod puzzles;
mod wording;

pub use analysis::AnalysisPage;
pub use editor::Editor;
#[cfg(test)]
pub use frame::Picked;
pub use games::Games;
pub use import::Import;
pub use puzzle::PuzzlePage;
pub use puzzles::Puzzles;
