//! The analysis board at a prompt: moves for either side, with variations and comments, saved and shared as a study.

use anyhow::Result;
use parlor_protocol::{
    Id, Landing, Play, StudyEvent, StudyRequest, Text, Variant,
    study::{Mark, Source},
};

use super::{arguments::split, session::Session, study};
use crate::model::tree::{NodeId, Tree};

const HELP: &str = "Type an action for either side, back [N], on [N], comment TEXT, mark SIGN, main, cut, list, link, \
    save [TITLE], copy TITLE, share, unshare, delete or quit.";

struct Board<'a, 'b> {
    session: &'a mut Session<'b>,
    variant: Variant,
    tree: Tree,
    current: NodeId,
}

pub async fn run(session: &mut Session<'_>, source: Source) -> Result<()> {
    let Some(line) = study::open(session, StudyRequest::Open(source)).await? else {
        return Ok(());
    };
    let (variant, tree) = (line.variant, Tree::new(&line));
    if line.saved.is_some() || !line.branches.is_empty() || !line.annotations.is_empty() {
        session.console.say_all(tree.list().lines());
    }
    session.console.paragraph(HELP);
    let current = tree.main_line().last().unwrap_or(Tree::ROOT);
    let mut board = Board {
        session,
        variant,
        tree,
        current,
    };
    let mut shown = None;
    loop {
        if shown.replace(board.current) != Some(board.current) {
            board.show().await?;
        }
        match study::next_line(board.session, "analysis> ").await? {
            Some(typed) => board.carry_out(&typed).await?,
            None if board.may_leave().await? => return Ok(()),
            None => {}
        }
    }
}

impl Board<'_, '_> {
    async fn show(&mut self) -> Result<()> {
        let node = &self.tree[self.current];
        study::show(self.session, node.view());
        if !node.annotation.comment.as_str().is_empty() {
            self.session
                .console
                .paragraph(&format!("Comment: {}", node.annotation.comment));
        }
        study::explore(self.session, self.variant, node.view()).await
    }

    /// A script means what it says, and a match that has begun does not wait.
    async fn may_leave(&mut self) -> Result<bool> {
        let is_due = self.session.is_match_due();
        let console = &mut *self.session.console;
        if !self.tree.is_changed || !console.is_interactive() || console.is_exhausted() {
            return Ok(true);
        }
        if is_due {
            console.say("Your analysis, which is not saved:");
            console.say_all(self.tree.list().lines());
            return Ok(true);
        }
        self.session
            .confirm("Leave, and discard your changes?")
            .await
    }

    async fn carry_out(&mut self, typed: &str) -> Result<()> {
        let (word, rest) = split(typed);
        let (tree, current, console) = (&mut self.tree, self.current, &mut *self.session.console);
        let steps = rest.parse().unwrap_or(1usize).saturating_add(1);
        match word.as_str() {
            "back" => self.current = tree.back(current).take(steps).last().unwrap_or(current),
            "on" => self.current = tree.onward(current).take(steps).last().unwrap_or(current),
            "comment" => tree.comment(current, rest),
            "mark" => match (!rest.is_empty()).then(|| rest.parse::<Mark>()).transpose() {
                Ok(mark) => tree.mark(current, mark),
                Err(error) => console.apologise(error),
            },
            "main" => tree.promote(current),
            "cut" => self.current = tree.prune(current).unwrap_or(current),
            "list" => console.say_all(tree.list().lines()),
            "link" => {
                let position = tree[current].view().position().into();
                self.tell_link(Landing::Position(self.variant, position));
            }
            "save" | "copy" => {
                self.save((!rest.is_empty()).then(|| rest.into()), word == "copy")
                    .await?
            }
            "share" | "unshare" => self.share(word == "share").await?,
            "delete" => self.delete().await?,
            "help" | "?" => console.paragraph(HELP),
            _ => self.play(typed).await?,
        }
        Ok(())
    }

    async fn play(&mut self, typed: &str) -> Result<()> {
        let source = Source::Moves {
            variant: self.variant,
            position: Some(self.tree[self.current].view().position()),
            moves: vec![Play::text(typed)],
        };
        let Some(mut line) = study::open(self.session, StudyRequest::Open(source)).await? else {
            return Ok(());
        };
        while let Some(known) = line
            .plies
            .first()
            .and_then(|it| self.tree.child(self.current, it.view.last()?))
        {
            self.current = known;
            line.plies.remove(0);
        }
        if !line.plies.is_empty() {
            self.current = self.tree.graft(self.current, &line);
        }
        Ok(())
    }

    fn tell_link(&mut self, landing: Landing) {
        match self.session.target.link() {
            Some(link) => self.session.console.say(link.to(landing).to_string()),
            None => self
                .session
                .console
                .apologise("links need a server; host or join one"),
        }
    }

    async fn save(&mut self, title: Option<Text>, as_copy: bool) -> Result<()> {
        let replaces = self.tree.own(self.session.me()).filter(|_| !as_copy);
        let request = match self.tree.draft(title, replaces) {
            Ok(draft) => StudyRequest::Save(draft.into()),
            Err(error) => {
                self.session.console.apologise(error);
                return Ok(());
            }
        };
        if let Some(StudyEvent::Saved(saved)) = study::ask(self.session, request).await? {
            self.tree.note_saved(&saved);
            self.tree.is_changed = false;
            self.session
                .console
                .say(format!("Saved. To open it again, type: study {}", saved.id));
        }
        Ok(())
    }

    fn saved_id(&mut self) -> Option<Id> {
        if self.tree.saved.is_none() {
            self.session
                .console
                .apologise("this board is not saved; type: save TITLE");
        }
        self.tree.saved.as_ref().map(|saved| saved.id)
    }

    async fn share(&mut self, shared: bool) -> Result<()> {
        let Some(id) = self.saved_id() else {
            return Ok(());
        };
        match study::ask(self.session, StudyRequest::Share(id, shared)).await? {
            Some(_) if shared => self.tell_link(Landing::Study(id)),
            Some(_) => self
                .session
                .console
                .say("Only you can open this study now."),
            None => {}
        }
        Ok(())
    }

    async fn delete(&mut self) -> Result<()> {
        let Some(id) = self.saved_id() else {
            return Ok(());
        };
        if study::ask(self.session, StudyRequest::Delete(id))
            .await?
            .is_some()
        {
            (self.tree.saved, self.tree.is_changed) = (None, true);
            self.session
                .console
                .say("The study is deleted. Its moves stay here until you quit.");
        }
        Ok(())
    }
}
