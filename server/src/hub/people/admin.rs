//! Carries out the owner's orders, and reports in words.

use std::{path::PathBuf, rc::Rc};

use parlor_protocol::{
    Code, Event, Id, Name, Outcome, Reason, Refusal,
    family::{
        AnyEvent,
        details::Role,
        moderation::{self, Request, Sanctions},
    },
};
use tokio::{task::spawn_blocking, time::Instant};

use super::{moderation::Subject, order::Order};
use crate::{hub::tournaments::Tournaments, matches::{Change, Referee}, session::{Frame, Session}, store::{self, Sanction, Write}};

type Report = Result<String, Refusal>;

fn logged(report: String) -> String {
    tracing::info!("{report}");
    report
}

fn frame(event: moderation::Event) -> Frame {
    Frame::from(&AnyEvent::from(event))
}

pub struct Admin {
    services: Rc<Services>,
    tournaments: Rc<Tournaments>,
    /// `None` for a server that keeps nothing.
    folder: Option<PathBuf>,
    started: Instant,
}

impl Admin {
    pub fn new(
        services: Rc<Services>,
        tournaments: Rc<Tournaments>,
        folder: Option<PathBuf>,
    ) -> Self {
        Self {
            services,
            tournaments,
            folder,
            started: Instant::now(),
        }
    }

    pub async fn execute(&self, order: Order) -> Report {
        match order {
            Order::Status => Ok(self.status()),
            Order::Online => Ok(self.online()),
            Order::Kick { who } => self.kick(&who).await,
            Order::Mute { who } => self.impose(Sanction::Mute, &who).await,
            Order::Unmute { who } => self.lift(Sanction::Mute, &who).await,
            Order::Ban { who } => self.impose(Sanction::Ban, &who).await,
            Order::Unban { who } => self.lift(Sanction::Ban, &who).await,
            Order::Code { name } => self.device_code(name.parse()?).await,
            Order::Release { name } => self.release(name.parse()?).await,
            Order::End { id } => self.end(id.parse()?).await,
            Order::Tournament { id, order } => {
                let (id, order) = (id.parse()?, order.try_into()?);
                self.tournaments.arbitrate(id, order).await
            }
            Order::Announce { text } => self.announce(&text.join(" ")),
            Order::Backup { file } => self.back_up(file).await,
        }
    }

