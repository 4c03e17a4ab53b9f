//! The server's tournaments, and the requests about them.

use std::{cell::RefCell, cmp::Reverse, rc::Rc};

use parlor_protocol::{
    Code, Event, Id, Name, Occupant, Refusal, Role, Text, TournamentCommand, TournamentEvent,
    TournamentRequest,
    tournament::{Ability, Plan, Programme, Stage, Status, TournamentInfo},
};
use rustc_hash::FxHashMap;
use tokio::task::spawn_local;

use super::{
    Context,
    director::Director,
    export,
    live::{Live, public_info},
    seasons,
};
use crate::{
    hub::time::unix_time,
    session::Session,
    store::{Db, Form, Key, Renaming, Write},
    tournament::{Tournament, featured},
};

pub const MOST_UNFINISHED: usize = 1000;
const MOST_PER_ORGANISER: usize = 10;
/// This many finished ones are listed, and stay in memory so that their followers hear of a correction.
const FINISHED_KEPT: usize = 20;
const SEASONS_LISTED: usize = 20;
/// A new connection is told of at most this many of its person's tournaments, since each may be large.
const TOLD_ON_ARRIVAL: usize = 4;

pub struct Tournaments {
    context: Rc<Context>,
    /// All that are unfinished, and a few others.
    loaded: RefCell<FxHashMap<Id, Rc<Live>>>,
}

/// Which there are.
impl Tournaments {
    pub fn new(context: Rc<Context>) -> Self {
        let loaded = RefCell::default();
        Self { context, loaded }
    }

    /// Those that are unfinished.
    pub fn count(&self) -> usize {
        self.newest_first(|live| !live.is_finished()).len()
    }

    /// Takes up a tournament that is in the store.
    pub fn resume(&self, key: Key, state: Tournament) {
        self.install(key, state);
    }

    fn install(&self, key: Key, state: Tournament) -> Rc<Live> {
        let spare = self.newest_first(|live| live.is_finished() && Rc::strong_count(live) == 1);
        let (id, mut loaded) = (state.id, self.loaded.borrow_mut());
        for old in spare.iter().skip(FINISHED_KEPT) {
            loaded.remove(&old.state().id);
        }
        let live = Rc::new(Live::new(key, state, self.context.clone()));
        loaded.insert(id, live.clone());
        spawn_local(Director::new(self.context.clone(), live.clone()).run());
        live
    }

    async fn get(&self, id: Id) -> Result<Rc<Live>, Refusal> {
        let in_memory = || self.loaded.borrow().get(&id).cloned();
        if let Some(live) = in_memory() {
            return Ok(live);
        }
        let stored = self.context.store.read(move |db| db.tournament(id)).await?;
        let unknown = || Code::NotFound.because(format!("there is no tournament {id}"));
        let (key, state) = stored.ok_or_else(unknown)?;
        // Someone else may have loaded it meanwhile.
        Ok(in_memory().unwrap_or_else(|| self.install(key, state)))
    }

    fn newest_first(&self, test: impl Fn(&Rc<Live>) -> bool) -> Vec<Rc<Live>> {
        let loaded = self.loaded.borrow();
        let mut found: Vec<_> = loaded.values().filter(|it| test(it)).cloned().collect();
        found.sort_by_key(|live| Reverse(live.key()));
        found
    }

    /// The newest of those that are open or running.
    pub fn in_progress(&self, most: usize) -> Vec<TournamentInfo> {
        let unfinished = self.newest_first(|live| !live.is_finished());
        unfinished.iter().take(most).map(|it| it.info()).collect()
    }

    async fn list(&self) -> Result<Event, Refusal> {
        let query = |db: &Db| {
            Ok((
                db.tournaments(true, FINISHED_KEPT)?,
                db.seasons(SEASONS_LISTED)?,
            ))
        };
        let (finished, seasons) = self.context.store.read(query).await?;
        let is_listed = |live: &Live| finished.iter().any(|(key, _)| *key == live.key());
        let unfinished = self.newest_first(|live| !live.is_finished() && !is_listed(live));
        let unfinished: Vec<_> = unfinished.iter().map(|live| live.state()).collect();
        let all = unfinished.iter().map(|state| &**state);
        let all = all.chain(finished.iter().map(|(_, state)| state));
        let info = |state| public_info(&self.context, state);
        let programme = Programme {
            featured: featured(all.clone().rev(), unix_time()),
            tournaments: all.map(info).collect(),
            seasons: seasons.iter().filter_map(|it| info(it).season).collect(),
        };
        Ok(TournamentEvent::List(programme).into())
    }

