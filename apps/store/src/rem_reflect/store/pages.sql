-- name: save
INSERT OR REPLACE INTO pages VALUES (?, ?, ?, ?, ?, ?);
