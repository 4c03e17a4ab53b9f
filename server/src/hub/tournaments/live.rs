//! A tournament in memory, and the way of a change to it: commit, apply, publish.

use std::{
    cell::{Cell, Ref, RefCell},
    collections::HashMap,
    rc::Rc,
    time::Instant,
};

use parlor_protocol::{
    Event, Id, Occupant, Refusal, TournamentEvent, millis,
    tournament::{self as shown, Stage, TournamentInfo, Wait, default_title},
};
use tokio::sync::{Mutex, MutexGuard, Notify};

use super::{Context, feed::Feed};
use crate::{
    hub::{
        matches::{Draft, Room},
        people::{Moderation, Notice, Occasion},
        time::unix_time,
    },
    matches::{Change, Referee},
    session::{Followers, Session},
    store::{Form, Key, Renaming, Write},
    tournament::Tournament,
};

pub struct Live {
    key: Key,
    context: Rc<Context>,
    state: RefCell<Tournament>,
    gate: Mutex<()>,
    /// Wakes the director.
    changed: Rc<Notify>,
    followers: Followers<()>,
    feed: Rc<Feed>,
    rest: Cell<Option<Rest>>,
}

/// The time between two rounds.
#[derive(Clone, Copy, PartialEq)]
pub struct Rest {
    /// In game time.
    pub until: Instant,
    /// Too few are left to pair, and it waits for those who are away.
    pub lacks_players: bool,
}

/// Takes the title and the season out of a tournament's line, if its organiser is muted or banned.
pub fn hide_words(moderation: &Moderation, info: &mut TournamentInfo) {
    if moderation.silences(&info.organiser) {
        (info.title, info.season) = (default_title(&info.organiser), None);
    }
}

/// A tournament's line as others may read it.
pub fn public_info(context: &Context, state: &Tournament) -> TournamentInfo {
    let mut info = state.info();
    hide_words(&context.moderation, &mut info);
    info
}

impl Live {
    pub fn new(key: Key, state: Tournament, context: Rc<Context>) -> Self {
        Self {
            key,
            state: RefCell::new(state),
            gate: Mutex::new(()),
            rest: Cell::default(),
            changed: Rc::default(),
            followers: Followers::default(),
            feed: Rc::new(Feed::new(context.rooms.clone())),
            context,
        }
    }

    pub fn key(&self) -> Key {
        self.key
    }

