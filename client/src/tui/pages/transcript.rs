//! A match as a moderator judges it: its reports, its people, and all that was said.

use parlor_protocol::{Event, Id, Moderation, PeopleEvent, PeopleRequest, Request, Transcript};

use super::{
    context::Context,
    intent::{Intent, Intents},
    links,
    menu_page::MenuContent,
    orders,
};
use crate::{
    tui::widgets::{Button, Menu, Row, section},
    words,
};

pub struct TranscriptPage {
    id: Id,
    transcript: Option<Transcript>,
}

impl TranscriptPage {
    pub fn new(id: Id) -> Self {
        let transcript = None;
        Self { id, transcript }
    }
}

impl MenuContent for TranscriptPage {
    fn title(&self, _cx: &Context) -> String {
        let players = self
            .transcript
            .iter()
            .map(|it| format!(" · {}", words::versus(&it.seats)));
        format!("Chat of {}{}", self.id, players.collect::<String>())
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let Some(Transcript {
            id, reports, chat, ..
        }) = &self.transcript
        else {
            return Menu::single([]);
        };
        let watch = Intent::send(Request::watch(*id));
        let dismiss = Intent::All(vec![orders::give(Moderation::Dismiss(*id)), Intent::Back]);
        let buttons = vec![
            Button::new("Open the game", watch),
            Button::new("Dismiss the reports", dismiss).enabled(!reports.is_empty()),
        ];
        let reports = reports
            .iter()
            .flat_map(|report| Row::paragraph(&report.to_string(), cx.theme.notice));
        // The focus tells rows apart by what they do, so each line's dialog quotes it.
        let lines = (1..).zip(chat).flat_map(|(number, (from, text))| {
            let mut rows = Row::paragraph(&format!("{from}: {text}"), cx.theme.plain);
            if let Some(first) = rows.first_mut()
                && let Row::Text(start, _) = first
            {
                let quote = format!("Line {number}: {text}");
                *first = Row::link(start.clone(), orders::ask_about(from, Some(quote), cx));
            }
            rows
        });
        Menu::single([
            vec![Row::Buttons("", buttons), Row::Gap],
            section("Reports", reports),
            section(
                "Chat: choose a line to deal with its writer",
                links::or_remark(lines, "Nothing was said.", cx),
            ),
        ])
    }

    fn enter(&mut self, _cx: &Context, out: &mut Intents) {
        out.send(PeopleRequest::Overview);
        out.send(PeopleRequest::Transcript(self.id));
    }

    fn reply(&mut self, _request: &Request, reply: &Event, _cx: &Context, out: &mut Intents) {
        match reply {
            Event::People(PeopleEvent::Transcript(transcript)) if transcript.id == self.id => {
                self.transcript = Some((**transcript).clone());
            }
            // The order may have renamed or erased a writer.
            Event::People(PeopleEvent::Receipt(_)) => out.send(PeopleRequest::Transcript(self.id)),
            _ => {}
        }
    }
}
