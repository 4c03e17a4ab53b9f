//! The games of a file that has many.

use std::rc::Rc;

use parlor_protocol::Id;

use crate::tui::{
    pages::{
        context::Context,
        intent::Intent,
        menu_page::MenuContent,
        route::{Origin, Route},
    },
    widgets::{Menu, Row, section},
};

/// Each game's id in the model, and its title.
pub struct Games(pub Rc<[(Id, String)]>);

impl MenuContent for Games {
    fn title(&self, _cx: &Context) -> String {
        "Replay".into()
    }

    fn menu(&self, _cx: &Context) -> Menu<Intent> {
        let row = |(id, title): &(Id, String)| Row::link(title, Route::Match(*id, Origin::File));
        Menu::single([section(
            format!("{} games", self.0.len()),
            self.0.iter().map(row),
        )])
    }
}
