-- name: steps
WITH own AS (SELECT id FROM sessions WHERE agent = :agent AND name = :session)
SELECT line, line, 'you: ' || text, text FROM prompts WHERE session IN own AND abs(line - :line) < 200
UNION ALL
SELECT line, result_line, iif(kind = 'shell', '$', tool) || ' ' || target, output FROM calls
WHERE session IN own AND abs(line - :line) < 200
ORDER BY 1;
