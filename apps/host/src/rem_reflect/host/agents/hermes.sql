-- A name in braces is a column that some releases lack.

-- name: sessions
SELECT id, {source} AS source, {cwd} AS cwd, {git_branch} AS git_branch, {model} AS model,
    {model_config} AS model_config, {parent_session_id} AS parent_session_id, {started_at} AS started_at,
    {input_tokens} AS input_tokens, {cache_read_tokens} AS cache_read_tokens,
    {cache_write_tokens} AS cache_write_tokens, {output_tokens} AS output_tokens,
    {reasoning_tokens} AS reasoning_tokens, {user_id} AS user_id, {chat_type} AS chat_type,
    {session_key} AS session_key, {chat_id} AS chat_id, {thread_id} AS thread_id,
    messages, last_id, last_at, inactive
FROM sessions LEFT JOIN (
    SELECT session_id, count(*) AS messages, max(id) AS last_id, max({timestamp}) AS last_at,
        total({active} = 0) AS inactive
    FROM messages GROUP BY session_id
) AS counted ON counted.session_id = sessions.id;

-- name: rows
SELECT id AS line, role, content, {tool_calls} AS tool_calls, {tool_call_id} AS tool_call_id,
    {timestamp} AS timestamp, {active} AS active, {compacted} AS compacted, {observed} AS observed
FROM messages WHERE id IN (
    SELECT id FROM messages WHERE session_id = :session AND id >= :offset ORDER BY id LIMIT :limit
) ORDER BY id;

-- name: read_so_far
SELECT count(*), min(id), max({timestamp}) FROM messages WHERE session_id = :session AND id < :offset;
