-- Memories and slots. Like verdicts, they cannot be read again from any transcript.

CREATE TABLE memories (
    row INTEGER PRIMARY KEY,       -- also its row in memory_terms
    id TEXT NOT NULL UNIQUE,
    fact TEXT NOT NULL,
    project TEXT NOT NULL,
    scope TEXT NOT NULL,
    text TEXT NOT NULL,
    category TEXT NOT NULL,
    subject TEXT NOT NULL,
    spelling TEXT NOT NULL,
    attribute TEXT NOT NULL,
    importance REAL NOT NULL,
    said_at REAL NOT NULL,
    valid_from REAL,
    valid_until REAL,
    author TEXT NOT NULL,
    session TEXT NOT NULL,
    proposal TEXT,
    standing TEXT NOT NULL,
    successor TEXT,                -- follows from `retirements`; kept here so that a hook needs no join
    digest INTEGER NOT NULL,       -- of the text, to find the same words again
    place TEXT AS (iif(scope = 'all', '', project))
);
CREATE INDEX memories_by_digest ON memories (digest);
CREATE INDEX memories_by_proposal ON memories (proposal) WHERE proposal IS NOT NULL;
CREATE INDEX memories_current ON memories (place, importance DESC, said_at DESC)
WHERE standing = 'admitted' AND successor IS NULL;

-- One counts while its successor is admitted, or has been purged.
CREATE TABLE retirements (entry TEXT NOT NULL, successor TEXT NOT NULL, PRIMARY KEY (entry, successor)) WITHOUT ROWID;
CREATE INDEX retirements_by_successor ON retirements (successor);

CREATE VIRTUAL TABLE memory_terms USING fts5(
    terms, tokenize = "unicode61 remove_diacritics 0 categories 'L* N* M* Co' tokenchars '_'"
);

-- A cache for the semantic extra, by a digest of the model and the text.
CREATE TABLE vectors (digest INTEGER PRIMARY KEY, vector BLOB NOT NULL);

CREATE TABLE slots (
    project TEXT NOT NULL,         -- empty for a global slot
    name TEXT NOT NULL,
    written TEXT NOT NULL,
    automatic TEXT NOT NULL,
    read_only INTEGER NOT NULL,
    author TEXT NOT NULL,
    edited_at REAL,
    PRIMARY KEY (project, name)
) WITHOUT ROWID;
