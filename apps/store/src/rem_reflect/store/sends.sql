-- name: spent
SELECT count(*), total(coalesce(input_tokens + coalesce(output_tokens, 0), reserved_tokens)) FROM sends
WHERE day = ? AND delivered AND destination != 'sno' AND status != 'printed';

-- name: stopped
SELECT reason FROM sends WHERE day = ? AND destination = ? AND status IN ('limit', 'login', 'missing') LIMIT 1;

-- name: begin
INSERT INTO sends (at, day, run, purpose, destination, about, reserved_tokens, characters, text, status)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 'started');

-- name: finish
UPDATE sends SET status = ?, reason = ?, delivered = ?, input_tokens = ?, output_tokens = ? WHERE id = ?;

-- name: list
SELECT id, at, run, purpose, destination, about, status, reason, delivered, characters, input_tokens, output_tokens
FROM sends WHERE at >= ? AND coalesce(id = ?, 1) ORDER BY id DESC;

-- name: text
SELECT text FROM sends WHERE id = ?;

-- name: purposes
SELECT DISTINCT purpose FROM sends WHERE day = ?;
