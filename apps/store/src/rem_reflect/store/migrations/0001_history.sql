-- What was read from transcripts. Times are Unix seconds. A `key` is a 64-bit hash of the agent
-- and the event's own key; its uniqueness is what counts copied history once.

CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    agent TEXT NOT NULL,
    name TEXT NOT NULL,            -- stays the same when the agent moves or compresses the file
    path TEXT NOT NULL,
    stamp TEXT NOT NULL DEFAULT '',        -- changes whenever the source does
    fingerprint TEXT NOT NULL DEFAULT '',  -- of what was read, to tell an append from a rewrite
    state BLOB,                    -- the reader's
    lines INTEGER NOT NULL DEFAULT 0,
    bad_lines INTEGER NOT NULL DEFAULT 0,
    unknown_lines INTEGER NOT NULL DEFAULT 0,
    events INTEGER NOT NULL DEFAULT 0,
    gone INTEGER NOT NULL DEFAULT 0,
    UNIQUE (agent, name)
);

CREATE INDEX sources_by_path ON sources (path);

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY,
    agent TEXT NOT NULL,
    name TEXT NOT NULL,
    source INTEGER NOT NULL,
    cwd TEXT,
    branch TEXT,
    version TEXT,
    subagent INTEGER NOT NULL DEFAULT 0,
    parent TEXT,
    automated INTEGER NOT NULL DEFAULT 0,
    skip TEXT,                     -- why nothing of it is kept
    origin TEXT,                   -- the project, where that was certain when the session was first read
    project TEXT,                  -- after inference, changed remotes and the owner's settings
    first_at REAL,
    last_at REAL,
    UNIQUE (agent, name)
);
CREATE INDEX sessions_by_project ON sessions (project, last_at);
CREATE INDEX sessions_by_source ON sessions (source);

CREATE TABLE prompts (
    id INTEGER PRIMARY KEY,
    key INTEGER NOT NULL UNIQUE,
    session INTEGER NOT NULL,
    source INTEGER NOT NULL,
    line INTEGER NOT NULL,
    at REAL,
    via TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX prompts_by_session ON prompts (session);
CREATE INDEX prompts_by_time ON prompts (at);

CREATE TABLE calls (
    id INTEGER PRIMARY KEY,
    key INTEGER NOT NULL UNIQUE,
    session INTEGER NOT NULL,
    source INTEGER NOT NULL,
    line INTEGER NOT NULL,
    at REAL,
    tool TEXT NOT NULL,
    kind TEXT NOT NULL,
    outcome TEXT,                  -- NULL where no result was recorded
    result_line INTEGER,
    exit_code INTEGER,
    denier TEXT,
    skill TEXT,
    cwd TEXT,
    target TEXT NOT NULL,
    arguments TEXT NOT NULL,
    output TEXT NOT NULL
);
CREATE INDEX calls_by_session ON calls (session);

CREATE TABLE usage (
    id INTEGER PRIMARY KEY,
    key INTEGER NOT NULL UNIQUE,
    session INTEGER NOT NULL,
    source INTEGER NOT NULL,
    at REAL,
    model TEXT NOT NULL,
    input INTEGER NOT NULL,
    cache_read INTEGER NOT NULL,
    cache_write INTEGER NOT NULL,
    output INTEGER NOT NULL,
    thinking INTEGER
);
CREATE INDEX usage_by_session ON usage (session);

CREATE TABLE hook_runs (
    id INTEGER PRIMARY KEY,
    key INTEGER NOT NULL UNIQUE,
    session INTEGER NOT NULL,
    source INTEGER NOT NULL,
    line INTEGER NOT NULL,
    at REAL,
    name TEXT NOT NULL,
    event TEXT NOT NULL,
    status TEXT NOT NULL,
    command TEXT NOT NULL,
    exit_code INTEGER,
    duration_ms INTEGER
);

CREATE TABLE skill_loads (
    id INTEGER PRIMARY KEY,
    key INTEGER NOT NULL UNIQUE,
    session INTEGER NOT NULL,
    source INTEGER NOT NULL,
    line INTEGER NOT NULL,
    at REAL,
    name TEXT NOT NULL,
    folder TEXT
);

-- What commands showed about their repository: its remote, its worktrees.
CREATE TABLE clues (
    session INTEGER NOT NULL,
    kind TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (session, kind, value)
) WITHOUT ROWID;

-- Checkouts seen on disk. `birth` tells a changed remote from another repository in the same folder.
CREATE TABLE checkouts (root TEXT PRIMARY KEY, birth TEXT NOT NULL, project TEXT NOT NULL) WITHOUT ROWID;

-- Projects whose remote changed.
CREATE TABLE project_moves (old TEXT PRIMARY KEY, new TEXT NOT NULL) WITHOUT ROWID;

-- For hooks, which read no settings: the project that a folder, or a project's own id, stands for.
CREATE TABLE places (place TEXT PRIMARY KEY, project TEXT NOT NULL, named INTEGER NOT NULL) WITHOUT ROWID;

CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
