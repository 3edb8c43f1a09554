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
UPDATE {table} SET project = :new WHERE project = :old;

-- A finding is recognised by a key that may have its project as a word.
-- name: rename_findings
UPDATE proposals SET signature = json_set(signature, '$.key', rtrim(replace(
    json_extract(signature, '$.key') || ' ', ' ' || :old || ' ', ' ' || :new || ' '
))) WHERE kind = 'finding' AND project = :old;

-- Where both projects have a slot of one name, it keeps what was written in each.
-- name: join_slots
UPDATE slots SET written = trim(slots.written || char(10) || other.written, char(10)),
    read_only = max(slots.read_only, other.read_only)
FROM (SELECT name, written, read_only FROM slots WHERE project = :old) AS other
WHERE slots.project = :new AND slots.name = other.name AND slots.written != other.written;

-- name: drop_joined_slots
DELETE FROM slots WHERE project = :old AND name IN (SELECT name FROM slots WHERE project = :new);

-- name: ids
SELECT origin FROM sessions UNION SELECT project FROM checkouts UNION SELECT project FROM proposals
UNION SELECT project FROM memories UNION SELECT project FROM slots;

-- A former name has a prefix, so that a hook does not take a new repository in an old folder for it.
-- name: former_names
SELECT substr(place, 5), project FROM places WHERE place GLOB 'was *';

-- name: save_former_name
INSERT OR REPLACE INTO places VALUES ('was ' || ?, ?, 0);

-- name: clear_places
DELETE FROM places;

-- name: save_place
INSERT OR REPLACE INTO places VALUES (?, ?, ?);
