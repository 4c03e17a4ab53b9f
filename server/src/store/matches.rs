use std::time::{Duration, Instant};

use parlor_protocol::{Id, Name, Occupant, Outcome, Reason, club::Played};

use super::{ChatLine, Db, Form, Key, StoreError, deadlines::StoredTurn};
use crate::{
    matches::{Concession, Entry, GameRatings, Header, Match},
    rating::Board,
};

/// A match as it was stored.
pub struct StoredMatch {
    pub key: Key,
    header: Header,
    /// Still encoded, so that a long one costs the store's thread little.
    log: Vec<u8>,
    ratings: Option<GameRatings>,
    turn: Option<StoredTurn>,
    pub chat: Vec<ChatLine>,
}

impl StoredMatch {
    pub fn log_bytes(&self) -> usize {
        self.log.len()
    }

    /// `uptime` is the server's at `now`.
    pub fn replay(self, now: Instant, uptime: Duration) -> Result<Match, StoreError> {
        let id = self.header.id;
        let damaged = |why| StoreError::Damaged(format!("match {id} does not replay: {why}"));
        let mut state = Match::replay(self.header, &[], now).map_err(damaged)?;
        let mut rest = self.log.as_slice();
        while !rest.is_empty() {
            let entry = Entry::take(&mut rest)?;
            state.apply(&entry, now).map_err(damaged)?;
        }
        if let Some(ratings) = self.ratings {
            state.set_ratings(ratings);
        }
        if let Some(StoredTurn { deadline, offer }) = self.turn {
            state.set_time_left(deadline.saturating_sub(uptime), now);
            state.set_offer(offer);
        }
        Ok(state)
    }
}

/// What the tables say about a match beside its log: who plays in it, and how it ended.
pub struct MatchSummary {
    people: Vec<Name>,
    private: bool,
    timed: bool,
    ended: Option<Played>,
    /// How the ratings had it, if a seat was given up. That is what goes on those two players' records.
    conceded: Option<Played>,
    daily: Option<Board>,
    challenged: Option<Name>,
}

impl MatchSummary {
    /// `now` is in seconds since 1970.
    pub fn of(state: &Match, now: u64) -> Self {
        let Header { id, info, .. } = state.header();
        let mut people: Vec<Name> = state.people().cloned().collect();
        people.extend(state.rivals().into_iter().flatten().cloned());
        // A game that was conceded goes on both records, whoever sits there at the end.
        let conceded = state.concession().filter(|_| state.result().is_some());
        people.extend(conceded.into_iter().flat_map(|it| it.players.clone()));
        people.sort();
        people.dedup();
        // A match that never began is on nobody's record.
        if state.result().is_some() && state.is_unbegun() {
            people.clear();
        }
        let (variant, plies) = (info.variant, state.table().ply());
        let played = |result| Played {
            id: *id,
            variant,
            seats: state.seats().to_vec(),
            result,
            plies,
            ended: now,
            ruling: None,
        };
        Self {
            people,
            private: info.private,
            timed: info.is_timed() && state.due().is_some(),
            ended: state.result().map(played),
            conceded: conceded.map(|Concession { players, loser }| Played {
                seats: players.clone().map(Occupant::Person).into(),
                ..played(Outcome::win(!*loser, Reason::Abandoned))
            }),
            daily: state.header().daily_board(),
            challenged: state.challenged().cloned(),
        }
    }

    /// Whether it is on anyone's record.
    pub fn is_recorded(&self) -> bool {
        self.ended.is_some() && !self.people.is_empty()
    }

    fn live(&self) -> u8 {
        if self.ended.is_some() {
            0
        } else {
            1 + u8::from(self.timed)
        }
    }
}

impl Db {
    pub fn last_match_key(&self) -> Result<Key, StoreError> {
        Ok(self
            .row("SELECT ifnull(max(key), 0) FROM matches", [])?
            .map_or(0, |(key,)| key))
    }

    pub fn insert_match(
        &self,
        key: Key,
        header: &Header,
        summary: &MatchSummary,
    ) -> Result<(), StoreError> {
        let row = (key, header.id.as_str(), header.encode(), summary.live());
        self.run("INSERT INTO matches VALUES (?, ?, ?, ?)", row)?;
        if let Some((map, person)) = summary.daily.zip(header.info.owner.as_ref()) {
            self.add_try(map, person)?;
        }
        if let Some(person) = &summary.challenged {
            self.add_challenge(key, person, header.created)?;
        }
        summary
            .people
            .iter()
            .try_for_each(|person| self.add_person(key, person, summary))
    }

