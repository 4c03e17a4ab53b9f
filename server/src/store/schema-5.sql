-- The challenges that wait for this person's answer, and when each was made, in seconds since 1970.
CREATE TABLE challenges (match INTEGER PRIMARY KEY, person TEXT NOT NULL, created INTEGER NOT NULL);
CREATE INDEX challenges_by_person ON challenges (person);
