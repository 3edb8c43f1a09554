-- A name in braces is a column that some releases lack. The same file holds logins: name no other table.

-- name: version
PRAGMA user_version;

-- name: sessions
SELECT session_id, session_key, {created_at} AS created_at, {transcript_updated_at} AS updated_at,
    {spawned_by} AS spawned_by, {parent_session_key} AS parent_session_key,
    (SELECT max(seq) FROM transcript_events e WHERE e.session_id = w.session_id) AS last_seq
FROM session_windows w ORDER BY 3;

-- name: rewrites
SELECT session_id, generation FROM transcript_rewrite_watermarks;

-- name: rows
SELECT seq AS line, event_json, {event_zstd} AS event_zstd
FROM transcript_events WHERE session_id = :session AND seq >= :offset ORDER BY seq LIMIT :limit;

-- name: read_so_far
SELECT count(*), (
    SELECT hex(substr(coalesce(event_json, {event_zstd}), 1, 100))
    FROM transcript_events WHERE session_id = :session AND seq = :offset - 1
) FROM transcript_events WHERE session_id = :session AND seq < :offset;
