//! Saved studies.

use parlor_protocol::{Id, Name, study::Saved};
use parlor_records::rewrite_words;
use rusqlite::Row;

use super::{Db, StoreError, puzzles::variant};

/// The table, with a placeholder for every column.
pub(super) const TABLE: (&str, &str) = ("studies", "?, ?, ?, ?, ?, ?, ?, ?");

fn saved(row: &Row<'_>) -> Result<Saved, StoreError> {
    let text = |column: &str| row.get::<_, String>(column);
    Ok(Saved {
        id: text("id")?.parse()?,
        title: text("title")?.into(),
        variant: variant(&text("variant")?)?,
        owner: text("person")?.try_into()?,
        shared: row.get("shared")?,
        rev: row.get("rev")?,
        time: row.get("time")?,
    })
}

impl Db {
    /// With its list.
    pub fn study(&self, id: Id) -> Result<Option<(Saved, String)>, StoreError> {
        let read = |row: &Row<'_>| Ok((saved(row)?, row.get("list")?));
        Ok(self
            .rows("SELECT * FROM studies WHERE id = ?", [id.as_str()], read)?
            .pop())
    }

    /// The one that was saved last comes first.
    pub fn studies_of(&self, person: &Name) -> Result<Vec<Saved>, StoreError> {
        let query = "SELECT id, person, title, variant, shared, rev, time FROM studies
            WHERE person = ? ORDER BY rowid DESC";
        self.rows(query, [person.as_str()], saved)
    }

    /// This person's, and everyone's.
    pub fn count_studies(&self, person: &Name) -> Result<(u32, u32), StoreError> {
        let query = "SELECT (SELECT count(*) FROM studies WHERE person = ?), (SELECT count(*) FROM studies)";
        Ok(self.row(query, [person.as_str()])?.unwrap_or_default())
    }

    pub fn save_study(&self, saved: &Saved, list: &str) -> Result<(), StoreError> {
        let Saved {
            id,
            title,
            variant,
            owner,
            shared,
            rev,
            time,
        } = saved;
        let row = (
            id.as_str(),
            owner.as_str(),
            title.as_str(),
            variant.as_str(),
            shared,
            rev,
            time,
            list,
        );
        self.run("REPLACE INTO studies VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            .map(drop)
    }

    pub fn share_study(&self, id: Id, shared: bool) -> Result<(), StoreError> {
        self.run(
            "UPDATE studies SET shared = ? WHERE id = ?",
            (shared, id.as_str()),
        )
        .map(drop)
    }

    /// A study of a match has its players' names.
    pub(super) fn rename_in_studies(&self, old: &Name, new: &Name) -> Result<(), StoreError> {
        let renamed = |words: &str| {
            if words == old.as_str() {
                new.as_str()
            } else {
                words
            }
            .to_owned()
        };
        let query =
            "SELECT id FROM studies WHERE instr(list, '[Player1 ') OR instr(list, '[Player2 ')";
        for id in self.ids(query, [])? {
            let Some((_, list)) = self.study(id)? else {
                continue;
            };
            let row = (rewrite_words(&list, renamed), id.as_str());
            if row.0 != list {
                self.run("UPDATE studies SET list = ? WHERE id = ?", row)?;
            }
        }
        Ok(())
    }

    pub fn delete_study(&self, id: Id) -> Result<(), StoreError> {
        self.run("DELETE FROM studies WHERE id = ?", [id.as_str()])
            .map(drop)
    }
}
