-- name: failed_hooks
SELECT coalesce(project, ''), agent, s.name, coalesce(e.at, last_at, 0), e.name, command,
    coalesce(CAST(exit_code AS TEXT), '')
FROM hook_runs e {events} WHERE status = 'error' AND NOT subagent;

-- name: skills_used
SELECT mark, max(at) FROM (
    SELECT e.name AS mark, coalesce(e.at, last_at, 0) AS at FROM skill_loads e {events}
    UNION ALL SELECT folder, coalesce(e.at, last_at, 0) FROM skill_loads e {events} WHERE folder IS NOT NULL
    UNION ALL SELECT skill, coalesce(e.at, last_at, 0) FROM calls e {events} WHERE skill != ''
) GROUP BY mark;

-- name: last_active
SELECT agent, max(last_at) FROM sessions WHERE skip IS NULL AND last_at IS NOT NULL GROUP BY agent;

-- name: workspaces
SELECT cwd, count(*), max(last_at) FROM sessions
WHERE skip IS NULL AND NOT subagent AND cwd IS NOT NULL AND last_at IS NOT NULL GROUP BY cwd;
