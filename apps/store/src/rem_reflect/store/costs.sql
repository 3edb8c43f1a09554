-- name: saved
SELECT mistakes, calls, minutes, tokens FROM costs WHERE proposal = ? AND stamp = ?;

-- name: save
INSERT OR REPLACE INTO costs VALUES (?, ?, ?, ?, ?, ?);

-- The quoted failures, each with the sessions in which `failed` looks for it.
-- name: counted_from
SELECT e.line, e.quote, s.id, s.changes FROM evidence e JOIN sessions s ON s.agent = e.agent AND s.name = e.session
WHERE proposal = :id AND speaker = 'tool'
UNION ALL
SELECT e.line, e.quote, s.id, s.changes FROM evidence e JOIN sources f ON f.path = e.file JOIN sessions s ON s.source = f.id
WHERE proposal = :id AND speaker = 'tool';

-- name: failed
SELECT id, session, source, line FROM calls
WHERE output != '' AND result_line = :line AND instr(output, :quote) AND session IN (
    SELECT id FROM sessions WHERE agent = :agent AND name = :session
    UNION SELECT s.id FROM sources f JOIN sessions s ON s.source = f.id WHERE f.path = :file
) LIMIT 1;

-- name: next_prompt
SELECT min(line) FROM prompts WHERE session = ? AND source = ? AND line > ?;

-- name: calls
SELECT line, coalesce(at, 0), tool, kind, target, outcome, result_line, output, exit_code, denier FROM calls
WHERE session = ? AND id >= ? ORDER BY id LIMIT ?;

-- name: responses
SELECT at, input + cache_write + output FROM usage WHERE session = ? AND at BETWEEN ? AND ?;

-- name: source_stamps
SELECT path, stamp, reader FROM sources ORDER BY id;

-- name: session_changes
SELECT count(*), total(changes) FROM sessions;
