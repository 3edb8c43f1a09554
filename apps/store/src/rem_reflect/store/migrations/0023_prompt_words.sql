-- What the prompt hook knows of the owner's words. Each run fills both tables again.

CREATE TABLE lesson_phrases (
    proposal TEXT PRIMARY KEY,
    phrases TEXT NOT NULL          -- pairs of search terms from the lesson's evidence, with commas between
) WITHOUT ROWID;

CREATE TABLE frequent_words (
    term TEXT PRIMARY KEY,
    share REAL NOT NULL            -- of the owner's latest prompts
) WITHOUT ROWID;

-- Words do not outlive the text that they came from, whether it is purged, expires or is masked.
CREATE TRIGGER phrases_go_with_proposal AFTER DELETE ON proposals
BEGIN DELETE FROM lesson_phrases WHERE proposal = old.id; END;

CREATE TRIGGER phrases_go_with_quote AFTER DELETE ON evidence
BEGIN DELETE FROM lesson_phrases WHERE proposal = old.proposal; END;

CREATE TRIGGER phrases_go_with_masking AFTER UPDATE OF quote ON evidence
BEGIN DELETE FROM lesson_phrases WHERE proposal = old.proposal; END;

CREATE TRIGGER words_go_with_prompt AFTER DELETE ON prompts
BEGIN DELETE FROM frequent_words; END;

CREATE TRIGGER words_go_with_masking AFTER UPDATE OF text ON prompts
BEGIN DELETE FROM frequent_words; END;
