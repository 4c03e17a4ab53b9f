-- What an arbiter has made a tournament's game count as, by the match's id, for profiles and the latest results.
CREATE TABLE rulings (match TEXT PRIMARY KEY, ruling BLOB NOT NULL) WITHOUT ROWID;
