//! The saved games to open: the files in the working folder, or any other by its name.

use super::{
    context::Context,
    effect::Effect,
    intent::{Intent, Outbox, PageMessage},
    links,
    menu_page::MenuContent,
};
use crate::tui::widgets::{Dialog, Field, Menu, Row, section};

pub struct Files;

#[derive(Debug, PartialEq)]
struct AskPath;

impl MenuContent for Files {
    fn title(&self, _cx: &Context) -> String {
        "Open a saved game".into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let files = cx.files.iter();
        let files = files.map(|file| Row::link(file.display(), Effect::OpenFile(file.clone())));
        let remark = "No .txt or .pgn file is here. Save, in a game, writes one.";
        Menu::single([
            vec![
                Row::link("Type a file's name…", Intent::page(AskPath)),
                Row::Gap,
            ],
            section(
                "In this folder, newest first",
                links::or_remark(files, remark, cx),
            ),
        ])
    }

    fn enter(&mut self, _cx: &Context, out: &mut Outbox) {
        out.push(Effect::ListFiles);
    }

    fn update(&mut self, message: &PageMessage, _cx: &Context, out: &mut Outbox) {
        if let Some(AskPath) = message.get() {
            // A file that is dropped on a terminal comes in quotes.
            let field =
                Field::text(|text| Effect::OpenFile(text.trim_matches(['"', '\'']).into()).into());
            let question = "Type the file's path, or drop the file here.";
            out.ask(Dialog::new("Open a saved game", [question]).field("Open", field.optional()));
        }
    }
}
