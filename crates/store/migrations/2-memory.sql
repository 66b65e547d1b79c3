CREATE TABLE windows (
    provider TEXT NOT NULL,
    model    TEXT NOT NULL,
    known    TEXT NOT NULL,
    PRIMARY KEY (provider, model)
) STRICT, WITHOUT ROWID;

ALTER TABLE sessions ADD COLUMN forked_from TEXT REFERENCES sessions;
CREATE INDEX sessions_by_origin ON sessions (forked_from) WHERE forked_from IS NOT NULL;
-- For a fork's copy of a call, the id that it ran under. A copy is counted nowhere.
ALTER TABLE calls ADD COLUMN copy_of TEXT;

-- What can be found of the events up to `search_reach`. A search fills it in, so that the loop never waits for it.
CREATE TABLE search_entries (
    id      INTEGER PRIMARY KEY,
    session TEXT NOT NULL REFERENCES sessions,
    turn    INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    call    TEXT,
    words   TEXT NOT NULL
) STRICT;
CREATE INDEX search_entries_by_session ON search_entries (session);
CREATE TABLE search_reach (seq INTEGER NOT NULL) STRICT;
INSERT INTO search_reach VALUES (0);

CREATE VIRTUAL TABLE search_words USING fts5 (
    words, content = search_entries, content_rowid = id, tokenize = 'unicode61 remove_diacritics 2'
);
CREATE TRIGGER search_words_come AFTER INSERT ON search_entries BEGIN
    INSERT INTO search_words (rowid, words) VALUES (new.id, new.words);
END;
CREATE TRIGGER search_words_go AFTER DELETE ON search_entries BEGIN
    INSERT INTO search_words (search_words, rowid, words) VALUES ('delete', old.id, old.words);
END;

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
INSERT INTO passage_words (passage_words, rank) VALUES ('secure-delete', 1);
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
