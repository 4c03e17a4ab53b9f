//! Answers the owner's socket, in words.

use std::{path::PathBuf, rc::Rc};

use parlor_protocol::{self as protocol, Code, Name, PeopleEvent, Refusal};
use parlor_words::counted;
use tokio::{task::spawn_blocking, time::Instant};

use super::{
    admin_order::Order, devices::Devices, download::Downloads, moderation::Moderation,
    online::People, orders::Orders,
};
use crate::{
    hub::{
        matches::Rooms,
        status::{Status, is_healthy},
        tournaments::Tournaments,
    },
    store::{self, Db, Store},
};

type Report = Result<String, Refusal>;

fn in_words(reply: PeopleEvent) -> String {
    if let PeopleEvent::Code {
        name,
        code,
        seconds,
    } = reply
    {
        format!(
            "{code} adds a device to {name}, once, within {} minutes",
            seconds / 60
        )
    } else if let PeopleEvent::Receipt(report) = reply {
        report.to_string()
    } else {
        String::new()
    }
}

pub struct Admin {
    pub store: Rc<Store>,
    pub people: Rc<People>,
    pub moderation: Rc<Moderation>,
    pub orders: Orders,
    pub downloads: Downloads,
    pub devices: Rc<Devices>,
    pub rooms: Rc<Rooms>,
    pub tournaments: Rc<Tournaments>,
    /// `None` for a server that keeps nothing.
    pub folder: Option<PathBuf>,
    pub started: Instant,
}

impl Admin {
    pub async fn execute(&self, order: Order) -> Report {
        use protocol::Moderation::*;
        let order = match order {
            Order::Status { json } => return self.status(json).await,
            Order::Health if is_healthy(&self.store).await => return Ok("ok".into()),
            Order::Health => return Err(Code::Storage.because("the server cannot store a move")),
            Order::Online => return Ok(self.online()),
            Order::Names => return self.names().await,
            Order::Reports => return self.orders.oversight.describe_reports().await,
            Order::Download { name } => return self.download(name.parse()?).await,
            Order::Backup { file } => return self.back_up(file).await,
            Order::Code { name } => {
                let name = self.devices.claimed_or_added(name.parse()?).await?;
                return Ok(in_words(self.devices.make(name).into()));
            }
            Order::Recover { name } => {
                let code = in_words(self.orders.give(None, Recover(name.parse()?)).await?);
                return Ok(format!("{code}; all its other devices are shut out"));
            }
            Order::Tournament { id, order } => {
                let (id, order) = (id.parse()?, order.try_into()?);
                return self.tournaments.arbitrate(id, None, order).await;
            }
            Order::Kick { who } => Kick(who.into()),
            Order::Mute { who } => Mute(who.into()),
            Order::Unmute { who } => Unmute(who.into()),
            Order::Ban { who } => Ban(who.into()),
            Order::Unban { who } => Unban(who.into()),
            Order::Release { name } => Release(name.parse()?),
            Order::Rename { name, new } => Rename {
                name: name.parse()?,
                new: new.parse()?,
            },
            Order::Erase { name } => Erase(name.parse()?),
            Order::Lock => Lock,
            Order::Unlock => Unlock,
            Order::Grant { name } => Grant(name.parse()?),
            Order::Revoke { name } => Revoke(name.parse()?),
            Order::Dismiss { id } => Dismiss(id.parse()?),
            Order::End { id } => End(id.parse()?),
            Order::Announce { text } => Announce(text.join(" ").into()),
        };
        self.orders.give(None, order).await.map(in_words)
    }

    async fn status(&self, as_json: bool) -> Report {
        let status = Status::of(self).await;
        if !as_json {
            return Ok(status.to_string());
        }
        serde_json::to_string(&status).map_err(|error| Code::Storage.because(error))
    }

    fn online(&self) -> String {
        let lines = self.people.labelled().into_iter().map(|(who, session)| {
            let matches = counted(session.matches().count(), "match");
            format!("{who}\t{}\t{matches}", session.peer())
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    async fn names(&self) -> Report {
        let names = self.store.read(Db::claimed_names).await?;
        Ok(names
            .iter()
            .map(Name::as_str)
            .collect::<Vec<_>>()
            .join("\n"))
    }

    async fn download(&self, wanted: Name) -> Report {
        let name = self.devices.claimed(wanted).await?;
        let (mut lines, mut after) = (Vec::new(), None);
        loop {
            let page = self.downloads.page(&name, after).await?;
            lines.extend(page.lines.iter().map(ToString::to_string));
            after = page.next;
            if after.is_none() {
                return Ok(lines.join("\n"));
            }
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
