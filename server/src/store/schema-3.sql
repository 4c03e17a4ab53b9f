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
