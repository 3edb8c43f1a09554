-- name: open
SELECT s.id, s.agent, s.name, s.project, coalesce(s.cwd, ''), s.automated, s.last_at, f.id, f.name, f.path,
    coalesce(max(v.version), 0) + 1, coalesce(max(v.through_line), 0),
    coalesce((
        SELECT tries FROM session_failures x
        WHERE x.purpose = :purpose AND x.agent = s.agent AND x.session = s.name AND x.last_at = s.last_at
    ), 0),
    iif(s.origin GLOB 'dir:*', NULL, coalesce((SELECT new FROM project_moves WHERE old = s.origin), s.origin))
FROM sessions s JOIN sources f ON f.id = s.source
LEFT JOIN session_versions v ON v.purpose = :purpose AND v.agent = s.agent AND v.session = s.name
WHERE s.last_at BETWEEN :since AND :until AND NOT s.subagent AND s.skip IS NULL AND s.project IS NOT NULL
    AND NOT f.gone
GROUP BY s.id
HAVING EXISTS (
    SELECT 1 FROM prompts WHERE session = s.id AND source = f.id AND via != 'history'
    UNION ALL SELECT 1 FROM calls WHERE session = s.id AND source = f.id
)
ORDER BY s.last_at DESC, s.id;

-- name: said
SELECT line, coalesce(at, :last_at), text, via FROM prompts
WHERE session = :row AND source = :source_row AND line > :after_line AND via != 'choice' ORDER BY line, id;

-- name: calls
SELECT line, coalesce(at, :last_at), tool, kind, target, outcome, result_line, output, exit_code, denier FROM calls
WHERE session = :row AND source = :source_row AND coalesce(result_line, line) > :after_line ORDER BY id;

-- name: skills
SELECT name, folder FROM skill_loads WHERE session = ? GROUP BY name ORDER BY max(line) DESC;

-- name: close
INSERT OR REPLACE INTO session_versions VALUES (?, ?, ?, ?, ?, ?, ?, ?);

-- name: forget_failures
DELETE FROM session_failures WHERE purpose = ? AND agent = ? AND session = ?;

-- name: fail
INSERT OR REPLACE INTO session_failures VALUES (?, ?, ?, ?, ?);
