-- A memory with a proposal follows its verdicts.
-- name: decisions
SELECT proposal || ' ' || verdict || ' ' || at FROM verdicts
UNION ALL SELECT id FROM memories WHERE standing != 'parked' AND proposal IS NULL;

-- name: slots
SELECT project, name, written FROM slots WHERE written != '';

-- Copies into a restored store what the one that it replaces, `replaced`, gained from :since on.
-- name: carry_over
CREATE TEMP TABLE later AS SELECT * FROM replaced.verdicts
WHERE at >= :since AND (proposal, verdict, at) NOT IN (SELECT proposal, verdict, at FROM main.verdicts);
INSERT OR REPLACE INTO main.proposals SELECT * FROM replaced.proposals WHERE id IN (SELECT proposal FROM later);
INSERT OR IGNORE INTO main.proposals SELECT * FROM replaced.proposals WHERE created_at >= :since
AND NOT EXISTS (
    SELECT 1 FROM replaced.evidence e JOIN main.sessions s ON (s.agent, s.name) = (e.agent, e.session)
    WHERE e.proposal = proposals.id AND s.skip = 'purged'
);
INSERT OR IGNORE INTO main.evidence SELECT * FROM replaced.evidence WHERE proposal IN (SELECT id FROM main.proposals)
AND (agent, session) NOT IN (SELECT agent, name FROM main.sessions WHERE skip = 'purged');
INSERT INTO main.verdicts (proposal, verdict, at, via, before, after)
SELECT proposal, verdict, at, via, before, after FROM later ORDER BY id;
INSERT OR IGNORE INTO main.retirements SELECT * FROM replaced.retirements
WHERE successor IN (SELECT id FROM replaced.memories WHERE said_at >= :since);
INSERT OR IGNORE INTO main.slots SELECT * FROM replaced.slots WHERE edited_at >= :since;
UPDATE main.slots SET (written, author, edited_at) = (r.written, r.author, r.edited_at) FROM replaced.slots r
WHERE (r.project, r.name) = (slots.project, slots.name) AND slots.written = '' AND r.edited_at >= :since;
DROP TABLE later;
