-- The rows of each kind, which other statements take as {rows}. A search does not find earlier searches.

-- name: prompt
SELECT id, session, source, line, at, text FROM prompts

-- name: reply
SELECT id, session, source, line, at, text FROM replies

-- name: command
SELECT id, session, source, line, at, target AS text FROM calls
WHERE kind = 'shell' AND NOT instr(target, 'rem-reflect search')

-- A call that ended well has output only if a pipe hid its failure.
-- name: error
SELECT id, session, source, coalesce(result_line, line) AS line, at, output AS text FROM calls
WHERE outcome IN ('failed', 'ok') AND output != '' AND NOT instr(target, 'rem-reflect search')

-- name: progress
SELECT last, (SELECT coalesce(max(id), 0) FROM {table}) FROM search_progress WHERE part = :part;

-- name: has_stale
SELECT 1 FROM search_stale LIMIT 1;

-- name: refresh
DELETE FROM history_terms WHERE rowid IN (SELECT entry FROM search_stale WHERE entry % 4 = :part);
INSERT INTO history_terms (rowid, terms) SELECT id * 4 + :part, indexed_terms(text) FROM ({rows})
WHERE id IN (SELECT entry / 4 FROM search_stale WHERE entry % 4 = :part);
DELETE FROM search_stale WHERE entry % 4 = :part;

-- name: extend
INSERT OR REPLACE INTO history_terms (rowid, terms) SELECT id * 4 + :part, indexed_terms(text) FROM ({rows})
WHERE id > :last AND id <= :next;
UPDATE search_progress SET last = :next WHERE part = :part;

-- name: clear
DELETE FROM history_terms;
INSERT INTO history_terms (history_terms) VALUES ('rebuild');
DELETE FROM search_stale;
UPDATE search_progress SET last = 0;

-- name: make_temporary
PRAGMA temp_store = MEMORY;
DROP TABLE IF EXISTS temp.unsaved_terms;
CREATE VIRTUAL TABLE temp.unsaved_terms USING fts5(
    terms, tokenize = "unicode61 remove_diacritics 0 categories 'L* N* M* Co' tokenchars '_'"
);

-- name: fill_temporary
INSERT INTO unsaved_terms (rowid, terms) SELECT id * 4 + :part, indexed_terms(text) FROM ({rows})
WHERE id IN (
    SELECT id FROM {table} WHERE id > (SELECT last FROM search_progress WHERE part = :part)
    UNION ALL SELECT entry / 4 FROM search_stale WHERE entry % 4 = :part
) AND session IN (SELECT id FROM sessions WHERE :project IS NULL OR project = :project);
