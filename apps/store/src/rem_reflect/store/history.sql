-- name: projects
SELECT project FROM sessions WHERE last_at >= ? AND skip IS NULL AND project IS NOT NULL GROUP BY project;

-- Whatever `sessions`, `said` and `calls` depend on must also show in `stamps`.
-- name: sessions
SELECT id, agent, name, coalesce(cwd, ''), automated, CASE WHEN subagent THEN coalesce(parent, name) END, last_at
FROM sessions WHERE project = ? AND last_at >= ? AND skip IS NULL ORDER BY first_at, id;

-- With each session: how many of its prompts and calls lie in the window, the sum of their ids, and their files.
-- name: stamps
SELECT id, agent, name, cwd, automated, subagent, parent, first_at, last_at, changes, (
    SELECT json_array(events, ids, (SELECT group_concat(path) FROM sources WHERE id IN (SELECT value FROM json_each(files))))
    FROM (
        SELECT count(*) AS events, sum(id) AS ids, json_group_array(DISTINCT source) AS files FROM (
            SELECT id, source, at FROM prompts WHERE session = s.id
            UNION ALL SELECT id, source, at FROM calls WHERE session = s.id
        ) WHERE coalesce(at, s.last_at) BETWEEN :since AND :until
    )
) FROM sessions s WHERE project = :project AND last_at >= :since AND skip IS NULL ORDER BY id;

-- name: said
SELECT source, line, coalesce(at, :at), text, via FROM prompts
WHERE session = :session AND coalesce(at, :at) BETWEEN :since AND :until AND (:choices OR via != 'choice')
ORDER BY line, id;

-- name: replies
SELECT source, line, coalesce(at, :at), text, kind FROM replies
WHERE session = :session AND kind != 'interrupt'
    AND coalesce(at, :at) BETWEEN :since AND :until ORDER BY line, id;

-- name: calls
SELECT source, line, coalesce(at, :at), tool, kind, target, outcome, result_line, output, exit_code, denier, arguments,
    cwd, escalated
FROM calls WHERE session = :session AND coalesce(at, :at) BETWEEN :since AND :until ORDER BY id;

-- name: paths
SELECT id, path FROM sources;

-- name: texts
WITH theirs AS (SELECT id FROM sessions WHERE agent = :agent AND name = :session
                UNION SELECT s.id FROM sources f JOIN sessions s ON s.source = f.id WHERE f.path = :file)
SELECT 'owner', line, text FROM prompts WHERE session IN theirs
UNION ALL SELECT 'agent', line, text FROM replies WHERE session IN theirs
UNION ALL SELECT 'tool', result_line, output FROM calls WHERE session IN theirs AND output != '';

-- name: counts
SELECT count(*), coalesce(sum(last_at >= ? AND first_at <= ?), 0) FROM sessions
WHERE NOT subagent AND skip IS NULL AND last_at IS NOT NULL AND (
    EXISTS (SELECT 1 FROM prompts WHERE session = sessions.id)
    OR EXISTS (SELECT 1 FROM calls WHERE session = sessions.id)
    OR EXISTS (SELECT 1 FROM usage WHERE session = sessions.id)
);

-- name: newest
SELECT max(last_at) FROM sessions WHERE skip IS NULL AND last_at <= ?;

-- name: folders
SELECT cwd FROM sessions WHERE project = ? AND cwd IS NOT NULL GROUP BY cwd ORDER BY max(last_at) DESC;
