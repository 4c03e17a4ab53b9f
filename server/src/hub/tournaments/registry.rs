//! The server's tournaments, and the requests about them.

use std::{cell::RefCell, cmp::Reverse, rc::Rc};

use parlor_protocol::{
    Code, Event, Id, Name, Occupant, Refusal, Text,
    club::{Plan, Stage, TournamentCommand, TournamentInfo},
    family::{
        AnyEvent,
        details::Role,
        tournaments::{self, Ability, Options, Order, Request, Seen, Status},
    },
};
use rustc_hash::FxHashMap;
use tokio::task::spawn_local;

use super::{
    Context,
    director::Director,
    export,
    live::{Live, public_info},
};
use crate::{
    hub::time::unix_time,
    session::{Frame, Session},
    store::{Key, Write},
    tournament::{Attendance, Tournament},
};

pub const MOST_UNFINISHED: usize = 1000;
const MOST_PER_ORGANISER: usize = 10;
/// This many finished ones are listed, and stay in memory so that their followers hear of a correction.
const FINISHED_KEPT: usize = 20;
const RESULTS_LISTED: usize = 20;

pub struct Tournaments {
    context: Rc<Context>,
    /// All that are unfinished, and a few others.
    loaded: RefCell<FxHashMap<Id, Rc<Live>>>,
}

fn unknown_request() -> Refusal {
    Code::BadRequest.because("this server does not know that request")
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

    pub async fn list(&self) -> Result<Event, Refusal> {
        let store = &self.context.store;
        let finished = store.read(|db| db.tournaments(true, FINISHED_KEPT)).await?;
        let mut infos = self.in_progress(usize::MAX);
        infos.retain(|info| finished.iter().all(|(_, state)| state.id != info.id));
        infos.extend(
            finished
                .iter()
                .map(|(_, state)| public_info(&self.context, state)),
        );
        Ok(Event::Tournaments(infos))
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
            self.apply_order(&live, None, Order::Title(None)).await?;
        }
        Ok(())
    }

    fn titled(&self, is_by: impl Fn(&Name) -> bool) -> Vec<Rc<Live>> {
        self.newest_first(|live| {
            live.state().plan.title.is_some() && is_by(&live.state().organiser)
        })
    }

    /// Stops pairing people who have been put off the server, until they are back.
    pub async fn mark_away(&self, people: &[Name]) -> Result<(), Refusal> {
        let is_gone = |name: &Name| people.contains(name);
        for live in self.newest_first(|live| live.state().people().any(is_gone)) {
            let _lock = live.lock().await;
            let mut next = live.state().clone();
            next.mark(Attendance::Playing, Attendance::Away, is_gone);
            if !live.is_finished() && next != *live.state() {
                live.save(next, Vec::new(), None).await?;
            }
        }
        Ok(())
    }
}

/// Requests. An asker of `None` is the server's owner, giving an order.
impl Tournaments {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub async fn handle(&self, session: &Rc<Session>, request: Request) -> Result<Frame, Refusal> {
        let event = match request {
            Request::Open(plan, options) => return self.open(session, plan, options).await,
            Request::Arbitrate(id, order) => {
                let live = self.get(id).await?;
                self.apply_order(&live, Some(session), order).await?;
                live.follow(session);
                return Ok(live.reply(session));
            }
            Request::Crosstable(id) => export::crosstable(&*self.get(id).await?),
            Request::Games(id, round) => {
                export::games(&self.context, &*self.get(id).await?, round).await?
            }
            Request::Results => {
                let latest = self
                    .context
                    .store
                    .read(|db| db.latest_results(RESULTS_LISTED));
                tournaments::Event::Results(latest.await?)
            }
            _ => return Err(unknown_request()),
        };
        Ok(Frame::from(&AnyEvent::from(event)))
    }

    pub async fn open(
        &self,
        session: &Rc<Session>,
        plan: Plan,
        options: Options,
    ) -> Result<Frame, Refusal> {
        self.check_title(Some(session), plan.title.as_ref())?;
        let (key, id) = self.context.ids.next_tournament();
        let mut state = Tournament::new(id, plan, options, session.name().clone())?;
        state.changed = Some(unix_time());
        self.make_room(session.name()).await?;
        let saved = state.clone();
        let rows = Write::rows(move |db| db.save_tournament(key, &saved));
        self.context.store.write(rows).await?;
        self.context.listings.touch();
        let live = self.install(key, state);
        live.follow(session);
        Ok(live.reply(session))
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
        self.apply_cancel(deserted.ok_or_else(full)?, None).await
    }

