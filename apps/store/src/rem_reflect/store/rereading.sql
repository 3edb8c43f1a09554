-- name: forget_senders
DELETE FROM chat_senders WHERE session IN (SELECT id FROM sessions WHERE source = ?);

-- name: forget_automated
UPDATE sessions SET automated = 0 WHERE source = ? AND name = ?;

-- A script's prompts hold no words of the owner's.
-- name: said
SELECT s.agent, s.name, p.line, p.key, CASE WHEN s.automated THEN '' ELSE p.text END
FROM prompts p JOIN sessions s ON s.id = p.session WHERE p.source = ?;

-- name: quoted_lines
SELECT DISTINCT agent, session, line FROM evidence WHERE agent = ? AND session = ? AND speaker = 'owner';

-- The tables have an index on the session and none on the source.
-- name: keys
SELECT id, key, at FROM {table} WHERE source = :source AND session IN (
    SELECT id FROM sessions WHERE source = :source
    UNION SELECT id FROM sessions WHERE agent = (SELECT agent FROM sources WHERE id = :source)
        AND name IN (SELECT value FROM json_each(:sessions))
);

-- name: delete
DELETE FROM {table} WHERE id = ?;

-- name: forget_quotes
DELETE FROM evidence WHERE agent = ? AND session = ? AND line = ? AND speaker = 'owner' AND NOT instr(?, quote)
AND proposal IN (SELECT id FROM proposals WHERE decided_at IS NULL)
RETURNING proposal;

-- name: drop_unproven
DELETE FROM proposals WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM evidence WHERE proposal = ?1);

-- name: drop_memory_terms
DELETE FROM memory_terms WHERE rowid IN (SELECT row FROM memories WHERE proposal = ?);

-- name: drop_retirements
DELETE FROM retirements WHERE entry IN (SELECT id FROM memories WHERE proposal = ?1)
    OR successor IN (SELECT id FROM memories WHERE proposal = ?1);

-- name: drop_memories
DELETE FROM memories WHERE proposal = ?;

-- name: drop_pages
DELETE FROM pages WHERE lesson = ?;
