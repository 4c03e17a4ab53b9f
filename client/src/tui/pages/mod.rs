//! What fills the screen between the header and the footer.
//!
//! To add a page, write a file that implements [`Page`], or `MenuContent` if it is only rows of
//! links and buttons. Give it a [`Route`], and a line in [`Pages::open`]. Pages never name one
//! another: they open routes.

mod context;
mod effect;
mod factory;
mod files;
mod form;
mod help;
mod home;
mod intent;
mod invite;
mod leaderboard;
mod lesson;
mod lessons;
mod links;
mod lobby;
pub mod match_page;
mod menu_page;
mod moderation;
mod new_tournament;
mod orders;
mod page;

mod profile;
pub mod prompts;
mod route;
mod servers;
mod settings;
mod showcase;
pub mod study;
mod thumbnail;
mod tournament;
mod tournaments;
mod tv;
mod visit;
mod wall;

pub use context::{Context, Location};
pub use effect::Effect;
pub use factory::Pages;
pub use intent::{Intent, Outbox, Output};
pub use page::{Page, Scroll};

#[cfg(test)]
pub use route::FormKind;
pub use route::{Route, Source};
