//! What the server's owner can order.

use std::{net::IpAddr, path::PathBuf, rc::Rc};

use clap::Subcommand;
use parlor_protocol::{Code, Event, Id, Name, Outcome, Reason, Refusal};
use serde::{Deserialize, Serialize};

use super::Hub;
use crate::{
    matches::{Change, Match},
    store::{self, Sanction, Write},
};

#[derive(Debug, Clone, Subcommand, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Show the uptime, the load and the sanctions
    Status,
    /// List who is online, and from where
    Online,
    /// Disconnect a name or an address
    Kick { who: String },
    /// Stop a name or an address from chatting
    Mute { who: String },
    /// Lift a mute
    Unmute { who: String },
    /// Disconnect a name or an address, and keep it out
    Ban { who: String },
    /// Lift a ban
    Unban { who: String },
    /// Give a name whose secret was lost, with its record, to the next one who uses it
    Release { name: String },
    /// End a match without a winner
    End { id: String },
    /// Show a line to everyone online
    Announce {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Copy the database to a new file while the server runs
    Backup { file: PathBuf },
}

/// How an address or a name is written among the sanctions.
fn subject(who: &str) -> Result<String, Refusal> {
    match who.trim().parse::<IpAddr>() {
        Ok(address) => Ok(address.to_canonical().to_string()),
        Err(_) => Ok(who.parse::<Name>()?.key()),
    }
}

impl Hub {
    /// Carries out an order, and reports in words.
    pub async fn obey(self: &Rc<Self>, order: Order) -> Result<String, Refusal> {
        match order {
            Order::Status => Ok(self.status()),
            Order::Online => {
                let line = |session: Rc<super::Session>| {
                    let from = session
                        .address
                        .map_or("this process".into(), |address| address.to_string());
                    format!(
                        "{}\t{from}\t{} matches",
                        session.name,
                        session.rooms.borrow().len()
                    )
                };
                Ok(self
                    .sessions()
                    .into_iter()
                    .map(line)
                    .collect::<Vec<_>>()
                    .join("\n"))
            }
            Order::Kick { who } => {
                match self.expel(&subject(&who)?, "the server's owner has disconnected you") {
                    0 => Err(Code::NotFound.because(format!("{who} is not online"))),
                    count => Ok(format!("closed {count} connections")),
                }
            }
            Order::Mute { who } => self.sanction(Sanction::Mute, &who, true).await,
            Order::Unmute { who } => self.sanction(Sanction::Mute, &who, false).await,
            Order::Ban { who } => self.sanction(Sanction::Ban, &who, true).await,
            Order::Unban { who } => self.sanction(Sanction::Ban, &who, false).await,
            Order::Release { name } => {
                let wanted: Name = name.parse()?;
                let claim = self.store.read(move |db| db.claim_of(&wanted)).await?;
                let (name, _) = claim
                    .ok_or_else(|| Code::NotFound.because(format!("nobody has claimed {name}")))?;
                self.expel(&name.key(), "the server's owner has released your name");
                let report = format!("{name} goes to the next one who uses it");
                self.store
                    .write(Write::rows(move |db| db.release(&name)))
                    .await?;
                Ok(report)
            }
            Order::End { id } => {
                let id: Id = id.parse()?;
                let abort = |state: &Match| {
                    state
                        .result()
                        .is_none()
                        .then_some(Change::End(Outcome::no_winner(Reason::Aborted)))
                };
                let ended = self.impose(&self.room(id).await?, abort).await?;
                if ended {
                    Ok(format!("ended {id}"))
                } else {
                    Err(Code::Finished.because("the match is over already"))
                }
            }
            Order::Announce { text } => {
                let (notice, sessions) = (Event::Notice(text.join(" ").into()), self.sessions());
                sessions.iter().for_each(|session| session.push(&notice));
                Ok(format!("told {} connections", sessions.len()))
            }
            Order::Backup { file } => {
                let folder = self
                    .folder
                    .clone()
                    .ok_or_else(|| Code::NotAllowed.because("this server keeps nothing"))?;
                let shown = file.display().to_string();
                let copied =
                    tokio::task::spawn_blocking(move || store::back_up(&folder, &file)).await;
                match copied
                    .map_err(|error| error.to_string())
                    .and_then(|done| done.map_err(|error| error.to_string()))
                {
                    Ok(()) => Ok(format!("backed up to {shown}")),
                    Err(why) => {
                        Err(Code::Storage.because(format!("cannot back up to {shown}: {why}")))
                    }
                }
            }
        }
    }

    /// The unfinished matches that someone on another machine is in.
    pub fn matches_with_guests(&self) -> usize {
        let rooms = self.rooms.borrow();
        let has_guest = |room: &&Rc<super::Room>| {
            room.members()
                .iter()
                .any(|session| session.address.is_some())
        };
        rooms
            .values()
            .filter(|room| !room.is_finished())
            .filter(has_guest)
            .count()
    }

    fn status(&self) -> String {
        let rooms = self.rooms.borrow();
        let mut sanctions: Vec<_> = self
            .sanctions
            .borrow()
            .iter()
            .map(|(kind, who)| format!("\n{kind:?}: {who}"))
            .collect();
        sanctions.sort();
        format!(
            "Version: {}\nUptime: {} s\nPeople: {}\nConnections: {}\nMatches running: {}\nMatches in memory: {}\nTournaments: {}{}",
            env!("CARGO_PKG_VERSION"),
            self.started.elapsed().as_secs(),
            self.people.borrow().len(),
            self.sessions().len(),
            rooms.values().filter(|room| !room.is_finished()).count(),
            rooms.len(),
            self.halls.borrow().len(),
            sanctions.concat(),
        )
    }

    fn expel(&self, subject: &str, why: &str) -> usize {
        let mut sessions = self.sessions();
        sessions.retain(|session| {
            session
                .address
                .is_some_and(|ip| ip.to_string() == subject || session.name.key() == subject)
        });
        sessions
            .iter()
            .for_each(|session| session.close(Some(Code::Banned.because(why))));
        sessions.len()
    }

    async fn sanction(&self, kind: Sanction, who: &str, on: bool) -> Result<String, Refusal> {
        let entry = (kind, subject(who)?);
        if !on && !self.sanctions.borrow().contains(&entry) {
            return Err(Code::NotFound.because(format!("there is nothing to lift for {who}")));
        }
        let subject = entry.1.clone();
        self.store
            .write(Write::rows(move |db| db.set_sanction(kind, &subject, on)))
            .await?;
        if on && kind == Sanction::Ban {
            self.expel(&entry.1, "you are banned from this server");
        }
        let report = format!(
            "{kind:?} {} for {}",
            if on { "set" } else { "lifted" },
            entry.1
        );
        let mut sanctions = self.sanctions.borrow_mut();
        sanctions.remove(&entry);
        sanctions.extend(on.then_some(entry));
        Ok(report)
    }
}
