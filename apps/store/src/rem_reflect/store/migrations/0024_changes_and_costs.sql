-- What lets a command pass over work that a run has done.

-- It rises when more of the session is read, and when one of its prompts or calls is rewritten or deleted.
ALTER TABLE sessions ADD COLUMN changes INTEGER NOT NULL DEFAULT 0;

CREATE TRIGGER count_changed_prompt AFTER UPDATE ON prompts
BEGIN UPDATE sessions SET changes = changes + 1 WHERE id = old.session; END;

CREATE TRIGGER count_deleted_prompt AFTER DELETE ON prompts
BEGIN UPDATE sessions SET changes = changes + 1 WHERE id = old.session; END;

CREATE TRIGGER count_changed_call AFTER UPDATE ON calls
BEGIN UPDATE sessions SET changes = changes + 1 WHERE id = old.session; END;

CREATE TRIGGER count_deleted_call AFTER DELETE ON calls
BEGIN UPDATE sessions SET changes = changes + 1 WHERE id = old.session; END;

-- Each lesson's cost when it was last rated. With no fixed mistake, the figures are NULL.
CREATE TABLE costs (
    proposal TEXT PRIMARY KEY,
    stamp TEXT NOT NULL,           -- a digest of what it was counted from
    mistakes INTEGER,
    calls INTEGER,
    minutes REAL,
    tokens INTEGER
) WITHOUT ROWID;

CREATE TRIGGER cost_goes_with_proposal AFTER DELETE ON proposals
BEGIN DELETE FROM costs WHERE proposal = old.id; END;

-- Few calls fail, and lessons and their costs start from those.
CREATE INDEX calls_with_output ON calls (session) WHERE output != '';
