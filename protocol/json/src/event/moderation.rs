//! What moderators are shown.

use parlor_protocol::{self as protocol, Id, Name, Text};
use serde::Serialize;

use crate::word::{Player, players};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Overview<'a> {
    online: Vec<Visitor<'a>>,
    muted: &'a [Text],
    banned: &'a [Text],
    moderators: &'a [Name],
    locked: bool,
    reports: Vec<Report<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Visitor<'a> {
    name: &'a Text,
    guest: bool,
    address: &'a Text,
    other_names: &'a [Name],
    muted: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Report<'a> {
    r#match: Id,
    from: &'a Name,
    text: &'a Text,
    time: u64,
}

fn reports(reports: &[protocol::Report]) -> Vec<Report<'_>> {
    let written = reports.iter().map(|report| Report {
        r#match: report.id,
        from: &report.from,
        text: &report.text,
        time: report.time,
    });
    written.collect()
}

impl<'a> From<&'a protocol::Overview> for Overview<'a> {
    fn from(overview: &'a protocol::Overview) -> Self {
        let online = overview.online.iter().map(|visitor| Visitor {
            name: &visitor.subject,
            guest: visitor.name.is_none(),
            address: &visitor.address,
            other_names: &visitor.other_names,
            muted: visitor.muted,
        });
        Self {
            online: online.collect(),
            muted: &overview.muted,
            banned: &overview.banned,
            moderators: &overview.moderators,
            locked: overview.locked,
            reports: reports(&overview.reports),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Transcript<'a> {
    r#match: Id,
    seats: Vec<Player<'a>>,
    reports: Vec<Report<'a>>,
    chat: Vec<Said<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Said<'a> {
    from: &'a Name,
    text: &'a Text,
}

impl<'a> From<&'a protocol::Transcript> for Transcript<'a> {
    fn from(transcript: &'a protocol::Transcript) -> Self {
        Self {
            r#match: transcript.id,
            seats: players(&transcript.seats),
            reports: reports(&transcript.reports),
            chat: transcript
                .chat
                .iter()
                .map(|(from, text)| Said { from, text })
                .collect(),
        }
    }
}
