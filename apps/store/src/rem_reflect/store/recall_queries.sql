-- name: place
SELECT project, named FROM places WHERE place = ?;

-- name: checkout
SELECT birth, project FROM checkouts WHERE root = ?;

-- name: lessons
-- An offer has a title where other lessons have an occasion.
-- A guard keeps to its failed command until the owner puts another sentence in place of the drafted one.
-- The last column says that only Sno vouches for it. An imported lesson has a date even with no verdict.
-- The owner's own rules are those that they typed, and those that quote them.
SELECT id, iif(source = 'offer', 'it is about ', '') || "trigger", advice, signature, trial,
    json_extract(detail, '$.sno.verification.accepted') IS TRUE
    AND (decided_at IS NULL OR NOT EXISTS (SELECT 1 FROM verdicts v WHERE v.proposal = proposals.id)) FROM proposals
WHERE status IN ('accepted', 'review') AND kind = 'lesson' AND (project = ? OR scope = 'all')
AND (NOT ? OR (guard AND coalesce(json_extract(signature, '$.wrong'), json_extract(signature, '$.missing')) IS NOT NULL
    AND coalesce(json_extract(detail, '$.check') = json_extract(detail, '$.drafted_check'), TRUE)))
AND (NOT ? OR json_extract(detail, '$.told_by') IS NULL OR json_extract(detail, '$.is_from_team'))
ORDER BY source IN ('owner', 'owner-rule', 'repeated-instruction')
    OR EXISTS (SELECT 1 FROM evidence e WHERE e.proposal = proposals.id AND e.speaker = 'owner') DESC,
    score DESC, id;

-- name: pins
SELECT id FROM proposals WHERE status IN ('accepted', 'review') AND json_extract(detail, '$.pinned');

-- name: any_guard
SELECT 1 FROM proposals WHERE status IN ('accepted', 'review') AND kind = 'lesson' AND guard LIMIT 1;

-- name: any_rule
SELECT 1 FROM proposals
WHERE status IN ('accepted', 'review') AND kind = 'lesson' AND json_extract(detail, '$.check') IS NOT NULL LIMIT 1;

-- name: rules
-- A guard whose check was drafted from a failed command's signature keeps to that, which is the narrower match.
SELECT id, "trigger", advice, signature, trial,
    json_extract(detail, '$.sno.verification.accepted') IS TRUE
    AND (decided_at IS NULL OR NOT EXISTS (SELECT 1 FROM verdicts v WHERE v.proposal = proposals.id)),
    json_extract(detail, '$.check') AS sentence, guard FROM proposals
WHERE status IN ('accepted', 'review') AND kind = 'lesson' AND (project = ? OR scope = 'all')
AND sentence IS NOT NULL AND NOT (guard AND sentence IS json_extract(detail, '$.drafted_check'))
ORDER BY score DESC, id;

-- name: sentences_elsewhere
SELECT DISTINCT json_extract(detail, '$.check') AS sentence FROM proposals
WHERE status IN ('accepted', 'review') AND kind = 'lesson' AND project IS NOT ? AND scope IS NOT 'all'
AND sentence IS NOT NULL;

-- name: sharing_terms
-- A lesson's cues come inside its signature.
SELECT p.id, iif(p.source = 'offer', 'it is about ', '') || p."trigger", p.advice,
    json_patch(p.signature, json_object('cues', json_extract(p.detail, '$.cues'))), p.trial,
    json_extract(p.detail, '$.sno.verification.accepted') IS TRUE
    AND (p.decided_at IS NULL OR NOT EXISTS (SELECT 1 FROM verdicts v WHERE v.proposal = p.id))
FROM lesson_terms t CROSS JOIN proposals p ON p.id = t.id
WHERE lesson_terms MATCH ? AND p.status IN ('accepted', 'review') AND p.kind = 'lesson'
AND (p.project = ? OR p.scope = 'all') AND json_extract(p.detail, '$.told_by') IS NULL
ORDER BY t.rank;

-- name: has_owner_words
SELECT 1 FROM sqlite_master WHERE name = 'frequent_words';

-- name: frequent_words
SELECT term, share FROM frequent_words;

-- name: phrases
SELECT proposal, phrases FROM lesson_phrases WHERE proposal IN (SELECT value FROM json_each(?));

-- name: waiting
SELECT count(*), count(CASE WHEN kind IN ('offer', 'slot') OR source = 'offer' THEN 1 END) FROM proposals
WHERE status IN ('pending', 'review') AND (project = ? OR scope = 'all');

-- name: calls_since
SELECT count(c.id) FROM sessions s LEFT JOIN calls c ON c.session = s.id AND coalesce(c.at, 0) >= ?
WHERE s.agent = ? AND s.name = ? GROUP BY s.id;

-- name: memory_stamps
SELECT files FROM memory_folders WHERE folder = ?;

-- name: slots
SELECT name, trim(written || char(10) || automatic, char(10)) FROM slots
WHERE project IN (?1, ?2, '') ORDER BY project = ?1, project = ?2;

-- name: memories
SELECT id, text, category FROM memories WHERE place IN (?, '') AND standing = 'admitted' AND successor IS NULL
AND category NOT IN ('done', 'removed') ORDER BY importance DESC, said_at DESC LIMIT ?;

-- name: memories_holding
SELECT rowid FROM memory_terms WHERE memory_terms MATCH ? LIMIT ?;

-- name: memories_at
SELECT m.id, text, category FROM json_each(?) j CROSS JOIN memories m ON m.row = j.value
WHERE place IN (?, '') AND standing = 'admitted' AND successor IS NULL AND category NOT IN ('done', 'removed')
LIMIT ?;
