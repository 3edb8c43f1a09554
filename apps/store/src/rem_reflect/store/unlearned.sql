-- name: by_agent
WITH last_read AS (SELECT coalesce(max(read_at), 0) AS at FROM read_entries WHERE project = :project)
SELECT s.agent,
    sum((
        SELECT count(*) FROM prompts
        WHERE session = s.id AND NOT s.automated AND NOT s.subagent AND coalesce(at, s.last_at) > last_read.at
    ) + (
        SELECT count(*) FROM calls WHERE session = s.id AND output != '' AND coalesce(at, s.last_at) > last_read.at
    )) AS events
FROM sessions s, last_read WHERE s.project = :project AND s.skip IS NULL AND s.last_at > last_read.at
GROUP BY s.agent HAVING events > 0 ORDER BY events DESC, s.agent;
