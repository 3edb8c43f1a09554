-- name: sessions
SELECT s.id, s.agent, s.name, CASE WHEN s.subagent THEN s.parent END, s.project, coalesce(s.cwd, ''),
    s.automated OR s.subagent, s.last_at, s.last_at || ' ' || s.project || ' ' || coalesce(f.events, 0), o.stamp
FROM sessions s LEFT JOIN sources f ON f.id = s.source
LEFT JOIN observed_sessions o ON o.agent = s.agent AND o.session = s.name
WHERE s.skip IS NULL AND s.project IS NOT NULL AND s.last_at IS NOT NULL ORDER BY s.last_at DESC;

-- An event's time is kept inside its session's span, which leaves out dates that cannot be believed.
-- name: said
SELECT line, max(first_at, min(coalesce(at, last_at), last_at)), text, via
FROM prompts p JOIN sessions s ON s.id = p.session WHERE s.id = ? AND via != 'choice' ORDER BY line, p.id;

-- name: calls
SELECT line, max(first_at, min(coalesce(at, last_at), last_at)),
    tool, kind, target, outcome, result_line, output, exit_code, denier, arguments, c.cwd,
    escalated
FROM calls c JOIN sessions s ON s.id = c.session WHERE s.id = ? ORDER BY c.id;

-- name: loads
SELECT l.session, l.name, min(coalesce(l.at, s.first_at, 0)) FROM skill_loads l JOIN sessions s ON s.id = l.session
GROUP BY 1, 2;

-- name: save
INSERT OR REPLACE INTO observations VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: save_check_met
INSERT OR REPLACE INTO check_counts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: mark_session
INSERT OR REPLACE INTO observed_sessions VALUES (?, ?, ?);

-- name: stamps
SELECT proposal, stamp FROM observed_proposals;

-- name: clear_stamps
DELETE FROM observed_proposals;

-- name: mark_proposal
INSERT INTO observed_proposals VALUES (?, ?);

-- A quoted session had the chance, even where nothing else shows it.
-- name: add_quoted
INSERT OR IGNORE INTO observations
SELECT e.proposal, e.agent, e.session, CASE WHEN s.subagent THEN coalesce(s.parent, s.name) ELSE s.name END,
    s.project = p.project, min(e.at), max(e.at), NULL, 0, NULL
FROM observed_proposals o JOIN proposals p ON p.id = o.proposal AND p.kind = 'lesson'
JOIN evidence e ON e.proposal = p.id JOIN sessions s ON s.agent = e.agent AND s.name = e.session
WHERE s.skip IS NULL AND s.project IS NOT NULL GROUP BY e.proposal, e.agent, e.session;

-- name: first_quotes
SELECT e.proposal, min(e.at) FROM proposals p JOIN evidence e ON e.proposal = p.id
JOIN sessions s ON s.agent = e.agent AND s.name = e.session
WHERE p.kind = 'lesson' AND p.status IN ('accepted', 'review') AND s.skip IS NULL GROUP BY e.proposal;

-- name: mark_read
INSERT INTO model_reads SELECT id, :agent, :session, :until FROM proposals
WHERE id IN (SELECT value FROM json_each(:known)) AND status IN ('accepted', 'review') AND created_at <= :until
ON CONFLICT (proposal, agent, session) DO UPDATE SET until = max(until, excluded.until);

-- name: forget_skipped
DELETE FROM observations WHERE EXISTS (SELECT 1 FROM sessions WHERE skip IS NOT NULL)
AND (agent, session) IN (SELECT agent, name FROM sessions WHERE skip NOT IN ('expired', 'purged'));

-- name: forget_skipped_checks
DELETE FROM check_counts WHERE (agent, session) IN (SELECT agent, name FROM sessions WHERE skip NOT IN ('expired', 'purged'));

-- A delivery on failure, or by a guard, comes after the attempt, so it is no telling beforehand.
-- name: exposures
WITH seen AS (
    SELECT agent, session, root, at, until, repeated_at, caught, worked_at FROM observations
    WHERE proposal = :id AND (home OR :everywhere)
    -- A break of the check is no repeat of the mistake in a session where the command worked.
    UNION ALL SELECT agent, session, session, at, until, CASE WHEN NOT EXISTS (
        SELECT 1 FROM observations w
        WHERE w.proposal = :id AND w.agent = c.agent AND w.root = c.session AND w.worked_at IS NOT NULL
    ) THEN broke_at END, 0, NULL FROM check_counts c
    WHERE proposal = :id AND since = :since
)
SELECT min(o.at), max(o.until), min(o.repeated_at), max(o.caught), max(o.worked_at),
    (SELECT min(d.at) FROM deliveries d WHERE d.proposal = :id AND d.agent = o.agent AND d.session = o.root
     AND d.moment IN ('session-start', 'prompt', 'read')),
    EXISTS (SELECT 1 FROM deliveries d WHERE d.proposal = :id AND d.agent = o.agent AND d.session = o.root
            AND d.moment = 'withheld'),
    min((SELECT min(e.at) FROM evidence e JOIN proposals p ON p.id = e.proposal AND p.kind = 'lesson'
         WHERE e.proposal = :id AND e.agent = o.agent AND e.session = o.session)),
    (SELECT until FROM model_reads r WHERE r.proposal = :id AND r.agent = o.agent AND r.session = o.root)
FROM seen o WHERE o.at BETWEEN :earliest AND :latest
GROUP BY o.agent, o.root;

-- name: delivered
SELECT count(DISTINCT agent || ' ' || session) FROM deliveries WHERE proposal = ? AND moment != 'withheld';

-- name: skill_at_fault
WITH erred AS (SELECT * FROM observations WHERE proposal = ? AND repeated_at >= ?)
SELECT l.name FROM erred e JOIN sessions s ON s.agent = e.agent AND s.name = e.session
JOIN skill_loads l ON l.session = s.id AND l.at <= e.repeated_at
GROUP BY l.name HAVING 2 * count(DISTINCT s.id) > (SELECT count(*) FROM erred)
ORDER BY count(DISTINCT s.id) DESC, l.name LIMIT 1;

-- name: commands
SELECT coalesce(s.project, ''), coalesce(s.cwd, ''), c.line, coalesce(c.at, 0), c.tool, c.kind, c.target, c.outcome,
    c.result_line, c.output, c.exit_code, c.denier, '', c.cwd, c.escalated
FROM sessions s JOIN calls c ON c.session = s.id
WHERE s.skip IS NULL AND c.kind = 'shell' AND instr(c.target, ?);

-- name: interventions
SELECT agent, session, moment, at FROM deliveries
WHERE proposal = ? AND moment IN ('stopped', 'guard', 'override', 'sent-back');

-- name: check_counts
SELECT coalesce(sum(chances), 0), coalesce(sum(breaks), 0) FROM check_counts
WHERE proposal = ? AND since = ? AND at <= ?;
