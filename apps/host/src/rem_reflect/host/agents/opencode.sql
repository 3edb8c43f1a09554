-- A name in braces is a column that some releases lack.

-- name: sessions
SELECT id, directory, parent_id, time_created, {version} AS version, {permission} AS permission FROM session;

-- name: sizes of message
SELECT session_id, count(*) AS messages, max(time_updated) AS updated,
    (SELECT count(*) FROM part WHERE part.session_id = message.session_id) AS parts
FROM message GROUP BY session_id;

-- name: sizes of session_message
SELECT session_id, count(*) AS messages, max(time_updated) AS updated FROM session_message GROUP BY session_id;

-- name: list of message
SELECT id, CASE WHEN json_valid(data) THEN
    json_extract(data, '$.role') = 'assistant' AND json_extract(data, '$.time.completed') IS NULL
END AS unfinished, CASE WHEN json_valid(data) THEN json_extract(data, '$.role') END AS role
FROM message WHERE session_id = :session ORDER BY time_created, id;

-- name: list of session_message
SELECT id, CASE WHEN json_valid(data) THEN
    type = 'assistant' AND json_extract(data, '$.time.completed') IS NULL
END AS unfinished, type AS role
FROM session_message WHERE session_id = :session ORDER BY {seq}, time_created, id;

-- name: row of message
SELECT id, data FROM message WHERE id = :message;

-- name: row of session_message
SELECT id, type, data FROM session_message WHERE id = :message;

-- name: parts
SELECT data FROM part WHERE message_id = :message ORDER BY id;
