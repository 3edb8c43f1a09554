-- name: yields
SELECT agent, path, lines, bad_lines + unknown_lines, events FROM sources f
WHERE NOT gone AND NOT EXISTS (SELECT 1 FROM sessions WHERE source = f.id AND skip IS NOT NULL)
ORDER BY id DESC;

-- name: cursors
SELECT agent, name, id, path, stamp, gone, coalesce(json_extract(CAST(state AS TEXT), '$.offset'), 0) FROM sources;

-- name: skipped
SELECT agent, name FROM sessions WHERE skip IS NOT NULL;

-- name: fresh_rows
SELECT e.key, e.source, s.agent, s.name, {detail} FROM {table} e JOIN sessions s ON s.id = e.session;

-- name: stored_row
SELECT e.source, {detail} FROM {table} e JOIN sessions s ON s.id = e.session WHERE e.key = ?;

-- name: typed_prompt
SELECT line, at, text FROM prompts WHERE key = ?;

-- name: try_prompt
INSERT OR IGNORE INTO prompts (key, session, source, line, at, via, text)
SELECT ?, id, ?, ?, ?, 'history', ? FROM sessions WHERE agent = ? AND name = ?;

-- name: has_prompt
SELECT 1 FROM prompts WHERE key = ?;

-- name: rewind
UPDATE sources SET stamp = '', fingerprint = '', state = NULL WHERE id = ?;

-- name: drop_orphans
DELETE FROM {table} WHERE source = ? AND session NOT IN (SELECT id FROM sessions);

-- name: sources_read
SELECT id, agent, name, lines, id IN (SELECT source FROM sessions WHERE skip IS NOT NULL) FROM sources;

-- name: call_lines
SELECT source, line, count(*) FROM calls GROUP BY source, line;
