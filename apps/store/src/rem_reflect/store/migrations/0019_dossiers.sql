-- Dossiers that were printed. History grows before the answer comes, so they cannot always be built again.
CREATE TABLE dossiers (
    id TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    printed_at REAL NOT NULL,
    dossier TEXT NOT NULL          -- JSON
);

-- The entries of dossiers that a model has answered.
CREATE TABLE read_entries (
    project TEXT NOT NULL,
    key TEXT NOT NULL,
    cited INTEGER NOT NULL,
    read_at REAL NOT NULL,
    -- When two projects become one, both may have read the same entry.
    PRIMARY KEY (project, key) ON CONFLICT REPLACE
) WITHOUT ROWID;

CREATE TRIGGER dossiers_of_skipped_sessions AFTER UPDATE OF skip ON sessions
WHEN new.skip != 'expired' AND old.skip IS NULL
BEGIN
    DELETE FROM dossiers WHERE project = old.project;
END;
