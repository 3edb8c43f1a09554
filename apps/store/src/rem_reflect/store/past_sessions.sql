-- name: sessions
SELECT id, agent, name, coalesce(project, ''), coalesce(cwd, ''), CASE WHEN subagent THEN parent END, subagent, last_at
FROM sessions WHERE skip IS NULL AND last_at IS NOT NULL ORDER BY last_at DESC, id;

-- name: steps
-- On one line, the agent's prose comes before its calls, and the owner's words and the skill that they load after them.
WITH steps AS (
    SELECT CASE WHEN via IN ('denial', 'choice', 'queued') THEN 'remark' ELSE 'prompt' END AS kind, text, source, line,
        at, NULL AS outcome, '' AS tool, NULL AS cwd, key, 3 AS rank, id
    FROM prompts WHERE session = :session AND NOT :subagent
    UNION ALL SELECT 'reply', '', source, line, at, NULL, '', NULL, key, 0, id
    FROM replies WHERE session = :session AND kind = 'reply' AND NOT :subagent
    UNION ALL SELECT 'other', '', source, line, at, NULL, '', NULL, key, 2, id
    FROM replies WHERE session = :session AND kind = 'interrupt' AND NOT :subagent
    UNION ALL SELECT kind, target, source, line, at, outcome, tool, cwd, key, 1, id
    FROM calls WHERE session = :session AND kind IN ('shell', 'edit')
    UNION ALL SELECT 'other', '', source, line, at, outcome, tool, NULL, key, 1, id
    FROM calls WHERE session = :session AND kind NOT IN ('shell', 'edit') AND NOT :subagent
    UNION ALL SELECT 'skill', name, source, line, at, 'ok', '', NULL, key, 4, id
    FROM skill_loads WHERE session = :session
)
SELECT kind, text, path, line, coalesce(at, :at), outcome, tool, coalesce(cwd, :cwd), :name, sources.name, key
FROM steps JOIN sources ON sources.id = steps.source
ORDER BY min(coalesce(at, :at)) OVER (PARTITION BY source), source, line, rank, steps.id;
