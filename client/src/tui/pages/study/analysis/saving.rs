//! Saving the analysis board as a study, sharing it, and copying from it.

use parlor_protocol::{
    Code, Event, Landing, StudyEvent, StudyRequest, Text,
    study::{Draft, MAX_TITLE, Saved},
};

use super::state::{AnalysisBoard, AnalysisMessage};
use crate::tui::{
    pages::{
        context::{Context, Location},
        effect::Effect,
        intent::{Intent, Intents},
        route::Route,
    },
    widgets::{Answer, Dialog, Field},
};

#[derive(Debug, Clone, PartialEq)]
pub enum Saving {
    AskTitle {
        as_copy: bool,
    },
    Save {
        title: Text,
        as_copy: bool,
    },
    Send(Box<Draft>),
    /// Offers the ways to pass the position or the moves on.
    Offer,
}

impl From<Saving> for Intent {
    fn from(saving: Saving) -> Self {
        AnalysisMessage::Saving(saving).into()
    }
}

fn link(landing: Landing, cx: &Context) -> Option<String> {
    Some(cx.link.clone()?.to(landing).to_string())
}

pub fn carry_out(saving: Saving, analysis: &mut AnalysisBoard, cx: &Context, out: &mut Intents) {
    let tree = &analysis.tree;
    match saving {
        Saving::AskTitle { as_copy } => out.push(ask_title(analysis, as_copy, cx)),
        Saving::Save { title, as_copy } => {
            match tree.draft(Some(title), tree.own(cx.me()).filter(|_| !as_copy)) {
                Ok(draft) => out.push(Saving::Send(draft.into())),
                Err(why) => out.warn(format!("Sorry, {why}.")),
            }
        }
        Saving::Send(draft) => {
            // It is changed again if the answer is a refusal.
            analysis.tree.is_changed = false;
            analysis.is_saving = true;
            out.push(save(*draft, cx));
        }
        Saving::Offer => out.push(offer(analysis, cx)),
    }
}

/// The server that holds a replayed file keeps nothing, so its study goes to this machine's own.
fn save(draft: Draft, cx: &Context) -> Intent {
    let reopen = Route::studying(draft.source.clone());
    let save = Intent::send(StudyRequest::Save(draft.into()));
    match cx.location {
        Location::Replay => Intent::ConnectThen(
            Effect::GoLocal,
            Intent::All(vec![reopen.into(), save]).into(),
        ),
        Location::Local | Location::Hosting(_) | Location::Remote(_) => save,
    }
}

/// A title that tells a copy from its original.
fn copy_title(original: &Text) -> Text {
    const COPY: &str = " (copy)";
    let kept = original.as_str().chars().take(MAX_TITLE - COPY.len());
    String::from_iter(kept.chain(COPY.chars())).into()
}

fn ask_title(analysis: &AnalysisBoard, as_copy: bool, cx: &Context) -> Dialog<Intent> {
    let replaces = analysis.tree.own(cx.me()).is_some() && !as_copy;
    let question = match replaces {
        true => "Save your changes, under this title.",
        false => "What is this study called? Only you can open it, until you share it.",
    };
    let title = match &analysis.tree.title {
        Some(title) if as_copy => copy_title(title),
        title => title.clone().unwrap_or_default(),
    };
    let field = Field::parsed(move |title| match title {
        "" => Err("A study needs a title."),
        _ => Ok(Saving::Save {
            title: title.into(),
            as_copy,
        }
        .into()),
    });
    let dialog =
        Dialog::new("Save", [question]).field("Save", field.editing(title.as_str(), MAX_TITLE));
    match replaces {
        true => dialog.button(
            "Save a copy",
            "",
            Answer::Given(Saving::AskTitle { as_copy: true }.into()),
        ),
        false => dialog,
    }
}

