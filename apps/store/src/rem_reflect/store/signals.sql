-- name: failed_hooks
SELECT coalesce(project, ''), agent, s.name, coalesce(e.at, last_at, 0), e.name, command,
    coalesce(CAST(exit_code AS TEXT), '')
FROM hook_runs e {events} WHERE status = 'error' AND NOT subagent;

-- name: last_active
SELECT agent, max(last_at) FROM sessions WHERE skip IS NULL AND last_at BETWEEN ? AND ? GROUP BY agent;

-- name: workspaces
SELECT cwd, count(*), max(last_at) FROM sessions
WHERE skip IS NULL AND NOT subagent AND cwd IS NOT NULL AND last_at BETWEEN ? AND ? GROUP BY cwd;
