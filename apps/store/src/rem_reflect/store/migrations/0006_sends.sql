-- Everything that left the machine, or was about to. A row is written before its call starts, which
-- is how concurrent runs share one budget.

CREATE TABLE sends (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    day TEXT NOT NULL,             -- the owner's local date
    run TEXT NOT NULL,
    purpose TEXT NOT NULL,
    destination TEXT NOT NULL,     -- a provider, or sno
    about TEXT NOT NULL,
    status TEXT NOT NULL,          -- started, answered, or the kind of failure
    reason TEXT,
    delivered INTEGER NOT NULL DEFAULT 1,  -- 0 where it is certain that nothing left
    reserved_tokens INTEGER NOT NULL,
    input_tokens INTEGER,
    output_tokens INTEGER,
    characters INTEGER NOT NULL,
    text TEXT                      -- NULL once purged or expired
);
CREATE INDEX sends_by_day ON sends (day);