    /// Tells a new connection of the running tournaments that its person has entered.
    pub fn greet(&self, session: &Session) {
        let theirs = self.newest_first(|live| {
            let state = live.state();
            state.stage == Stage::Running && state.people().any(|name| name == session.name())
        });
        for live in theirs.iter().take(TOLD_ON_ARRIVAL) {
            session.push(live.event());
        }
    }

    /// Tells of some organisers' titles again, after a sanction on their names has hidden them or shown them.
    pub fn republish_titles(&self, is_affected: impl Fn(&Name) -> bool) {
        for live in self.titled(is_affected) {
            live.publish(None);
        }
    }

    /// For those under a sanction on their address, which says nothing of them once they have gone.
    pub async fn erase_titles(&self, organisers: &[Name]) -> Result<(), Refusal> {
        for live in self.titled(|name| organisers.contains(name)) {
            self.apply(&live, None, TournamentCommand::Title(None))
                .await?;
            // What has been played stays in its season's table.
            if !live.is_finished() {
                self.apply(&live, None, TournamentCommand::Season(None))
                    .await?;
            }
        }
        Ok(())
    }

    fn titled(&self, is_by: impl Fn(&Name) -> bool) -> Vec<Rc<Live>> {
        self.newest_first(|live| {
            let Tournament {
                plan, organiser, ..
            } = &*live.state();
            (plan.title.is_some() || plan.season.is_some()) && is_by(organiser)
        })
    }

    /// Those in memory in which this changes anything.
    pub fn changed_by(&self, renaming: &Renaming) -> Vec<Rc<Live>> {
        self.newest_first(|live| {
            let mut next = live.state().clone();
            next.rename(renaming);
            next != *live.state()
        })
    }

    /// Takes someone who is being erased out of those that are unfinished.
    pub async fn withdraw_everywhere(&self, name: &Name) -> Result<(), Refusal> {
        let who = Occupant::Person(name.clone());
        for live in self.newest_first(|live| live.state().people().any(|it| it == name)) {
            let _lock = live.lock().await;
            let mut next = live.state().clone();
            next.withdraw(&who);
            if !live.is_finished() && !next.removed.contains(&who) {
                live.save(next, Vec::new(), None).await?;
            }
        }
        Ok(())
    }

    /// Whether both have entered one that is running.
    pub fn are_competitors(&self, names: [&Name; 2]) -> bool {
        let has_both = |live: &Rc<Live>| {
            let state = live.state();
            state.stage == Stage::Running
                && names
                    .iter()
                    .all(|&name| state.people().any(|it| it == name))
        };
        self.loaded.borrow().values().any(has_both)
    }

    /// Stops pairing people who have been put off the server, until they are back.
    pub async fn mark_away(&self, people: &[Name]) -> Result<(), Refusal> {
        let is_gone = |name: &Name| people.contains(name);
        for live in self.newest_first(|live| live.state().people().any(is_gone)) {
            let _lock = live.lock().await;
            let mut next = live.state().clone();
            next.mark(Status::Playing, Status::Away, is_gone);
            if !live.is_finished() && next != *live.state() {
                live.save(next, Vec::new(), None).await?;
            }
        }
        Ok(())
    }
}

