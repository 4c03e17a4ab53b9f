//! What can be looked up: past positions, whole games, leaderboards and profiles.

use parlor_protocol::{Code, Event, Id, Name, Refusal, club::Ranking};

use crate::store::Db;

pub async fn history(services: &Services, id: Id, from: u32, limit: u32) -> Result<Event, Refusal> {
    let room = services.runner.room(id).await?;
    Ok(Event::History(id, room.state().history(from, limit)))
}

pub async fn export(services: &Services, id: Id) -> Result<Event, Refusal> {
    let room = services.runner.room(id).await?;
    Ok(Event::Record(Box::new(room.state().record())))
}

pub async fn leaderboard(services: &Services, ranking: Ranking) -> Result<Event, Refusal> {
    let today = services.ids.today().day;
    let rows = services
        .store
        .read(move |db| db.leaderboard(ranking, today));
    Ok(Event::Leaderboard(rows.await?))
}

/// By default the viewer's own.
pub async fn profile(
    services: &Services,
    viewer: &Name,
    name: Option<Name>,
    before: Option<u64>,
) -> Result<Event, Refusal> {
    let (viewer, today) = (viewer.clone(), services.ids.today().day);
    let name = name.unwrap_or_else(|| viewer.clone());
    let unknown = Code::NotFound.because(format!("nobody called {name} has been here"));
    let query = move |db: &Db| db.profile(&name, &viewer, before, today);
    let profile = services.store.read(query).await?.ok_or(unknown)?;
    Ok(Event::Profile(Box::new(profile)))
}
