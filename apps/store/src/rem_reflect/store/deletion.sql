-- What is to go is first gathered in two temporary tables.

-- name: begin
CREATE TEMP TABLE going_sessions (agent TEXT, session TEXT, PRIMARY KEY (agent, session));
CREATE TEMP TABLE going (id TEXT PRIMARY KEY);

-- name: choose
INSERT OR IGNORE INTO going_sessions
SELECT agent, name FROM sessions WHERE skip IS NOT 'purged' AND (
    name = :session OR coalesce(project, origin) = :project OR last_at < :before OR holds(cwd) OR holds(branch)
    OR (:text IS NOT NULL AND id IN (
        SELECT session FROM prompts WHERE holds(text)
        UNION ALL SELECT session FROM replies WHERE holds(text)
        UNION ALL SELECT session FROM calls
        WHERE holds(target) OR holds(arguments) OR holds(output) OR holds(cwd) OR holds(tool) OR holds(skill)
        UNION ALL SELECT session FROM hook_runs WHERE holds(command) OR holds(name)
        UNION ALL SELECT session FROM skill_loads WHERE holds(name) OR holds(folder)
        UNION ALL SELECT session FROM clues WHERE holds(value)
    ))
);
INSERT OR IGNORE INTO going_sessions
WITH RECURSIVE family (agent, name) AS (
    SELECT * FROM going_sessions
    UNION SELECT s.agent, s.name FROM sessions s JOIN family f ON s.agent = f.agent AND s.parent = f.name
) SELECT * FROM family;
-- One that had a verdict stays if its other quotes still prove it, or if only their age is at issue.
INSERT OR IGNORE INTO going
SELECT id FROM proposals p WHERE project = :project OR holds("trigger") OR holds(advice) OR holds(signature)
    OR holds(note) OR holds(detail) OR json_extract(detail, '$.offer.session') IN (SELECT session FROM going_sessions)
        AND (decided_at IS NULL OR :before IS NULL)
    OR id IN (SELECT proposal FROM verdicts WHERE holds(before) OR holds(after))
    OR (kind = 'finding' AND :memory IS NULL AND (decided_at IS NULL OR source IN ('session-friction', 'dormant-workspaces')))
    OR EXISTS (SELECT 1 FROM evidence WHERE proposal = p.id AND (agent, session) IN going_sessions) AND (
        decided_at IS NULL OR kind = 'finding' OR :before IS NULL
        AND NOT EXISTS (SELECT 1 FROM evidence WHERE proposal = p.id AND (agent, session) NOT IN going_sessions)
    );
INSERT OR IGNORE INTO going
SELECT id FROM memories WHERE project = :project OR id = :memory OR proposal IN going
    OR holds(text) OR holds(subject) OR holds(spelling)
    OR session IN (SELECT session FROM going_sessions) AND (:before IS NULL OR standing != 'admitted');
INSERT OR IGNORE INTO going SELECT proposal FROM memories WHERE id IN going AND proposal IS NOT NULL;
-- The other entries of such a proposal would be left with no verdict to follow.
INSERT OR IGNORE INTO going SELECT id FROM memories WHERE proposal IN going;

-- name: sessions
SELECT s.id, s.agent, s.name FROM going_sessions g JOIN sessions s ON s.agent = g.agent AND s.name = g.session;

-- name: going
SELECT id FROM going;

-- name: slots
SELECT project, name FROM slots WHERE project = :project OR holds(written) OR holds(automatic);

-- name: remove
UPDATE slots SET automatic = '' WHERE project IN (
    SELECT project FROM sessions WHERE (agent, name) IN going_sessions
) AND :before IS NULL;
DELETE FROM slots WHERE project = :project;
UPDATE slots SET written = without(written), automatic = without(automatic);
DELETE FROM memory_folders WHERE holds(folder) OR holds(files) OR :project IS NOT NULL;
UPDATE sessions SET skip = 'purged', cwd = NULL, branch = NULL, origin = NULL, project = NULL
WHERE (agent, name) IN going_sessions;
DELETE FROM evidence WHERE proposal IN going OR (agent, session) IN going_sessions OR holds(quote) OR holds(file);
DELETE FROM verdicts WHERE proposal IN going;
DELETE FROM proposals WHERE id IN going;
DELETE FROM lesson_terms WHERE id IN going OR id NOT IN (SELECT id FROM proposals WHERE status IN ('accepted', 'review'));
DELETE FROM deliveries WHERE proposal IN going OR (agent, session) IN going_sessions;
DELETE FROM observations WHERE proposal IN going OR (agent, session) IN going_sessions AND :before IS NULL;
DELETE FROM model_reads WHERE proposal IN going OR (agent, session) IN going_sessions AND :before IS NULL;
DELETE FROM check_counts WHERE proposal IN going OR (agent, session) IN going_sessions;
DELETE FROM observed_sessions WHERE (agent, session) IN going_sessions;
DELETE FROM pages WHERE lesson IN going OR (agent, session) IN going_sessions OR holds(page)
    OR json_extract(page, '$.project_id') = :project
    OR id IN (SELECT page FROM page_quotes WHERE (agent, session) IN going_sessions OR holds(quote));
