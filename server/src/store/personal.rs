//! All that is held about one person, for them to download: their own rows of every table, and their matches.

use parlor_protocol::{Id, Name, Occupant};
use rusqlite::{Row, types::ValueRef};
use serde_json::{Map, Value, json};

use super::{Db, Form, StoreError};
use crate::tournament::Tournament;

impl Db {
    /// The tables in which a row is someone's own.
    pub fn personal_tables(&self) -> Result<Vec<String>, StoreError> {
        let columns = self.columns("c.name = 'person'")?;
        Ok(columns.into_iter().map(|(table, _)| table).collect())
    }

    /// Some of a person's rows of one of those, each as an object whose `kind` is the table.
    pub fn personal_rows(
        &self,
        table: &str,
        person: &Name,
        skip: u32,
        most: u32,
    ) -> Result<Vec<Value>, StoreError> {
        let query = format!("SELECT * FROM {table} WHERE person = ? LIMIT ? OFFSET ?");
        self.rows(&query, (person.as_str(), most, skip), |row| {
            self.object(table, row)
        })
    }

    /// Blobs are left out: they are keys and hashes, or say what the matches do.
    fn object(&self, kind: &str, row: &Row<'_>) -> Result<Value, StoreError> {
        let mut object = Map::from_iter([("kind".into(), kind.into())]);
        for column in row.as_ref().column_names() {
            let value = match row.get_ref(column)? {
                ValueRef::Integer(key) if column == "match" => {
                    json!(
                        self.ids("SELECT id FROM matches WHERE key = ?", [key])?
                            .first()
                            .map(Id::as_str)
                    )
                }
                ValueRef::Integer(number) => number.into(),
                ValueRef::Real(number) => number.into(),
                ValueRef::Text(text) => String::from_utf8_lossy(text).into(),
                ValueRef::Null | ValueRef::Blob(_) => continue,
            };
            object.insert(column.into(), value);
        }
        Ok(object.into())
    }

    /// Those that they have organised or entered, in the same form.
    pub fn personal_tournaments(
        &self,
        person: &Name,
        skip: u32,
        most: u32,
    ) -> Result<Vec<Value>, StoreError> {
        let query = "SELECT state FROM tournaments WHERE instr(state, ?) ORDER BY key";
        let me = Occupant::Person(person.clone());
        let found = self.rows(query, [person.as_str().as_bytes()], |row| {
            let view = Tournament::decode(&row.get::<_, Vec<u8>>(0)?)?.view();
            let standing = view.standings.iter().find(|row| row.player == me);
            let (organised, removed) = (view.info.organiser == *person, view.removed.contains(&me));
            Ok((organised || removed || standing.is_some()).then(|| {
                json!({
                    "kind": "tournaments",
                    "tournament": view.info.id.as_str(),
                    "title": view.info.title,
                    "organised": organised,
                    "removed": removed,
                    "place": standing.and_then(|row| row.place),
                    "points": standing.map(|row| row.points),
                })
            }))
        })?;
        Ok(found
            .into_iter()
            .flatten()
            .skip(skip as usize)
            .take(most as usize)
            .collect())
    }

    /// Finished or not, oldest first.
    pub fn personal_matches(
        &self,
        person: &Name,
        skip: u32,
        most: u32,
    ) -> Result<Vec<Id>, StoreError> {
        let query = "SELECT id FROM matches WHERE key IN (
                SELECT match FROM history WHERE person = ?1 UNION SELECT match FROM playing WHERE person = ?1
            ) ORDER BY key LIMIT ?2 OFFSET ?3";
        self.ids(query, (person.as_str(), most, skip))
    }
}
