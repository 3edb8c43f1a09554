-- Which parts of which sessions a model has had, and the pages that came of it. Sessions are named as in
-- `evidence`, so that an import can mark one before it is read.

-- A version is the lines after the previous version's `through_line`.
CREATE TABLE session_versions (
    purpose TEXT NOT NULL,
    agent TEXT NOT NULL,
    session TEXT NOT NULL,
    version INTEGER NOT NULL,      -- from 1
    through_line INTEGER NOT NULL,
    outcome TEXT NOT NULL,         -- for the writer: lesson, none, refused
    run TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (purpose, agent, session, version)
) WITHOUT ROWID;

-- Calls that failed for a session as it stood at `last_at`. They are no result.
CREATE TABLE session_failures (
    purpose TEXT NOT NULL,
    agent TEXT NOT NULL,
    session TEXT NOT NULL,
    last_at REAL NOT NULL,
    tries INTEGER NOT NULL,
    PRIMARY KEY (purpose, agent, session)
) WITHOUT ROWID;

CREATE TABLE pages (
    id TEXT PRIMARY KEY,
    agent TEXT NOT NULL,
    session TEXT NOT NULL,
    lesson TEXT,                   -- the proposal that it became or was merged into
    created_at REAL NOT NULL,
    page TEXT NOT NULL             -- JSON, with the fields of a Sno page
);

CREATE TRIGGER pages_of_skipped_sessions AFTER UPDATE OF skip ON sessions
WHEN new.skip IS NOT NULL AND old.skip IS NULL
BEGIN
    DELETE FROM pages WHERE agent = new.agent AND session = new.name;
END;
