//! What a connection talks to. It hands each request to the part that answers it.

use std::{cell::RefCell, rc::Rc};

use parlor_protocol::{
    Code, Event, Id, LobbyEvent, LobbyRequest, Login, MatchEvent, MatchRequest, Name, PeopleEvent,
    PeopleRequest, Refusal, Request, Role, ServerId, Text, permission,
};
use tokio::time::Instant;

use super::{
    lobby::{Listings, Lobby},
    matches::{Attendance, Chat, Coach, Commands, Matchmaking, Room, Rooms, Runner, own_games},
    people::{
        Admin, Blocks, Devices, Gate, Order, People, Profiles, Ratings, Rights, check_moderator,
    },
    study::Study,
    tournaments::{self, Tournaments},
};
use crate::{
    config::Policy,
    net::Budgets,
    session::{Identity, Peer, Session, SharedEvent},
    store::{Db, Store},
};

pub struct Hub {
    pub(super) server_id: ServerId,
    pub(super) policy: Policy,
    pub(super) store: Rc<Store>,
    pub(super) gate: Gate,
    pub(super) people: Rc<People>,
    pub(super) ratings: Rc<Ratings>,
    pub(super) rights: Rc<Rights>,
    pub(super) devices: Rc<Devices>,
    pub(super) profiles: Profiles,
    pub(super) admin: Admin,
    pub(super) blocks: Blocks,
    pub(super) rooms: Rc<Rooms>,
    pub(super) runner: Rc<Runner>,
    pub(super) attendance: Rc<Attendance>,
    pub(super) commands: Commands,
    pub(super) chat: Chat,
    pub(super) coach: Coach,
    pub(super) matchmaking: Rc<Matchmaking>,
    pub(super) listings: Rc<Listings>,
    pub(super) lobby: Rc<Lobby>,
    pub(super) tournaments: Rc<Tournaments>,
    pub(super) study: Study,
    pub budgets: RefCell<Budgets>,
}

impl Hub {
    pub fn server_id(&self) -> ServerId {
        self.server_id
    }

    pub fn store(&self) -> Rc<Store> {
        self.store.clone()
    }

    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// The password from now on, which is `spare` if there was none.
    pub fn require_password(&self, spare: &str) -> String {
        self.gate.require_password(spare)
    }

    pub fn greeting(&self, peer: Peer, public_url: Option<Text>) -> Event {
        Event::Greeting {
            server: self.server_id,
            password: self.gate.wants_password(peer),
            public_url,
        }
    }

    pub async fn authenticate(&self, login: Login, peer: Peer) -> Result<Identity, Refusal> {
        self.gate.admit(login, peer).await
    }

    pub fn connect(&self, session: Session) -> Rc<Session> {
        tracing::info!("{} logged in from {}", session.name(), session.peer());
        let session = Rc::new(session);
        self.people.add(&session);
        self.listings.touch();
        session.push(Event::Welcome(session.name().clone()));
        self.rights.tell(&session);
        session.tell_standing();
        session
    }

    /// For a session that is closed. What it followed, waited for or had analysed has let go of it by itself.
    pub fn disconnect(&self, session: &Session) {
        tracing::debug!(name = %session.name(), "disconnected");
        self.people.remove(session);
        self.attendance.exit_all(session);
        self.listings.touch();
    }

    /// Tells everyone that the server stops. No connection is closed for it, which would count as leaving a match.
    pub fn say_goodbye(&self) {
        let words = match self.admin.folder {
            Some(_) => "the host has stopped; your games are saved",
            None => "the host has stopped, and keeps no games",
        };
        let goodbye = share(Code::Stopped.because(words));
        for session in self.people.sessions() {
            if session.peer() != Peer::Owner {
                session.push(goodbye.clone());
            }
        }
    }

    /// The matches that a new connection is put back into. Its person's ratings are read on the way.
    pub async fn unfinished_matches(&self, session: &Session) -> Result<Vec<Id>, Refusal> {
        let (name, own) = (session.name().clone(), self.policy().max_matches);
        // Games over days can come on top of as many others.
        let most = own.saturating_mul(2).min(u32::MAX as usize) + tournaments::MOST_UNFINISHED;
        let query = move |db: &Db| Ok((db.unfinished(&name, most)?, db.ratings_of(&name)?));
        let (ids, ratings) = self.store.read(query).await?;
        self.ratings.add(session.name(), ratings);
        Ok(ids)
    }

