-- One row: what makes this server itself.
CREATE TABLE server (id BLOB NOT NULL, salt BLOB NOT NULL, credentials BLOB);

-- `key` is the name with case and width folded. A released name has no hash.
CREATE TABLE people (key TEXT PRIMARY KEY, name TEXT NOT NULL, secret_hash BLOB) WITHOUT ROWID;
CREATE TABLE sanctions (kind TEXT, subject TEXT, PRIMARY KEY (kind, subject)) WITHOUT ROWID;

-- `live` is 0 when finished, 1 when unfinished, and 2 when a clock runs too.
CREATE TABLE matches (key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, header BLOB NOT NULL, live INTEGER NOT NULL);
CREATE INDEX live_matches ON matches (live) WHERE live > 0;

-- A match's log is its parts in order, then its entries in the journal.
CREATE TABLE logs (part INTEGER PRIMARY KEY, match INTEGER NOT NULL, entries BLOB NOT NULL);
CREATE INDEX logs_by_match ON logs (match);
CREATE TABLE journal (commit_number INTEGER PRIMARY KEY, entries BLOB NOT NULL);

-- Who sits in each unfinished match, and who sat in each finished one.
CREATE TABLE playing (match INTEGER, person TEXT, PRIMARY KEY (match, person)) WITHOUT ROWID;
CREATE INDEX playing_by_person ON playing (person);
CREATE TABLE history (
    person TEXT, match INTEGER, private INTEGER NOT NULL, summary BLOB NOT NULL, PRIMARY KEY (person, match)
) WITHOUT ROWID;

CREATE TABLE ratings (
    game TEXT, person TEXT, rating REAL NOT NULL, deviation REAL NOT NULL, volatility REAL NOT NULL,
    wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL, PRIMARY KEY (game, person)
) WITHOUT ROWID;
CREATE TABLE rivals (
    person TEXT, opponent TEXT, wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL,
    PRIMARY KEY (person, opponent)
) WITHOUT ROWID;

-- Each person's shortest run on each board. A board is a variant's name, or a day's number.
CREATE TABLE runs (
    board TEXT, person TEXT, actions INTEGER NOT NULL, id TEXT, ended INTEGER NOT NULL, PRIMARY KEY (board, person)
) WITHOUT ROWID;
CREATE TABLE tries (day INTEGER, person TEXT, PRIMARY KEY (day, person)) WITHOUT ROWID;

CREATE TABLE tournaments (key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, finished INTEGER NOT NULL, state BLOB NOT NULL);
CREATE INDEX tournaments_by_finished ON tournaments (finished);