/// Requests. An asker of `None` is the server's owner, giving an order.
impl Tournaments {
    pub async fn handle(
        &self,
        session: &Rc<Session>,
        request: TournamentRequest,
    ) -> Result<Event, Refusal> {
        match request {
            TournamentRequest::List => self.list().await,
            TournamentRequest::Open(plan) => self.open(session, plan).await,
            TournamentRequest::Again(id) => {
                let live = self.get(id).await?;
                let view = live.view();
                view.check(session.name(), session.role(), Ability::Again)?;
                let mut plan = live.state().plan.clone();
                // A muted organiser's title and season stay hidden.
                plan.title.take_if(|title| *title != view.info.title);
                plan.season.take_if(|_| view.info.season.is_none());
                self.open(session, plan).await
            }
            TournamentRequest::Season(name) => {
                Ok(TournamentEvent::Season(seasons::season(&self.context, &name).await?).into())
            }
            TournamentRequest::SeasonTable(name) => Ok(TournamentEvent::SeasonTable(
                seasons::season(&self.context, &name).await?,
            )
            .into()),
            TournamentRequest::Command(id, command) => {
                let (live, follows) = (self.get(id).await?, command != TournamentCommand::Unfollow);
                self.apply(&live, Some(session), command).await?;
                match follows {
                    true => live.follow(session),
                    false => live.unfollow(session),
                }
                Ok(live.event())
            }
            TournamentRequest::Crosstable(id) => {
                Ok(export::crosstable(&*self.get(id).await?).into())
            }
            TournamentRequest::Games(id, round) => {
                Ok(export::games(&self.context, &*self.get(id).await?, round)
                    .await?
                    .into())
            }
        }
    }

    async fn open(&self, session: &Rc<Session>, plan: Plan) -> Result<Event, Refusal> {
        self.check_title(Some(session), plan.title.as_ref().or(plan.season.as_ref()))?;
        self.context
            .runner
            .rights
            .check_commentary(plan.terms.commentary)?;
        let (key, id) = self.context.ids.next_tournament();
        let mut state = Tournament::new(id, plan, session.name().clone())?;
        state.changed = Some(unix_time());
        state.date = state.changed;
        seasons::admit(&self.context, Some(session), &mut state).await?;
        self.make_room(session.name()).await?;
        let saved = state.clone();
        let rows = Write::rows(move |db| db.save_tournament(key, &saved));
        self.context.store.write(rows).await?;
        self.context.listings.touch();
        let live = self.install(key, state);
        live.follow(session);
        Ok(live.event())
    }

    fn check_title(&self, asker: Option<&Session>, title: Option<&Text>) -> Result<(), Refusal> {
        let writer = asker.filter(|_| title.is_some());
        writer.map_or(Ok(()), |writer| self.context.moderation.check_voice(writer))
    }

    /// On a full server, a tournament makes way that is standing still with none of its people online: the one
    /// with the fewest entrants, and then the one that has stood longest.
    async fn make_room(&self, organiser: &Name) -> Result<(), Refusal> {
        let full = || {
            Code::Limit.because(format!(
                "unfinished tournaments are limited to {MOST_PER_ORGANISER} a person and {MOST_UNFINISHED} in all"
            ))
        };
        let unfinished = self.newest_first(|live| !live.is_finished());
        let theirs = unfinished
            .iter()
            .filter(|it| it.state().organiser == *organiser);
        if theirs.count() >= MOST_PER_ORGANISER {
            return Err(full());
        }
        if unfinished.len() < MOST_UNFINISHED {
            return Ok(());
        }
        let is_deserted = |live: &&Rc<Live>| {
            let state = live.state();
            let mut people = state.people().chain([&state.organiser]);
            (state.stage == Stage::Open || state.paused)
                && !people.any(|it| self.context.people.is_online(it))
        };
        let claim = |live: &&Rc<Live>| {
            (
                live.state().entrants.len(),
                live.state().changed,
                live.key(),
            )
        };
        let deserted = unfinished.iter().filter(is_deserted).min_by_key(claim);
        self.apply(deserted.ok_or_else(full)?, None, TournamentCommand::Cancel)
            .await
    }

    /// Carries out an order of the owner's or a moderator's, and says what was done.
    pub async fn arbitrate(
        &self,
        id: Id,
        asker: Option<&Session>,
        order: TournamentCommand,
    ) -> Result<String, Refusal> {
        let done = describe_order(&order).unwrap_or_default();
        self.apply(&*self.get(id).await?, asker, order).await?;
        Ok(done)
    }

