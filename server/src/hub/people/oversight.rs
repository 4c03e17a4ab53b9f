//! What moderators are shown: who is here and from where, the sanctions, and the matches that people have reported.

use std::rc::Rc;

use parlor_protocol::{
    Code, Id, Name, Overview, PeopleEvent, Refusal, Report, Role, Text, Transcript, Visitor,
    text::check_length,
};
use tokio::time::Instant;

use super::{moderation::Moderation, online::People};
use crate::{
    hub::{matches::Attendance, time::unix_time},
    session::{Session, SharedEvent},
    store::{Db, Sanction, Speaker, Store, Write},
};

/// How many matches one person can have reported, and not yet dismissed.
const MOST_REPORTED: usize = 10;
/// An overview has this many visitors and reports at the most.
const VISITORS_SHOWN: usize = 500;
const REPORTS_SHOWN: usize = 100;
/// Of each visitor's other names.
const NAMES_SHOWN: usize = 8;

pub fn check_moderator(session: &Session) -> Result<(), Refusal> {
    if !session.role().moderates() {
        return Err(Code::NotAllowed.because("only the server's owner or a moderator can do that"));
    }
    Ok(())
}

pub struct Oversight {
    pub store: Rc<Store>,
    pub people: Rc<People>,
    pub moderation: Rc<Moderation>,
    pub attendance: Rc<Attendance>,
}

impl Oversight {
    pub async fn overview(&self) -> Result<Overview, Refusal> {
        let query = |db: &Db| {
            Ok((
                db.moderators()?,
                db.is_locked()?,
                db.reports(None, REPORTS_SHOWN)?,
            ))
        };
        let (moderators, locked, reports) = self.store.read(query).await?;
        let subjects = |kind| {
            self.moderation
                .subjects(kind)
                .into_iter()
                .map(Into::into)
                .collect()
        };
        Ok(Overview {
            online: self.visitors(),
            muted: subjects(Sanction::Mute),
            banned: subjects(Sanction::Ban),
            moderators,
            locked,
            reports,
        })
    }

    fn visitors(&self) -> Vec<Visitor> {
        let visitor = |(subject, session): (String, Rc<Session>)| Visitor {
            subject: subject.into(),
            name: (session.role() != Role::Guest).then(|| session.name().clone()),
            address: session.peer().to_string().into(),
            other_names: session
                .other_names()
                .into_iter()
                .take(NAMES_SHOWN)
                .collect(),
            muted: self.moderation.check_voice(&session).is_err(),
        };
        let labelled = self.people.labelled().into_iter();
        let mut visitors: Vec<_> = labelled.take(VISITORS_SHOWN).map(visitor).collect();
        visitors.dedup();
        visitors
    }

    fn moderators_online(&self) -> Vec<Rc<Session>> {
        let mut sessions = self.people.sessions();
        sessions.retain(|session| session.role().moderates());
        sessions
    }

    /// Shows the moderators who are online how things stand after a change.
    pub async fn publish(&self) {
        let readers = self.moderators_online();
        if !readers.is_empty()
            && let Ok(overview) = self.overview().await
        {
            let event = SharedEvent::from(PeopleEvent::Overview(overview.into()));
            readers.iter().for_each(|reader| reader.push(&event));
        }
    }

    /// Anyone who may look at a match can report it, muted or not. A second report replaces their first.
    pub async fn report(
        &self,
        session: &Session,
        id: Id,
        text: &Text,
    ) -> Result<PeopleEvent, Refusal> {
        let (from, text) = (session.name().clone(), text.as_str().trim());
        check_length("a report", text).map_err(|why| Code::Limit.because(why))?;
        self.attendance.look_up(session, id).await?;
        let by = from.clone();
        let earlier = self
            .store
            .read(move |db| db.reported_matches(Some(&by)))
            .await?;
        let is_new = !earlier.contains(&id);
        if is_new && earlier.len() >= MOST_REPORTED {
            let message =
                format!("{MOST_REPORTED} of your reports are waiting for a moderator already");
            return Err(Code::Limit.because(message));
        }
        self.moderation.pace(session, Instant::now())?;
        let (text, time) = (text.into(), unix_time());
        let report = Report {
            id,
            from,
            text,
            time,
        };
        self.store
            .write(Write::rows(move |db| db.add_report(&report)))
            .await?;

        if is_new {
            let notice = format!("{} has reported match {id}.", session.name());
            tracing::info!("{notice}");
            for moderator in self.moderators_online() {
                moderator.push(PeopleEvent::Notice(notice.as_str().into()));
            }
        }
        self.publish().await;
        Ok(PeopleEvent::Receipt(
            format!("the moderators have your report of match {id}").into(),
        ))
    }

    /// A moderator who is playing the match gets no hints from its spectators by this.
    pub async fn transcript(&self, id: Id, reader: Option<&Name>) -> Result<Transcript, Refusal> {
        let room = self.attendance.runner.room(id).await?;
        let key = room.key();
        let query = move |db: &Db| Ok((db.reports(Some(id), REPORTS_SHOWN)?, db.chat(key)?));
        let (reports, lines) = self.store.read(query).await?;
        let is_playing = room.state().playing().any(|player| Some(player) == reader);
        let shown = lines
            .iter()
            .filter(|line| !is_playing || line.speaker != Speaker::HeldBack);
        Ok(Transcript {
            id,
            seats: room.state().seats().to_vec(),
            reports,
            chat: shown
                .map(|line| (line.from.clone(), line.text.clone()))
                .collect(),
        })
    }

    /// Each reported match, with what was said in it.
    pub async fn describe_reports(&self) -> Result<String, Refusal> {
        let mut parts = Vec::new();
        for id in self.store.read(|db| db.reported_matches(None)).await? {
            parts.push(self.transcript(id, None).await?.to_string());
        }
        Ok(parts.join("\n\n"))
    }

    /// A moderator does not judge a match of their own.
    pub async fn dismiss(&self, id: Id, moderator: Option<&Session>) -> Result<String, Refusal> {
        if let Some(moderator) = moderator {
            let room = self.attendance.runner.room(id).await?;
            if room.state().is_holder(moderator.name()) {
                let message = "a report of your own match is for another moderator, or the owner";
                return Err(Code::NotAllowed.because(message));
            }
        }
        if self
            .store
            .read(move |db| db.reports(Some(id), 1))
            .await?
            .is_empty()
        {
            return Err(Code::NotFound.because(format!("there is no report of match {id}")));
        }
        self.store
            .write(Write::rows(move |db| db.dismiss_reports(id)))
            .await?;
        Ok(format!("dismissed the reports of match {id}"))
    }
}
