use std::cell::{Cell, Ref, RefCell};

use crate::store::{ChatLine, Form, Renaming};

/// The lines of a match's chat that the store has, oldest first.
#[derive(Default)]
pub struct ChatLog {
    lines: RefCell<Vec<ChatLine>>,
    last_number: Cell<u32>,
}

impl ChatLog {
    /// Takes what has been read from the store.
    pub fn replace(&self, lines: Vec<ChatLine>) {
        let last = lines.last().map_or(0, |line| line.number);
        self.last_number.update(|number| number.max(last));
        self.lines.replace(lines);
    }

    /// For a line that is about to be stored.
    pub fn next_number(&self) -> u32 {
        self.last_number.update(|number| number.saturating_add(1));
        self.last_number.get()
    }

    /// The oldest line of its kind may make way.
    pub fn add(&self, line: ChatLine) {
        let (speaker, mut lines) = (line.speaker, self.lines.borrow_mut());
        lines.push(line);
        let alike = (0..lines.len()).filter(|&place| lines[place].speaker == speaker);
        if let Some(oldest) = alike.rev().nth(speaker.lines_kept()) {
            lines.remove(oldest);
        }
    }

    /// Does here what the store has done.
    pub fn rename(&self, renaming: &Renaming) {
        let mut lines = self.lines.borrow_mut();
        lines.retain(|line| !renaming.is_erasure() || line.from != renaming.old);
        for line in lines.iter_mut() {
            line.from.rename(renaming);
            line.text = renaming.blank(line.text.as_str(), line.time).into();
        }
    }

    pub fn lines(&self) -> Ref<'_, Vec<ChatLine>> {
        self.lines.borrow()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        session::testing::name,
        store::{Db, Speaker},
    };

    #[test]
    fn it_keeps_what_the_store_keeps_and_no_crowd_pushes_a_players_line_out() {
        let (log, db) = (ChatLog::default(), Db::temporary().unwrap());
        let kept = Speaker::HeldBack.lines_kept();
        for speaker in [vec![Speaker::Player], vec![Speaker::HeldBack; kept + 2]].concat() {
            let line = ChatLine {
                number: log.next_number(),
                ply: 0,
                time: 0,
                speaker,
                from: name("ada"),
                text: "hi".into(),
            };
            db.add_chat(1, &line).unwrap();
            log.add(line);
        }
        let lines = log.lines();
        assert_eq!(*lines, db.chat(1).unwrap());
        let numbers = [lines[0].number, lines[1].number];
        assert_eq!((numbers, lines.len()), ([1, 4], 1 + kept));
    }
}
