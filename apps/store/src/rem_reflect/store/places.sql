-- name: checkouts
SELECT root, birth, project FROM checkouts;

-- name: save_checkout
INSERT OR REPLACE INTO checkouts VALUES (?, ?, ?);

-- name: add_checkout
INSERT OR IGNORE INTO checkouts VALUES (?, ?, ?);

-- name: moves
SELECT old, new FROM project_moves;

-- name: clear_moves
DELETE FROM project_moves;

-- name: save_move
INSERT INTO project_moves VALUES (?, ?);

-- name: inherit_folder
UPDATE sessions SET (cwd, origin) = (
    SELECT cwd, origin FROM sessions p WHERE p.agent = sessions.agent AND p.name = sessions.parent
) WHERE cwd IS NULL AND parent IS NOT NULL AND skip IS NOT 'purged';

-- name: starts
SELECT cwd, origin, project, count(*) FROM sessions WHERE skip IS NULL
GROUP BY cwd, origin, project ORDER BY max(last_at);

-- name: clues
SELECT s.cwd, c.kind, c.value FROM clues c JOIN sessions s ON s.id = c.session WHERE s.cwd IS NOT NULL;

-- name: files
SELECT DISTINCT s.cwd, c.target FROM calls c JOIN sessions s ON s.id = c.session
WHERE s.cwd IS NOT NULL AND c.kind IN ('read', 'edit') AND c.outcome = 'ok';

-- name: assign
UPDATE sessions SET project = ? WHERE cwd IS ? AND origin IS ? AND skip IS NOT 'purged';

-- name: move
UPDATE OR IGNORE {table} SET project = ? WHERE project = ?;

-- name: clear_places
DELETE FROM places;

-- name: save_place
INSERT OR REPLACE INTO places VALUES (?, ?, ?);
