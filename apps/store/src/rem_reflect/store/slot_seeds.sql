-- Sessions are searched only in a store that has seeded slots, because a hook waits for this.
-- name: folder
SELECT CASE WHEN EXISTS (SELECT 1 FROM slots WHERE project GLOB 'name:*') THEN coalesce(
    (SELECT root FROM checkouts WHERE project = ?1 ORDER BY length(root), root LIMIT 1),
    (SELECT cwd FROM sessions WHERE project = ?1 AND cwd IS NOT NULL ORDER BY length(cwd), cwd LIMIT 1)
) END;
