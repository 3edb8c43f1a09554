-- name: by_agent
WITH said AS (SELECT session, sum(via NOT IN ('denial', 'choice')) AS prompts FROM prompts e {events} GROUP BY session),
called AS (
    SELECT session, count(*) AS calls, sum(outcome = 'failed') AS failed, sum(outcome = 'denied') AS denied
    FROM calls e {events} GROUP BY session
),
used AS (
    SELECT session, sum(input) AS input, sum(cache_read) AS cache_read, sum(cache_write) AS cache_write,
        sum(output) AS output
    FROM usage e {events} GROUP BY session
)
SELECT agent, subagent, count(*), total(prompts), total(calls), total(failed), total(denied),
    total(input), total(cache_read), total(cache_write), total(output)
FROM sessions s
LEFT JOIN said ON said.session = s.id LEFT JOIN called ON called.session = s.id LEFT JOIN used ON used.session = s.id
WHERE coalesce(said.session, called.session, used.session) IS NOT NULL
GROUP BY agent, subagent ORDER BY agent;

-- A skipped session keeps no events, so it may have no time to be judged by.
-- name: skipped
SELECT agent, skip, count(*) FROM sessions s
WHERE skip IS NOT NULL AND {sessions} AND (:since IS NULL OR last_at IS NULL OR last_at >= :since)
GROUP BY agent, skip ORDER BY agent, count(*) DESC, skip;

-- name: by_model
SELECT agent, model, count(*), count(DISTINCT CASE WHEN NOT subagent THEN session END),
    total(input), total(cache_read), total(cache_write), total(output),
    total(subagent), total(subagent * output), total(output * (thinking IS NOT NULL)), sum(thinking)
FROM usage e {events} GROUP BY agent, model ORDER BY total(cache_read) DESC, total(input) DESC, agent, model;
