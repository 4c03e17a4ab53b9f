//! The steps from an empty file to today's schema.

use parlor_protocol::Name;
use rusqlite::Connection;

use super::{
    Form, StoreError,
    tournaments::{SAVE_RULING, SAVE_TROPHY, trophies},
};
use crate::tournament::Tournament;

/// "PRLR", in SQLite's header.
pub const APPLICATION_ID: i32 = 0x5052_4c52;
/// Today's schema.
pub const VERSION: usize = STEPS.len();

type Step = fn(&Connection) -> Result<(), StoreError>;

/// Step `n` takes the schema from version `n` to `n + 1`. A released step is never edited.
const STEPS: &[Step] = &[
    to_schema_1,
    to_schema_2,
    to_schema_3,
    to_schema_4,
    to_schema_5,
];

/// Takes all the steps that are left, or none.
pub fn migrate(sql: &mut Connection, from: usize) -> Result<(), StoreError> {
    if from == VERSION {
        return Ok(());
    }
    let change = sql.transaction()?;
    for step in STEPS.iter().skip(from) {
        step(&change)?;
    }
    change.pragma_update(None, "user_version", VERSION)?;
    Ok(change.commit()?)
}

fn to_schema_1(sql: &Connection) -> Result<(), StoreError> {
    sql.execute_batch(include_str!("schema-1.sql"))?;
    let id_and_salt: ([u8; 16], [u8; 16]) = rand::random();
    sql.execute("INSERT INTO server VALUES (?, ?, NULL)", id_and_salt)?;
    Ok(sql.pragma_update(None, "application_id", APPLICATION_ID)?)
}

fn to_schema_2(sql: &Connection) -> Result<(), StoreError> {
    Ok(sql.execute_batch(include_str!("schema-2.sql"))?)
}

fn to_schema_3(sql: &Connection) -> Result<(), StoreError> {
    sql.execute_batch(include_str!("schema-3.sql"))?;
    let people: Vec<(String, String)> = sql
        .prepare("SELECT key, name FROM people")?
        .query_map([], |row| row.try_into())?
        .collect::<Result<_, _>>()?;
    let mut fold = sql.prepare("UPDATE people SET folded = ? WHERE key = ?")?;
    for (key, name) in people {
        fold.execute([Name::try_from(name)?.key(), key])?;
    }
    Ok(())
}

fn to_schema_4(sql: &Connection) -> Result<(), StoreError> {
    sql.execute_batch(include_str!("schema-4.sql"))?;
    let mut states = sql.prepare("SELECT state FROM tournaments")?;
    for state in states.query_map([], |row| row.get::<_, Vec<u8>>(0))? {
        // One that is damaged is reported when it is asked for, and must not keep the rest from opening.
        let Ok(tournament) = Tournament::decode(&state?) else {
            continue;
        };
        for (game, ruling) in tournament.rulings() {
            sql.execute(SAVE_RULING, (game.as_str(), ruling.encode()))?;
        }
    }
    Ok(())
}

fn to_schema_5(sql: &Connection) -> Result<(), StoreError> {
    sql.execute_batch(include_str!("schema-5.sql"))?;
    let mut finished = sql.prepare("SELECT key, state FROM tournaments WHERE finished")?;
    for row in finished.query_map([], |row| <(i64, Vec<u8>)>::try_from(row))? {
        let (key, state) = row?;
        for (person, place) in Tournament::decode(&state).iter().flat_map(trophies) {
            sql.execute(SAVE_TROPHY, (person.as_str(), key, place))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_score_of_two_who_have_played_in_private_becomes_private_whole() {
        let mut sql = Connection::open_in_memory().unwrap();
        STEPS[..3].iter().for_each(|step| step(&sql).unwrap());
        let rows = "INSERT INTO history VALUES ('ada', 1, 1, ''), ('bob', 1, 1, ''), ('ada', 2, 0, ''), ('cy', 2, 0, '');
            INSERT INTO rivals VALUES ('ada', 'bob', 2, 0, 0), ('bob', 'ada', 0, 0, 2), ('ada', 'cy', 1, 0, 0)";
        sql.execute_batch(rows).unwrap();
        migrate(&mut sql, 3).unwrap();
        let [public, private] = ["rivals", "private_rivals"].map(|table| {
            let query = format!("SELECT group_concat(person || wins || opponent) FROM {table}");
            sql.query_row(&query, [], |row| row.get::<_, String>(0))
                .unwrap()
        });
        assert_eq!([public, private], ["ada1cy", "ada2bob,bob0ada"]);
    }
}
