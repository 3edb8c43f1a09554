-- name: latest_prompts
SELECT p.text FROM prompts p JOIN sessions s ON s.id = p.session
WHERE p.via IN ('typed', 'queued') AND NOT s.subagent AND NOT s.automated ORDER BY p.at DESC LIMIT ?;

-- name: lessons_in_force
SELECT id FROM proposals WHERE status IN ('accepted', 'review') AND kind = 'lesson';

-- name: lesson_text
SELECT "trigger" || ' ' || advice FROM proposals WHERE id = ?;

-- name: quotes
SELECT quote FROM evidence WHERE proposal = ? AND speaker = 'owner' ORDER BY at DESC LIMIT ?;

-- name: save_phrases
INSERT OR REPLACE INTO lesson_phrases VALUES (?, ?);

-- name: words
SELECT * FROM frequent_words ORDER BY 1;

-- name: save_word
INSERT INTO frequent_words VALUES (?, ?);

-- name: clear_phrases
DELETE FROM lesson_phrases;

-- name: clear_words
DELETE FROM frequent_words;
