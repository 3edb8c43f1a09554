-- name: select
SELECT id, kind, status, source, project, scope, "trigger", advice, signature, confidence, score, sessions,
    note, created_at, decided_at, detail, guard, trial
FROM proposals WHERE {where} ORDER BY score DESC, id;

-- name: ids
SELECT id FROM proposals;

-- name: save
INSERT INTO proposals VALUES (
    :id, :kind, :status, :source, :project, :scope, :trigger, :advice, :signature, :confidence, :score,
    :sessions, :note, :created_at, :decided_at, :detail, :guard, :trial
) ON CONFLICT (id) DO UPDATE SET
    status = :status, source = :source, project = :project, scope = :scope, "trigger" = :trigger, advice = :advice,
    signature = :signature, confidence = :confidence, score = :score, sessions = :sessions, note = :note,
    decided_at = :decided_at, detail = :detail, guard = :guard, trial = :trial;

-- name: index
INSERT OR REPLACE INTO lesson_terms (rowid, id, terms) VALUES (?, ?, ?);

-- name: evidence
SELECT agent, session, file, line, speaker, quote, at FROM evidence WHERE proposal = ?
ORDER BY at DESC, line DESC LIMIT ?;

-- name: add_evidence
INSERT INTO evidence VALUES (?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (proposal, agent, session, line) DO UPDATE SET file = excluded.file;

-- name: move_evidence
UPDATE OR IGNORE evidence SET proposal = ? WHERE proposal = ?;

-- name: delete_evidence
DELETE FROM evidence WHERE proposal = ?;

-- name: delete
DELETE FROM proposals WHERE id = ?;

-- name: occasions
SELECT proposal, max(at) FROM evidence GROUP BY proposal, agent, session;

-- name: rate
UPDATE proposals SET score = ?, sessions = ? WHERE id = ?;

-- name: counts
SELECT status, count(*) FROM proposals GROUP BY status;

-- name: add_verdict
INSERT INTO verdicts (proposal, verdict, at, via, before, after) VALUES (?, ?, ?, ?, ?, ?);

-- name: verdicts
SELECT proposal, verdict, at, via, before, after FROM verdicts WHERE coalesce(proposal = ?, 1) ORDER BY id;
