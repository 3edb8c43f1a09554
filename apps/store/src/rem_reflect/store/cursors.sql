-- name: all
SELECT id, agent, name, path, stamp, gone, reader FROM sources;

-- name: open
INSERT INTO sources (agent, name, path) VALUES (?, ?, ?)
ON CONFLICT (agent, name) DO UPDATE SET path = excluded.path, gone = 0;

-- name: one
SELECT id, fingerprint, state, events, reader FROM sources WHERE agent = ? AND name = ?;

-- name: save
UPDATE sources SET stamp = ?, fingerprint = ?, state = ?, lines = ?, bad_lines = ?, unknown_lines = ?, events = ?,
    reader = ?
WHERE id = ?;

-- name: mark_gone
UPDATE sources SET gone = 1 WHERE id = ?;
