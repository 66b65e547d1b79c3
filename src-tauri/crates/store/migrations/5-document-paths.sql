-- The file that a document was read from, which tells a newer version of it from a namesake.
ALTER TABLE documents ADD COLUMN path TEXT;
