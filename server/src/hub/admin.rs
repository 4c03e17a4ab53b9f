//! Carries out the owner's orders, and reports in words.

use std::{path::PathBuf, rc::Rc};

use parlor_protocol::{Code, Event, Id, Name, Outcome, Reason, Refusal};
use tokio::{task::spawn_blocking, time::Instant};

use super::{moderation::Subject, order::Order, services::Services, tournaments::Tournaments};
use crate::{
    matches::{Change, Referee},
    store::{self, Sanction, Write},
};

type Report = Result<String, Refusal>;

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
            Order::Kick { who } => self.kick(&who),
            Order::Mute { who } => self.impose(Sanction::Mute, &who).await,
            Order::Unmute { who } => self.lift(Sanction::Mute, &who).await,
            Order::Ban { who } => self.impose(Sanction::Ban, &who).await,
            Order::Unban { who } => self.lift(Sanction::Ban, &who).await,
            Order::Code { name } => self.device_code(name.parse()?).await,
            Order::Release { name } => self.release(name.parse()?).await,
            Order::End { id } => self.end(id.parse()?).await,
            Order::Announce { text } => Ok(self.announce(&text.join(" "))),
            Order::Backup { file } => self.back_up(file).await,
        }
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
        lines.extend(self.services.moderation.describe());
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

    fn announce(&self, text: &str) -> String {
        let sessions = self.services.people.sessions();
        for session in &sessions {
            session.push(Event::Notice(text.into()));
        }
        format!("told {} connections", sessions.len())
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

    fn kick(&self, who: &str) -> Report {
        let subject = Subject::parse(who)?;
        match self.expel(&subject, "the server's owner has disconnected you") {
            0 => Err(Code::NotFound.because(format!("{who} is not online"))),
            count => Ok(format!("closed {count} connections")),
        }
    }

    async fn impose(&self, kind: Sanction, who: &str) -> Report {
        let subject = Subject::parse(who)?;
        let key = subject.key();
        let rows = Write::rows(move |db| db.set_sanction(kind, &key, true));
        self.services.store.write(rows).await?;
        self.services.moderation.impose(kind, &subject);
        match kind {
            Sanction::Ban => drop(self.expel(&subject, "you are banned from this server")),
            Sanction::Mute => self.tell_rights(&subject),
        }
        Ok(format!("{kind:?} set for {}", subject.key()))
    }

    async fn lift(&self, kind: Sanction, who: &str) -> Report {
        let subject = Subject::parse(who)?;
        if !self.services.moderation.is_listed(kind, &subject) {
            return Err(Code::NotFound.because(format!("there is nothing to lift for {who}")));
        }
        let key = subject.key();
        let rows = Write::rows(move |db| db.set_sanction(kind, &key, false));
        self.services.store.write(rows).await?;
        self.services.moderation.lift(kind, &subject);
        self.tell_rights(&subject);
        Ok(format!("{kind:?} lifted for {}", subject.key()))
    }

    fn tell_rights(&self, subject: &Subject) {
        let sessions = self.services.people.sessions();
        for session in sessions.iter().filter(|session| subject.covers(session)) {
            self.services.rights.tell(session);
        }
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
        Ok(report)
    }

    async fn end(&self, id: Id) -> Report {
        let runner = &self.services.runner;
        let abort = |referee: Referee<'_>| {
            let aborted = Change::End(Outcome::no_winner(Reason::Aborted));
            referee.state.result().is_none().then_some(aborted)
        };
        if !runner.impose(&runner.room(id).await?, abort).await? {
            return Err(Code::Finished.because("the match is over already"));
        }
        Ok(format!("ended {id}"))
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
