-- Requests for Sno. A finished one keeps its row without its text, so that no run id is used twice.
CREATE TABLE uploads (
    id TEXT PRIMARY KEY,
    created_at REAL NOT NULL,
    state TEXT NOT NULL,           -- queued, answered; then applied, replaced, withdrawn or abandoned
    tries INTEGER NOT NULL DEFAULT 0,
    reason TEXT NOT NULL DEFAULT '',       -- why the last try failed
    ended_at REAL,
    excluded TEXT NOT NULL,        -- JSON: what the owner had excluded when it was built
    places BLOB,                   -- JSON: where each rendered line came from
    request BLOB,
    response BLOB
);

-- For sessions whose lines carry no time: how far each had come when uploading was allowed again.
CREATE TABLE upload_floors (session INTEGER PRIMARY KEY, line INTEGER NOT NULL);
