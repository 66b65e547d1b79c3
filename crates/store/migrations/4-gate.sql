-- `deeds` keeps each gated call for ever. `seq` is the event that last changed it.
ALTER TABLE deeds ADD COLUMN seq INTEGER NOT NULL DEFAULT 0;
-- How its keys were made. A row whose basis is not its tool's present one has no usable keys yet.
ALTER TABLE deeds ADD COLUMN basis TEXT NOT NULL DEFAULT '';
DROP INDEX deeds_by_tool;
CREATE INDEX deeds_by_basis ON deeds (tool, basis);
CREATE INDEX deeds_by_change ON deeds (tool, seq);
CREATE INDEX deeds_by_time ON deeds (at, seq);

-- A call's duplicates are found by these.
CREATE TABLE deed_keys (
    call TEXT NOT NULL,
    key  TEXT NOT NULL,
    PRIMARY KEY (call, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX deed_keys_by_key ON deed_keys (key);

-- Earlier formats forgot a call after a day. The audit log still knows how each one ended.
INSERT OR IGNORE INTO deeds (call, session, tool, at, outcome, asked, edited)
SELECT entry ->> 'call', entry ->> 'session', entry ->> 'tool', entry ->> 'at', json_quote(outcome),
       entry ->> 'arguments', entry ->> 'edited_arguments'
FROM (
    SELECT number, entry, CASE
        WHEN NOT json_valid(entry) THEN NULL
        WHEN entry ->> '$.fact.ending' = 'succeeded' OR entry ->> '$.fact.decision.type' = 'confirm' THEN 'executed'
        WHEN entry ->> '$.fact.ending' = 'unknown' OR entry ->> '$.fact.in_doubt' THEN 'outcome_unknown'
        WHEN entry ->> '$.fact.decision.type' = 'reject' THEN 'rejected'
    END AS outcome FROM audit
)
WHERE outcome IS NOT NULL AND typeof(entry ->> 'at') = 'integer'
ORDER BY number DESC;

-- The newest audit entry, kept apart from the log so that the loss of its end shows.
CREATE TABLE audit_end (number INTEGER NOT NULL, hash TEXT NOT NULL) STRICT;
INSERT INTO audit_end SELECT number, hash FROM audit ORDER BY number DESC LIMIT 1;

-- The policies in the config as they were last seen: one JSON object, by tool or server.
CREATE TABLE policies (json TEXT NOT NULL) STRICT;
