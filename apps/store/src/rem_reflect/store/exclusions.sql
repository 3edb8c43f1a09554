-- name: sessions
SELECT id, agent, name, cwd, coalesce(project, origin), skip FROM sessions WHERE skip IS NULL OR skip = ?;

-- name: set_skip
UPDATE sessions SET skip = ? WHERE id = ?;

-- name: forget_evidence
DELETE FROM evidence WHERE agent = ? AND session = ?
AND proposal IN (SELECT id FROM proposals WHERE decided_at IS NULL);

-- name: forget_unproven
DELETE FROM proposals WHERE decided_at IS NULL AND sessions > 0 AND id NOT IN (SELECT proposal FROM evidence);

-- name: reread
UPDATE sources SET stamp = '', fingerprint = '' WHERE id = (SELECT source FROM sessions WHERE id = ?);

-- name: skipped
SELECT agent, name, skip FROM sessions WHERE skip NOT IN ('expired', 'purged') ORDER BY id;
