-- name: sessions
(:agent IS NULL OR s.agent = :agent) AND (:project IS NULL OR s.project = :project)

-- name: events
JOIN sessions s ON s.id = e.session AND s.skip IS NULL AND {sessions}
    AND (:since IS NULL OR coalesce(e.at, s.last_at) >= :since)
    AND (:until IS NULL OR coalesce(e.at, s.last_at, 0) <= :until)

-- name: projects
SELECT project FROM sessions WHERE project IS NOT NULL AND skip IS NULL
UNION SELECT project FROM memories UNION SELECT project FROM slots WHERE project != ''
UNION SELECT project FROM proposals ORDER BY project;

-- name: top_folder
SELECT coalesce(
    (SELECT root FROM checkouts WHERE project = ?1 ORDER BY length(root), root LIMIT 1),
    (SELECT cwd FROM sessions WHERE project = ?1 AND cwd IS NOT NULL ORDER BY length(cwd), cwd LIMIT 1)
);

-- name: folders
SELECT DISTINCT cwd FROM sessions s WHERE cwd IS NOT NULL AND skip IS NULL AND {sessions};
