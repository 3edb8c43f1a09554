-- name: columns
SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE m.type = 'table';

-- name: is_used
SELECT EXISTS (SELECT 1 FROM sessions) OR EXISTS (SELECT 1 FROM proposals)
    OR EXISTS (SELECT 1 FROM memories) OR EXISTS (SELECT 1 FROM slots)
    OR EXISTS (SELECT 1 FROM sends) OR EXISTS (SELECT 1 FROM runs);

-- name: values
SELECT "{column}" FROM {table} WHERE "{column}" != '';

-- name: mask
-- Two clues that differ only in a secret become one.
UPDATE OR REPLACE {table} SET "{column}" = masked("{column}")
WHERE "{column}" != '' AND "{column}" != masked("{column}");

-- name: quotes
SELECT proposal, quote FROM evidence;

-- name: proposal
UPDATE proposals SET "trigger" = ?, advice = ?, note = ?, signature = ?, detail = ? WHERE id = ?;

-- name: digests
UPDATE memories SET digest = text_digest(text) WHERE digest != text_digest(text);

-- name: indexes
DELETE FROM lesson_terms WHERE id NOT IN (SELECT id FROM proposals);
UPDATE lesson_terms
SET terms = (
    SELECT search_terms(p."trigger" || ' ' || p.advice || coalesce(' ' || json_extract(p.detail, '$.cues'), ''))
    FROM proposals p WHERE p.id = lesson_terms.id
);
DELETE FROM memory_terms;
INSERT INTO memory_terms (rowid, terms)
SELECT row, search_terms(iif(subject = spelling, text, text || ' (' || subject || ')')) FROM memories;
-- An index keeps the words of deleted rows until it is rebuilt.
INSERT INTO lesson_terms (lesson_terms) VALUES ('rebuild');
INSERT INTO memory_terms (memory_terms) VALUES ('rebuild');
DELETE FROM vectors;
