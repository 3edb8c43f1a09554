-- name: by_agent
WITH said AS (SELECT session, sum(via != 'denial') AS prompts FROM prompts GROUP BY session),
called AS (
    SELECT session, count(*) AS calls, sum(outcome = 'failed') AS failed, sum(outcome = 'denied') AS denied
    FROM calls GROUP BY session
),
used AS (
    SELECT session, sum(input) AS input, sum(cache_read) AS cache_read, sum(cache_write) AS cache_write,
        sum(output) AS output
    FROM usage GROUP BY session
)
SELECT agent, subagent, count(*), total(prompts), total(calls), total(failed), total(denied),
    total(input), total(cache_read), total(cache_write), total(output)
FROM sessions s
LEFT JOIN said ON said.session = s.id LEFT JOIN called ON called.session = s.id LEFT JOIN used ON used.session = s.id
WHERE coalesce(said.session, called.session, used.session) IS NOT NULL
GROUP BY agent, subagent ORDER BY agent;
