-- name: place
SELECT project, named FROM places WHERE place = ?;

-- name: checkout
SELECT birth, project FROM checkouts WHERE root = ?;

-- name: lessons
SELECT id, "trigger", advice FROM proposals
WHERE status = 'accepted' AND kind = 'lesson' AND (project = ? OR scope = 'all') ORDER BY score DESC, id;
