CREATE TABLE sessions (
    id         TEXT PRIMARY KEY,
    title      TEXT NOT NULL,
    agent      TEXT NOT NULL,
    updated_at INTEGER NOT NULL
) STRICT;
CREATE INDEX sessions_by_time ON sessions (updated_at);

-- AUTOINCREMENT, so that deleting a session never lets a sequence number be used again.
CREATE TABLE events (
    seq     INTEGER PRIMARY KEY AUTOINCREMENT,
    session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    run     TEXT NOT NULL,
    turn    INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    version INTEGER NOT NULL,
    data    TEXT NOT NULL
) STRICT;
CREATE INDEX events_by_session ON events (session);
CREATE INDEX events_by_turn ON events (session, turn);
CREATE TRIGGER events_are_final BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'events are never updated'); END;

CREATE TABLE payloads (
    seq  INTEGER PRIMARY KEY REFERENCES events ON DELETE CASCADE,
    data TEXT NOT NULL
) STRICT;

CREATE TABLE images (
    seq    INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    mime   TEXT NOT NULL,
    base64 TEXT NOT NULL
) STRICT;
CREATE INDEX images_by_event ON images (seq);

-- What each MCP tool was when its gate was lifted.
CREATE TABLE lifted (
    server      TEXT NOT NULL,
    tool        TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (server, tool)
) STRICT, WITHOUT ROWID;

-- Held messages are not events: one that is taken back leaves no trace.
CREATE TABLE queue (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    text    TEXT NOT NULL
) STRICT;

-- Outlives its sessions.
CREATE TABLE audit (
    number INTEGER PRIMARY KEY,
    entry  TEXT NOT NULL,
    hash   TEXT NOT NULL
) STRICT;

-- Gated calls of the last day that ran, may have run or were rejected. Deleting a session does not let one be repeated.
CREATE TABLE deeds (
    call    TEXT PRIMARY KEY,
    session TEXT NOT NULL,
    tool    TEXT NOT NULL,
    at      INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    asked   TEXT NOT NULL,
    edited  TEXT
) STRICT;
CREATE INDEX deeds_by_tool ON deeds (tool, at);

-- The rest are indexes over the events, written in the same transaction.

CREATE TABLE calls (
    id      TEXT PRIMARY KEY,
    session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    turn    INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    asked   INTEGER -- while it waits for a person, the event that asks
) STRICT, WITHOUT ROWID;
CREATE INDEX calls_by_session ON calls (session);
CREATE INDEX calls_waiting ON calls (session) WHERE asked IS NOT NULL;
CREATE INDEX calls_running ON calls (session) WHERE outcome = 'running';

CREATE TABLE allowances (
    session    TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    tool       TEXT NOT NULL,
    card       TEXT NOT NULL,
    granted_on TEXT NOT NULL,
    PRIMARY KEY (session, tool)
) STRICT, WITHOUT ROWID;

CREATE TABLE turns_without_calls (
    session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    turn    INTEGER NOT NULL,
    PRIMARY KEY (session, turn)
) STRICT, WITHOUT ROWID;

-- Sums, so that a session's cost is read in constant time and priced with today's table.
CREATE TABLE spend (
    session  TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    provider TEXT NOT NULL,
    model    TEXT NOT NULL,
    basis    TEXT NOT NULL,
    replies  INTEGER NOT NULL,
    usage    TEXT NOT NULL,
    PRIMARY KEY (session, provider, model, basis)
) STRICT, WITHOUT ROWID;