    /// A match that cannot be loaded is logged and left out, so that it does not lock its player out of the rest.
    pub async fn resume(&self, session: &Rc<Session>, id: Id) {
        if let Ok(room) = self.runner.room(id).await {
            session.push(self.attendance.enter(session, &room));
            self.tell_earlier_chat(session);
        }
    }

    /// The games that wait for this person's move.
    pub async fn turns(&self, name: &Name) -> Result<Event, Refusal> {
        Ok(LobbyEvent::Turns(own_games::turns(&self.runner, name).await?).into())
    }

    /// It follows the snapshot of each match that the connection has just entered.
    fn tell_earlier_chat(&self, session: &Session) {
        const LINES_FOR_A_MOVE: u32 = 4;
        while let Some(id) = session.matches().take_owed_chat() {
            if !self.policy.no_chat {
                let lines = self.chat.tell_earlier(session, id);
                let mut budgets = self.budgets.borrow_mut();
                budgets.book(session, lines / LINES_FOR_A_MOVE, Instant::now());
            }
        }
    }

    /// Tells a new connection what has ended meanwhile, what waits for its person's answer, and what they wait for.
    pub async fn tell_waiting(&self, session: &Rc<Session>) -> Result<(), Refusal> {
        if session.role() != Role::Guest {
            self.tournaments.greet(session);
            own_games::tell_endings(&self.runner, session).await?;
            self.matchmaking.invitations.tell(session).await?;
            self.tell_earlier_chat(session);
            self.matchmaking.resume_seek(session).await;
        }
        Ok(())
    }

    /// Sends a slow spectator the newest state of one match that they missed.
    pub fn catch_up(&self, session: &Session) {
        self.attendance.catch_up(session);
    }

    /// Carries out one of the owner's orders, and reports in words.
    pub async fn execute(&self, order: Order) -> Result<String, Refusal> {
        self.admin.execute(order).await
    }

    /// The unfinished matches that someone in another process is in.
    pub fn matches_with_remote_peers(&self) -> usize {
        let is_remote = |session: &Rc<Session>| session.peer() != Peer::Owner;
        let counts = |room: &Room| room.audience().members().iter().any(is_remote);
        let rooms = &self.rooms;
        rooms.count(|room| !room.is_finished() && counts(room))
    }

    /// What a request costs beyond its [own cost](Request::cost), because of how things stand.
    pub fn surcharge(&self, session: &Session, request: &Request) -> u32 {
        /// For a match that must be looked for in the store, and replayed.
        const LOAD: u32 = 50;
        match request.match_id() {
            Some(id) if self.rooms.get(id).is_none() => LOAD,
            // A guest has no move to make, so nothing of theirs is free.
            Some(_) | None => u32::from(session.role() == Role::Guest),
        }
    }

    /// Carries out a request and queues its one reply. The future must be run to its end, since it may be
    /// between a commit and the change that goes with it.
    pub async fn handle(&self, session: &Rc<Session>, request: Request, arrived: Instant) {
        let reply = match request {
            Request::Pong => return self.note_pong(session),
            _ if session.role() == Role::Guest && !request.is_open_to_guests() => {
                Err(Code::NotAllowed.because(permission::ONLY_WATCHES))
            }
            // Moves are nearly all of the traffic, so the other requests' larger futures are kept out of their way.
            Request::Match(id, MatchRequest::Command(command)) => {
                self.commands.run(session, id, &command, arrived).await
            }
            Request::Match(id, request) => {
                Box::pin(self.answer_match(session, id, request, arrived)).await
            }
            Request::Lobby(request) => Box::pin(self.answer_lobby(session, request)).await,
            Request::People(request) => Box::pin(self.answer_people(session, request))
                .await
                .map(share),
            Request::Tournament(request) => Box::pin(self.tournaments.handle(session, request))
                .await
                .map(share),
            Request::Study(request) => Box::pin(self.study.handle(session, request))
                .await
                .map(share),
        };
        session.reply(reply.unwrap_or_else(share));
        self.tell_earlier_chat(session);
    }

