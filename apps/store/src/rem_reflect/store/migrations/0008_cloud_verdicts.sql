-- Which of Sno's judgments a local item stands for, and the verdicts that Sno is owed.

CREATE TABLE cloud_links (judgment_id TEXT PRIMARY KEY, kind TEXT NOT NULL, local_id TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX cloud_links_by_item ON cloud_links (local_id);

CREATE TABLE cloud_verdicts (
    judgment_id TEXT PRIMARY KEY,
    item TEXT NOT NULL,
    verdict TEXT NOT NULL,
    all_projects INTEGER NOT NULL,
    acked INTEGER NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
