-- The index of `search`, which fills it. An entry's rowid is 4 times its row's id, plus 0 for a prompt,
-- 1 for a reply, 2 for a command and 3 for an error.
CREATE VIRTUAL TABLE history_terms USING fts5(
    terms, tokenize = "unicode61 remove_diacritics 0 categories 'L* N* M* Co' tokenchars '_'"
);
-- For each of those four parts, the id up to which it is indexed. So a new row costs `collect` nothing.
CREATE TABLE search_progress (part INTEGER PRIMARY KEY, last INTEGER NOT NULL);
INSERT INTO search_progress VALUES (0, 0), (1, 0), (2, 0), (3, 0);
-- Entries whose rows changed after they were indexed.
CREATE TABLE search_stale (entry INTEGER PRIMARY KEY);

-- SQLite uses the highest ids again once they are deleted, so a deletion moves the progress back.
CREATE TRIGGER search_deleted_prompts AFTER DELETE ON prompts
WHEN old.id <= (SELECT max(last) FROM search_progress WHERE part IN (0))
BEGIN
    DELETE FROM history_terms WHERE rowid = old.id * 4 + 0;
    UPDATE search_progress SET last = min(last, (SELECT coalesce(max(id), 0) FROM prompts)) WHERE part IN (0);
END;
CREATE TRIGGER search_changed_prompts AFTER UPDATE OF text ON prompts
WHEN old.id <= (SELECT max(last) FROM search_progress WHERE part IN (0))
    AND (old.text) IS NOT (new.text)
BEGIN
    INSERT INTO search_stale SELECT old.id * 4 + part FROM search_progress
    WHERE part IN (0) AND old.id * 4 + part NOT IN search_stale;
END;
CREATE TRIGGER search_deleted_replies AFTER DELETE ON replies
WHEN old.id <= (SELECT max(last) FROM search_progress WHERE part IN (1))
BEGIN
    DELETE FROM history_terms WHERE rowid = old.id * 4 + 1;
    UPDATE search_progress SET last = min(last, (SELECT coalesce(max(id), 0) FROM replies)) WHERE part IN (1);
END;
CREATE TRIGGER search_changed_replies AFTER UPDATE OF text ON replies
WHEN old.id <= (SELECT max(last) FROM search_progress WHERE part IN (1))
    AND (old.text) IS NOT (new.text)
BEGIN
    INSERT INTO search_stale SELECT old.id * 4 + part FROM search_progress
    WHERE part IN (1) AND old.id * 4 + part NOT IN search_stale;
END;
CREATE TRIGGER search_deleted_calls AFTER DELETE ON calls
WHEN old.id <= (SELECT max(last) FROM search_progress WHERE part IN (2, 3))
BEGIN
    DELETE FROM history_terms WHERE rowid = old.id * 4 + 2;
    DELETE FROM history_terms WHERE rowid = old.id * 4 + 3;
    UPDATE search_progress SET last = min(last, (SELECT coalesce(max(id), 0) FROM calls)) WHERE part IN (2, 3);
END;
CREATE TRIGGER search_changed_calls AFTER UPDATE OF kind, target, outcome, output ON calls
WHEN old.id <= (SELECT max(last) FROM search_progress WHERE part IN (2, 3))
    AND (old.kind, old.target, old.outcome, old.output) IS NOT (new.kind, new.target, new.outcome, new.output)
BEGIN
    INSERT INTO search_stale SELECT old.id * 4 + part FROM search_progress
    WHERE part IN (2, 3) AND old.id * 4 + part NOT IN search_stale;
END;