DELETE FROM page_quotes WHERE (agent, session) IN going_sessions OR project = :project OR holds(quote);
DELETE FROM read_judgments WHERE lesson IN going;
DELETE FROM cloud_links WHERE local_id IN going;
DELETE FROM memory_changes WHERE (agent, session) IN going_sessions OR holds(path);
-- What a purged entry had retired stays retired.
DELETE FROM retirements WHERE entry IN going
    OR successor IN (SELECT id FROM memories WHERE id IN going AND standing != 'admitted');
DELETE FROM memory_terms WHERE rowid IN (SELECT row FROM memories WHERE id IN going);
DELETE FROM memories WHERE id IN going;
DELETE FROM vectors;
DELETE FROM dossiers;
DELETE FROM read_entries WHERE project = :project OR holds(project) OR holds(key);
-- A question or an upload may quote any session, lesson or memory.
UPDATE sends SET text = NULL, reason = NULL WHERE purpose NOT IN ('lesson', 'fallback', 'label') OR holds(text)
    OR holds(reason) OR about IN (SELECT session FROM going_sessions) OR :project IS NOT NULL;
UPDATE uploads SET state = 'withdrawn', request = NULL, places = NULL, response = NULL, reason = ''
WHERE state IN ('queued', 'answered') OR holds(reason);
UPDATE runs SET error = '(purged)' WHERE holds(error);
DELETE FROM checkouts WHERE project = :project OR holds(root) OR holds(project);
DELETE FROM places WHERE project = :project OR holds(place) OR holds(project);
DELETE FROM project_moves WHERE :project IN (old, new) OR holds(old) OR holds(new);
DELETE FROM notes WHERE name IN ('inferred projects', 'shown lists', 'sno accounts') OR holds(name) OR holds(value)
    OR name IN (SELECT 'judge:' || id FROM going);
INSERT OR REPLACE INTO notes VALUES ('unsettled', 'yes');
INSERT INTO lesson_terms (lesson_terms) VALUES ('rebuild');
INSERT INTO memory_terms (memory_terms) VALUES ('rebuild');
-- The next search builds its index again.
DELETE FROM history_terms;
INSERT INTO history_terms (history_terms) VALUES ('rebuild');
DELETE FROM search_stale;
UPDATE search_progress SET last = 0;

-- name: end
DROP TABLE IF EXISTS temp.going_sessions;
DROP TABLE IF EXISTS temp.going;

-- name: named
SELECT DISTINCT name FROM sessions WHERE ?1 IN (substr(name, 1, length(?1)), substr(name, -length(?1)));

-- name: old_sessions
SELECT id FROM sessions WHERE last_at < ? AND skip IS NULL;

-- name: unexpire
UPDATE sources SET stamp = '', fingerprint = ''
WHERE NOT gone AND id IN (SELECT source FROM sessions WHERE skip = 'expired' AND last_at >= :history);
UPDATE sessions SET skip = NULL
WHERE skip = 'expired' AND last_at >= :history AND source IN (SELECT id FROM sources WHERE NOT gone);

-- name: expire
UPDATE sessions SET skip = 'expired' WHERE last_at < :history AND skip IS NULL;
DELETE FROM observed_sessions WHERE (agent, session) IN (SELECT agent, name FROM sessions WHERE skip = 'expired');
DELETE FROM memory_changes WHERE at < :history;
DELETE FROM runs WHERE started_at < :history;
DELETE FROM sends WHERE at < :history;
DELETE FROM dossiers WHERE printed_at < :texts;
DELETE FROM read_entries WHERE read_at < :history;
DELETE FROM memories WHERE standing = 'parked' AND said_at < :history;
DELETE FROM memory_terms WHERE rowid NOT IN (SELECT row FROM memories);
DELETE FROM deliveries WHERE at < :texts AND proposal NOT IN (SELECT id FROM proposals);
UPDATE sends SET text = NULL WHERE at < :texts AND text IS NOT NULL;
