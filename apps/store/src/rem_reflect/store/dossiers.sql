-- name: keep
INSERT OR REPLACE INTO dossiers VALUES (?, ?, ?, ?);

-- name: trim
DELETE FROM dossiers WHERE project = :project AND printed_at NOT IN (
    SELECT DISTINCT printed_at FROM dossiers WHERE project = :project ORDER BY printed_at DESC LIMIT :prints
);

-- name: get
SELECT project, dossier FROM dossiers WHERE id = ?;

-- name: last_printed
SELECT project, dossier FROM dossiers
WHERE project = :project AND printed_at = (SELECT max(printed_at) FROM dossiers WHERE project = :project)
ORDER BY rowid;

-- name: read
SELECT key, cited FROM read_entries WHERE project = ?;

-- name: mark
INSERT INTO read_entries VALUES (?, ?, ?, ?)
ON CONFLICT (project, key) DO UPDATE SET cited = max(cited, excluded.cited), read_at = excluded.read_at;

-- name: projects
SELECT project, count(*) FROM sessions WHERE skip IS NULL AND project IS NOT NULL AND NOT subagent
GROUP BY project ORDER BY count(*) DESC, project;

-- name: write_nothing
DELETE FROM dossiers WHERE 0;
