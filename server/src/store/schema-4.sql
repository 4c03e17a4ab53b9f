-- What an arbiter has made a tournament's game count as, by the match's id, for profiles and the latest results.
CREATE TABLE rulings (match TEXT PRIMARY KEY, ruling BLOB NOT NULL) WITHOUT ROWID;

-- The players' ratings before a game, by seat, and what it did to them if it was rated.
CREATE TABLE game_ratings (match INTEGER PRIMARY KEY, before_1 INTEGER, before_2 INTEGER, change_1 INTEGER, change_2 INTEGER);

-- A finished game that was kept when its match was taken back. Its log begins with that of `original`, of whose own
-- parts it shares the first `bytes`.
CREATE TABLE copies (match INTEGER PRIMARY KEY, original INTEGER NOT NULL, bytes INTEGER NOT NULL);

-- Like `rivals`, for private games. Earlier schemas counted both kinds together, so the whole score of two who have
-- played in private moves here.
CREATE TABLE private_rivals (
    person TEXT, opponent TEXT, wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL,
    PRIMARY KEY (person, opponent)
) WITHOUT ROWID;
INSERT INTO private_rivals SELECT * FROM rivals WHERE EXISTS (
    SELECT 1 FROM history AS one JOIN history AS other ON other.person = rivals.opponent AND other.match = one.match
    WHERE one.person = rivals.person AND one.private
);
DELETE FROM rivals WHERE (person, opponent) IN (SELECT person, opponent FROM private_rivals);

-- A name's first secret joins its others, ahead of them. The times are in seconds since 1970, and unknown for earlier
-- devices. One that is shut out keeps its row, so that it cannot claim the name once that is released.
ALTER TABLE devices ADD COLUMN added INTEGER;
ALTER TABLE devices ADD COLUMN seen INTEGER;
ALTER TABLE devices ADD COLUMN shut_out INTEGER NOT NULL DEFAULT 0;
INSERT OR REPLACE INTO devices (number, person, secret_hash)
    SELECT -row_number() OVER (), name, secret_hash FROM people WHERE secret_hash NOT NULL;
ALTER TABLE people ADD COLUMN released INTEGER NOT NULL DEFAULT 0;
UPDATE people SET released = secret_hash IS NULL;
ALTER TABLE people DROP COLUMN secret_hash;
