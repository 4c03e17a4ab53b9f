//! Carries out the owner's orders, and reports in words.

use std::{path::PathBuf, rc::Rc};

use parlor_protocol::{
    self as protocol, Code, Id, Name, Outcome, PeopleEvent, Reason, Refusal, Role, Sanctions,
    TournamentCommand,
};
use tokio::{task::spawn_blocking, time::Instant};

use super::{
    devices::Devices,
    moderation::{Moderation, Subject},
    online::People,
    order::Order,
    rights::Rights,
};
use crate::{
    hub::{
        matches::{Rooms, Runner},
        tournaments::Tournaments,
    },
    matches::{Change, Referee},
    session::Session,
    store::{self, Sanction, Store, Write},
};

type Report = Result<String, Refusal>;

fn logged(report: String) -> String {
    tracing::info!("{report}");
    report
}

fn check_owner(session: &Session) -> Result<(), Refusal> {
    match session.role() {
        Role::Owner => Ok(()),
        Role::Player | Role::Guest => {
            Err(Code::NotAllowed.because("only the server's owner can do that"))
        }
    }
}

pub struct Admin {
    pub store: Rc<Store>,
    pub people: Rc<People>,
    pub moderation: Rc<Moderation>,
    pub rights: Rc<Rights>,
    pub devices: Rc<Devices>,
    pub rooms: Rc<Rooms>,
    pub runner: Rc<Runner>,
    pub tournaments: Rc<Tournaments>,
    /// `None` for a server that keeps nothing.
    pub folder: Option<PathBuf>,
    pub started: Instant,
}

impl Admin {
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
    pub async fn moderate(
        &self,
        session: &Session,
        order: protocol::Moderation,
    ) -> Result<PeopleEvent, Refusal> {
        use protocol::Moderation::*;
        check_owner(session)?;
        let report = match order {
            Kick(who) => self.kick(who.as_str()).await,
            Mute(who) => self.impose(Sanction::Mute, who.as_str()).await,
            Unmute(who) => self.lift(Sanction::Mute, who.as_str()).await,
            Ban(who) => self.impose(Sanction::Ban, who.as_str()).await,
            Unban(who) => self.lift(Sanction::Ban, who.as_str()).await,
            Release(name) => self.release(name).await,
            End(id) => self.end(id).await,
        };
        Ok(PeopleEvent::Report(report?.into()))
    }

    pub fn sanctions(&self, session: &Session) -> Result<PeopleEvent, Refusal> {
        check_owner(session)?;
        let subjects = |kind| self.moderation.subjects(kind).into_iter().map(Into::into);
        Ok(PeopleEvent::Sanctions(Sanctions {
            muted: subjects(Sanction::Mute).collect(),
            banned: subjects(Sanction::Ban).collect(),
        }))
    }

    fn status(&self) -> String {
        let Self { people, rooms, .. } = self;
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
            let subjects = self.moderation.subjects(kind);
            lines.extend(subjects.iter().map(|key| format!("{kind:?}: {key}")));
        }
        lines.join("\n")
    }

    fn online(&self) -> String {
        let sessions = self.people.sessions();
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
        let sessions = self.people.sessions();
        for session in &sessions {
            session.push(PeopleEvent::Notice(text.into()));
        }
        Ok(format!("told {} connections", sessions.len()))
    }

    /// Says how many connections it closed.
    fn expel(&self, subject: &Subject, why: &str) -> usize {
        let mut sessions = self.people.sessions();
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
        let store = &self.store;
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
        self.store.write(rows).await?;
        self.moderation.impose(kind, &subject);
        self.tell_of_change(&subject);
        let report = logged(format!("{kind:?} set for {}", subject.key()));

        let sessions = self.people.sessions();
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
        let is_listed = |subject: &Subject| self.moderation.is_listed(kind, subject);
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
        self.store.write(rows).await?;
        self.moderation.lift(kind, &subject);
        self.tell_of_change(&subject);
        Ok(logged(format!("{kind:?} lifted for {}", subject.key())))
    }

    /// Tells a subject of its rights, and everyone of the titles that it has written.
    fn tell_of_change(&self, subject: &Subject) {
        let sessions = self.people.sessions();
        for session in sessions.iter().filter(|session| subject.covers(session)) {
            self.rights.tell(session);
        }
        let is_subject = |organiser: &Name| organiser.legacy_key() == subject.key();
        self.tournaments.republish_titles(is_subject);
    }

    async fn device_code(&self, name: Name) -> Report {
        let made = self.devices.make(name).await?;
        let (code, name, minutes) = (made.code, made.name, made.lifetime.as_secs() / 60);
        Ok(format!(
            "{code} adds a device to {name}, once, within {minutes} minutes"
        ))
    }

    async fn release(&self, wanted: Name) -> Report {
        let store = &self.store;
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
        let runner = &self.runner;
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
        match self
            .tournaments
            .arbitrate(id, TournamentCommand::Cancel)
            .await
        {
            Ok(_) => Ok(format!("called off tournament {id}")),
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
