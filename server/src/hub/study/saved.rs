//! Saved studies. Each is kept as the list that its export gives, and is its owner's alone until they share it.

use parlor_protocol::{
    Code, Id, Refusal, Text,
    study::{Draft, Line, MAX_TITLE, Saved, check_length},
    text,
};
use tokio::sync::Mutex;

use super::{asker::Asker, games};
use crate::{hub::time::unix_time, store::Write, worker};

const MOST_EACH: u32 = 200;
/// Names cost nothing, so this is what bounds the disk.
const MOST_IN_ALL: u32 = 20_000;
/// As for a private match, an id holds 69 bits.
const ID_LEN: usize = 14;

#[derive(Default)]
pub struct Studies {
    /// Held from checking a change to storing it.
    changing: Mutex<()>,
}

fn unknown(id: Id) -> Refusal {
    Code::NotFound.because(format!("there is no study {id}, or it is not shared"))
}

/// A study that the asker may see, with its list.
pub async fn load(asker: &Asker, id: Id) -> Result<(Saved, String), Refusal> {
    let found = asker.context.store.read(move |db| db.study(id)).await?;
    let is_seen = |(Saved { owner, shared, .. }, _): &(Saved, String)| {
        asker.is(owner) || (*shared && !asker.context.rights.is_silenced(owner))
    };
    found.filter(is_seen).ok_or_else(|| unknown(id))
}

async fn own(asker: &Asker, id: Id) -> Result<Saved, Refusal> {
    let (saved, _) = load(asker, id).await?;
    if !asker.is(&saved.owner) {
        let message = format!("only {} can change this study; save a copy", saved.owner);
        return Err(Code::NotAllowed.because(message));
    }
    Ok(saved)
}

pub async fn list(asker: &Asker) -> Result<Vec<Saved>, Refusal> {
    let person = asker.name().clone();
    Ok(asker
        .context
        .store
        .read(move |db| db.studies_of(&person))
        .await?)
}

fn checked_title(title: Option<Text>) -> Result<Text, Refusal> {
    let title = text::squeeze(title.unwrap_or_default().as_str());
    match title.chars().count() {
        0 => Err(Code::BadRequest.because("a study needs a title")),
        1..=MAX_TITLE => Ok(title.into()),
        _ => Err(Code::Limit.because(format!("a title has at most {MAX_TITLE} characters"))),
    }
}

/// Nothing is stored that could not be opened again.
fn checked_list(line: &Line) -> Result<String, Refusal> {
    let list = parlor_records::write_line(line);
    check_length(&list).map_err(|why| Code::Limit.because(why))?;
    games::of_text(None, &list).map(|_| list)
}

async fn check_room(asker: &Asker) -> Result<(), Refusal> {
    let person = asker.name().clone();
    let counts = asker
        .context
        .store
        .read(move |db| db.count_studies(&person));
    match counts.await? {
        (MOST_EACH.., _) => Err(Code::Limit.because(format!(
            "you can keep {MOST_EACH} studies; delete one first"
        ))),
        (_, MOST_IN_ALL..) => {
            Err(Code::Limit.because("this server has no room for another study; export it"))
        }
        _ => Ok(()),
    }
}

impl Studies {
    pub async fn save(&self, asker: &Asker, draft: Draft) -> Result<Saved, Refusal> {
        let (mut line, _) = games::open(asker, draft.source).await?.with_line().await?;
        let (title, variant) = (
            checked_title(draft.title.or(line.title.take()))?,
            line.variant,
        );
        line.title = Some(title.clone());
        let list = worker::answer(move || checked_list(&line)).await?;

        let _changing = self.changing.lock().await;
        let (id, shared, rev) = match draft.replaces {
            Some(id) => {
                let before = own(asker, id).await?;
                if draft.rev.is_some_and(|rev| rev != before.rev) {
                    return Err(
                        Code::Stale.because("this study has been saved again since you opened it")
                    );
                }
                if before.shared {
                    asker.check_voice()?;
                }
                (id, before.shared, before.rev.saturating_add(1))
            }
            None => {
                check_room(asker).await?;
                (Id::from_number(rand::random(), ID_LEN), false, 1)
            }
        };
        let (owner, time) = (asker.name().clone(), unix_time());
        let saved = Saved {
            id,
            title,
            variant,
            owner,
            shared,
            rev,
            time,
        };
        let row = saved.clone();
        let write = Write::rows(move |db| db.save_study(&row, &list));
        asker.context.store.write(write).await?;
        Ok(saved)
    }

    pub async fn share(&self, asker: &Asker, id: Id, shared: bool) -> Result<Saved, Refusal> {
        let _changing = self.changing.lock().await;
        let saved = own(asker, id).await?;
        if shared {
            asker.check_voice()?;
        }
        let write = Write::rows(move |db| db.share_study(id, shared));
        asker.context.store.write(write).await?;
        Ok(Saved { shared, ..saved })
    }

    pub async fn delete(&self, asker: &Asker, id: Id) -> Result<(), Refusal> {
        let _changing = self.changing.lock().await;
        own(asker, id).await?;
        let write = Write::rows(move |db| db.delete_study(id));
        Ok(asker.context.store.write(write).await?)
    }
}
