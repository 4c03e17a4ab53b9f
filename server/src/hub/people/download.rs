//! All that is held about a person, as lines of JSON, a page at a time.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use parlor_protocol::{Name, Refusal, Text};
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

use super::moderation::Moderation;
use crate::store::{Db, Sanction, Store, StoreError, StoredMatch};

/// A page ends once it has this many bytes.
const PAGE_BYTES: usize = 128 * 1024;
/// How many rows, and how many matches, are read at a time.
const ROWS: u32 = 200;
const MATCHES: u32 = 20;
/// No further match is read with those whose logs have this many bytes.
const LOG_BYTES: usize = 16 * 1024;

/// How far a download has come.
#[derive(Clone, Copy)]
struct Place {
    /// Counts the tournaments, the matches, and then each table.
    part: u32,
    row: u32,
}

impl From<u64> for Place {
    fn from(number: u64) -> Self {
        let (part, row) = ((number >> 32) as u32, number as u32);
        Self { part, row }
    }
}

impl From<Place> for u64 {
    fn from(place: Place) -> Self {
        (Self::from(place.part) << 32) | Self::from(place.row)
    }
}

pub struct Page {
    pub lines: Vec<Text>,
    pub next: Option<u64>,
}

pub struct Downloads {
    pub store: Rc<Store>,
    pub moderation: Rc<Moderation>,
}

impl Downloads {
    /// `after` is the last page's `next`.
    pub async fn page(&self, person: &Name, after: Option<u64>) -> Result<Page, Refusal> {
        let tables = self.store.read(Db::personal_tables).await?;
        let mut lines = Vec::from_iter(
            after
                .is_none()
                .then(|| self.heading(person).to_string().into()),
        );
        let (mut place, mut bytes) = (Place::from(after.unwrap_or(0)), 0);
        while bytes < PAGE_BYTES {
            let (name, skip) = (person.clone(), place.row);
            let rows = match place.part as usize {
                0 => {
                    self.store
                        .read(move |db| db.personal_tournaments(&name, skip, ROWS))
                        .await?
                }
                1 => self.matches(name, skip).await?,
                part => {
                    let Some(table) = tables.get(part - 2).cloned() else {
                        return Ok(Page { lines, next: None });
                    };
                    self.store
                        .read(move |db| db.personal_rows(&table, &name, skip, ROWS))
                        .await?
                }
            };
            place = match rows.len() as u32 {
                0 => Place {
                    part: place.part + 1,
                    row: 0,
                },
                count => Place {
                    row: skip + count,
                    ..place
                },
            };
            for line in rows.iter().map(Value::to_string) {
                bytes += line.len();
                lines.push(line.into());
            }
        }
        let next = Some(place.into());
        Ok(Page { lines, next })
    }

    fn heading(&self, person: &Name) -> Value {
        let [muted, banned] =
            [Sanction::Mute, Sanction::Ban].map(|kind| self.moderation.is_on_name(kind, person));
        json!({"kind": "person", "person": person, "muted": muted, "banned": banned})
    }

    /// Each as the text that an export gives.
    async fn matches(&self, person: Name, skip: u32) -> Result<Vec<Value>, StoreError> {
        let load = move |db: &Db| {
            let mut stored = Vec::new();
            for id in db.personal_matches(&person, skip, MATCHES)? {
                if stored.iter().map(StoredMatch::log_bytes).sum::<usize>() < LOG_BYTES {
                    stored.extend(db.load_match(id)?);
                }
            }
            Ok(stored)
        };
        // A record has no running clock, so the time does not matter.
        let write = |stored: StoredMatch| {
            let record = stored.replay(Instant::now(), Duration::ZERO)?.record();
            Ok(
                json!({"kind": "matches", "match": record.id.as_str(), "text": parlor_records::write(&record)}),
            )
        };
        let stored = self.store.read(load).await?;
        let written = spawn_blocking(move || stored.into_iter().map(write).collect()).await;
        written.map_err(|error| StoreError::Failed(error.to_string()))?
    }
}
