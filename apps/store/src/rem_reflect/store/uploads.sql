-- name: add
INSERT INTO uploads (id, created_at, state, tries, reason, excluded, places, request)
VALUES (:id, :created_at, 'queued', :tries, :reason, :excluded, :places, :request);

-- name: open
SELECT id, created_at, state, tries, reason, excluded FROM uploads
WHERE state IN ('queued', 'answered') ORDER BY created_at, rowid;

-- name: taken
SELECT 1 FROM uploads WHERE id = ?;

-- name: content
SELECT request, places, response FROM uploads WHERE id = ?;

-- name: fail
UPDATE uploads SET tries = tries + ?, reason = ? WHERE id = ?;

-- name: answer
UPDATE uploads SET state = 'answered', response = ? WHERE id = ?;

-- name: end
UPDATE uploads SET state = ?, ended_at = ?, request = NULL, places = NULL, response = NULL WHERE id = ?;

-- name: abandoned
SELECT id, reason FROM uploads WHERE state = 'abandoned' AND ended_at >= ? ORDER BY ended_at;

-- name: mark_untimed
INSERT OR REPLACE INTO upload_floors
SELECT session, max(line) FROM (
    SELECT session, line FROM prompts WHERE at IS NULL
    UNION ALL SELECT session, coalesce(result_line, line) FROM calls WHERE at IS NULL
) GROUP BY session;

-- name: withheld_through
SELECT coalesce(max(line), 0) FROM (
    SELECT line FROM upload_floors WHERE session = :row
    UNION ALL SELECT line FROM prompts WHERE session = :row AND source = :source_row AND at <= :floor
    UNION ALL SELECT coalesce(result_line, line) FROM calls
    WHERE session = :row AND source = :source_row AND at <= :floor
);

-- name: written_through
SELECT coalesce(max(through_line), 0) FROM session_versions
WHERE purpose IN ('lesson', 'fallback') AND agent = ? AND session = ?;

-- name: earlier
SELECT (SELECT count(*) FROM prompts WHERE session = :row AND line <= :after_line AND via != 'choice'),
    (SELECT count(*) FROM calls WHERE session = :row);

-- name: kept
SELECT 1 FROM sessions WHERE agent = ? AND name = ? AND skip IS NULL;

-- name: usage
SELECT DISTINCT proposal, moment = 'read' FROM deliveries
WHERE agent = ? AND session = ? AND moment != 'withheld' AND at > ? ORDER BY 1;

-- name: excluded_projects
SELECT DISTINCT coalesce(project, origin) FROM sessions WHERE skip = ?;

-- name: skipped_evidence
SELECT DISTINCT e.proposal FROM evidence e JOIN sessions s ON s.agent = e.agent AND s.name = e.session
WHERE s.skip IS NOT NULL;

-- name: pages
SELECT agent, page FROM pages WHERE created_at > ? ORDER BY created_at, id;

-- name: loaded
SELECT count(*), total(v.outcome = 'fail'), total(v.outcome = 'unknown')
FROM session_versions v JOIN sessions s ON s.agent = v.agent AND s.name = v.session
WHERE v.purpose = 'upload' AND v.outcome != 'dropped' AND v.at >= :since AND v.at < :until AND s.skip IS NULL
    AND EXISTS (SELECT 1 FROM skill_loads WHERE session = s.id AND name = :skill AND line <= v.through_line);
