-- name: select
SELECT project, name, written, automatic, read_only, author, edited_at FROM slots
WHERE :project IS NULL OR project IN (:project, '') ORDER BY project, name;

-- name: save
INSERT OR REPLACE INTO slots VALUES (?, ?, ?, ?, ?, ?, ?);

-- name: delete
DELETE FROM slots WHERE project = ? AND name = ?;

-- name: session
SELECT id FROM sessions WHERE agent = ? AND name = ? AND skip IS NULL AND NOT subagent;

-- Earlier prompts were seen at the end of their own turns.
-- name: prompts
SELECT text FROM (
    SELECT id, text FROM prompts WHERE session = ? AND via != 'choice' ORDER BY id DESC LIMIT 20
) ORDER BY id;

-- One pass, since a long session has many thousands of calls.
-- name: calls
SELECT count(*) FILTER (WHERE kind = 'shell'), count(*) FILTER (WHERE outcome = 'failed'),
    json_group_array(json_array(id, kind, tool, iif(kind = 'edit', target, arguments)))
        FILTER (WHERE kind IN ('edit', 'other') AND coalesce(outcome, 'ok') = 'ok')
FROM calls WHERE session = ?;
