-- name: tools
SELECT tool, kind, agent, session, subagent, count(*),
    sum(outcome IS 'ok'), sum(outcome IS 'failed'), sum(outcome IS 'denied')
FROM calls e {events} GROUP BY session, tool, kind;

-- name: targets
SELECT kind, target, arguments, coalesce(e.cwd, s.cwd, ''), agent, session, subagent, 1,
    outcome IS 'ok', outcome IS 'failed', outcome IS 'denied'
FROM calls e {events} WHERE kind != 'shell' OR instr(target, '.md');

-- name: blocks
SELECT output, tool, agent, session, subagent, count(*), 0, 0, 0
FROM calls e {events} WHERE outcome = 'blocked' GROUP BY session, tool, output;

-- name: hooks
SELECT agent, e.name, event, command, count(*), sum(status = 'error'), sum(status = 'blocked'),
    sum(status = 'cancelled'), round(avg(duration_ms), 1), max(duration_ms)
FROM hook_runs e {events} GROUP BY agent, e.name, event, command
ORDER BY count(*) DESC, agent, e.name, command;

-- name: skills
SELECT skill, sum(loads), sum(calls), count(DISTINCT CASE WHEN NOT subagent THEN session END),
    sum(subagent * loads), sum(subagent * calls), max(at)
FROM (
    SELECT e.name AS skill, 1 AS loads, 0 AS calls, session, subagent, at
    FROM skill_loads e {events}
    UNION ALL SELECT skill, 0, 1, session, subagent, at FROM calls e {events} WHERE skill != ''
) GROUP BY skill ORDER BY sum(loads) DESC, sum(calls) DESC, skill;

-- name: skills_used
SELECT mark, max(at) FROM (
    SELECT e.name AS mark, coalesce(e.at, last_at, 0) AS at FROM skill_loads e {events}
    UNION ALL SELECT folder, coalesce(e.at, last_at, 0) FROM skill_loads e {events} WHERE folder IS NOT NULL
    UNION ALL SELECT skill, coalesce(e.at, last_at, 0) FROM calls e {events} WHERE skill != ''
) GROUP BY mark;

-- name: sessions
WITH said AS (SELECT session, sum(via NOT IN ('denial', 'choice')) AS prompts FROM prompts e {events} GROUP BY session),
called AS (
    SELECT session, count(*) AS calls, sum(outcome IS 'failed') AS failed FROM calls e {events} GROUP BY session
),
used AS (SELECT DISTINCT session FROM usage e {events}),
delegated AS (
    SELECT agent, parent, count(*) AS subagents, sum(calls) AS calls
    FROM sessions s LEFT JOIN called ON called.session = s.id
    WHERE subagent AND (called.session IS NOT NULL OR s.id IN used) GROUP BY agent, parent
)
SELECT s.agent, name, project, cwd, branch, first_at, last_at, coalesce(prompts, 0), coalesce(called.calls, 0),
    coalesce(subagents, 0), coalesce(d.calls, 0), coalesce(failed, 0)
FROM sessions s
LEFT JOIN said ON said.session = s.id LEFT JOIN called ON called.session = s.id
LEFT JOIN delegated d ON d.agent = s.agent AND d.parent = s.name
WHERE NOT subagent AND (coalesce(said.session, called.session) IS NOT NULL OR s.id IN used)
ORDER BY last_at DESC, name;

-- name: memory_changes
SELECT at, change, path, e.agent, e.session
FROM memory_changes e LEFT JOIN sessions s ON s.agent = e.agent AND s.name = e.session
WHERE s.skip IS NULL AND (:agent IS NULL OR e.agent = :agent) AND (:project IS NULL OR s.project = :project)
    AND (:since IS NULL OR at >= :since)
ORDER BY at DESC, path;
