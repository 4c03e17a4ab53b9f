//! The host's page for keeping order: people and sanctions on the left, matches and tournaments on the right.

use parlor_protocol::{Moderation, PeopleRequest, Text};

use super::{
    context::Context,
    intent::{Intent, Intents},
    links,
    menu_page::MenuContent,
    orders,
};
use crate::{
    tui::widgets::{Menu, Row, section},
    words,
};

pub struct ModerationPage;

impl MenuContent for ModerationPage {
    fn title(&self, _cx: &Context) -> String {
        "Moderation".into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let (lobby, sanctions) = (cx.model.lobby(), cx.model.sanctions());
        let others = lobby.online.iter().filter(|&name| name != cx.me());
        let people = others.map(|name| Row::link(name, orders::ask_about(name, sanctions)));
        let guests = sanctions
            .guests
            .iter()
            .map(|guest| Row::link(guest, orders::ask_about_guest(guest)));
        let by_name = Row::link("Someone else…", orders::ask_who(sanctions.clone()));
        let lifts = |subjects: &[Text], lift: fn(Text) -> Moderation| -> Vec<_> {
            let row = |subject: &Text| Row::link(subject, orders::give(lift(subject.clone())));
            subjects.iter().map(row).collect()
        };
        let left = [
            section("People: choose one", people.chain(guests).chain([by_name])),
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

    fn enter(&mut self, _cx: &Context, out: &mut Intents) {
        out.send(PeopleRequest::Sanctions);
    }
}
