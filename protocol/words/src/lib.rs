//! The sentences that every screen shows. The full screen and plain mode call these functions, and the browser's page
//! is sent their results as JSON fields.

mod commentary;
mod devices;
mod entrants;
mod matches;
mod moves;
mod privacy;
mod rules;
mod runs;
mod seasons;
mod status;
mod study;
mod tournaments;
mod turns;

pub use commentary::*;
pub use devices::*;
pub use entrants::*;
pub use matches::*;
pub use moves::*;
pub use privacy::*;
pub use rules::*;
pub use runs::*;
pub use seasons::*;
pub use status::*;
pub use study::*;
pub use tournaments::*;
pub use turns::*;

/// At the start of a sentence.
pub fn capitalised(word: impl ToString) -> String {
    let word = word.to_string();
    let mut letters = word.chars();
    let initial = letters.next().into_iter().flat_map(char::to_uppercase);
    initial.chain(letters).collect()
}

/// Such as "1 move", "2 moves" and "2 matches".
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    let plural = match count.as_str() {
        "1" => "",
        _ if noun.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{count} {noun}{plural}")
}
