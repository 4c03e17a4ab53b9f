//! Seasons. One is nothing but the tournaments that name it, so it begins with the first and needs no upkeep.

use parlor_protocol::{
    Code, Refusal, Text,
    season::Season,
    text,
    tournament::{self as shown, Stage},
};

use super::{Context, live::hide_words};
use crate::{
    session::Session,
    tournament::{Tournament, season_key, season_table},
    worker,
};

const MOST_TOURNAMENTS: usize = 100;

async fn tournaments_of(context: &Context, name: &Text) -> Result<Vec<Tournament>, Refusal> {
    let key = season_key(name.as_str());
    Ok(context.store.read(move |db| db.season(&key)).await?)
}

/// Lets a tournament into the season that it names, and gives it that season's spelling. An asker of `None` is the
/// server's owner.
pub async fn admit(
    context: &Context,
    asker: Option<&Session>,
    tournament: &mut Tournament,
) -> Result<(), Refusal> {
    let Some(name) = &tournament.plan.season else {
        return Ok(());
    };
    let mut others = tournaments_of(context, name).await?;
    let is_keeper = |asker: &Session| {
        asker.role().moderates() || others.iter().any(|it| it.organiser == *asker.name())
    };
    if let Some(first) = others.first().filter(|_| !asker.is_none_or(is_keeper)) {
        return Err(Code::NotAllowed.because(format!(
            "the season {} is {}'s; choose another name, or ask a moderator to add this tournament",
            text::quote(name.as_str()),
            first.organiser
        )));
    }
    others.retain(|other| other.id != tournament.id);
    if others.len() >= MOST_TOURNAMENTS {
        let limit = format!("a season has at most {MOST_TOURNAMENTS} tournaments");
        return Err(Code::Limit.because(limit));
    }
    if let Some(first) = others.first() {
        tournament.plan.season.clone_from(&first.plan.season);
    }
    Ok(())
}

pub async fn season(context: &Context, name: &Text) -> Result<Box<Season>, Refusal> {
    let all = tournaments_of(context, name).await?;
    let unknown = || {
        let name = text::quote(name.as_str());
        Code::NotFound.because(format!("there is no season {name}"))
    };
    let title = all.first().and_then(|first| first.plan.season.clone());
    let title = title.ok_or_else(unknown)?;
    let work = move || {
        let is_over = |it: &shown::Tournament| it.info.stage == Stage::Finished;
        let (played, coming): (Vec<_>, Vec<_>) =
            all.iter().map(Tournament::view).partition(is_over);
        Ok(Box::new(Season {
            title,
            rows: season_table(&played),
            played: played.into_iter().map(|it| it.info).collect(),
            coming: coming.into_iter().map(|it| it.info).collect(),
        }))
    };
    let mut season = worker::answer(work).await?;
    for info in season.played.iter_mut().chain(&mut season.coming) {
        hide_words(&context.moderation, info);
    }
    Ok(season)
}
