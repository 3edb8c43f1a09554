-- Like observations, these name sessions and refer to no history table, so that they outlive transcripts.

-- The sessions that a model read while it knew an accepted lesson, and so could have quoted a repeat from.
CREATE TABLE model_reads (
    proposal TEXT NOT NULL,
    agent TEXT NOT NULL,
    session TEXT NOT NULL,
    until REAL NOT NULL,           -- the time of the latest entry that it was given
    PRIMARY KEY (proposal, agent, session)
) WITHOUT ROWID;

-- What each session shows about a lesson's check, from the time that the lesson's count started.
CREATE TABLE check_counts (
    proposal TEXT NOT NULL,
    agent TEXT NOT NULL,
    session TEXT NOT NULL,
    since REAL NOT NULL,           -- when the count started; rows of an earlier count are ignored
    chances INTEGER NOT NULL,
    breaks INTEGER NOT NULL,
    PRIMARY KEY (proposal, agent, session)
) WITHOUT ROWID;