    pub fn state(&self) -> Ref<'_, Tournament> {
        self.state.borrow()
    }

    pub fn is_finished(&self) -> bool {
        self.state().stage == Stage::Finished
    }

    /// To be held from reading the state until the next one is saved.
    pub async fn lock(&self) -> MutexGuard<'_, ()> {
        self.gate.lock().await
    }

    /// It is notified of each change, and can be handed to a match that is waited for.
    pub fn changed(&self) -> &Rc<Notify> {
        &self.changed
    }

    pub fn info(&self) -> TournamentInfo {
        public_info(&self.context, &self.state())
    }

    pub fn view(&self) -> shown::Tournament {
        let mut view = self.state().view();
        hide_words(&self.context.moderation, &mut view.info);
        view.wait = self.wait();
        view
    }

    fn wait(&self) -> Option<Wait> {
        let state = self.state();
        let rest = self.rest.get();
        let rest = rest.filter(|_| state.is_between_rounds() && !state.paused)?;
        let left = millis(
            rest.until
                .saturating_duration_since(self.context.runner.now()),
        );
        Some(match rest.lacks_players {
            true => Wait::Players(left),
            false => Wait::NextRound(left),
        })
    }

    /// Says whether that is news.
    pub fn set_rest(&self, rest: Option<Rest>) -> bool {
        self.rest.replace(rest) != rest
    }

    pub fn event(&self) -> Event {
        TournamentEvent::State(self.view().into()).into()
    }

    pub fn follow(&self, session: &Rc<Session>) {
        self.followers.add(session, ());
    }

    pub fn unfollow(&self, session: &Rc<Session>) {
        self.followers.remove(session);
        self.feed.forget(session);
    }

    /// Whether its organiser or one of its players is online, or anyone follows it.
    pub fn is_attended(&self) -> bool {
        let state = self.state();
        let mut people = state.people().chain([&state.organiser]);
        people.any(|name| self.context.people.is_online(name)) || !self.followers.all().is_empty()
    }

    /// Has the entrants and the followers told of the state, but for one who gets it as a reply.
    pub fn publish(&self, except: Option<&Session>) {
        let (state, people) = (self.state(), &self.context.people);
        let removed = state.removed.iter().filter_map(Occupant::person);
        let entrants = state
            .people()
            .chain(removed)
            .flat_map(|name| people.sessions_of(name));
        let mut readers: Vec<_> = entrants.collect();
        readers.extend(self.followers.all().iter().filter_map(|it| it.session()));
        readers.sort_by_key(Rc::as_ptr);
        readers.dedup_by_key(|session| Rc::as_ptr(session));
        readers.retain(|session| !except.is_some_and(|except| except.is(session)));
        self.feed.post(self.event().into(), &readers);
        self.context.listings.touch();
    }

    /// Tells everyone of a name that has changed in the store. The caller holds the lock.
    pub fn rename(&self, renaming: &Renaming) {
        self.state.borrow_mut().rename(renaming);
        self.publish(None);
    }

    /// Stores the next state with the matches that it starts, in one transaction, and then makes it so. The
    /// caller holds the lock.
    pub async fn save(
        &self,
        mut next: Tournament,
        drafts: Vec<Draft>,
        except: Option<&Session>,
    ) -> Result<(), Refusal> {
        next.changed = Some(unix_time());
        if self.state().stage == Stage::Open && next.stage == Stage::Running {
            next.date = next.changed;
        }
        let (key, saved) = (self.key, next.clone());
        let matches: Vec<_> = drafts.iter().map(Draft::rows).collect();
        let known: HashMap<_, _> = self.state().rulings().collect();
        let mut rulings: Vec<_> = next.rulings().collect();
        rulings.retain(|(game, ruling)| known.get(game) != Some(ruling));
        let rows = Write::rows(move |db| {
            rulings
                .iter()
                .try_for_each(|&(game, ruling)| db.save_ruling(game, ruling))?;
            matches.iter().try_for_each(|rows| rows(db))?;
            db.save_tournament(key, &saved)
        });
        self.context.store.write(rows).await?;

        let start = |draft: Draft| self.context.runner.start(draft.key, draft.state);
        let rooms: Vec<_> = drafts.into_iter().map(start).collect();
        let before = self.state.replace(next);
        self.publish(except);
        // A new round is told of ahead of its games, and neither that nor the end waits its turn.
        let progress = |state: &Tournament| (state.stage, state.rounds.len());
        if progress(&before) != progress(&self.state()) {
            self.feed.deliver().await;
        }
        for room in &rooms {
            self.seat(room).await;
        }
        self.call_off_overruled(before.pending()).await;
        self.changed.notify_one();
        Ok(())
    }

    /// Brings the players to a new game, unless one of them has left the tournament.
    async fn seat(&self, room: &Rc<Room>) {
        let walkover = self.state().walkover(room.state().seats());
        if !self.end(room, walkover.map(Change::Forfeit)).await {
            self.context.attendance.gather_players(room, None);
            let (state, game) = (self.state(), room.state());
            for name in game.people() {
                let occasion = Occasion::Round {
                    number: state.rounds.len(),
                    tournament: self.info().title,
                };
                self.context
                    .runner
                    .notifier
                    .tell(name, Notice::new(&game, occasion));
            }
        }
    }

    /// Ends those of these games that no longer need to be played.
    pub async fn call_off_overruled(&self, mut games: Vec<Id>) {
        let needed: Vec<Id> = {
            let state = self.state();
            let needed = state.games().filter(|(game, _)| !game.is_decided());
            needed.map(|(game, _)| game.id).collect()
        };
        games.retain(|id| !needed.contains(id));
        for id in games {
            if let Ok(room) = self.context.runner.room(id).await {
                self.end(&room, Some(Change::ABORTED)).await;
            }
        }
    }

    /// Says whether it did. If the store fails, the game goes on, and its clock ends it.
    async fn end(&self, room: &Rc<Room>, ending: Option<Change>) -> bool {
        let decide = |referee: Referee<'_>| ending.filter(|_| referee.state.result().is_none());
        self.context.runner.impose(room, decide).await == Ok(true)
    }
}
