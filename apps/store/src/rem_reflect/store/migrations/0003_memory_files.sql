-- The agents' own memory files, as the Stop hook last saw them, and how they changed.

CREATE TABLE memory_folders (folder TEXT PRIMARY KEY, files TEXT NOT NULL) WITHOUT ROWID;  -- JSON: name to stamp

CREATE TABLE memory_changes (
    agent TEXT NOT NULL,
    session TEXT NOT NULL,
    at REAL NOT NULL,
    change TEXT NOT NULL,          -- created, modified, deleted
    path TEXT NOT NULL
);
