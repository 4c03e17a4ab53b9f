//! The saved games to open: the files in the working folder, or any other by its name.

use super::{
    context::Context,
    effect::Effect,
    intent::{Intent, Intents},
    links,
    menu_page::MenuContent,
    prompts,
};
use crate::tui::widgets::{Menu, Row, section};

pub struct Files;

impl MenuContent for Files {
    fn title(&self, _cx: &Context) -> String {
        "Open a saved game".into()
    }

    fn menu(&self, cx: &Context) -> Menu<Intent> {
        let files = cx.files.iter();
        let files = files.map(|file| Row::link(file.display(), Effect::OpenFile(file.clone())));
        let remark = "No .txt or .pgn file is here. Save, in a game, writes one.";
        Menu::single([
            vec![Row::link("Type a file's name…", prompts::path()), Row::Gap],
            section(
                "In this folder, newest first",
                links::or_remark(files, remark, cx),
            ),
        ])
    }

    fn enter(&mut self, _cx: &Context, out: &mut Intents) {
        out.push(Effect::ListFiles);
    }
}
