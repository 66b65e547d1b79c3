-- The file that a document was read from, which tells a newer version of it from a namesake.
ALTER TABLE documents ADD COLUMN path TEXT;

-- Tells this database and its copies from any other, so that a backup is replaced only by one of the same data.
CREATE TABLE identity (id TEXT NOT NULL) STRICT;
INSERT INTO identity VALUES (lower(hex(randomblob(16))));
