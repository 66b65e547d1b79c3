-- What the insights count, of the events up to `facts_reach`. Reading them fills it in, as a search does its index.
CREATE TABLE facts (
    session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    turn    INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    data    TEXT NOT NULL
) STRICT;
CREATE INDEX facts_by_turn ON facts (session, turn);
CREATE INDEX facts_by_time ON facts (at);
CREATE TABLE facts_reach (seq INTEGER NOT NULL) STRICT;
INSERT INTO facts_reach VALUES (0);

-- The last event whose spans a process has taken on to export.
ALTER TABLE sessions ADD COLUMN exported_seq INTEGER NOT NULL DEFAULT 0;
