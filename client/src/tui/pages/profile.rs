//! One person's ratings, rivals and finished games.

use parlor_protocol::{Name, PeopleRequest, Request, club, progress::Progress};

use super::{
    complaints,
    context::Context,
    intent::{Intent, Intents},
    links,
    menu_page::MenuContent,
    orders, progress,
    route::{FormKind, Route},
};
use crate::{
    tui::widgets::{Button, Menu, Row, section},
    words,
};

pub struct Profile {
    pub name: Name,
    pub before: Option<u64>,
}

impl MenuContent for Profile {
    fn title(&self, _cx: &Context) -> String {
        self.name.to_string()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let Some(profile) = cx
            .model
            .profile()
            .filter(|profile| profile.name == self.name)
        else {
            return Menu::single([]);
        };
        Menu::single([
            actions(&self.name, cx),
            merits(profile, cx),
            progress::courses(&profile.progress, cx),
            progress::levels(&profile.progress, cx),
            trophies(profile),
            rivals(profile),
            history(profile, cx),
        ])
    }

    fn enter(&mut self, cx: &Context, out: &mut Intents) {
        if cx.moderates() {
            out.send(PeopleRequest::Overview);
        }
        out.send(PeopleRequest::Profile {
            name: Some(self.name.clone()),
            before: self.before,
        });
    }
}

fn actions(name: &Name, cx: &Context) -> Vec<Row<Intent>> {
    if name == cx.me() {
        return Vec::new();
    }
    let form = Route::Form(FormKind::Challenge(name.clone()));
    let challenge = Button::new(format!("Challenge {name}"), form);
    let (label, block) = complaints::block(name, cx);
    let mut buttons = vec![challenge, Button::new(label, block)];
    buttons.extend(
        cx.moderates()
            .then(|| Button::new("Moderate…", orders::ask_about(name, None, cx))),
    );
    vec![Row::Buttons("", buttons), Row::Gap]
}

fn merits(profile: &club::Profile, cx: &Context) -> Vec<Row<Intent>> {
    let Progress { levels, courses } = &profile.progress;
    if profile.merits.is_empty() && !(levels.is_empty() && courses.is_empty()) {
        return Vec::new();
    }
    let rows = profile.merits.iter().map(|(ranking, merit)| {
        Row::text(format!("{:<20}{merit}", ranking.title()), cx.theme.plain)
    });
    section(
        "Ratings and best runs",
        links::or_remark(rows, "Nothing ranked yet.", cx),
    )
}

fn trophies(profile: &club::Profile) -> Vec<Row<Intent>> {
    let row = |trophy: &club::Trophy| {
        Row::link(
            words::trophy(trophy),
            Route::Tournament(trophy.tournament.id),
        )
    };
    section("Trophies", profile.trophies.iter().map(row))
}

fn rivals(profile: &club::Profile) -> Vec<Row<Intent>> {
    let rivals = profile.head_to_head.iter();
    let rows = rivals.map(|(rival, tally)| links::person(format!("{tally:<14}{rival}"), rival));
    section("Head to head", rows)
}

fn history(profile: &club::Profile, cx: &Context) -> Vec<Row<Intent>> {
    let games = profile.history.iter().map(|played| {
        Row::link(
            words::played(played),
            Intent::send(Request::watch(played.id)),
        )
    });
    let older = profile.next.map(|next| {
        let name = profile.name.clone();
        Row::link(
            "Older matches…",
            Route::Profile {
                name,
                before: Some(next),
            },
        )
    });
    let rows = links::or_remark(games.chain(older), "No finished matches yet.", cx);
    section("History: open one to replay it", rows)
}
