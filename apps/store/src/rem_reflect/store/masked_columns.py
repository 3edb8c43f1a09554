"""How each column that can hold text is masked again, or why it is not. A test finds any that is missing."""

EVENTS = {
    "prompts": "text",
    "replies": "text",
    "calls": "target output",
    "hook_runs": "command",
    "clues": "value",
}
"""Masked by the rules alone, as reading the transcript again would."""

ARGUMENTS = {"calls": "arguments"}

TEXTS = {
    "evidence": "quote",
    "page_quotes": "quote",
    "memories": "text subject spelling attribute",
    "slots": "written automatic",
    "runs": "error",
    "sends": "reason",
    "uploads": "reason",
}
"""Made from events, so a secret that was found anywhere is masked here too."""

DOCUMENTS = {
    "verdicts": "before after",
    "pages": "page",
    "dossiers": "dossier",
    "notes": "value",
    "sends": "text",
    "uploads": "request response",
}
"""As `TEXTS`, but they may be JSON."""

PROPOSALS = {"proposals": "trigger advice note signature detail"}
"""Masked together, by `proposals.masked_again`."""

REBUILT = {
    "lesson_terms": "id terms",
    "memory_terms": "terms",
    "history_terms": "terms",
    "vectors": "vector",
    "lesson_phrases": "proposal phrases",
    "frequent_words": "term",
}
"""Indexes and caches of masked text."""

EXEMPT = {
    "calls": "tool kind outcome denier skill cwd",
    "chat_senders": "platform sender",
    "check_counts": "proposal agent session",
    "checkouts": "root birth project",
    "cloud_links": "judgment_id kind local_id",
    "cloud_verdicts": "judgment_id item verdict",
    "clues": "kind",
    "costs": "proposal stamp",
    "deliveries": "proposal agent session moment",
    "dossiers": "id project",
    "evidence": "proposal agent session file speaker",
    "hook_runs": "name event status",
    "memories": "id fact project scope category author session proposal standing successor",
    "memory_changes": "agent session change path",
    "memory_folders": "folder files",
    "migrations": "name",
    "model_reads": "proposal agent session",
    "notes": "name",
    "observations": "proposal agent session root",
    "observed_proposals": "proposal stamp",
    "observed_sessions": "agent session stamp",
    "page_quotes": "page project agent session file speaker",
    "pages": "id agent session lesson",
    "places": "place project",
    "project_moves": "old new",
    "prompts": "via",
    "proposals": "id kind status source project scope",
    "read_entries": "project key",
    "read_judgments": "trace lesson followed effect run",
    "replies": "kind",
    "retirements": "entry successor",
    "runs": "name trigger status",
    "sends": "day run purpose destination about status",
    "session_failures": "purpose agent session",
    "session_versions": "purpose agent session outcome run",
    "sessions": "agent name cwd branch version parent skip origin project",
    "skill_loads": "name folder",
    "slots": "project name author",
    "sources": "agent name path stamp fingerprint state reader",
    "uploads": "id state excluded places",
    "usage": "model",
    "verdicts": "proposal verdict via",
}
"""Ids, names, paths, digests and words from a fixed list. Rows are found by them, and they hold no free text."""
