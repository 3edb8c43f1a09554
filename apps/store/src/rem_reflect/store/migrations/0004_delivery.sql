-- Guards, trials, and the words by which a prompt finds its lessons.

ALTER TABLE proposals ADD COLUMN guard INTEGER NOT NULL DEFAULT 0;
ALTER TABLE proposals ADD COLUMN trial INTEGER NOT NULL DEFAULT 0;

-- `terms` is already split by `recall.terms`; the tokeniser only has to keep each term whole.
CREATE VIRTUAL TABLE lesson_terms USING fts5(
    id UNINDEXED, terms, tokenize = "unicode61 remove_diacritics 0 categories 'L* N* M* Co' tokenchars '_'"
);
