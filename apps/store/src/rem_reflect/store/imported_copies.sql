-- An imported prompt is a copy when another session in that folder has the same words: the original, or
-- an earlier import of it. The copy bears the time of the import, so times cannot be compared.
-- name: copies
SELECT p.id, s.agent, s.name, p.line FROM prompts p JOIN sessions s ON s.id = p.session
WHERE p.via = 'imported' AND (s.cwd, p.text, s.agent) IN (
    SELECT here.cwd, twin.text, here.agent
    FROM (SELECT DISTINCT cwd, agent FROM sessions WHERE id IN (
        SELECT session FROM prompts WHERE via = 'imported'
    )) here
    JOIN sessions other ON other.cwd = here.cwd AND other.agent != here.agent
    JOIN prompts twin ON twin.session = other.id
)
UNION
SELECT id, agent, name, line FROM (
    SELECT p.id, s.agent, s.name, p.line, p.session, min(p.session) OVER (PARTITION BY s.cwd, p.text) AS first
    FROM prompts p JOIN sessions s ON s.id = p.session WHERE p.via = 'imported'
) WHERE session != first;

-- name: drop_prompt
DELETE FROM prompts WHERE id = ?;

-- name: drop_quotes
DELETE FROM evidence WHERE agent = ? AND session = ? AND line = ? AND speaker = 'owner'
AND proposal IN (SELECT id FROM proposals WHERE decided_at IS NULL);