    async fn answer_match(
        &self,
        session: &Rc<Session>,
        id: Id,
        request: MatchRequest,
        arrived: Instant,
    ) -> Result<SharedEvent, Refusal> {
        let event = match request {
            MatchRequest::Command(command) => {
                return self.commands.run(session, id, &command, arrived).await;
            }
            MatchRequest::Watch => self
                .attendance
                .watch(session, &self.attendance.look_up(session, id).await?)?,
            MatchRequest::Leave => self.commands.leave(session, id).await?,
            MatchRequest::Chat(text) => return self.chat.say(session, id, &text).await,
            MatchRequest::Analyse { from, to } => {
                self.coach.analyse(session, id, from..=to).await?
            }
            MatchRequest::History { from, limit } => {
                let room = self.attendance.look_up(session, id).await?;
                MatchEvent::History(id, room.state().history(from, limit)).into()
            }
            MatchRequest::Export => {
                let room = self.attendance.look_up(session, id).await?;
                MatchEvent::Record(Box::new(room.state().record())).into()
            }
        };
        Ok(share(event))
    }

    async fn answer_lobby(
        &self,
        session: &Rc<Session>,
        request: LobbyRequest,
    ) -> Result<SharedEvent, Refusal> {
        let event = match request {
            LobbyRequest::Create(setup) => self.matchmaking.create(session, *setup).await?,
            LobbyRequest::Seek(terms) => return self.matchmaking.seek(session, terms).await,
            LobbyRequest::List { page, follow } => return self.lobby.list(session, page, follow),
            LobbyRequest::Tv => {
                let nothing = || Code::NoSuchMatch.because("nobody is playing just now");
                let room = self.listings.most_watched(session).ok_or_else(nothing)?;
                self.attendance.watch(session, &room)?
            }
            LobbyRequest::Turns => self.turns(session.name()).await?,
            LobbyRequest::Results => {
                LobbyEvent::Results(self.profiles.latest_results().await?).into()
            }
        };
        Ok(share(event))
    }

    async fn answer_people(
        &self,
        session: &Rc<Session>,
        request: PeopleRequest,
    ) -> Result<PeopleEvent, Refusal> {
        let orders = &self.admin.orders;
        match request {
            PeopleRequest::Leaderboard(ranking) => self.profiles.leaderboard(ranking).await,
            PeopleRequest::Profile { name, before } => {
                self.profiles.profile(session.name(), name, before).await
            }
            PeopleRequest::Code(name) => self.devices.make_code(session, name).await,
            PeopleRequest::Notifications(request) => {
                self.runner.notifier.answer(session, request).await
            }
            PeopleRequest::Devices => self.devices.list(session).await,
            PeopleRequest::RemoveDevice(id) => self.devices.remove(session, id).await,
            PeopleRequest::Block(name) => self.blocks.set(session, name, true).await,
            PeopleRequest::Unblock(name) => self.blocks.set(session, name, false).await,
            PeopleRequest::Report(id, text) => orders.oversight.report(session, id, &text).await,
            PeopleRequest::Download(after) => {
                let page = self.admin.downloads.page(session.name(), after).await?;
                Ok(PeopleEvent::Download {
                    lines: page.lines,
                    next: page.next,
                })
            }
            PeopleRequest::Erase(name) => orders.renames.erase_self(session, &name).await,
            PeopleRequest::Overview => {
                check_moderator(session)?;
                Ok(PeopleEvent::Overview(
                    orders.oversight.overview().await?.into(),
                ))
            }
            PeopleRequest::Transcript(id) => {
                check_moderator(session)?;
                Ok(PeopleEvent::Transcript(
                    orders
                        .oversight
                        .transcript(id, Some(session.name()))
                        .await?
                        .into(),
                ))
            }
            PeopleRequest::Moderate(order) => orders.give(Some(session), order).await,
        }
    }

    fn note_pong(&self, session: &Session) {
        if session.note_pong() {
            self.attendance.note_round_trip(session);
        }
    }
}

fn share(event: impl Into<Event>) -> SharedEvent {
    SharedEvent::from(event.into())
}
