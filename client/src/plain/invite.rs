//! What a host tells their friends, printed again when it changes.

use std::future::pending;

use parlor_protocol::Invitation;
use tokio::sync::watch;

use crate::{
    embedded::{Progress, Reach},
    net::Destination,
};

pub struct Invitations {
    /// `None` unless we are the host.
    changes: Option<watch::Receiver<Reach>>,
    destination: Destination,
    printed: Vec<String>,
}

impl Invitations {
    /// With all that stands now counted as printed.
    pub fn new(destination: Destination) -> Self {
        let mut invitations = Self {
            changes: destination.hosted().map(|server| server.reach()),
            destination,
            printed: Vec::new(),
        };
        invitations.all();
        invitations
    }

    pub fn all(&mut self) -> Vec<String> {
        let commands = self.destination.invitations(None).into_iter();
        self.printed = commands.map(|it| format!("Friends type: {it}")).collect();
        self.printed.extend(match &mut self.changes {
            Some(changes) => describe(&changes.borrow_and_update()),
            None => Vec::from_iter(self.destination.link().map(|it| format!("Link: {it}"))),
        });
        self.printed.clone()
    }

    /// Waits for a change, and returns the lines that are new. Nothing is lost if the wait is given up.
    pub async fn changed(&mut self) -> Vec<String> {
        let Some(changes) = &mut self.changes else {
            return pending().await;
        };
        if changes.changed().await.is_err() {
            return pending().await;
        }
        let before = std::mem::take(&mut self.printed);
        let mut lines = self.all();
        lines.retain(|line| !before.contains(line));
        lines
    }
}

fn describe(reach: &Reach) -> Vec<String> {
    let link = |whom: &str, link: &Invitation| format!("Link for friends {whom}: {link}");
    let mut lines = Vec::from_iter(reach.nearby().first().map(|it| link("nearby", it)));
    lines.extend(reach.pages().iter().map(|it| format!("In a browser: {it}")));
    lines.extend(reach.far().map(|it| link("far away", &it)));
    if reach.certificate.is_awaited {
        lines.push("Getting a certificate for browsers...".into());
    } else {
        lines.extend(
            reach
                .best_link()
                .and_then(|link| reach.warning(&link))
                .map(Into::into),
        );
    }
    if reach.router == Some(Progress::Opening) {
        lines.push("Asking the router to open a port...".into());
    }
    if reach.tunnel == Some(Progress::Opening) {
        lines.push("Opening a tunnel...".into());
    }
    lines.extend(reach.failures().iter().map(|why| format!("Sorry, {why}.")));
    lines
}