fn offer(analysis: &AnalysisBoard, cx: &Context) -> Dialog<Intent> {
    let (tree, position) = (&analysis.tree, analysis.view().position());
    let copy = |text: String| Answer::Given(Effect::Copy(text).into());
    let share =
        |saved: &Saved, shared| Answer::Given(Intent::send(StudyRequest::Share(saved.id, shared)));
    let standing = match &tree.saved {
        _ if cx.link.is_none() => {
            "Links need a server: host or join one, and paste the list there."
        }
        None => "Save this board, and it can be shared by a link too.",
        Some(_) if tree.is_changed => "Study gives a link to this study as it was last saved.",
        Some(saved) if saved.shared => "This study is shared. Study gives its link.",
        Some(_) => "This study is private. Study shares it, and gives its link.",
    };
    let lines = [
        &position,
        "",
        "Copy this position, or all the moves and comments as a list.",
        standing,
    ];
    let mut dialog = Dialog::new("Share", lines).button("Position", "p", copy(position.clone()));
    if let Some(link) = link(Landing::Position(analysis.variant, position.into()), cx) {
        dialog = dialog.button("Its link", "i", copy(link));
    }
    dialog = dialog.button("List", "l", copy(tree.list()));
    dialog = dialog.button("To a file", "f", Answer::Given(to_file(analysis).into()));
    if let Some(saved) = tree.saved.as_ref().filter(|_| cx.link.is_some()) {
        let answer = match saved.shared {
            true => Answer::Given(give_link(saved, cx)),
            false => share(saved, true),
        };
        dialog = dialog.button("Study", "s", answer);
    }
    if let Some(saved) = tree.own(cx.me()).filter(|saved| saved.shared) {
        dialog = dialog.button("Unshare", "u", share(saved, false));
    }
    dialog.button("Close", "q", Answer::Cancelled)
}

pub fn to_file(analysis: &AnalysisBoard) -> Effect {
    let name = format!("{}-study.txt", analysis.variant.game());
    let text = analysis.tree.list();
    Effect::SaveText { name, text }
}

fn give_link(saved: &Saved, cx: &Context) -> Intent {
    let link = link(Landing::Study(saved.id), cx).unwrap_or_default();
    let lines = [
        "Whoever has this link can read the study, in a browser or with parlor join:",
        "",
        &link,
    ];
    let dialog = Dialog::new("Shared", lines).button(
        "Copy link",
        "c",
        Answer::Given(Effect::Copy(link).into()),
    );
    dialog.button("Close", "q", Answer::Cancelled).into()
}

/// Takes the reply to a [`StudyRequest::Save`].
pub fn saved(draft: &Draft, reply: &Event, analysis: &mut AnalysisBoard, out: &mut Intents) {
    analysis.is_saving = false;
    if let Event::Study(StudyEvent::Saved(saved)) = reply {
        analysis.tree.note_saved(saved);
        return out.tell("Saved in My studies.");
    }
    analysis.tree.is_changed = true;
    let Event::Error(refusal) = reply else { return };
    // A title that was changed for this save tells the two apart already.
    let apart = match &draft.title {
        Some(title) if draft.title == analysis.tree.title => Some(copy_title(title)),
        title => title.clone(),
    };
    let again = |title, replaces| {
        let draft = Draft {
            title,
            replaces,
            rev: None,
            ..draft.clone()
        };
        Answer::Given(Saving::Send(draft.into()).into())
    };
    let dialog = |why| Dialog::new("Not saved", [why]);
    match refusal.code {
        Code::Stale => out.push(
            dialog(format!("Sorry, {refusal}."))
                .button("Keep both", "k", again(apart, None))
                .button(
                    "Replace it",
                    "r",
                    again(draft.title.clone(), draft.replaces),
                )
                .button("Cancel", "", Answer::Cancelled),
        ),
        Code::NotFound => out.push(
            dialog("This study has been deleted since you opened it.".into())
                .button("Save it anew", "s", again(draft.title.clone(), None))
                .button("Cancel", "", Answer::Cancelled),
        ),
        _ => {}
    }
}

/// Takes the reply to a [`StudyRequest::Share`]. The revision stays the one that is on the board.
pub fn shared(now: &Saved, analysis: &mut AnalysisBoard, cx: &Context, out: &mut Intents) {
    if let Some(saved) = analysis.tree.saved.as_mut().filter(|it| it.id == now.id) {
        saved.shared = now.shared;
    }
    if now.shared {
        out.push(give_link(now, cx));
    } else {
        out.tell("Only you can open this study now.");
    }
}
