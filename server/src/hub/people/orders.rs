//! Carries out the orders of the owner and of moderators, and reports in words.

use std::{net::IpAddr, rc::Rc};

use parlor_protocol::{
    self as protocol, Code, Id, Name, PeopleEvent, Refusal, Role, Text, TournamentCommand,
    text::{self, check_length},
};
use parlor_words::counted;
use tokio::time::Instant;

use super::{
    admission::{banned, no_guests},
    devices::Devices,
    moderation::{Moderation, Subject, is_reached, keys_of, reaches},
    online::People,
    oversight::{Oversight, check_moderator},
    renames::Renames,
    rights::Rights,
};
use crate::{
    hub::{matches::Runner, tournaments::Tournaments},
    matches::{Change, Referee},
    session::{Session, SharedEvent},
    store::{Db, Sanction, Store, Write},
};

type Report = Result<String, Refusal>;

/// The moderator who gives an order. With none, it is the owner's.
type By<'a> = Option<&'a Session>;

/// Reads an IP address, which may have `ip:` before it.
fn address(who: &str) -> Option<IpAddr> {
    let who = text::normalise(who);
    who.strip_prefix("ip:").unwrap_or(&who).trim().parse().ok()
}

fn only_the_owner(what: &str) -> Refusal {
    Code::NotAllowed.because(format!("only the server's owner can {what}"))
}

fn participle(kind: Sanction) -> &'static str {
    match kind {
        Sanction::Mute => "muted",
        Sanction::Ban => "banned",
    }
}

pub struct Orders {
    pub store: Rc<Store>,
    pub people: Rc<People>,
    pub moderation: Rc<Moderation>,
    pub rights: Rc<Rights>,
    pub devices: Rc<Devices>,
    pub oversight: Oversight,
    pub renames: Rc<Renames>,
    pub runner: Rc<Runner>,
    pub tournaments: Rc<Tournaments>,
}

impl Orders {
    /// With no asker, it comes from the owner's socket.
    pub async fn give(
        &self,
        asker: Option<&Session>,
        order: protocol::Moderation,
    ) -> Result<PeopleEvent, Refusal> {
        use protocol::Moderation::*;
        asker.map_or(Ok(()), check_moderator)?;
        let by = asker.filter(|it| it.role() != Role::Owner);
        if by.is_some() && order.is_for_owner() {
            return Err(only_the_owner("do that"));
        }
        let report = match order {
            Kick(who) => self.kick(who.as_str(), by).await,
            Mute(who) => self.impose(Sanction::Mute, who.as_str(), by).await,
            Unmute(who) => self.lift(Sanction::Mute, who.as_str(), by).await,
            Ban(who) => self.impose(Sanction::Ban, who.as_str(), by).await,
            Unban(who) => self.lift(Sanction::Ban, who.as_str(), by).await,
            Release(name) => self.release(name).await,
            Recover(name) => return self.recover(name).await,
            End(id) => self.end(id, by).await,
            Rename { name, new } => self.rename(name, new, by, asker).await,
            Erase(name) => self.renames.erase(name).await,
            Announce(text) => self.announce(text, by),
            Grant(name) => self.set_moderator(name, true).await,
            Revoke(name) => self.set_moderator(name, false).await,
            Lock => self.set_locked(true).await,
            Unlock => self.set_locked(false).await,
            Dismiss(id) => self.oversight.dismiss(id, by).await,
        }?;
        let by = asker.map_or("the owner", |session| session.name().as_str());
        tracing::info!(by, "{report}");
        self.oversight.publish().await;
        Ok(PeopleEvent::Receipt(report.into()))
    }

    /// A moderator's announcement has the length and the pace of chat.
    fn announce(&self, text: Text, moderator: By<'_>) -> Report {
        if text.as_str().trim().is_empty() {
            return Err(Code::BadRequest.because("the announcement is empty"));
        }
        if let Some(moderator) = moderator {
            check_length("an announcement", text.as_str())
                .map_err(|why| Code::Limit.because(why))?;
            self.moderation.speak(moderator, Instant::now())?;
        }
        let notice = SharedEvent::from(PeopleEvent::Notice(text));
        let sessions = self.people.sessions();
        sessions.iter().for_each(|session| session.push(&notice));
        Ok(format!(
            "announced to {}",
            counted(sessions.len(), "connection")
        ))
    }