    /// The same orders, from the screen of the process that runs the server.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub async fn handle(&self, session: &Session, request: Request) -> Result<Frame, Refusal> {
        if session.role() != Role::Owner {
            return Err(Code::NotAllowed.because("only the server's owner can do that"));
        }
        let report = match request {
            Request::Sanctions => return Ok(frame(moderation::Event::Sanctions(self.sanctions()))),
            Request::Kick(who) => self.kick(who.as_str()).await,
            Request::Mute(who) => self.impose(Sanction::Mute, who.as_str()).await,
            Request::Unmute(who) => self.lift(Sanction::Mute, who.as_str()).await,
            Request::Ban(who) => self.impose(Sanction::Ban, who.as_str()).await,
            Request::Unban(who) => self.lift(Sanction::Ban, who.as_str()).await,
            Request::Release(name) => self.release(name).await,
            Request::End(id) => self.end(id).await,
            _ => Err(Code::BadRequest.because("this server does not know that request")),
        };
        Ok(frame(moderation::Event::Report(report?.into())))
    }

    fn sanctions(&self) -> Sanctions {
        let subjects = |kind| self.services.moderation.subjects(kind).into_iter();
        let mut sanctions = Sanctions::default();
        sanctions.muted = subjects(Sanction::Mute).map(Into::into).collect();
        sanctions.banned = subjects(Sanction::Ban).map(Into::into).collect();
        sanctions
    }

    fn status(&self) -> String {
        let Services { people, rooms, .. } = &*self.services;
        let mut lines = vec![
            format!("Version: {}", env!("CARGO_PKG_VERSION")),
            format!("Uptime: {} s", self.started.elapsed().as_secs()),
            format!("People: {}", people.count()),
            format!("Connections: {}", people.sessions().len()),
            format!("Matches running: {}", rooms.count(|it| !it.is_finished())),
            format!("Matches in memory: {}", rooms.count(|_| true)),
            format!("Tournaments: {}", self.tournaments.count()),
        ];
        for kind in [Sanction::Ban, Sanction::Mute] {
            let subjects = self.services.moderation.subjects(kind);
            lines.extend(subjects.iter().map(|key| format!("{kind:?}: {key}")));
        }
        lines.join("\n")
    }

    fn online(&self) -> String {
        let sessions = self.services.people.sessions();
        let lines = sessions.iter().map(|session| {
            let matches = session.matches().count();
            format!("{}\t{}\t{matches} matches", session.name(), session.peer())
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn announce(&self, text: &str) -> Report {
        if text.trim().is_empty() {
            return Err(Code::BadRequest.because("the announcement is empty"));
        }
        let sessions = self.services.people.sessions();
        for session in &sessions {
            session.push(Event::Notice(text.into()));
        }
        Ok(format!("told {} connections", sessions.len()))
    }

    /// Says how many connections it closed.
    fn expel(&self, subject: &Subject, why: &str) -> usize {
        let mut sessions = self.services.people.sessions();
        sessions.retain(|session| subject.covers(session));
        for session in &sessions {
            session.close(Some(Code::Banned.because(why)));
        }
        sessions.len()
    }

    /// An address, or a name in the spelling that was claimed.
    async fn subject(&self, who: &str) -> Result<Subject, Refusal> {
        let name = match Subject::parse(who)? {
            Subject::Name(name) => name,
            address @ Subject::Address(_) => return Ok(address),
        };
        let unknown = Code::NotFound.because(format!(
            "{name} is neither an IP address nor a name that anyone has used here"
        ));
        let store = &self.services.store;
        let claim = store.read(move |db| db.claim_of(&name)).await?;
        Ok(Subject::Name(claim.ok_or(unknown)?.0))
    }

    async fn kick(&self, who: &str) -> Report {
        let subject = self.subject(who).await?;
        match self.expel(&subject, "the server's owner has disconnected you") {
            0 => Err(Code::NotFound.because(format!("{who} is not online"))),
            count => {
                tracing::info!(subject = subject.key(), "kicked");
                Ok(format!("closed {count} connections"))
            }
        }
    }

    async fn impose(&self, kind: Sanction, who: &str) -> Report {
        let subject = self.subject(who).await?;
        let key = subject.key();
        let rows = Write::rows(move |db| db.set_sanction(kind, &key, true));
        self.services.store.write(rows).await?;
        self.services.moderation.impose(kind, &subject);
        self.tell_of_change(&subject);
        let report = logged(format!("{kind:?} set for {}", subject.key()));

        let sessions = self.services.people.sessions();
        let covered = sessions.iter().filter(|session| subject.covers(session));
        let people: Vec<Name> = covered.map(|session| session.name().clone()).collect();
        if kind == Sanction::Ban {
            self.expel(&subject, "you are banned from this server");
            self.tournaments.mark_away(&people).await?;
        }
        if let Subject::Address(_) = subject {
            self.tournaments.erase_titles(&people).await?;
        }
        Ok(report)
    }

    async fn lift(&self, kind: Sanction, who: &str) -> Report {
        let is_listed = |subject: &Subject| self.services.moderation.is_listed(kind, subject);
        // Parlor 0.1 let a sanction be put on a name that nobody had claimed.
        let mut subject = Subject::parse(who)?;
        if !is_listed(&subject) {
            subject = self.subject(who).await?;
        }
        if !is_listed(&subject) {
            return Err(Code::NotFound.because(format!("there is nothing to lift for {who}")));
        }
        let key = subject.key();
        let rows = Write::rows(move |db| db.set_sanction(kind, &key, false));
        self.services.store.write(rows).await?;
        self.services.moderation.lift(kind, &subject);
        self.tell_of_change(&subject);
        Ok(logged(format!("{kind:?} lifted for {}", subject.key())))
    }

    /// Tells a subject of its rights, and everyone of the titles that it has written.
    fn tell_of_change(&self, subject: &Subject) {
        let sessions = self.services.people.sessions();
        for session in sessions.iter().filter(|session| subject.covers(session)) {
            self.services.rights.tell(session);
        }
        let is_subject = |organiser: &Name| organiser.legacy_key() == subject.key();
        self.tournaments.republish_titles(is_subject);
    }

    async fn device_code(&self, name: Name) -> Report {
        let made = self.services.devices.make(name).await?;
        let (code, name, minutes) = (made.code, made.name, made.lifetime.as_secs() / 60);
        Ok(format!(
            "{code} adds a device to {name}, once, within {minutes} minutes"
        ))
    }

    async fn release(&self, wanted: Name) -> Report {
        let store = &self.services.store;
        let unclaimed = Code::NotFound.because(format!("nobody has claimed {wanted}"));
        let claim = store.read(move |db| db.claim_of(&wanted)).await?;
        let (name, _) = claim.ok_or(unclaimed)?;
        let subject = Subject::Name(name.clone());
        self.expel(&subject, "the server's owner has released your name");
        let report = format!("{name} goes to the next one who uses it");
        store
            .write(Write::rows(move |db| db.release(&name)))
            .await?;
        Ok(logged(report))
    }

    async fn end(&self, id: Id) -> Report {
        let runner = &self.services.runner;
        let abort = |referee: Referee<'_>| {
            let aborted = Change::End(Outcome::no_winner(Reason::Aborted));
            referee.state.result().is_none().then_some(aborted)
        };
        let room = match runner.room(id).await {
            Err(refusal) if refusal.code == Code::NoSuchMatch => return self.call_off(id).await,
            room => room?,
        };
        if !runner.impose(&room, abort).await? {
            return Err(Code::Finished.because("the match is over already"));
        }
        Ok(logged(format!("ended {id}")))
    }

    async fn call_off(&self, id: Id) -> Report {
        match self.tournaments.cancel(id).await {
            Ok(()) => Ok(format!("called off tournament {id}")),
            Err(refusal) if refusal.code == Code::NotFound => Err(Code::NoSuchMatch.because(
                format!("there is no match or tournament {id} on this server"),
            )),
            Err(refusal) => Err(refusal),
        }
    }

    async fn back_up(&self, file: PathBuf) -> Report {
        let Some(folder) = self.folder.clone() else {
            return Err(Code::NotAllowed.because("this server keeps nothing"));
        };
        let shown = file.display().to_string();
        let failed =
            |why: String| Code::Storage.because(format!("cannot back up to {shown}: {why}"));
        let copied = spawn_blocking(move || store::back_up(&folder, &file)).await;
        let copied = copied.map_err(|error| failed(error.to_string()))?;
        copied.map_err(|error| failed(error.to_string()))?;
        Ok(format!("backed up to {shown}"))
    }
}
