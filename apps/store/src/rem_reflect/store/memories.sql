-- name: select
SELECT id, fact, project, scope, text, category, subject, spelling, attribute, importance, said_at, valid_from,
    valid_until, author, session, proposal, standing, successor
FROM memories WHERE {where} ORDER BY said_at, row;

-- name: save
INSERT INTO memories (
    id, fact, project, scope, text, category, subject, spelling, attribute, importance, said_at, valid_from,
    valid_until, author, session, proposal, standing, digest
) VALUES (
    :id, :fact, :project, :scope, :text, :category, :subject, :spelling, :attribute, :importance, :said_at,
    :valid_from, :valid_until, :author, :session, :proposal, :standing, :digest
) ON CONFLICT (id) DO UPDATE SET scope = :scope, text = :text, standing = :standing, digest = :digest;

-- name: index
INSERT OR REPLACE INTO memory_terms (rowid, terms) SELECT row, ? FROM memories WHERE id = ?;

-- name: retire
INSERT OR IGNORE INTO retirements VALUES (?, ?);

-- name: reopen
DELETE FROM retirements WHERE entry = ?;

-- name: settle
UPDATE memories SET successor = (
    SELECT r.successor FROM retirements r LEFT JOIN memories s ON s.id = r.successor
    WHERE r.entry = memories.id AND coalesce(s.standing, 'admitted') = 'admitted' ORDER BY s.said_at LIMIT 1
) WHERE id = :id OR id IN (SELECT entry FROM retirements WHERE successor = :id);

-- name: successors
SELECT successor FROM retirements WHERE entry = ? ORDER BY successor;

-- name: lineage
id IN (
    WITH RECURSIVE
        earlier (id) AS (SELECT ?1 UNION SELECT entry FROM retirements JOIN earlier ON successor = earlier.id),
        later (id) AS (SELECT ?1 UNION SELECT successor FROM retirements JOIN later ON entry = later.id)
    SELECT id FROM earlier UNION SELECT id FROM later
)

-- name: matching
id IN (
    SELECT m.id FROM memory_terms t CROSS JOIN memories m ON m.row = t.rowid
    WHERE memory_terms MATCH ? AND m.place IN (?, '') AND m.standing = 'admitted' ORDER BY t.rank LIMIT 128
)

-- name: holding
SELECT (SELECT count(*) FROM memory_terms WHERE memory_terms MATCH :term)
    + (SELECT count(*) FROM lesson_terms WHERE lesson_terms MATCH :term);

-- name: total
SELECT (SELECT count(*) FROM memories) + (SELECT count(*) FROM lesson_terms);

-- name: vector
SELECT vector FROM vectors WHERE digest = ?;

-- name: save_vector
INSERT OR REPLACE INTO vectors VALUES (?, ?);
