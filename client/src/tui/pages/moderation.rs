//! The host's page for keeping order: people and sanctions on the left, matches and tournaments on the right.

use parlor_protocol::{Moderation, Name, PeopleRequest, Text};

use super::{
    context::Context,
    intent::{Intent, Outbox, PageMessage},
    links,
    menu_page::MenuContent,
    orders,
};
use crate::{
    tui::widgets::{Answer, Dialog, Field, Menu, Row, section},
    words,
};

pub struct ModerationPage;

#[derive(Debug, PartialEq)]
enum Chosen {
    /// An IP address reads as a name too, and the server tells them apart.
    Person(Name),
    SomeoneElse,
}

impl MenuContent for ModerationPage {
    fn title(&self, _cx: &Context) -> String {
        "Moderation".into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let (lobby, sanctions) = (cx.model.lobby(), cx.model.sanctions());
        let others = lobby.online.iter().filter(|&name| name != cx.me());
        let people = others.map(|name| Row::link(name, Intent::page(Chosen::Person(name.clone()))));
        let by_name = Row::link("Someone else…", Intent::page(Chosen::SomeoneElse));
        let lifts = |subjects: &[Text], lift: fn(Text) -> Moderation| -> Vec<_> {
            let row = |subject: &Text| Row::link(subject, orders::give(lift(subject.clone())));
            subjects.iter().map(row).collect()
        };
        let left = [
            section("People: choose one", people.chain([by_name])),
            section(
                "Muted: choose to lift",
                lifts(&sanctions.muted, Moderation::Unmute),
            ),
            section(
                "Banned: choose to lift",
                lifts(&sanctions.banned, Moderation::Unban),
            ),
        ];

        let matches = lobby.matches.iter().map(|listing| {
            let question = format!("End {} with no winner?", words::versus(&listing.seats));
            Row::link(
                words::listing(listing),
                orders::give(Moderation::End(listing.id)).confirmed(question),
            )
        });
        let tournaments = cx.model.lobby().tournaments.iter().map(|info| {
            let question = format!(
                "Call {} off? Its games end, and it has no winner.",
                info.title
            );
            let text = format!("{}  {}", info.id, info.title);
            Row::link(
                text,
                orders::give(Moderation::End(info.id)).confirmed(question),
            )
        });
        let right = [
            section(
                "Matches: choose one to end it",
                links::or_remark(matches, "None.", cx),
            ),
            section(
                "Tournaments: choose one to end it",
                links::or_remark(tournaments, "None.", cx),
            ),
        ];
        Menu::split(30, left, right)
    }

    fn update(&mut self, message: &PageMessage, cx: &Context, out: &mut Outbox) {
        match message.get() {
            Some(Chosen::Person(name)) => {
                let mut dialog = Dialog::new(name.as_str(), [orders::ADVICE]);
                for (label, intent) in orders::about(name, cx) {
                    dialog = dialog.button(label, "", Answer::Given(intent));
                }
                out.ask(dialog.button("Cancel", "", Answer::Cancelled));
            }
            Some(Chosen::SomeoneElse) => {
                let field =
                    Field::parsed(|text| text.parse().map(Chosen::Person).map(Intent::page));
                out.ask(Dialog::new("Who?", ["Type a name, or an IP address."]).field("OK", field));
            }
            None => {}
        }
    }

    fn enter(&mut self, _cx: &Context, out: &mut Outbox) {
        out.send(PeopleRequest::Sanctions);
    }
}