    pub fn update_summary(
        &self,
        key: Key,
        before: &MatchSummary,
        after: &MatchSummary,
    ) -> Result<(), StoreError> {
        if before.live() != after.live() {
            self.run(
                "UPDATE matches SET live = ? WHERE key = ?",
                (after.live(), key),
            )?;
        }
        if before.challenged.is_some() && after.challenged.is_none() {
            self.remove_challenge(key)?;
        }
        let plays_on = |person: &&Name| {
            [before, after]
                .iter()
                .all(|it| it.ended.is_none() && it.people.contains(person))
        };
        let remove = match before.ended {
            Some(_) => "DELETE FROM history WHERE match = ? AND person = ?",
            None => "DELETE FROM playing WHERE match = ? AND person = ?",
        };
        for person in before.people.iter().filter(|person| !plays_on(person)) {
            self.run(remove, (key, person.as_str()))?;
        }
        for person in after.people.iter().filter(|person| !plays_on(person)) {
            self.add_person(key, person, after)?;
        }
        Ok(())
    }

    /// Keeps a finished match on its players' records as `copy`, before the match itself is taken back. The two
    /// share the first `log_bytes` of its own log.
    pub fn keep_copy(
        &self,
        of: Key,
        copy: Key,
        header: &Header,
        log_bytes: usize,
        summary: &MatchSummary,
    ) -> Result<(), StoreError> {
        let row = (copy, header.id.as_str(), header.encode());
        self.run("INSERT INTO matches VALUES (?, ?, ?, 0)", row)?;
        self.run("INSERT INTO copies VALUES (?, ?, ?)", (copy, of, log_bytes))?;
        for person in &summary.people {
            let query = "SELECT summary FROM history WHERE person = ? AND match = ?";
            let Some((stored,)) = self.row::<(Vec<u8>,)>(query, (person.as_str(), of))? else {
                continue;
            };
            let played = Played {
                id: header.id,
                ..Played::decode(&stored)?
            };
            let row = (person.as_str(), copy, summary.private, played.encode());
            self.run("INSERT INTO history VALUES (?, ?, ?, ?)", row)?;
        }
        Ok(())
    }

    fn add_person(
        &self,
        key: Key,
        person: &Name,
        summary: &MatchSummary,
    ) -> Result<(), StoreError> {
        let is_theirs =
            |played: &&Played| played.seats.iter().any(|it| it.person() == Some(person));
        let conceded = summary.conceded.as_ref().filter(is_theirs);
        let person = person.as_str();
        match conceded.or(summary.ended.as_ref()) {
            Some(played) => self.run(
                "INSERT INTO history VALUES (?, ?, ?, ?)",
                (person, key, summary.private, played.encode()),
            ),
            None => self.run("INSERT INTO playing VALUES (?, ?)", (key, person)),
        }
        .map(drop)
    }

    pub fn load_match(&self, id: Id) -> Result<Option<StoredMatch>, StoreError> {
        let found: Option<(Key, Vec<u8>)> = self.row(
            "SELECT key, header FROM matches WHERE id = ?",
            [id.as_str()],
        )?;
        let Some((key, header)) = found else {
            return Ok(None);
        };
        Ok(Some(StoredMatch {
            key,
            header: Header::decode(&header)?,
            log: self.log(key)?,
            ratings: self.game_ratings(key)?,
            turn: self.turn(key)?,
            chat: self.chat(key)?,
        }))
    }

    pub(super) fn ids(
        &self,
        query: &str,
        values: impl rusqlite::Params,
    ) -> Result<Vec<Id>, StoreError> {
        self.rows(query, values, |row| Ok(row.get::<_, String>(0)?.parse()?))
    }

    /// Every match with a running clock in minutes.
    pub fn timed_matches(&self) -> Result<Vec<Id>, StoreError> {
        // The first condition is the index's.
        self.ids("SELECT id FROM matches WHERE live > 0 AND live = 2", [])
    }

    /// A person's newest unfinished matches, oldest first.
    pub fn unfinished(&self, person: &Name, limit: usize) -> Result<Vec<Id>, StoreError> {
        let query = "SELECT id FROM playing JOIN matches ON key = match WHERE person = ? ORDER BY match DESC LIMIT ?";
        Ok(self
            .ids(query, (person.as_str(), limit))?
            .into_iter()
            .rev()
            .collect())
    }

    /// How each of a person's unfinished matches began.
    pub fn unfinished_headers(&self, person: &Name) -> Result<Vec<Header>, StoreError> {
        let query = "SELECT header FROM playing JOIN matches ON key = match WHERE person = ?";
        self.rows(query, [person.as_str()], |row| {
            Header::decode(&row.get::<_, Vec<u8>>(0)?)
        })
    }

    pub fn count_unfinished(&self, person: &Name) -> Result<usize, StoreError> {
        Ok(self
            .row(
                "SELECT count(*) FROM playing WHERE person = ?",
                [person.as_str()],
            )?
            .map_or(0, |(n,)| n))
    }
}
