-- name: start
INSERT INTO runs (name, "trigger", started_at, status) VALUES (?, ?, ?, 'running');

-- name: finish
UPDATE runs SET status = ?, error = ? WHERE id = ?;

-- name: last
SELECT name, "trigger", started_at, status, error FROM runs WHERE coalesce("trigger" = ?, 1) ORDER BY id DESC LIMIT 1;
