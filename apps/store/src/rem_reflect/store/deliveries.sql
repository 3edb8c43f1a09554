-- name: add
INSERT OR IGNORE INTO deliveries VALUES (?, ?, ?, ?, ?);

-- name: counts
SELECT proposal, moment = 'read', count(DISTINCT agent || ' ' || session) FROM deliveries
WHERE moment != 'withheld' GROUP BY 1, 2;
