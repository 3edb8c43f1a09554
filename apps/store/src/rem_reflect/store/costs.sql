-- name: saved
SELECT mistakes, calls, minutes, tokens FROM costs WHERE proposal = ?;

-- name: save
INSERT OR REPLACE INTO costs VALUES (?, ?, ?, ?, ?);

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

-- name: row_counts
SELECT (SELECT count(*) FROM calls), (SELECT count(*) FROM usage), (SELECT count(*) FROM prompts),
    (SELECT count(*) FROM costs);
