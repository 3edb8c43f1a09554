-- When a session met a lesson's check. These also cover sessions before the count started, for the baseline.
ALTER TABLE check_counts ADD COLUMN at REAL;
ALTER TABLE check_counts ADD COLUMN until REAL;
ALTER TABLE check_counts ADD COLUMN broke_at REAL;
