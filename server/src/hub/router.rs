use std::{path::PathBuf, rc::Rc, time::Duration};

use parlor_protocol::{
    Code, Event, Id, Refusal, Request, ServerId,
    club::TournamentCommand,
    family::{AnyEvent, AnyRequest, details::Role, devices::Admission},
};
use tokio::{
    task::{spawn_local, yield_now},
    time::{Instant, sleep},
};

use super::{
    admin::Admin,
    admission::Gate,
    chat, coach,
    commands::Commands,
    ids::Ids,
    lobby::Lobby,
    matchmaking::Matchmaking,
    moderation::Moderation,
    order::Order,
    records,
    room::Room,
    services::Services,
    study::Study,
    tournaments::{self, Tournaments},
};
use crate::{
    config::{Options, Policy},
    pool::Pool,
    session::{Frame, Identity, Peer, Session},
    store::{Db, Store, StoreError},
};

/// How often silent peers are looked for.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// How often absent players and idle matches are looked for.
const SWEEP: Duration = Duration::from_secs(2);

/// What a connection talks to.
pub struct Hub {
    server_id: ServerId,
    services: Rc<Services>,
    gate: Gate,
    matchmaking: Rc<Matchmaking>,
    commands: Commands,
    tournaments: Rc<Tournaments>,
    lobby: Lobby,
    admin: Admin,
    study: Study,
}

impl Hub {
    /// Takes up where the database left off. It must be called inside a `LocalSet`, where its tasks run.
    pub fn start(
        db: Db,
        into_store: impl FnOnce(Db) -> Result<Store, StoreError>,
        folder: Option<PathBuf>,
        pool: Pool,
        policy: Policy,
        options: &Options,
    ) -> Result<Rc<Self>, StoreError> {
        let (server_id, salt) = db.identity()?;
        let ids = Ids::new(salt, db.last_match_key()?, db.last_tournament_key()?);
        let moderation = Moderation::new(policy.max_chat, db.sanctions()?);
        let mut matches = Vec::new();
        for id in db.timed_matches()? {
            matches.extend(db.load_match(id)?);
        }
        let unfinished = db.tournaments(false, u32::MAX as usize)?;

        let services = Services::start(policy, options, into_store(db)?, pool, ids, moderation);
        let services = Rc::new(services);
        for stored in matches {
            services.runner.take_up(&services.rooms.restore(stored)?);
        }
        let tournaments = Rc::new(Tournaments::new(services.clone()));
        for (key, state) in unfinished {
            tournaments.resume(key, state);
        }

        let matchmaking = Rc::new(Matchmaking::new(services.clone()));
        let hub = Rc::new(Self {
            server_id,
            gate: Gate::new(
                services.policy.password.clone(),
                services.moderation.clone(),
                services.devices.clone(),
                services.store.clone(),
            ),
            commands: Commands::new(services.clone(), matchmaking.clone()),
            lobby: Lobby::new(services.clone(), tournaments.clone()),
            admin: Admin::new(services.clone(), tournaments.clone(), folder),
            study: Study::new(services.clone()),
            matchmaking,
            tournaments,
            services,
        });
        spawn_local(hub.clone().serve_lobby());
        spawn_local(hub.clone().heartbeat());
        spawn_local(hub.clone().sweep());
        Ok(hub)
    }

    pub fn server_id(&self) -> ServerId {
        self.server_id
    }

    pub fn policy(&self) -> &Policy {
        &self.services.policy
    }

    /// The password from now on, which is `spare` if there was none.
    pub fn require_password(&self, spare: &str) -> String {
        self.gate.require_password(spare)
    }

    pub fn greeting(&self, peer: Peer) -> Event {
        Event::Greeting {
            server: self.server_id,
            password: self.gate.wants_password(peer),
        }
    }

    pub async fn authenticate(
        &self,
        admission: Admission,
        peer: Peer,
    ) -> Result<Identity, Refusal> {
        self.gate.admit(admission, peer).await
    }

