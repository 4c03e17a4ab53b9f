//! Erases a person: a [renaming](super::renaming) to a placeholder, after which their rows go and the files are rebuilt.

use parlor_protocol::Name;
use parlor_records::rewrite_words;
use rusqlite::{params_from_iter, types::Value};

use super::{Db, Renaming, StoreError, open::reserve_wal, renaming::Erasure};

/// A database of up to this many bytes is rebuilt in memory, and so needs no folder for temporary files.
const REBUILT_IN_MEMORY: u64 = 64 << 20;

impl Db {
    /// The renaming that erases someone: to a placeholder that nobody has had.
    pub fn erasure_of(&self, name: &Name) -> Result<Renaming, StoreError> {
        let erased = self.row("SELECT erased FROM server", [])?;
        let mut number: u64 = erased.map_or(0, |(count,)| count) + 1;
        while self.is_name_in_use(&Name::placeholder(number))? {
            number += 1;
        }
        let query = "SELECT name FROM former_names WHERE person = ? AND folded NOT IN (SELECT folded FROM people)";
        let mut names = self.names(query, [name.as_str()])?;
        names.push(name.clone());
        names.retain(|name| {
            !name
                .as_str()
                .chars()
                .all(|it| it.is_ascii_punctuation() || it == ' ')
        });
        let query = "SELECT ifnull(min(ifnull(added, 0)), 0) FROM devices WHERE person = ?";
        let (since,) = self.row(query, [name.as_str()])?.unwrap_or_default();
        let older_seasons = self.seasons_begun_before(since)?;
        Ok(Renaming {
            erasure: Some(Erasure {
                names,
                since,
                older_seasons,
            }),
            ..Renaming::new(name.clone(), Name::placeholder(number))
        })
    }

    fn is_name_in_use(&self, name: &Name) -> Result<bool, StoreError> {
        Ok(self.claim_of(name)?.is_some() || !self.devices(name)?.is_empty())
    }

    /// Their rows are the placeholder's by now. Only the hashes of their devices' secrets stay, by which a sanction
    /// still reaches those devices, and by which each is told that its name is gone.
    pub(super) fn forget_person(&self, renaming: &Renaming, since: u64) -> Result<(), StoreError> {
        let placeholder = [renaming.new.as_str()];
        self.run("DELETE FROM people WHERE name = ?", [renaming.old.as_str()])?;
        for (table, _) in self.columns("c.name = 'person' AND t.name != 'devices'")? {
            self.run(
                &format!("DELETE FROM {table} WHERE person = ?"),
                placeholder,
            )?;
        }
        self.run("DELETE FROM blocks WHERE blocked_person = ?", placeholder)?;
        self.run(
            "DELETE FROM devices WHERE person = ? AND shut_out",
            placeholder,
        )?;
        self.run(
            "UPDATE devices SET added = NULL, seen = NULL WHERE person = ?",
            placeholder,
        )?;

        let blank = |words: &str| renaming.blank(words, since);
        for (table, column) in self.columns("c.name IN ('text', 'title')")? {
            self.rewrite(&table, &column, since, blank)?;
        }
        self.rewrite("studies", "list", since, |list| rewrite_words(list, blank))?;
        self.run(
            "UPDATE server SET erased = erased + 1, needs_scrubbing = 1",
            [],
        )
        .map(drop)
    }

    /// Passes the texts of a column through `change`, but for those that were written before `since`.
    fn rewrite(
        &self,
        table: &str,
        column: &str,
        since: u64,
        change: impl Fn(&str) -> String,
    ) -> Result<(), StoreError> {
        let key: Vec<String> =
            self.column("SELECT name FROM pragma_table_info(?) WHERE pk", [table])?;
        let (places, key) = (vec!["?"; key.len()].join(", "), key.join(", "));
        let query =
            format!("SELECT {column}, {key} FROM {table} WHERE {column} NOT NULL AND time >= ?");
        let changed = self.rows(&query, [since], |row| {
            let text: String = row.get(0)?;
            let changed = Some(change(&text)).filter(|changed| *changed != text);
            let key = (1..).map_while(|place| row.get::<_, Value>(place).ok());
            Ok(changed.map(|text| Vec::from_iter([text.into()].into_iter().chain(key))))
        })?;
        let update = format!("UPDATE {table} SET {column} = ? WHERE ({key}) = ({places})");
        for values in changed.into_iter().flatten() {
            self.run(&update, params_from_iter(values))?;
        }
        Ok(())
    }

    /// Rids the files of what has been erased, which lingers in free pages, in the gaps of other pages and in the
    /// write-ahead log. It says whether that is done: a backup or a checkpoint that is under way holds it up.
    pub fn scrub(&self) -> Result<bool, StoreError> {
        let query = "SELECT page_count * page_size FROM server, pragma_page_count, pragma_page_size WHERE needs_scrubbing";
        let (Some(path), Some((bytes,))) = (self.path(), self.row::<(u64,)>(query, [])?) else {
            return Ok(true);
        };
        if !self.empty_wal()? {
            return Ok(false);
        }
        let place = if bytes <= REBUILT_IN_MEMORY {
            "MEMORY"
        } else {
            "FILE"
        };
        self.run_batch(&format!(
            "PRAGMA temp_store = {place}; VACUUM; PRAGMA temp_store = DEFAULT"
        ))?;
        if !self.empty_wal()? {
            return Ok(false);
        }
        self.commit_alone(|| {
            self.run("UPDATE server SET needs_scrubbing = 0", [])
                .map(drop)
        })?;
        // It only makes commits quicker.
        let _ = path.parent().map(reserve_wal);
        Ok(true)
    }

    /// It does not wait for a reader, since every game would wait with it.
    fn empty_wal(&self) -> Result<bool, StoreError> {
        let (patience,): (u32,) = self.row("PRAGMA busy_timeout", [])?.unwrap_or_default();
        self.run_batch("PRAGMA busy_timeout = 0")?;
        let is_busy = self.row("PRAGMA wal_checkpoint(TRUNCATE)", []);
        self.run_batch(&format!("PRAGMA busy_timeout = {patience}"))?;
        Ok(is_busy? == Some((false,)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::name;

    /// What becomes of a line of bob's from long ago, and of one from just now, when this person is erased.
    fn after_erasing(mut db: Db, person: &str, line: &str) -> Vec<String> {
        let query = "INSERT INTO chat VALUES (1, 1, 0, 1000, 'player', 'bob', ?1), (1, 2, 0, unixepoch(), 'player', 'bob', ?1)";
        db.run(query, [line]).unwrap();
        let erasure = db.erasure_of(&name(person)).unwrap();
        db.rename(&erasure, &[]).unwrap();
        db.column("SELECT text FROM chat ORDER BY number", [])
            .unwrap()
    }

    #[test]
    fn what_was_written_before_a_person_came_is_left_alone() {
        let db = Db::temporary().unwrap();
        db.claim(&name("the"), [1; 32]).unwrap();
        assert_eq!(
            after_erasing(db, "the", "the end"),
            ["the end", "erased#1 end"]
        );
    }

    #[test]
    fn a_former_name_that_is_now_anothers_is_left_alone() {
        let mut db = Db::temporary().unwrap();
        db.claim(&name("Max"), [1; 32]).unwrap();
        db.rename(&Renaming::new(name("Max"), name("Maxine")), &[])
            .unwrap();
        db.claim(&name("max"), [2; 32]).unwrap();
        assert_eq!(
            after_erasing(db, "Maxine", "Max and Maxine")[1],
            "Max and erased#1"
        );
    }
}
