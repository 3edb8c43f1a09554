-- A row belongs to the source that showed it first. Only that source may change it, so a fork's
-- copy of its parent changes nothing.

-- name: find_session
SELECT id, skip FROM sessions WHERE agent = ? AND name = ?;

-- name: add_session
INSERT INTO sessions (agent, name, source) VALUES (?, ?, ?);

-- name: describe_session
UPDATE sessions SET
    cwd = coalesce(cwd, :cwd), branch = coalesce(:branch, branch), version = coalesce(:version, version),
    subagent = max(subagent, :subagent), parent = coalesce(parent, :parent),
    automated = CASE WHEN :attended THEN 0 ELSE max(automated, :automated) END,
    skip = coalesce(skip, :skip), origin = coalesce(origin, :origin)
WHERE id = :id AND skip IS NOT 'purged';

-- name: claim_session
UPDATE sessions SET source = ? WHERE id = ? AND NOT EXISTS (
    SELECT 1 FROM calls WHERE session = sessions.id
    UNION ALL SELECT 1 FROM usage WHERE session = sessions.id
    UNION ALL SELECT 1 FROM prompts WHERE session = sessions.id AND via != 'history'
);

-- A date that cannot be believed counts only in a session that has no other.
-- name: span_session
UPDATE sessions SET changes = changes + 1, (first_at, last_at) = (
    SELECT coalesce(min(at) FILTER (WHERE at BETWEEN :earliest AND :latest), min(at)),
        coalesce(max(at) FILTER (WHERE at BETWEEN :earliest AND :latest), max(at))
    FROM (
        SELECT at FROM prompts WHERE session = :id AND id > :prompts
        UNION ALL SELECT at FROM calls WHERE session = :id AND id > :calls
        UNION ALL SELECT at FROM usage WHERE session = :id AND id > :usage
        UNION ALL SELECT first_at UNION ALL SELECT last_at
    )
) WHERE id = :id;

-- For `prompt`, `reply` and `call`, the writer first tries the statement cut off at "DO UPDATE".
-- name: prompt
INSERT INTO prompts (key, session, source, line, at, via, text) VALUES (?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (key) DO UPDATE SET line = excluded.line, at = excluded.at, via = excluded.via, text = excluded.text
WHERE source = excluded.source AND (line, at, via, text) IS NOT (excluded.line, excluded.at, excluded.via, excluded.text);

-- name: has_prompt
SELECT 1 FROM prompts WHERE key = ?;

-- name: reply
INSERT INTO replies (key, session, source, line, at, kind, text) VALUES (?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (key) DO UPDATE SET line = excluded.line, at = excluded.at, kind = excluded.kind, text = excluded.text
WHERE source = excluded.source;

-- name: retract
DELETE FROM prompts WHERE key = ? AND source = ?;

-- name: call
INSERT INTO calls (
    key, session, source, line, at, tool, kind, skill, cwd, target, arguments, escalated,
    outcome, result_line, exit_code, denier, output
) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (key) DO UPDATE SET
    line = excluded.line, at = excluded.at, tool = excluded.tool, kind = excluded.kind,
    skill = excluded.skill, cwd = excluded.cwd, target = excluded.target, arguments = excluded.arguments,
    escalated = excluded.escalated, outcome = coalesce(excluded.outcome, outcome),
    result_line = coalesce(excluded.result_line, result_line),
    exit_code = CASE WHEN excluded.outcome IS NULL THEN exit_code ELSE excluded.exit_code END,
    denier = CASE WHEN excluded.outcome IS NULL THEN denier ELSE excluded.denier END,
    output = CASE WHEN excluded.outcome IS NULL THEN output ELSE excluded.output END
WHERE source = excluded.source;

-- name: rekey_call
UPDATE OR IGNORE calls SET key = ? WHERE key = ? AND at = ? AND source != ?;

-- name: result
UPDATE calls SET outcome = ?, result_line = ?, exit_code = ?, denier = ?, output = ? WHERE key = ? AND source = ?;

-- name: command
SELECT target FROM calls WHERE key = ? AND kind = 'shell';

-- name: usage
INSERT INTO usage (key, session, source, at, model, input, cache_read, cache_write, output, thinking)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (key) DO UPDATE SET
    at = excluded.at, model = excluded.model, input = excluded.input, cache_read = excluded.cache_read,
    cache_write = excluded.cache_write, output = excluded.output, thinking = excluded.thinking
WHERE source = excluded.source;

-- name: hook_run
INSERT INTO hook_runs (key, session, source, line, at, name, event, status, command, exit_code, duration_ms)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (key) DO UPDATE SET
    line = excluded.line, at = excluded.at, name = excluded.name, event = excluded.event, status = excluded.status,
    command = excluded.command, exit_code = excluded.exit_code, duration_ms = excluded.duration_ms
WHERE source = excluded.source;

-- name: skill_load
INSERT INTO skill_loads (key, session, source, line, at, name, folder) VALUES (?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (key) DO UPDATE SET line = excluded.line, at = excluded.at, name = excluded.name, folder = excluded.folder
WHERE source = excluded.source;

-- name: clue
INSERT OR IGNORE INTO clues VALUES (?, ?, ?);

-- name: sender
INSERT OR IGNORE INTO chat_senders VALUES (?, ?, ?);

-- name: last_id
SELECT coalesce(max(id), 0) FROM {table};

-- name: rekeyed
SELECT id, key FROM {table} WHERE source = :source AND id <= :last AND (session, at) IN (
    SELECT session, at FROM {table} WHERE source = :source AND id > :last
);

-- name: delete_row
DELETE FROM {table} WHERE id = ?;

-- name: delete_of_session
DELETE FROM {table} WHERE session = ?;

-- A prompt in the typed history is a copy when its session's transcript covers that moment. Old
-- entries name no session; they are copies of a prompt typed at that moment in that folder, or of
-- the same words within the hour (a queued prompt reaches the transcript late).
-- name: drop_history_copies
DELETE FROM prompts WHERE via = 'history' AND (
    EXISTS (
        SELECT 1 FROM sessions s JOIN sources f ON f.id = s.source
        WHERE s.id = prompts.session AND s.source != prompts.source AND (
            NOT f.gone OR prompts.at <= 10 + (
                SELECT max(at) FROM (
                    SELECT at FROM usage WHERE session = s.id
                    UNION ALL SELECT at FROM prompts p WHERE p.session = s.id AND p.via != 'history'
                )
            )
        )
    ) OR EXISTS (
        SELECT 1 FROM prompts twin JOIN sessions s ON s.id = twin.session
        WHERE twin.at BETWEEN prompts.at - 10 AND prompts.at + 3600 AND twin.via != 'history'
        AND s.cwd = (SELECT cwd FROM sessions WHERE id = prompts.session AND name LIKE 'history-%')
        AND (twin.text = prompts.text OR twin.at <= prompts.at + 2)
    )
);
