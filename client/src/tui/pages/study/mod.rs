//! Study: the analysis board with its review, the ways to bring a position to it, saved studies, and puzzles.

mod analysis;
mod board_input;
mod editor;
mod frame;
mod games;
mod import;
mod puzzle;
mod puzzles;
mod studies;

pub use analysis::{AnalysisMessage, AnalysisPage};
pub use editor::{Editor, EditorMessage};

pub use games::Games;
pub use import::Import;
pub use puzzle::{PuzzleMessage, PuzzlePage};
pub use puzzles::Puzzles;
pub use studies::Studies;