    fn sessions(&self, test: impl Fn(&Session) -> bool) -> Vec<Rc<Session>> {
        let mut sessions = self.people.sessions();
        sessions.retain(|session| test(session));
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

    /// A moderator can do nothing about another or about themselves, and cannot ban an address, which could be theirs.
    async fn check_reach(
        &self,
        by: By<'_>,
        subject: &Subject,
        kind: Option<Sanction>,
    ) -> Result<(), Refusal> {
        match subject {
            _ if by.is_none() => Ok(()),
            Subject::Name(name) if self.store.read(Db::moderators).await?.contains(name) => {
                Err(only_the_owner("give an order about a moderator"))
            }
            Subject::Name(name) if self.people.is_owner(name) => {
                Err(Code::NotAllowed.because(format!("{name} is the server's owner")))
            }
            Subject::Address(_) if kind == Some(Sanction::Ban) => {
                Err(only_the_owner("ban or unban an address"))
            }
            Subject::Name(_) | Subject::Address(_) | Subject::Guests => Ok(()),
        }
    }

    /// A moderator could win a game by keeping the other player from it.
    fn check_not_opponents<'a>(
        &self,
        by: By<'_>,
        names: impl IntoIterator<Item = &'a Name>,
    ) -> Result<(), Refusal> {
        let theirs = by.map_or(Vec::new(), |it| self.rights.contests_of(it.name()));
        let is_opponent = |name: &&Name| theirs.iter().any(|it| it.players.contains(name));
        match names.into_iter().find(is_opponent) {
            Some(name) => Err(Code::NotAllowed.because(format!(
                "you are playing {name}, so you can only mute them; the owner or another moderator can do more"
            ))),
            None => Ok(()),
        }
    }

    async fn kick(&self, who: &str, by: By<'_>) -> Report {
        let mut guests = self.people.guests().into_iter();
        let sessions = match guests.find(|(label, _)| *label == text::normalise(who)) {
            Some((_, guest)) => vec![guest],
            None => {
                let subject = self.subject(who).await?;
                self.check_reach(by, &subject, None).await?;
                let key = subject.key();
                self.sessions(|it| is_reached(&key, it) && (by.is_none() || !it.role().moderates()))
            }
        };
        if sessions.is_empty() {
            return Err(Code::NotFound.because(format!("{who} is not online")));
        }
        self.check_not_opponents(by, sessions.iter().map(|it| it.name()))?;
        let why = Code::Banned.because(match by {
            None => "the server's owner has disconnected you",
            Some(_) => "a moderator has disconnected you",
        });
        sessions
            .iter()
            .for_each(|session| session.close(Some(why.clone())));
        tracing::info!(subject = who, "kicked");
        Ok(format!("closed {}", counted(sessions.len(), "connection")))
    }

    async fn impose(&self, kind: Sanction, who: &str, by: By<'_>) -> Report {
        let subject = self.subject(who).await?;
        self.check_reach(by, &subject, Some(kind)).await?;
        let (key, stored) = (subject.key(), subject.key());
        if let (Sanction::Ban, Subject::Name(name)) = (kind, &subject) {
            let reached = self.sessions(|it| reaches(kind, &key, it));
            let mut names = reached.iter().map(|it| it.name()).chain([name]);
            self.check_not_opponents(by, names.clone())?;
            if by
                .is_some_and(|by| names.any(|it| self.tournaments.are_competitors([by.name(), it])))
            {
                return Err(only_the_owner(
                    "ban someone from a tournament that you play in",
                ));
            }
        }
        let rows = Write::rows(move |db| db.set_sanction(kind, &stored, true));
        self.store.write(rows).await?;
        self.moderation.impose(kind, key.clone());
        self.tell_of_change(kind, &key);

        let sessions = self.sessions(|it| reaches(kind, &key, it));
        let mut people: Vec<Name> = sessions.iter().map(|it| it.name().clone()).collect();
        if kind == Sanction::Ban {
            let why = match subject {
                Subject::Guests => no_guests(),
                Subject::Name(_) | Subject::Address(_) => banned(),
            };
            sessions.iter().for_each(|it| it.close(Some(why.clone())));
            self.tournaments.mark_away(&people).await?;
        }
        let mut report = format!("{} {subject}", participle(kind));
        match &subject {
            Subject::Address(_) => self.tournaments.erase_titles(&people).await?,
            Subject::Name(name) => {
                people.retain(|other| other != name);
                people.sort();
                people.dedup();
                if !people.is_empty() {
                    report += &format!(
                        ", and also {} on the same device",
                        text::list(&people, "and")
                    );
                }
            }
            Subject::Guests => {}
        }
        Ok(report)
    }

