//! Whom the user has blocked, and what the server holds about them.

use parlor_protocol::{Name, PeopleRequest};

use super::{context::Context, intent::Intent, links, menu_page::MenuContent};
use crate::{
    tui::widgets::{Dialog, Field, Menu, Row, section},
    words,
};

pub struct Privacy;

fn erase(me: &Name) -> Dialog<Intent> {
    let (lines, me) = (
        [words::ERASING.to_owned(), format!("To go on, type {me}.")],
        me.clone(),
    );
    let field = Field::parsed(move |text| match text.parse::<Name>() {
        Ok(name) if name.key() == me.key() => Ok(Intent::send(PeopleRequest::Erase(name))),
        Ok(_) | Err(_) => Err("That is not your name."),
    });
    Dialog::new("Erase me", lines).field("Erase", field.optional())
}

impl MenuContent for Privacy {
    fn title(&self, _cx: &Context) -> String {
        "Privacy".into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let unblock = |name: &Name| {
            Row::link(
                format!("Unblock {name}"),
                Intent::send(PeopleRequest::Unblock(name.clone())),
            )
        };
        let blocked = cx.model.blocked().iter().map(unblock);
        let remark = "Nobody. Block someone on their record, or with # in a match.";
        let download = Row::link(
            "Download all that is held about me",
            Intent::send(PeopleRequest::Download(None)),
        );
        let erase =
            (!cx.is_host()).then(|| Row::link("Erase me from this server…", erase(cx.me())));
        Menu::single([
            section("My data", [download].into_iter().chain(erase)),
            section(
                "Blocked: no chat, and no challenges",
                links::or_remark(blocked, remark, cx),
            ),
        ])
    }
}
