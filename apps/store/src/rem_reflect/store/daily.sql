-- name: tokens
SELECT agent, date(coalesce(e.at, s.last_at), 'unixepoch', 'localtime') AS day,
    total(input), total(cache_read), total(cache_write), total(output)
FROM usage e {events} GROUP BY agent, day ORDER BY day, agent;
