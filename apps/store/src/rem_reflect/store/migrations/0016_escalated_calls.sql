-- The agent asked to run the call with more rights than its sandbox gives.
ALTER TABLE calls ADD COLUMN escalated INTEGER NOT NULL DEFAULT 0;
