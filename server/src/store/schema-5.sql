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

-- One row: the milliseconds for which the server has been able to take a move, over all its runs.
CREATE TABLE uptime (ms INTEGER NOT NULL);
INSERT INTO uptime VALUES (0);

-- Each game over days in which a person is to move: the uptime at which they lose, and the offer that stands.
CREATE TABLE turns (match INTEGER PRIMARY KEY, deadline INTEGER NOT NULL, offer TEXT, offer_person TEXT);
CREATE INDEX turns_by_deadline ON turns (deadline);

-- The games that have ended while a player was away, until they have been told.
CREATE TABLE untold (person TEXT, match INTEGER, PRIMARY KEY (person, match)) WITHOUT ROWID;

-- Each match's latest lines. `speaker` is 'player', 'spectator' or 'held back', and `time` is in seconds since 1970.
CREATE TABLE chat (
    match INTEGER, number INTEGER, ply INTEGER NOT NULL, time INTEGER NOT NULL, speaker TEXT NOT NULL,
    person TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (match, number)
) WITHOUT ROWID;
CREATE INDEX chat_by_person ON chat (person);

-- A saved study. `list` has its moves, variations and comments, as its export does. `time` is that of its last saving.
CREATE TABLE studies (
    id TEXT PRIMARY KEY, person TEXT NOT NULL, title TEXT NOT NULL, variant TEXT NOT NULL, shared INTEGER NOT NULL,
    rev INTEGER NOT NULL, time INTEGER NOT NULL, list TEXT NOT NULL
);
CREATE INDEX studies_by_person ON studies (person);

-- For a puzzle that has changed a person's rating: how many had done so by then, and their rating before it.
ALTER TABLE attempts ADD COLUMN number INTEGER;
ALTER TABLE attempts ADD COLUMN rating_before INTEGER;

-- Whether new names are refused, how many people have been erased, and whether the files may still hold traces of one.
ALTER TABLE server ADD COLUMN locked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE server ADD COLUMN erased INTEGER NOT NULL DEFAULT 0;
ALTER TABLE server ADD COLUMN needs_scrubbing INTEGER NOT NULL DEFAULT 0;

-- For the names that one device has.
CREATE INDEX devices_by_secret ON devices (secret_hash);

-- What a person was called before a rename, so that their devices still get in by it. `folded` is that name's key.
CREATE TABLE former_names (folded TEXT, person TEXT, name TEXT NOT NULL, PRIMARY KEY (folded, person)) WITHOUT ROWID;
CREATE TABLE moderators (person TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE blocks (person TEXT, blocked_person TEXT, PRIMARY KEY (person, blocked_person)) WITHOUT ROWID;

-- The reports that no moderator has dismissed, by the match's id. The time is in seconds since 1970.
CREATE TABLE reports (
    number INTEGER PRIMARY KEY, match TEXT NOT NULL, person TEXT NOT NULL, text TEXT NOT NULL, time INTEGER NOT NULL,
    UNIQUE (match, person)
);

-- A sanction from an earlier schema stays with its name, so that an upgrade shuts out nobody who shares a device.
ALTER TABLE sanctions ADD COLUMN follows_devices INTEGER NOT NULL DEFAULT 0;
