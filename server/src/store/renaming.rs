//! Puts one name in place of another all through the database.
//!
//! The tables are found in the schema, by the names of their columns. A row with a `person` is that person's own, and
//! goes when they are erased. A column `opponent`, or one that ends in `_person`, names someone in another's row.
//! A column `text` or `title` holds what someone wrote at the row's `time`. Names in blobs are reached by
//! [`Form::rename`].

use parlor_protocol::{Name, club::Played};
use rusqlite::types::Value;

use super::{Db, Form, Key, StoreError};
use crate::{
    matches::{Entry, Header},
    tournament::{Tournament, season_key},
};

/// One name in place of another. Both are in their claimed spelling.
#[derive(Debug, Clone)]
pub struct Renaming {
    pub old: Name,
    pub new: Name,
    pub(super) erasure: Option<Erasure>,
}

/// What is blanked in others' words when a person is erased.
#[derive(Debug, Clone)]
pub(super) struct Erasure {
    /// Those that they have had, but for any that is someone else's now, or is only punctuation.
    pub names: Vec<Name>,
    /// When they first came, in seconds since 1970. What is older is not about them, and anyone can take a common word
    /// for a name and erase themselves.
    pub since: u64,
    /// The keys of the seasons that began before that. All of a season's tournaments must keep one name.
    pub older_seasons: Vec<String>,
}

impl Renaming {
    pub fn new(old: Name, new: Name) -> Self {
        let erasure = None;
        Self { old, new, erasure }
    }

    pub fn is_erasure(&self) -> bool {
        self.erasure.is_some()
    }

    pub(super) fn apply(&self, name: &mut Name) {
        if *name == self.old {
            name.clone_from(&self.new);
        }
    }

    /// A text that was written at this time, without the names of the person who is being erased.
    pub fn blank(&self, text: &str, written: u64) -> String {
        let blanked = self.erasure.iter().filter(|it| written >= it.since);
        let replace =
            |text: String, name: &Name| replace_word(&text, name.as_str(), self.new.as_str());
        blanked.flat_map(|it| &it.names).fold(text.into(), replace)
    }

    /// The same for a season's name, which was written when its first tournament was.
    pub(super) fn blank_season(&self, name: &str) -> String {
        let is_older = |it: &Erasure| it.older_seasons.contains(&season_key(name));
        match self.erasure.as_ref().is_some_and(is_older) {
            true => name.into(),
            false => self.blank(name, u64::MAX),
        }
    }
}

/// In any case, but not inside a longer word, nor inside `with`: doing it again changes nothing.
fn replace_word(text: &str, word: &str, with: &str) -> String {
    let parts = text.split(with).map(|part| replace_in(part, word, with));
    parts.collect::<Vec<_>>().join(with)
}

