-- The agent's words to the owner. `kind` is 'reply' (its closing words in a turn), 'question' or 'plan'.
CREATE TABLE replies (
    id INTEGER PRIMARY KEY,
    key INTEGER NOT NULL UNIQUE,
    session INTEGER NOT NULL,
    source INTEGER NOT NULL,
    line INTEGER NOT NULL,
    at REAL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX replies_by_session ON replies (session);

-- A purge before this migration could not search the replies, and left no record of its words or of its kind.
-- So where there was one, the history read so far gains no text. Its last reply may come some minutes after
-- its last stored event.
CREATE TABLE reply_floor (at REAL NOT NULL);
INSERT INTO reply_floor
SELECT min(now, coalesce((SELECT max(last_at) + 600 FROM sessions WHERE skip IS NULL), now))
FROM (SELECT CAST(strftime('%s', 'now') AS REAL) AS now)
WHERE EXISTS (SELECT 1 FROM sessions WHERE skip = 'purged');

INSERT INTO notes SELECT 'announce replies', 'yes' WHERE EXISTS (SELECT 1 FROM sessions);