    pub fn connect(&self, session: Session) -> Rc<Session> {
        tracing::info!("{} logged in from {}", session.name(), session.peer());
        let session = Rc::new(session);
        self.services.people.add(&session);
        self.services.listings.touch();
        session.push(Event::Welcome(session.name().clone()));
        self.services.rights.tell(&session);
        session
    }

    /// For a session that is closed. What it followed, waited for or had analysed has let go of it by itself.
    pub fn disconnect(&self, session: &Session) {
        tracing::debug!(name = %session.name(), "disconnected");
        self.services.people.remove(session);
        self.services.attendance.exit_all(session);
        self.services.listings.touch();
    }

    /// The matches that a new connection is put back into. Its person's ratings are read on the way.
    pub async fn unfinished_matches(&self, session: &Session) -> Result<Vec<Id>, Refusal> {
        let (name, own) = (session.name().clone(), self.policy().max_matches);
        let most = own.min(u32::MAX as usize) + tournaments::MOST_UNFINISHED;
        let query = move |db: &Db| Ok((db.unfinished(&name, most)?, db.ratings_of(&name)?));
        let (ids, ratings) = self.services.store.read(query).await?;
        self.services.ratings.add(session.name(), ratings);
        Ok(ids)
    }

    /// A match that cannot be loaded is logged and left out, so that it does not lock its player out of the rest.
    pub async fn resume(&self, session: &Rc<Session>, id: Id) {
        if let Ok(room) = self.services.runner.room(id).await {
            session.push(self.services.attendance.enter(session, &room));
        }
    }

    /// Sends a slow spectator the newest state of one match that they missed.
    pub fn catch_up(&self, session: &Session) {
        self.services.attendance.catch_up(session);
    }

    /// Carries out one of the owner's orders, and reports in words.
    pub async fn execute(&self, order: Order) -> Result<String, Refusal> {
        self.admin.execute(order).await
    }

    /// The unfinished matches that someone in another process is in.
    pub fn matches_with_remote_peers(&self) -> usize {
        let is_remote = |session: &Rc<Session>| session.peer() != Peer::Owner;
        let counts = |room: &Room| room.audience().members().iter().any(is_remote);
        let rooms = &self.services.rooms;
        rooms.count(|room| !room.is_finished() && counts(room))
    }

