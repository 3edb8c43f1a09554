-- Proposals, the owner's verdicts, and what agents were shown. None of it refers to the history
-- tables, because quotes and verdicts outlive their transcripts.

CREATE TABLE proposals (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    status TEXT NOT NULL,
    source TEXT NOT NULL,
    project TEXT NOT NULL,
    scope TEXT NOT NULL,
    "trigger" TEXT NOT NULL,
    advice TEXT NOT NULL,
    signature TEXT NOT NULL,       -- JSON
    confidence REAL NOT NULL,
    score REAL NOT NULL,
    sessions INTEGER NOT NULL,
    note TEXT NOT NULL,
    created_at REAL NOT NULL,
    decided_at REAL,
    detail TEXT NOT NULL           -- JSON that belongs to the kind
);
CREATE INDEX proposals_by_status ON proposals (status, project);

CREATE TABLE evidence (
    proposal TEXT NOT NULL,
    agent TEXT NOT NULL,
    session TEXT NOT NULL,
    file TEXT NOT NULL,
    line INTEGER NOT NULL,
    speaker TEXT NOT NULL,
    quote TEXT NOT NULL,
    at REAL NOT NULL,
    UNIQUE (proposal, agent, session, line)
);

-- Append-only: an undo is a row of its own.
CREATE TABLE verdicts (
    id INTEGER PRIMARY KEY,
    proposal TEXT NOT NULL,
    verdict TEXT NOT NULL,
    at REAL NOT NULL,
    via TEXT NOT NULL,
    before TEXT NOT NULL,          -- JSON
    after TEXT NOT NULL            -- JSON
);
CREATE INDEX verdicts_by_proposal ON verdicts (proposal);

CREATE TABLE deliveries (
    proposal TEXT NOT NULL,
    agent TEXT NOT NULL,
    session TEXT NOT NULL,
    moment TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (proposal, agent, session, moment, at)
) WITHOUT ROWID;

CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    "trigger" TEXT NOT NULL,
    started_at REAL NOT NULL,
    status TEXT NOT NULL,          -- running, success, failed
    error TEXT
);
