CREATE TABLE windows (
    provider TEXT NOT NULL,
    model    TEXT NOT NULL,
    known    TEXT NOT NULL,
    PRIMARY KEY (provider, model)
) STRICT, WITHOUT ROWID;

ALTER TABLE sessions ADD COLUMN forked_from TEXT REFERENCES sessions;
CREATE INDEX sessions_by_origin ON sessions (forked_from) WHERE forked_from IS NOT NULL;
-- A fork's copy of a call is counted nowhere, since it did not run again.
ALTER TABLE calls ADD COLUMN is_copy INTEGER NOT NULL DEFAULT 0;

-- The words of the events, under their sequence numbers. A search fills it in, so that the loop never waits for it.
CREATE VIRTUAL TABLE event_words USING fts5 (words, tokenize = 'unicode61 remove_diacritics 2');
CREATE TABLE event_words_reach (seq INTEGER NOT NULL) STRICT;
INSERT INTO event_words_reach VALUES (0);

CREATE TABLE documents (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    agent TEXT NOT NULL,
    name  TEXT NOT NULL,
    at    INTEGER NOT NULL,
    UNIQUE (agent, name)
) STRICT;

-- An agent's memories, and the pieces of its documents.
CREATE TABLE passages (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    agent     TEXT NOT NULL,
    document  INTEGER REFERENCES documents ON DELETE CASCADE,
    at        INTEGER NOT NULL,
    source    TEXT NOT NULL,
    edited_by TEXT NOT NULL DEFAULT 'null',
    text      TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX passages_by_agent ON passages (agent, id);
CREATE INDEX passages_by_document ON passages (document, agent);
CREATE INDEX memories_by_text ON passages (agent, text COLLATE NOCASE) WHERE document IS NULL;

CREATE VIRTUAL TABLE passage_words USING fts5 (words, tokenize = 'porter unicode61 remove_diacritics 2');
CREATE TRIGGER passage_words_go AFTER DELETE ON passages BEGIN DELETE FROM passage_words WHERE rowid = old.id; END;

-- Apart from the text and in the order of its agent, since a search by meaning reads each of an agent's vectors.
CREATE TABLE vectors (
    agent   TEXT NOT NULL,
    passage INTEGER NOT NULL,
    vector  BLOB NOT NULL,
    PRIMARY KEY (agent, passage),
    FOREIGN KEY (agent, passage) REFERENCES passages (agent, id) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE vectors_due (passage INTEGER PRIMARY KEY REFERENCES passages ON DELETE CASCADE) STRICT;
