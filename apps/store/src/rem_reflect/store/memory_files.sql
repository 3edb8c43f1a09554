-- name: snapshot
SELECT files FROM memory_folders WHERE folder = ?;

-- name: save
INSERT OR REPLACE INTO memory_folders VALUES (?, ?);

-- name: change
INSERT INTO memory_changes VALUES (?, ?, ?, ?, ?);
