//! The user's saved studies.

use parlor_protocol::{
    Event, Request, StudyEvent, StudyRequest,
    study::{Saved, Source},
};

use crate::{
    tui::{
        pages::{
            context::Context,
            intent::{Intent, Intents},
            menu_page::MenuContent,
            route::Route,
        },
        widgets::{Menu, Row, section},
    },
    words,
};

pub struct Studies {
    deleting: bool,
    /// `None` until they have come.
    all: Option<Vec<Saved>>,
}

impl Studies {
    pub fn new(deleting: bool) -> Self {
        Self {
            deleting,
            all: None,
        }
    }

    fn row(&self, saved: &Saved) -> Row<Intent> {
        let target = if self.deleting {
            let question = format!("Delete \"{}\"? That cannot be undone.", saved.title);
            Intent::send(StudyRequest::Delete(saved.id)).confirmed(question)
        } else {
            Route::studying(Source::Study(saved.id)).into()
        };
        Row::link(
            format!("{:<28}  {}", saved.title, words::study(saved)),
            target,
        )
    }
}

impl MenuContent for Studies {
    fn title(&self, _cx: &Context) -> String {
        "My studies".into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let Some(all) = &self.all else {
            return Menu::single([]);
        };
        if all.is_empty() {
            let remark =
                "You have no study on this server. Save, on the analysis board, makes one.";
            return Menu::single([Row::paragraph(remark, cx.theme.faint)]);
        }
        let (heading, switch) = match self.deleting {
            true => ("Choose one to delete", "Done"),
            false => ("The latest first", "Delete a study…"),
        };
        let switch = Row::link(
            switch,
            Route::Studies {
                deleting: !self.deleting,
            },
        );
        Menu::single([
            section(heading, all.iter().map(|it| self.row(it))),
            vec![switch],
        ])
    }

    fn enter(&mut self, _cx: &Context, out: &mut Intents) {
        out.send(StudyRequest::List);
    }

    fn reply(&mut self, _request: &Request, reply: &Event, _cx: &Context, _out: &mut Intents) {
        if let Event::Study(StudyEvent::Studies(all)) = reply {
            self.all = Some(all.clone());
        }
    }
}
