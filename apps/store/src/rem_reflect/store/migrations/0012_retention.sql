-- Forgetting a session should not scan every hook run.

CREATE INDEX hook_runs_by_session ON hook_runs (session);