    /// Takes a subject as it is listed, or as it was given.
    async fn lift(&self, kind: Sanction, who: &str, by: By<'_>) -> Report {
        let subject = self.subject(who).await;
        if let Ok(subject) = &subject {
            self.check_reach(by, subject, Some(kind)).await?;
        }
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
        self.tell_of_change(kind, &key);
        let known = subject.ok().filter(|it| it.key() == key);
        let whom = known.map_or(key, |it| it.to_string());
        Ok(format!("un{} {whom}", participle(kind)))
    }

    /// Tells a subject of its rights, and everyone of the titles that it has written.
    fn tell_of_change(&self, kind: Sanction, key: &str) {
        for session in self.sessions(|it| reaches(kind, key, it)) {
            self.rights.tell(&session);
        }
        let is_subject = |organiser: &Name| keys_of(organiser).iter().any(|it| it == key);
        self.tournaments.republish_titles(is_subject);
    }

    async fn recover(&self, wanted: Name) -> Result<PeopleEvent, Refusal> {
        let name = self.devices.claimed(wanted).await?;
        let code = self.devices.recover(name).await?;
        tracing::info!("the devices of {} are shut out", code.name);
        Ok(code.into())
    }

    async fn release(&self, wanted: Name) -> Report {
        let name = self.devices.claimed(wanted).await?;
        self.devices.release(&name).await?;
        Ok(format!(
            "{name} goes to the next one who uses it, but to none of its old devices"
        ))
    }

    async fn rename(&self, wanted: Name, new: Name, by: By<'_>, asker: Option<&Session>) -> Report {
        let name = self.devices.claimed(wanted).await?;
        self.check_reach(by, &Subject::Name(name.clone()), None)
            .await?;
        self.check_not_opponents(by, [&name])?;
        self.renames.rename(name, new, asker).await
    }

    async fn set_moderator(&self, wanted: Name, on: bool) -> Report {
        let name = self.devices.claimed(wanted).await?;
        let stored = name.clone();
        if on && self.store.read(move |db| db.is_released(&stored)).await? {
            let message = format!("{name} has been released, and would go to whoever uses it next");
            return Err(Code::NotAllowed.because(message));
        }
        let stored = name.clone();
        self.store
            .write(Write::rows(move |db| db.set_moderator(&stored, on)))
            .await?;
        let (role, now) = match on {
            true => (Role::Moderator, "now"),
            false => (Role::Player, "no longer"),
        };
        for session in self.people.sessions_of(&name) {
            if session.role() != Role::Owner && session.role() != role {
                session.set_role(role);
                self.rights.tell(&session);
                session.push(PeopleEvent::Notice(
                    format!("You are {now} a moderator.").into(),
                ));
            }
        }
        Ok(format!("{name} is {now} a moderator"))
    }

    async fn set_locked(&self, on: bool) -> Report {
        self.store
            .write(Write::rows(move |db| db.set_locked(on)))
            .await?;
        Ok(match on {
            true => "locked: only the names that are here get in".into(),
            false => "unlocked: new names get in".into(),
        })
    }

    /// A moderator cannot end a game of their own, nor rule on a tournament as its organiser could not.
    async fn end(&self, id: Id, moderator: By<'_>) -> Report {
        let runner = &self.runner;
        let abort =
            |referee: Referee<'_>| referee.state.result().is_none().then_some(Change::ABORTED);
        let room = match runner.room(id).await {
            Err(refusal) if refusal.code == Code::NoSuchMatch => {
                return self.call_off(id, moderator).await;
            }
            room => room?,
        };
        if moderator.is_some_and(|it| room.state().is_holder(it.name())) {
            return Err(only_the_owner("end a match that you play in"));
        }
        if !runner.impose(&room, abort).await? {
            return Err(Code::Finished.because("the match is over already"));
        }
        Ok(format!("ended {id}"))
    }

    async fn call_off(&self, id: Id, moderator: By<'_>) -> Report {
        match self
            .tournaments
            .arbitrate(id, moderator, TournamentCommand::Cancel)
            .await
        {
            Ok(_) => Ok(format!("called off tournament {id}")),
            Err(refusal) if refusal.code == Code::NotFound => Err(Code::NoSuchMatch.because(
                format!("there is no match or tournament {id} on this server"),
            )),
            Err(refusal) => Err(refusal),
        }
    }
}
