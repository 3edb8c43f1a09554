-- name: failed
SELECT line, coalesce(at, :at), tool, kind, target, outcome, result_line, output FROM calls
WHERE result_line = :line AND output != '' AND session IN (
    SELECT id FROM sessions WHERE agent = :agent AND name = :session
    UNION SELECT s.id FROM sources f JOIN sessions s ON s.source = f.id WHERE f.path = :file
);
