-- Each call that ran, is running or may have run, if it is gated or its tool has a limit. It outlives its session.
CREATE TABLE sent_calls (
    call      TEXT PRIMARY KEY,
    session   TEXT NOT NULL,
    tool      TEXT NOT NULL,
    at        INTEGER NOT NULL,
    outcome   TEXT NOT NULL,
    signer    TEXT NOT NULL, -- JSON. It is null for a call that nobody let through, which the ledger leaves out.
    amount    TEXT NOT NULL,
    title     TEXT,
    arguments TEXT NOT NULL
) STRICT;
CREATE INDEX sent_calls_by_time ON sent_calls (at);
CREATE INDEX sent_calls_by_tool ON sent_calls (tool, at);

-- Apart from their calls, so that the ledger's totals do not read them.
CREATE TABLE sent_facts (call TEXT PRIMARY KEY REFERENCES sent_calls ON DELETE CASCADE, facts TEXT NOT NULL) STRICT;

-- The rest is an index of `sent_calls` for each limit in the config. `basis` is a hash of what the limit adds up.
CREATE TABLE limits (id INTEGER PRIMARY KEY AUTOINCREMENT, tool TEXT NOT NULL, basis TEXT NOT NULL, UNIQUE (tool, basis)) STRICT;

-- The calls that have changed since their terms were worked out.
CREATE TABLE limit_queue (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    limit_id INTEGER NOT NULL REFERENCES limits ON DELETE CASCADE,
    call     TEXT NOT NULL,
    UNIQUE (limit_id, call)
) STRICT;

-- Numbers are exact decimals, as text. A term that could not be worked out is NULL.
CREATE TABLE limit_terms (
    limit_id INTEGER NOT NULL REFERENCES limits ON DELETE CASCADE,
    call     TEXT NOT NULL,
    key      TEXT NOT NULL,
    at       INTEGER NOT NULL,
    number   TEXT,
    PRIMARY KEY (limit_id, call)
) STRICT, WITHOUT ROWID;
CREATE INDEX limit_terms_by_time ON limit_terms (limit_id, key, at, number);

-- The sum of a key's terms from `since` on, and how many of them are NULL.
CREATE TABLE limit_totals (
    limit_id INTEGER NOT NULL REFERENCES limits ON DELETE CASCADE,
    key      TEXT NOT NULL,
    since    INTEGER NOT NULL,
    sum      TEXT NOT NULL,
    unknown  INTEGER NOT NULL,
    PRIMARY KEY (limit_id, key)
) STRICT, WITHOUT ROWID;

-- A failure up to this event needs nobody's attention any more.
ALTER TABLE sessions ADD COLUMN dismissed_seq INTEGER NOT NULL DEFAULT 0;