    pub async fn command(
        &self,
        session: &Rc<Session>,
        id: Id,
        command: TournamentCommand,
    ) -> Result<Frame, Refusal> {
        use TournamentCommand::*;
        let live = self.get(id).await?;
        let (asker, me) = (Some(&**session), Occupant::Person(session.name().clone()));
        match command {
            Follow => {}
            Unfollow => {
                live.unfollow(session);
                return Ok(live.reply(session));
            }
            Enter => change(&live, asker, Ability::Enter, |it| it.enter(me)).await?,
            Add(level) => {
                let add = |it: &mut Tournament| it.enter(Occupant::Computer(level));
                change(&live, asker, Ability::Add, add).await?;
            }
            Withdraw => {
                change(&live, asker, Ability::Withdraw, sure(|it| it.withdraw(&me))).await?
            }
            Start => change(&live, asker, Ability::Start, sure(Tournament::start)).await?,
            Cancel => self.apply_cancel(&live, asker).await?,
        }
        live.follow(session);
        Ok(live.reply(session))
    }

    pub async fn cancel(&self, id: Id) -> Result<(), Refusal> {
        self.apply_cancel(&*self.get(id).await?, None).await
    }

    /// Says what was done.
    pub async fn arbitrate(&self, id: Id, order: Order) -> Result<String, Refusal> {
        self.apply_order(&*self.get(id).await?, None, order).await
    }

    async fn apply_cancel(&self, live: &Live, asker: Option<&Session>) -> Result<(), Refusal> {
        change(live, asker, Ability::Cancel, sure(Tournament::cancel)).await?;
        log(live, asker, "called off");
        Ok(())
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    async fn apply_order(
        &self,
        live: &Live,
        asker: Option<&Session>,
        order: Order,
    ) -> Result<String, Refusal> {
        let (ability, done) = match &order {
            Order::Result { game, winner } => {
                let verdict =
                    winner.map_or("a draw".into(), |seat| format!("a win for seat {seat}"));
                (Ability::Rule, format!("ruled {game} {verdict}"))
            }
            Order::Remove(who) => (Ability::Remove, format!("removed {who}")),
            Order::Readmit(who) => (Ability::Readmit, format!("readmitted {who}")),
            Order::Pause => (Ability::Pause, "paused".into()),
            Order::Resume => (Ability::Resume, "resumed".into()),
            Order::Title(_) => (Ability::Retitle, "changed the title".into()),
            _ => return Err(unknown_request()),
        };
        let edit = |state: &mut Tournament| match &order {
            Order::Result { game, winner } => state.rule(*game, *winner),
            Order::Remove(who) => state.remove(who),
            Order::Readmit(who) => state.readmit(who),
            Order::Pause | Order::Resume => {
                state.paused = order == Order::Pause;
                Ok(())
            }
            Order::Title(title) => {
                self.check_title(asker, title.as_ref())?;
                state.retitle(title.clone())
            }
            _ => Err(unknown_request()),
        };
        change(live, asker, ability, edit).await?;
        log(live, asker, &done);
        Ok(done)
    }
}

/// An edit that cannot be refused.
fn sure(edit: impl FnOnce(&mut Tournament)) -> impl FnOnce(&mut Tournament) -> Result<(), Refusal> {
    |state| {
        edit(state);
        Ok(())
    }
}

/// Checks, stores and publishes one change. Asking for what is so already succeeds, and tells nobody.
async fn change(
    live: &Live,
    asker: Option<&Session>,
    ability: Ability,
    edit: impl FnOnce(&mut Tournament) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let _lock = live.lock().await;
    let mut next = live.state().clone();
    let (view, details) = (next.view(), next.details());
    let seen = Seen::new(&view, &details);
    let (who, role) = asker.map_or((&view.info.organiser, Role::Owner), |it| {
        (it.name(), it.role())
    });
    let repeats = match (ability, seen.status_of(&Occupant::Person(who.clone()))) {
        (Ability::Enter, Some(Status::Playing)) | (Ability::Withdraw, Some(Status::Withdrawn)) => {
            !live.is_finished()
        }
        (Ability::Pause, _) => seen.may(who, role, Ability::Resume),
        (Ability::Resume, _) => seen.may(who, role, Ability::Pause),
        _ => false,
    };
    if !repeats {
        seen.check(who, role, ability)?;
        edit(&mut next)?;
    }
    if next == *live.state() {
        return Ok(());
    }
    live.save(next, Vec::new(), asker).await
}

fn log(live: &Live, asker: Option<&Session>, done: &str) {
    let by = asker.map_or("the server", |session| session.name().as_str());
    tracing::info!(tournament = %live.state().id, by, "{done}");
}