    /// Checks, stores and publishes one change. Asking for what is so already succeeds, and tells nobody.
    async fn apply(
        &self,
        live: &Live,
        asker: Option<&Session>,
        command: TournamentCommand,
    ) -> Result<(), Refusal> {
        let Some(ability) = ability_for(&command) else {
            return Ok(());
        };
        let _lock = live.lock().await;
        let mut next = live.state().clone();
        let view = next.view();
        let (who, role) = asker.map_or((&view.info.organiser, Role::Owner), |it| {
            (it.name(), it.role())
        });
        let me = Occupant::Person(who.clone());
        let is_so_already = match (ability, view.status_of(&me)) {
            (Ability::Enter, Some(Status::Playing))
            | (Ability::Withdraw, Some(Status::Withdrawn)) => !live.is_finished(),
            (Ability::Pause, _) => view.may(who, role, Ability::Resume),
            (Ability::Resume, _) => view.may(who, role, Ability::Pause),
            _ => false,
        };
        if is_so_already {
            return Ok(());
        }
        view.check(who, role, ability)?;
        let done = describe_order(&command);
        match command {
            TournamentCommand::Follow | TournamentCommand::Unfollow => {}
            TournamentCommand::Enter => next.enter(me)?,
            TournamentCommand::Add(level) => {
                let has_computer = next.entrants.iter().any(|it| it.who.person().is_none());
                if let Some(asker) = asker.filter(|_| has_computer) {
                    self.context.quotas.check_computers(asker, Some(who))?;
                }
                next.enter(Occupant::Computer(level))?;
            }
            TournamentCommand::Withdraw => next.withdraw(&me),
            TournamentCommand::Start => next.start(),
            TournamentCommand::Cancel => next.cancel(),
            TournamentCommand::Result { game, winner } => next.rule(game, winner)?,
            TournamentCommand::Remove(player) => next.remove(&player)?,
            TournamentCommand::Readmit(player) => next.readmit(&player)?,
            TournamentCommand::Pause => next.paused = true,
            TournamentCommand::Resume => next.paused = false,
            TournamentCommand::Title(title) => {
                self.check_title(asker, title.as_ref())?;
                next.retitle(title)?;
            }
            TournamentCommand::Season(name) => {
                self.check_title(asker, name.as_ref())?;
                next.set_season(name)?;
                seasons::admit(&self.context, asker, &mut next).await?;
            }
        }
        if role != Role::Owner && done.is_some() {
            let under_way = self.game_under_way(live, who).await?;
            live.state().check_impartial(who, &next, under_way)?;
        }
        if next != *live.state() {
            live.save(next, Vec::new(), asker).await?;
        }
        if let Some(done) = done {
            let by = asker.map_or("the server", |session| session.name().as_str());
            tracing::info!(tournament = %view.info.id, by, "{done}");
        }
        Ok(())
    }

    /// An arbiter's own game, if both have had a turn in it.
    async fn game_under_way(&self, live: &Live, arbiter: &Name) -> Result<Option<Id>, Refusal> {
        let Some(id) = live.state().game_of(arbiter) else {
            return Ok(None);
        };
        let room = self.context.runner.room(id).await?;
        Ok(room.state().have_both_played().then_some(id))
    }
}

/// `None` for a command that changes nothing.
fn ability_for(command: &TournamentCommand) -> Option<Ability> {
    use TournamentCommand::*;
    Some(match command {
        Follow | Unfollow => return None,
        Enter => Ability::Enter,
        Add(_) => Ability::Add,
        Withdraw => Ability::Withdraw,
        Start => Ability::Start,
        Cancel => Ability::Cancel,
        Result { .. } => Ability::Rule,
        Remove(_) => Ability::Remove,
        Readmit(_) => Ability::Readmit,
        Pause => Ability::Pause,
        Resume => Ability::Resume,
        Title(_) => Ability::Retitle,
        Season(_) => Ability::SetSeason,
    })
}

/// An arbiter's order as the log has it. Other commands are not logged.
fn describe_order(command: &TournamentCommand) -> Option<String> {
    use TournamentCommand::*;
    Some(match command {
        Follow | Unfollow | Enter | Add(_) | Withdraw | Start => return None,
        Cancel => "called off".into(),
        Result { game, winner: None } => format!("ruled {game} a draw"),
        Result {
            game,
            winner: Some(seat),
        } => format!("ruled {game} a win for seat {seat}"),
        Remove(player) => format!("removed {player}"),
        Readmit(player) => format!("readmitted {player}"),
        Pause => "paused".into(),
        Resume => "resumed".into(),
        Title(_) => "changed the title".into(),
        Season(_) => "changed the season".into(),
    })
}
