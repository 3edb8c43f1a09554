-- What lets a command pass over work that a run has done.

-- How often one of the session's prompts or calls was changed or deleted. New rows show in their ids.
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
    mistakes INTEGER,
    calls INTEGER,
    minutes REAL,
    tokens INTEGER
) WITHOUT ROWID;

-- A cost holds only for the evidence and the fix that it was counted from.
CREATE TRIGGER cost_goes_with_proposal AFTER DELETE ON proposals
BEGIN DELETE FROM costs WHERE proposal = old.id; END;

CREATE TRIGGER cost_goes_with_signature AFTER UPDATE OF signature ON proposals
WHEN old.signature != new.signature
BEGIN DELETE FROM costs WHERE proposal = old.id; END;

CREATE TRIGGER cost_goes_with_new_quote AFTER INSERT ON evidence
BEGIN DELETE FROM costs WHERE proposal = new.proposal; END;

CREATE TRIGGER cost_goes_with_changed_quote AFTER UPDATE ON evidence
BEGIN DELETE FROM costs WHERE proposal IN (old.proposal, new.proposal); END;

CREATE TRIGGER cost_goes_with_quote AFTER DELETE ON evidence
BEGIN DELETE FROM costs WHERE proposal = old.proposal; END;

-- Few calls fail, and lessons and their costs start from those.
CREATE INDEX calls_with_output ON calls (session) WHERE output != '';
