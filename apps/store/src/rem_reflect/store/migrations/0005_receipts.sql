-- What each session showed about each lesson in force. It names sessions and refers to no history
-- table, because a baseline outlives its transcripts.

CREATE TABLE observations (
    proposal TEXT NOT NULL,
    agent TEXT NOT NULL,
    session TEXT NOT NULL,
    root TEXT NOT NULL,            -- the session that it counts towards: itself, or a subagent's ancestor
    home INTEGER NOT NULL,         -- whether it ran in the project where the lesson was learned
    at REAL NOT NULL,
    until REAL NOT NULL,
    repeated_at REAL,
    caught INTEGER NOT NULL,
    worked_at REAL,
    PRIMARY KEY (proposal, agent, session)
) WITHOUT ROWID;

-- The state in which each session, and each lesson, was last observed.
CREATE TABLE observed_sessions (
    agent TEXT NOT NULL, session TEXT NOT NULL, stamp TEXT NOT NULL, PRIMARY KEY (agent, session)
) WITHOUT ROWID;
CREATE TABLE observed_proposals (proposal TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;

CREATE INDEX IF NOT EXISTS skill_loads_by_session ON skill_loads (session);
