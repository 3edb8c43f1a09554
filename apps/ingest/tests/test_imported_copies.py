import pytest

from rem_reflect.store import database, imported_copies
from rem_reflect.transcripts import Prompt, read
from support.transcript_lines import codex_event, codex_header, jsonl
from support.transcript_tally import kept

ORIGINAL = ("claude-code", "/repo", "typed")
COPY = ("codex", "/repo", "imported")


def test_only_the_owners_part_of_imported_turns_is_marked_as_imported():
    data = jsonl(
        codex_header(),
        codex_event("task_started", turn_id="external-import-turn-1"),
        codex_event("user_message", message="Use tabs.\n\n[external unsupported block: image]"),
        codex_event("task_started", turn_id="external-import-turn-2"),
        codex_event("user_message", message="[Request interrupted by user]"),
        codex_event("task_started", turn_id="3"),
        codex_event("user_message", message="Go on."),
    )
    found = [(prompt.text, prompt.via) for prompt in kept(read("codex", data).events, Prompt)]
    assert found == [("Use tabs.", "imported"), ("Go on.", "typed")]


@pytest.mark.parametrize(
    ("sessions", "left"),
    [
        ([ORIGINAL, COPY], ["typed"]),
        ([COPY, ORIGINAL], ["typed"]),
        ([COPY], ["imported"]),
        ([COPY, COPY], ["imported"]),
        ([("claude-code", "/other", "typed"), COPY], ["typed", "imported"]),
    ],
)
def test_an_imported_prompt_counts_once(tmp_path, sessions, left):
    db = database.connect(str(tmp_path))
    for row, (agent, cwd, via) in enumerate(sessions, 1):
        db.execute(
            "INSERT INTO sessions (id, agent, name, source, cwd) VALUES (?, ?, ?, 1, ?)",
            (row, agent, row, cwd),
        )
        db.execute(
            "INSERT INTO prompts (key, session, source, line, via, text) VALUES (?, ?, 1, 1, ?, 'Use tabs.')",
            (row, row, via),
        )
    imported_copies.drop(db)
    assert [via for (via,) in db.execute("SELECT via FROM prompts ORDER BY id")] == left
    db.close()
