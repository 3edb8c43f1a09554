-- What is kept of Sno's replies, beside pages and proposals.

-- A page's citations that checked, so that a proposal of a later night can rest on them.
CREATE TABLE page_quotes (
    page TEXT NOT NULL,
    project TEXT NOT NULL,
    agent TEXT NOT NULL,
    session TEXT NOT NULL,
    file TEXT NOT NULL,
    line INTEGER NOT NULL,
    speaker TEXT NOT NULL,
    quote TEXT NOT NULL,
    at REAL NOT NULL,
    UNIQUE (page, agent, session, line)
);

CREATE TRIGGER quotes_of_deleted_pages AFTER DELETE ON pages
BEGIN
    DELETE FROM page_quotes WHERE page = old.id;
END;

CREATE TRIGGER page_quotes_of_skipped_sessions AFTER UPDATE OF skip ON sessions
WHEN new.skip IS NOT NULL AND old.skip IS NULL
BEGIN
    DELETE FROM page_quotes WHERE agent = new.agent AND session = new.name;
END;

CREATE TABLE read_judgments (
    trace TEXT NOT NULL,
    lesson TEXT NOT NULL,
    followed TEXT NOT NULL,
    effect TEXT NOT NULL,
    run TEXT NOT NULL,
    PRIMARY KEY (trace, lesson)
) WITHOUT ROWID;
