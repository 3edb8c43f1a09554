-- name: pages
SELECT id, agent, session, lesson, created_at, page FROM pages ORDER BY id;

-- name: add_page
INSERT OR IGNORE INTO pages (id, agent, session, lesson, created_at, page) VALUES (?, ?, ?, ?, ?, ?);

-- name: add_page_quote
INSERT OR IGNORE INTO page_quotes (page, project, agent, session, file, line, speaker, quote, at)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: add_link
INSERT OR IGNORE INTO cloud_links (kind, local_id, judgment_id) VALUES (?, ?, ?);

-- name: add_owed
INSERT OR IGNORE INTO cloud_verdicts (judgment_id, item, verdict, all_projects, acked) VALUES (?, ?, ?, ?, ?);

-- name: add_shown
INSERT OR IGNORE INTO deliveries (proposal, agent, session, moment, at) VALUES (?, ?, ?, ?, ?);

-- name: add_asked
INSERT INTO session_versions (purpose, agent, session, version, through_line, outcome, run, at)
VALUES (?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (purpose, agent, session, version) DO UPDATE SET through_line = excluded.through_line
WHERE excluded.through_line > through_line;

-- name: has_proposal
SELECT 1 FROM proposals WHERE id = ?;
