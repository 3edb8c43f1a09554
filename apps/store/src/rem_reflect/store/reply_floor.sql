-- name: get
SELECT max(at) FROM reply_floor;

-- name: drop_below
DELETE FROM replies WHERE coalesce(at, 0) <= ?;
DELETE FROM prompts WHERE coalesce(at, 0) <= ? AND via IN ('choice', 'denial');

-- name: set_for_early_copy
INSERT INTO main.reply_floor SELECT strftime('%s', 'now')
WHERE EXISTS (SELECT 1 FROM copy.purged) AND NOT EXISTS (SELECT 1 FROM main.reply_floor)
    AND NOT EXISTS (SELECT 1 FROM copy.sqlite_master WHERE name = 'reply_floor');

-- name: take_notice
DELETE FROM notes WHERE name = 'announce replies';
