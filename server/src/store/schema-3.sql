-- The day, since 1970, of a rating's last game. Earlier schemas did not keep it, so their ratings age from today.
ALTER TABLE ratings ADD COLUMN day INTEGER NOT NULL DEFAULT 0;
UPDATE ratings SET day = unixepoch() / 86400;

-- `key` is the name's legacy key, and `folded` its key, which the migration fills in. Only names from an earlier
-- schema can share one.
ALTER TABLE people ADD COLUMN folded TEXT NOT NULL DEFAULT '';
CREATE INDEX people_by_folded ON people (folded);

-- The secrets of a person's further devices, in the order in which they were added.
CREATE TABLE devices (
    number INTEGER PRIMARY KEY, person TEXT NOT NULL, secret_hash BLOB NOT NULL, UNIQUE (person, secret_hash)
);

-- For the latest results.
CREATE INDEX public_history_by_match ON history (match) WHERE NOT private;

-- `position` is in notation, and the win takes `turns` of the player's own. `stock` is 0 for one that comes from
-- somebody's game, which is handed to nobody else.
CREATE TABLE puzzles (
    id TEXT PRIMARY KEY, variant TEXT NOT NULL, position TEXT NOT NULL, turns INTEGER NOT NULL, stock INTEGER NOT NULL,
    rating REAL NOT NULL, deviation REAL NOT NULL, volatility REAL NOT NULL, day INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX puzzles_by_rating ON puzzles (variant, rating) WHERE stock;
CREATE TABLE daily_puzzles (day INTEGER, variant TEXT, puzzle TEXT NOT NULL, PRIMARY KEY (day, variant)) WITHOUT ROWID;
CREATE TABLE puzzle_ratings (
    person TEXT, variant TEXT, rating REAL NOT NULL, deviation REAL NOT NULL, volatility REAL NOT NULL,
    day INTEGER NOT NULL, PRIMARY KEY (person, variant)
) WITHOUT ROWID;

-- Each puzzle that a person has been handed: how far they are, when they last played, and their first outcome.
CREATE TABLE attempts (
    person TEXT, puzzle TEXT, position TEXT NOT NULL, turns INTEGER NOT NULL, time INTEGER NOT NULL, solved INTEGER,
    PRIMARY KEY (person, puzzle)
) WITHOUT ROWID;

-- The matches, by id, that have been searched for the wins that a person missed, and those wins.
CREATE TABLE searched_matches (person TEXT, match TEXT, PRIMARY KEY (person, match)) WITHOUT ROWID;
CREATE TABLE missed_wins (
    person TEXT, puzzle TEXT, match TEXT NOT NULL, ply INTEGER NOT NULL, PRIMARY KEY (person, puzzle)
) WITHOUT ROWID;