    /// Carries out a request and queues its one reply. The future must be run to its end, since it may be
    /// between a commit and the change that goes with it.
    pub async fn handle(&self, session: &Rc<Session>, request: AnyRequest) {
        let reply = match request {
            AnyRequest::Core(Request::Pong) => return self.note_pong(session),
            _ if session.role() == Role::Guest && !only_looks(&request) => {
                let message = "a guest can only look and watch; choose a name first";
                Err(Code::NotAllowed.because(message))
            }
            // Moves are nearly all of the traffic, so the other requests' larger future is kept out of their way.
            AnyRequest::Core(Request::Match(id, command)) => {
                self.commands.run(session, id, &command).await
            }
            request => Box::pin(self.route(session, request)).await,
        };
        session.reply(reply.unwrap_or_else(|refusal| Frame::from(&Event::Error(refusal))));
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    async fn route(&self, session: &Rc<Session>, request: AnyRequest) -> Result<Frame, Refusal> {
        match request {
            AnyRequest::Core(request) => self.route_core(session, request).await,
            AnyRequest::Study(request) => {
                Ok(Frame::from(&self.study.answer(session, request).await?))
            }
            AnyRequest::Devices(request) => {
                let event = self.services.devices.handle(session, request).await?;
                Ok(Frame::from(&AnyEvent::from(event)))
            }
            AnyRequest::Tournaments(request) => self.tournaments.handle(session, request).await,
            AnyRequest::Moderation(request) => self.admin.handle(session, request).await,
            _ => Err(Code::BadRequest.because("this server does not know that request")),
        }
    }

    async fn route_core(&self, session: &Rc<Session>, request: Request) -> Result<Frame, Refusal> {
        let services = &self.services;
        let event = match request {
            Request::Pong => Event::Done,
            Request::Match(id, command) => return self.commands.run(session, id, &command).await,
            Request::Leave(id) => self.commands.leave(session, id).await?,
            Request::Create(setup) => self.matchmaking.create(session, *setup).await?,
            Request::Seek(terms) => return self.matchmaking.seek(session, terms).await,
            Request::Watch(id) => {
                let room = services.runner.room(id).await?;
                services.attendance.watch(session, &room)?
            }
            Request::Tv => {
                let nothing = || Code::NoSuchMatch.because("nobody is playing just now");
                let room = services.listings.most_watched(session);
                services
                    .attendance
                    .watch(session, &room.ok_or_else(nothing)?)?
            }
            Request::List { page, follow } => return self.lobby.list(session, page, follow),
            Request::Chat(id, text) => chat::say(services, session, id, &text).await?,
            Request::Analyse { id, from, to } => {
                coach::analyse(services, session, id, from..=to).await?
            }
            Request::History { id, from, limit } => {
                records::history(services, id, from, limit).await?
            }
            Request::Export(id) => records::export(services, id).await?,
            Request::Leaderboard(ranking) => records::leaderboard(services, ranking).await?,
            Request::Profile { name, before } => {
                records::profile(services, session.name(), name, before).await?
            }
            Request::Tournaments => self.tournaments.list().await?,
            Request::OpenTournament(plan) => {
                return self
                    .tournaments
                    .open(session, plan, Default::default())
                    .await;
            }
            Request::Tournament(id, command) => {
                return self.tournaments.command(session, id, command).await;
            }
        };
        Ok(Frame::from(&event))
    }

    fn note_pong(&self, session: &Session) {
        if session.note_pong() {
            self.services.attendance.note_round_trip(session);
        }
    }

    async fn serve_lobby(self: Rc<Self>) {
        self.lobby.serve().await;
    }

    async fn heartbeat(self: Rc<Self>) {
        loop {
            sleep(HEARTBEAT).await;
            for session in self.services.people.sessions() {
                if session.beat(HEARTBEAT) {
                    // Thousands of pings in a row would hold up the games.
                    yield_now().await;
                }
            }
        }
    }

    async fn sweep(self: Rc<Self>) {
        let services = &self.services;
        let period = (services.runner.patience() / 2).clamp(Duration::from_millis(50), SWEEP);
        loop {
            sleep(period).await;
            services.runner.sweep();
            services.quotas.retain(|it| services.people.is_online(it));
            services.ratings.retain(|it| services.people.is_online(it));
            services.moderation.tidy(Instant::now());
            self.gate.tidy(Instant::now());
        }
    }
}

/// Whether a request changes nothing that others see, and so is open to guests.
#[deny(clippy::wildcard_enum_match_arm)]
fn only_looks(request: &AnyRequest) -> bool {
    let request = match request {
        AnyRequest::Core(request) => request,
        AnyRequest::Study(request) => return Study::only_looks(request),
        AnyRequest::Tournaments(request) => {
            use parlor_protocol::family::tournaments::Request::{Crosstable, Games, Results};
            return matches!(request, Crosstable(_) | Games(..) | Results);
        }
        AnyRequest::Devices(_) | AnyRequest::Moderation(_) | _ => {
            return false;
        }
    };
    match request {
        Request::Watch(_)
        | Request::Leave(_)
        | Request::List { .. }
        | Request::History { .. }
        | Request::Pong
        | Request::Tv
        | Request::Export(_)
        | Request::Leaderboard(_)
        | Request::Tournaments => true,
        Request::Profile { name, .. } => name.is_some(),
        Request::Tournament(_, command) => matches!(
            command,
            TournamentCommand::Follow | TournamentCommand::Unfollow
        ),
        Request::Match(..)
        | Request::Create(_)
        | Request::Chat(..)
        | Request::Analyse { .. }
        | Request::Seek(_)
        | Request::OpenTournament(_) => false,
    }
}
