-- name: select
SELECT project, name, written, automatic, read_only, author, edited_at FROM slots
WHERE :project IS NULL OR project IN (:project, '') ORDER BY project, name;

-- name: save
INSERT OR REPLACE INTO slots VALUES (?, ?, ?, ?, ?, ?, ?);

-- name: delete
DELETE FROM slots WHERE project = ? AND name = ?;

-- name: session
SELECT id FROM sessions WHERE agent = ? AND name = ? AND skip IS NULL AND NOT subagent;

-- name: prompts
SELECT text FROM prompts WHERE session = ? AND (text LIKE '%todo%' OR text LIKE '%to-do%') ORDER BY id;

-- name: calls
SELECT kind, tool, iif(kind = 'edit', target, arguments) FROM calls
WHERE session = ? AND kind IN ('edit', 'other') AND coalesce(outcome, 'ok') = 'ok' ORDER BY id;

-- name: counts
SELECT coalesce(sum(kind = 'shell'), 0), coalesce(sum(outcome IS 'failed'), 0) FROM calls WHERE session = ?;
