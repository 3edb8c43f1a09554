-- name: get
SELECT max(at) FROM reply_floor;

-- name: drop_below
DELETE FROM replies WHERE coalesce(at, 0) <= ?;
DELETE FROM prompts WHERE coalesce(at, 0) <= ? AND via IN ('choice', 'denial');
