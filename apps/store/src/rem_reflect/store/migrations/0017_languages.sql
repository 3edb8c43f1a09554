-- Rebuilds both search indexes with the roots and unaccented forms of `recall.search_terms`.
--
-- A hook that searches before this has run still finds each word as it was indexed, since a query keeps a
-- word's English stem and its own spelling among its terms.

UPDATE lesson_terms
SET terms = (SELECT search_terms(p."trigger" || ' ' || p.advice) FROM proposals p WHERE p.id = lesson_terms.id)
WHERE id IN (SELECT id FROM proposals);

DELETE FROM memory_terms;
INSERT INTO memory_terms (rowid, terms)
SELECT row, search_terms(iif(subject = spelling, text, text || ' (' || subject || ')')) FROM memories;
