-- name: link
INSERT OR IGNORE INTO cloud_links (kind, local_id, judgment_id) VALUES (?, ?, ?);

-- name: judgment_of
SELECT max(judgment_id) FROM cloud_links WHERE local_id = ?;

-- name: all_links
SELECT kind, local_id, judgment_id FROM cloud_links ORDER BY judgment_id;

-- name: hold
INSERT INTO cloud_verdicts (judgment_id, item, verdict, all_projects, acked) VALUES (?, ?, ?, ?, ?)
ON CONFLICT (judgment_id) DO UPDATE SET
    item = excluded.item, verdict = excluded.verdict, all_projects = excluded.all_projects, acked = excluded.acked, tries = 0
WHERE (verdict, all_projects) != (excluded.verdict, excluded.all_projects);

-- name: verdicts
SELECT judgment_id, item, verdict, all_projects, acked FROM cloud_verdicts ORDER BY tries, judgment_id;

-- name: acknowledge
UPDATE cloud_verdicts SET acked = 1 WHERE (judgment_id, item, verdict, all_projects) = (?, ?, ?, ?);

-- name: count_try
UPDATE cloud_verdicts SET tries = tries + 1 WHERE judgment_id = ?;

-- name: linked_verdicts
SELECT l.local_id, max(l.judgment_id) FROM cloud_links l
GROUP BY l.local_id HAVING EXISTS (SELECT 1 FROM verdicts WHERE proposal = l.local_id);
