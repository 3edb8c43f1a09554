-- name: found
SELECT r.id, r.session, r.source, r.line, r.at, r.text FROM {matching}
    AND s.skip IS NULL AND (:project IS NULL OR s.project = :project) AND (:agent IS NULL OR s.agent = :agent)
    AND (:since IS NULL OR coalesce(r.at, s.last_at) >= :since)
    AND (:until IS NULL OR coalesce(r.at, s.last_at) < :until)
ORDER BY {order} LIMIT :limit;

-- name: by_terms
{index} t CROSS JOIN ({rows}) r ON r.id = t.rowid / 4 CROSS JOIN sessions s ON s.id = r.session
WHERE {index} MATCH :terms AND t.rowid % 4 = :part

-- name: by_text
sessions s CROSS JOIN ({rows}) r ON r.session = s.id WHERE instr(lower(r.text), lower(:phrase))

-- name: exact_first
instr(lower(r.text), lower(:phrase)) > 0 DESC, r.at DESC

-- name: rarest_first
t.rank

-- name: place
SELECT s.agent, s.name, s.project, s.cwd, s.subagent, s.parent, coalesce(f.path, ''), coalesce(f.gone, 1),
    f.id IS s.source AND NOT EXISTS (SELECT 1 FROM prompts WHERE session = s.id AND source = f.id AND via = 'history')
FROM sessions s LEFT JOIN sources f ON f.id = :source WHERE s.id = :session;

-- name: prompt_before
SELECT text FROM prompts WHERE session = :session AND source = :source AND line < :line ORDER BY line DESC LIMIT 1;

-- The last reply before the owner's next prompt.
-- name: reply_after
SELECT text FROM replies WHERE session = :session AND source = :source AND line > :line AND NOT EXISTS (
    SELECT 1 FROM prompts p
    WHERE p.session = :session AND p.source = :source AND p.line > :line AND p.line < replies.line
) ORDER BY line DESC LIMIT 1;

-- name: calls_from
SELECT tool, kind, target, CASE WHEN outcome = 'ok' AND output != '' THEN 'failed' ELSE outcome END, line
FROM calls WHERE session = :session AND id >= :id ORDER BY id LIMIT :limit;

-- name: latest_files
SELECT f.path FROM sessions s JOIN sources f ON f.id = s.source WHERE NOT f.gone ORDER BY s.last_at DESC LIMIT 50;
