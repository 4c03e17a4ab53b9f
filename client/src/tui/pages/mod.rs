//! What fills the screen between the header and the footer.
//!
//! To add a page, write a file that implements [`Page`], or `MenuContent` if it is only rows of
//! links and buttons. Give it a [`Route`], and a line in [`Pages::open`]. Pages never name one
//! another: they open routes.

mod complaints;
mod context;
mod devices;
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
mod match_page;
mod menu_page;
mod moderation;
mod new_tournament;
mod orders;
mod page;

mod find;
mod podium;
mod privacy;
mod profile;
mod progress;
pub mod prompts;
mod route;
mod samples;
mod season;
mod servers;
mod settings;
mod study;
mod thumbnail;
mod tournament;
mod tournaments;
mod transcript;
mod tv;
mod wall;

pub use context::{Context, Location};
pub use effect::Effect;
pub use factory::Pages;
#[cfg(test)]
pub use intent::Message;
pub use intent::{Intent, Intents, WrongPage};
pub use page::{Page, Scroll};
#[cfg(test)]
pub use settings::Setting;

#[cfg(test)]
pub use route::FormKind;
pub use route::{Origin, Route};
