//! Carries out the owner's orders, and reports in words.

use std::{net::IpAddr, path::PathBuf, rc::Rc};

use parlor_protocol::{
    self as protocol, Code, Id, Name, Outcome, PeopleEvent, Reason, Refusal, Role, Sanctions,
    TournamentCommand, text,
};
use tokio::{task::spawn_blocking, time::Instant};

use super::{
    admission::{banned, no_guests},
    devices::{DeviceCode, Devices},
    moderation::{Moderation, Subject, keys_of, reaches},
    online::People,
    order::Order,
    rights::Rights,
};
use crate::{
    hub::{
        matches::{Rooms, Runner},
        status::{Status, is_healthy},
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

fn explain(
    DeviceCode {
        name,
        code,
        lifetime,
    }: &DeviceCode,
) -> String {
    let minutes = lifetime.as_secs() / 60;
    format!("{code} adds a device to {name}, once, within {minutes} minutes")
}

/// Reads an IP address, which may have `ip:` before it.
fn address(who: &str) -> Option<IpAddr> {
    let who = text::normalise(who);
    who.strip_prefix("ip:").unwrap_or(&who).trim().parse().ok()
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
            Order::Status { json } => self.status(json).await,
            Order::Health if is_healthy(&self.store).await => Ok("ok".into()),
            Order::Health => Err(Code::Storage.because("the server cannot store a move")),
            Order::Online => Ok(self.online()),
            Order::Kick { who } => self.kick(&who).await,
            Order::Mute { who } => self.impose(Sanction::Mute, &who).await,
            Order::Unmute { who } => self.lift(Sanction::Mute, &who).await,
            Order::Ban { who } => self.impose(Sanction::Ban, &who).await,
            Order::Unban { who } => self.lift(Sanction::Ban, &who).await,
            Order::Code { name } => {
                let name = self.devices.claimed(name.parse()?).await?;
                Ok(explain(&self.devices.make(name)))
            }
            Order::Recover { name } => {
                let code = explain(&self.recover(name.parse()?).await?);
                Ok(format!("{code}; all its other devices are shut out"))
            }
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
            Recover(name) => return Ok(self.recover(name).await?.into()),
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
            guests: self
                .people
                .guests()
                .into_iter()
                .map(|(label, _)| label.into())
                .collect(),
        }))
    }

    async fn status(&self, as_json: bool) -> Report {
        let status = Status::of(self).await;
        if !as_json {
            return Ok(status.to_string());
        }
        serde_json::to_string(&status).map_err(|error| Code::Storage.because(error))
    }

    fn online(&self) -> String {
        let named = self
            .people
            .sessions()
            .into_iter()
            .filter(|it| it.role() != Role::Guest);
        let named = named.map(|session| (session.name().to_string(), session));
        let lines = named.chain(self.people.guests()).map(|(who, session)| {
            let matches = session.matches().count();
            format!("{who}\t{}\t{matches} matches", session.peer())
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

    /// The connections that a sanction under this key reaches.
    fn reached_by(&self, key: &str) -> Vec<Rc<Session>> {
        let mut sessions = self.people.sessions();
        sessions.retain(|session| reaches(key, session));
        sessions
    }

    /// A claimed name comes first, so that an order about a person never falls on an address or on the guests.
    async fn subject(&self, who: &str) -> Result<Subject, Refusal> {
        let name = who.parse::<Name>();
        if let Ok(name) = name.clone()
            && let Some(claimed) = self.store.read(move |db| db.claim_of(&name)).await?
        {
            return Ok(Subject::Name(claimed));
        }
        if let Some(address) = address(who) {
            return Ok(Subject::Address(address));
        }
        let name = name?;
        let why = match name.key().as_str() {
            "guest" | "guests" => return Ok(Subject::Guests),
            key if key.starts_with("guest#") => {
                "is no guest who is online; a guest can be kicked, and only all guests can be banned"
            }
            _ => "is neither an IP address nor a name that anyone has used here",
        };
        Err(Code::NotFound.because(format!("{name} {why}")))
    }

    async fn kick(&self, who: &str) -> Report {
        let mut guests = self.people.guests().into_iter();
        let sessions = match guests.find(|(label, _)| *label == text::normalise(who)) {
            Some((_, guest)) => vec![guest],
            None => self.reached_by(&self.subject(who).await?.key()),
        };
        if sessions.is_empty() {
            return Err(Code::NotFound.because(format!("{who} is not online")));
        }
        for session in &sessions {
            session.close(Some(
                Code::Banned.because("the server's owner has disconnected you"),
            ));
        }
        tracing::info!(subject = who, "kicked");
        Ok(format!("closed {} connections", sessions.len()))
    }

    async fn impose(&self, kind: Sanction, who: &str) -> Report {
        let subject = self.subject(who).await?;
        let (key, stored) = (subject.key(), subject.key());
        let rows = Write::rows(move |db| db.set_sanction(kind, &stored, true));
        self.store.write(rows).await?;
        self.moderation.impose(kind, key.clone());
        self.tell_of_change(&key);
        let report = logged(format!("{kind:?} set for {key}"));

        let sessions = self.reached_by(&key);
        let people: Vec<Name> = sessions.iter().map(|it| it.name().clone()).collect();
        if kind == Sanction::Ban {
            let why = match subject {
                Subject::Guests => no_guests(),
                Subject::Name(_) | Subject::Address(_) => banned(),
            };
            sessions.iter().for_each(|it| it.close(Some(why.clone())));
            self.tournaments.mark_away(&people).await?;
        }
        if let Subject::Address(_) = subject {
            self.tournaments.erase_titles(&people).await?;
        }
        Ok(report)
    }

    /// Takes a subject as it is listed, or as it was given.
    async fn lift(&self, kind: Sanction, who: &str) -> Report {
        let subject = self.subject(who).await;
        let mut keys = vec![who.to_owned()];
        // The first release let a sanction be put on a name that nobody had claimed.
        keys.extend(who.parse().map(|name| Subject::Name(name).key()));
        keys.extend(subject.iter().map(Subject::key));
        let Some(key) = keys
            .into_iter()
            .find(|key| self.moderation.is_listed(kind, key))
        else {
            subject?;
            return Err(Code::NotFound.because(format!("there is nothing to lift for {who}")));
        };
        let stored = key.clone();
        let rows = Write::rows(move |db| db.set_sanction(kind, &stored, false));
        self.store.write(rows).await?;
        self.moderation.lift(kind, key.clone());
        self.tell_of_change(&key);
        Ok(logged(format!("{kind:?} lifted for {key}")))
    }

    /// Tells a subject of its rights, and everyone of the titles that it has written.
    fn tell_of_change(&self, key: &str) {
        for session in self.reached_by(key) {
            self.rights.tell(&session);
        }
        let is_subject = |organiser: &Name| keys_of(organiser).iter().any(|it| it == key);
        self.tournaments.republish_titles(is_subject);
    }

    async fn recover(&self, wanted: Name) -> Result<DeviceCode, Refusal> {
        let name = self.devices.claimed(wanted).await?;
        let code = self.devices.recover(name).await?;
        tracing::info!("the devices of {} are shut out", code.name);
        Ok(code)
    }

    async fn release(&self, wanted: Name) -> Report {
        let name = self.devices.claimed(wanted).await?;
        self.devices.release(&name).await?;
        Ok(logged(format!(
            "{name} goes to the next one who uses it, but to none of its old devices"
        )))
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
