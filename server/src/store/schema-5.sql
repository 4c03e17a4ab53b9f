-- The challenges that wait for this person's answer, and when each was made, in seconds since 1970.
CREATE TABLE challenges (match INTEGER PRIMARY KEY, person TEXT NOT NULL, created INTEGER NOT NULL);
CREATE INDEX challenges_by_person ON challenges (person);

-- Where a device, by its id, wants its notifications, and the keys that they are encrypted for.
CREATE TABLE subscriptions (
    person TEXT, device TEXT, endpoint TEXT NOT NULL, p256dh BLOB NOT NULL, auth BLOB NOT NULL, site TEXT,
    PRIMARY KEY (person, device)
) WITHOUT ROWID;

-- For each authority that has been asked for a certificate: the account's key, the latest certificate with its key, and
-- the time, in seconds since 1970, before which it does not want to be asked again.
CREATE TABLE authorities (
    directory TEXT PRIMARY KEY, account_key BLOB NOT NULL, certificate TEXT, not_before INTEGER NOT NULL
) WITHOUT ROWID;

-- Both are copies of what a tournament's state holds, and are written again with it. `season` is the key of its
-- season's name.
ALTER TABLE tournaments ADD COLUMN season TEXT;
CREATE INDEX tournaments_by_season ON tournaments (season) WHERE season NOT NULL;
CREATE TABLE trophies (person TEXT, tournament INTEGER, place INTEGER NOT NULL, PRIMARY KEY (person, tournament)) WITHOUT ROWID;
CREATE INDEX trophies_by_tournament ON trophies (tournament);

-- An expedition's score, and its map's par. Today's expedition has the board `DAY expedition`, and a try of its own.
ALTER TABLE runs ADD COLUMN score INTEGER;
ALTER TABLE runs ADD COLUMN par INTEGER;
ALTER TABLE tries RENAME TO earlier_tries;
CREATE TABLE tries (board TEXT, person TEXT, PRIMARY KEY (board, person)) WITHOUT ROWID;
INSERT INTO tries SELECT day, person FROM earlier_tries;
DROP TABLE earlier_tries;
