-- name: without_prompts
SELECT session, platform, sender FROM chat_senders c
WHERE NOT EXISTS (SELECT 1 FROM prompts WHERE session = c.session);
