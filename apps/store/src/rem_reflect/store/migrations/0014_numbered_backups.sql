-- Backups from before this point have no number. This note tells their store from one that started empty.
INSERT OR IGNORE INTO notes SELECT 'had slots before numbered backups', 'yes' WHERE EXISTS (SELECT 1 FROM slots);
