-- Adds the calls that an earlier format knew only as `deeds`. The audit log says when each was sent, and who signed.
WITH entries AS MATERIALIZED (
    SELECT number, entry ->> 'call' AS call, entry ->> 'at' AS at, entry -> 'fact' AS fact FROM audit WHERE json_valid(entry)
), starts AS MATERIALIZED (
    SELECT call, max(number), at, fact ->> '$.warrant.type' AS warrant FROM entries
    WHERE fact ->> 'type' = 'started' AND typeof(at) = 'integer' GROUP BY call
), approvals AS MATERIALIZED (
    SELECT call, max(number), fact ->> '$.by.user' AS name FROM entries
    WHERE fact ->> '$.decision.type' IN ('approve', 'resend', 'edit', 'allow') GROUP BY call
)
INSERT OR IGNORE INTO sent_calls (call, session, tool, at, outcome, signer, amount, arguments)
SELECT deeds.call, session, tool, coalesce(starts.at, deeds.at), outcome,
       CASE WHEN warrant IN ('rule', 'allowance') THEN json_object('type', warrant)
            ELSE json_object('type', 'person', 'name', coalesce(name, 'unknown')) END,
       'null', coalesce(edited, asked)
FROM deeds LEFT JOIN starts USING (call) LEFT JOIN approvals USING (call)
WHERE outcome != '"rejected"';
