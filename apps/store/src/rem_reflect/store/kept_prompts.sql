-- name: with_words
SELECT id, text FROM prompts WHERE text != '';

-- name: cut
UPDATE prompts SET text = ? WHERE id = ?;

-- name: drop_replies
DELETE FROM replies;

-- A source whose reader is not today's is read again from its start.
-- name: read_again
UPDATE sources SET reader = '';
