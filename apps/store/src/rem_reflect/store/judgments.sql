-- name: page
SELECT page, lesson FROM pages WHERE id = ?;

-- name: give_lesson
UPDATE pages SET lesson = ? WHERE id = ? AND lesson IS NULL;

-- name: add_quote
INSERT OR IGNORE INTO page_quotes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: quotes
SELECT project, agent, session, file, line, speaker, quote, at FROM page_quotes WHERE page = :page
UNION ALL
SELECT l.project, e.agent, e.session, e.file, e.line, e.speaker, e.quote, e.at
FROM pages p JOIN proposals l ON l.id = p.lesson JOIN evidence e ON e.proposal = l.id
WHERE p.id = :page AND NOT EXISTS (SELECT 1 FROM page_quotes WHERE page = :page);

-- name: item_of
SELECT local_id FROM cloud_links WHERE judgment_id = ?;

-- name: add_reading
INSERT OR IGNORE INTO read_judgments VALUES (?, ?, ?, ?, ?);

-- name: skipped
SELECT agent, name FROM sessions WHERE skip IS NOT NULL;
