//! The page for keeping order: people and sanctions on the left; reports, matches and tournaments on the right.

use std::collections::HashSet;

use parlor_protocol::{Moderation, Name, PeopleRequest, Text};

use super::{
    context::Context,
    intent::{Intent, Intents},
    links,
    menu_page::MenuContent,
    orders,
    route::Route,
};
use crate::{
    tui::widgets::{Menu, Row, section},
    words,
};

#[derive(Default)]
pub struct ModerationPage {
    /// Who was online when the overview was last asked for.
    online: Vec<Name>,
}

impl MenuContent for ModerationPage {
    fn title(&self, _cx: &Context) -> String {
        "Moderation".into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let (lobby, overview) = (cx.model.lobby(), cx.model.overview());
        let others = overview
            .online
            .iter()
            .filter(|it| it.name.as_ref() != Some(cx.me()));
        let people = others.map(|visitor| {
            let dialog = match &visitor.name {
                Some(name) => orders::ask_about(name, None, cx),
                None => orders::ask_about_guest(&visitor.subject),
            };
            Row::link(format!("{}  {}", visitor.subject, visitor.address), dialog)
        });
        let by_name = Row::link("Someone else…", orders::ask_who(cx));
        let lock = match overview.locked {
            true => Row::link("Take new names again", orders::give(Moderation::Unlock)),
            false => Row::link("Refuse new names", orders::give(Moderation::Lock)),
        };
        let moderators = overview
            .moderators
            .iter()
            .map(|name| Row::text(name, cx.theme.plain));
        // A match is listed once, by its latest report.
        let mut listed = HashSet::new();
        let reports = overview
            .reports
            .iter()
            .filter(|report| listed.insert(report.id));
        let reports = reports.map(|report| {
            Row::link(
                format!("{}  {report}", report.id),
                Route::Transcript(report.id),
            )
        });
        let lifts = |subjects: &[Text], lift: fn(Text) -> Moderation| -> Vec<_> {
            let row = |subject: &Text| match orders::may_lift(subject, cx) {
                true => Row::link(subject, orders::give(lift(subject.clone()))),
                false => Row::text(subject, cx.theme.plain),
            };
            subjects.iter().map(row).collect()
        };
        let left = [
            section("People: choose one", people.chain([by_name])),
            section(
                "Muted: choose to lift",
                lifts(&overview.muted, Moderation::Unmute),
            ),
            section(
                "Banned: choose to lift",
                lifts(&overview.banned, Moderation::Unban),
            ),
            section(
                "Everyone",
                [Row::link("Announce…", orders::ask_announcement()), lock],
            ),
            section("Moderators", moderators),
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
            section("Reports: choose one to read", reports),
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

    fn enter(&mut self, cx: &Context, out: &mut Intents) {
        self.online.clone_from(&cx.model.lobby().online);
        out.send(PeopleRequest::Overview);
    }

    fn refresh(&mut self, cx: &Context, out: &mut Intents) {
        if self.online != cx.model.lobby().online {
            self.enter(cx, out);
        }
    }
}
