-- Rebuilds both search indexes with `recall.stem`. `search_terms` is `recall.terms`, joined by spaces.
--
-- Hooks do not migrate, so they may search the indexes before this has run. They still find every lesson and
-- memory that shares one unchanged stem with the prompt, and they score what they find from its own text.

UPDATE lesson_terms
SET terms = (SELECT search_terms(p."trigger" || ' ' || p.advice) FROM proposals p WHERE p.id = lesson_terms.id)
WHERE id IN (SELECT id FROM proposals);

DELETE FROM memory_terms;
INSERT INTO memory_terms (rowid, terms)
SELECT row, search_terms(iif(subject = spelling, text, text || ' (' || subject || ')')) FROM memories;