fn replace_in(text: &str, word: &str, with: &str) -> String {
    // Scripts that have no case mostly have no spaces between words either.
    let is_in_word = |c: char| c.is_lowercase() || c.is_uppercase() || c.is_numeric();
    let is_cut =
        |left: &str, right: &str| !(left.ends_with(is_in_word) && right.starts_with(is_in_word));
    let (mut done, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let before = &text[..text.len() - rest.len()];
        let after = word.chars().try_fold(rest, |rest, wanted| {
            rest.strip_prefix(|c: char| c.to_lowercase().eq(wanted.to_lowercase()))
        });
        if let Some(after) = after.filter(|after| is_cut(before, word) && is_cut(word, after)) {
            done.push_str(with);
            rest = after;
        } else {
            done.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    done
}

/// `None` if nothing changes. A value that is damaged is reported when it is asked for, and must not hold up the rest.
fn renamed<T: Form>(stored: &[u8], renaming: &Renaming) -> Option<T> {
    let mut value = T::decode(stored).ok()?;
    let before = value.encode();
    value.rename(renaming);
    (value.encode() != before).then_some(value)
}

fn renamed_log(mut log: &[u8], renaming: &Renaming) -> Result<Vec<u8>, StoreError> {
    let mut renamed = Vec::with_capacity(log.len());
    while !log.is_empty() {
        let mut entry = Entry::take(&mut log)?;
        entry.rename(renaming);
        entry.put(&mut renamed);
    }
    Ok(renamed)
}

impl Db {
    /// All in one commit. It may be done again, for what has been stored under the old name meanwhile. `sanctions` are
    /// the old name's keys, each with the key that takes its place.
    pub fn rename(
        &mut self,
        renaming: &Renaming,
        sanctions: &[[String; 2]],
    ) -> Result<(), StoreError> {
        self.commit_without_journal(|db| {
            db.rename_in_columns(renaming)?;
            db.rename_in_logs(renaming)?;
            db.rename_in_blobs::<Header>("matches", "key, id", "header", renaming)?;
            db.rename_in_blobs::<Played>("history", "person, match", "summary", renaming)?;
            db.rename_in_tournaments(renaming)?;
            for [old, new] in sanctions {
                let query = "UPDATE OR REPLACE sanctions SET subject = ? WHERE subject = ?";
                db.run(query, [new, old])?;
            }
            match &renaming.erasure {
                Some(erasure) => db.forget_person(renaming, erasure.since),
                None => db.rename_person(renaming),
            }
        })
    }

    /// Each table and column for which a condition on `c.name` holds.
    pub(super) fn columns(&self, condition: &str) -> Result<Vec<(String, String)>, StoreError> {
        let query = format!(
            "SELECT t.name, c.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
                WHERE t.type = 'table' AND ({condition}) ORDER BY t.name"
        );
        self.rows(&query, [], |row| Ok(row.try_into()?))
    }

    fn rename_in_columns(&self, Renaming { old, new, .. }: &Renaming) -> Result<(), StoreError> {
        for (table, column) in
            self.columns("c.name IN ('person', 'opponent') OR c.name GLOB '*_person'")?
        {
            let update = format!("UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ?");
            self.run(&update, [new.as_str(), old.as_str()])?;
            self.run(
                &format!("DELETE FROM {table} WHERE {column} = ?"),
                [old.as_str()],
            )?;
        }
        Ok(())
    }

    /// `key` is two columns that pick a row.
    fn rename_in_blobs<T: Form>(
        &self,
        table: &str,
        key: &str,
        column: &str,
        renaming: &Renaming,
    ) -> Result<(), StoreError> {
        let select = format!("SELECT {key} FROM {table} WHERE instr({column}, ?)");
        let read = format!("SELECT {column} FROM {table} WHERE ({key}) = (?, ?)");
        let update = format!("UPDATE {table} SET {column} = ? WHERE ({key}) = (?, ?)");
        let keys: Vec<(Value, Value)> =
            self.rows(&select, [renaming.old.as_str().as_bytes()], |row| {
                Ok(row.try_into()?)
            })?;
        for (first, second) in &keys {
            let stored = self.column::<Vec<u8>>(&read, (first, second))?.concat();
            if let Some(value) = renamed::<T>(&stored, renaming) {
                self.run(&update, (value.encode(), first, second))?;
            }
        }
        Ok(())
    }

    /// All are read, since a title may have the name in another case.
    fn rename_in_tournaments(&self, renaming: &Renaming) -> Result<(), StoreError> {
        let changed = self.rows("SELECT key, state FROM tournaments", [], |row| {
            let (key, stored): (Key, Vec<u8>) = row.try_into()?;
            Ok(Some(key).zip(renamed::<Tournament>(&stored, renaming)))
        })?;
        changed
            .iter()
            .flatten()
            .try_for_each(|(key, tournament)| self.save_tournament(*key, tournament))
    }

    /// A copy shares the first so many bytes of its original's log, and those may become more or fewer.
    fn rename_in_logs(&self, renaming: &Renaming) -> Result<(), StoreError> {
        let query = "SELECT DISTINCT match FROM logs WHERE instr(entries, ?)";
        for key in self.column::<Key>(query, [renaming.old.as_str().as_bytes()])? {
            let query = "SELECT entries FROM logs WHERE match = ? ORDER BY part";
            let log = self.column::<Vec<u8>>(query, [key])?.concat();
            let Some(renamed) = renamed_log(&log, renaming).ok().filter(|it| *it != log) else {
                continue;
            };
            self.run("DELETE FROM logs WHERE match = ?", [key])?;
            self.add_part(key, &renamed)?;
            let query = "SELECT match, bytes FROM copies WHERE original = ?";
            let copies: Vec<(Key, usize)> = self.rows(query, [key], |row| Ok(row.try_into()?))?;
            for (copy, bytes) in copies {
                let shared = renamed_log(log.get(..bytes).unwrap_or(&log), renaming)?;
                self.run(
                    "UPDATE copies SET bytes = ? WHERE match = ?",
                    (shared.len(), copy),
                )?;
            }
        }
        Ok(())
    }

    fn rename_person(&self, Renaming { old, new, .. }: &Renaming) -> Result<(), StoreError> {
        self.rename_in_studies(old, new)?;
        let query = "UPDATE people SET key = ?, name = ?, folded = ? WHERE name = ?";
        self.run(
            query,
            (new.legacy_key(), new.as_str(), new.key(), old.as_str()),
        )?;
        let query = "INSERT OR IGNORE INTO former_names VALUES (?, ?, ?)";
        self.run(query, (old.key(), new.as_str(), old.as_str()))
            .map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_blanked_in_any_case_but_not_inside_a_word() {
        for (text, name, blanked) in [
            ("Ann, ANN and Anna's ann's", "ann", "X, X and Anna's X's"),
            ("Joann ann2", "ann", "Joann ann2"),
            ("hej ÅSA EK!", "Åsa Ek", "hej X!"),
            ("你好李小龍啊", "李小龍", "你好X啊"),
            ("a[x]b", "[x]", "aXb"),
        ] {
            assert_eq!(replace_word(text, name, "X"), blanked);
        }
    }

    #[test]
    fn blanking_again_changes_nothing_even_if_the_placeholder_has_the_name() {
        let with = "erased#1";
        for (text, name, blanked) in [
            ("Round 1", "1", "Round erased#1"),
            ("erased, Erased", "erased", "erased#1, erased#1"),
            ("a a erased", "a erased", "a erased#1"),
            ("a-a-", "a-", "erased#1erased#1"),
        ] {
            assert_eq!(replace_word(text, name, with), blanked);
            assert_eq!(replace_word(blanked, name, with), blanked);
        }
    }

    /// A new column that holds a name must be called as the first lines of this file say, and a new blob that holds one
    /// needs a line in [`Db::rename`]. Any other is added here.
    #[test]
    fn every_column_of_text_or_bytes_is_renamed_or_known_to_hold_no_name() {
        let unreached = "c.type NOT IN ('INTEGER', 'REAL') AND c.name NOT IN ('person', 'opponent', 'text', 'title')
            AND c.name NOT GLOB '*_person' AND c.name NOT IN ('id', 'match', 'game', 'variant', 'puzzle', 'position')";
        let columns = Db::temporary().unwrap().columns(unreached).unwrap();
        let renamed = "former_names.folded former_names.name history.summary journal.entries logs.entries matches.header \
            people.key people.name people.folded sanctions.subject studies.list tournaments.season tournaments.state";
        let nameless = "authorities.account_key authorities.certificate authorities.directory chat.speaker \
            subscriptions.auth subscriptions.device subscriptions.endpoint subscriptions.p256dh subscriptions.site \
            tries.board turns.offer devices.secret_hash rulings.ruling runs.board sanctions.kind server.salt server.credentials";
        let known: Vec<&str> = renamed.split(' ').chain(nameless.split(' ')).collect();
        let mut unknown: Vec<_> = columns
            .iter()
            .map(|(table, column)| format!("{table}.{column}"))
            .collect();
        unknown.retain(|column| !known.contains(&column.as_str()));
        assert_eq!(unknown, [""; 0]);
    }
}
