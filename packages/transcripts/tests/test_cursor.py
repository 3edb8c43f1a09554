from datetime import datetime

import pytest

from rem_reflect.transcripts import Prompt, Reply, SessionInfo, ToolCall, read
from support import pi_cursor_lines as t
from support.transcript_lines import jsonl
from support.transcript_tally import kept


def events(*records, name="my-repo/s"):
    return read("cursor", jsonl(*records), name=name, whole=True).events


def test_cursors_own_messages_and_marks_are_left_out():
    found = events(
        t.cursor_user("Fix it"),
        t.cursor_call("ApplyPatch", "*** Begin Patch\n*** Update File: a.py\n", "Done.\n\n[REDACTED]"),
        t.cursor_user("Briefly inform the user about the task result."),
    )
    at = datetime.fromisoformat("2026-03-02T15:01-05:00").timestamp()
    assert [(p.text, p.at) for p in kept(found, Prompt)] == [("Fix it", at)]
    assert [r.text for r in kept(found, Reply)] == ["Done."]
    assert [(c.kind, c.target, c.at) for c in kept(found, ToolCall)] == [("edit", "a.py", at)]


@pytest.mark.parametrize(
    ("path", "cwd"),
    [("/my/repo/a", "/my/repo"), ("/my_repo", "/my_repo"), ("/my/repo-2/a", None), ("my/repo/a", None)],
)
def test_the_folder_is_recovered_from_a_path_that_matches_the_slug(path, cwd):
    assert kept(events(t.cursor_call("Read", {"path": path})), SessionInfo)[0].cwd == cwd


def test_undated_conversations_that_open_alike_stay_apart():
    opening = t.cursor_user("Use uv", None)
    assert len(kept(events(opening, name="a") + events(opening, name="b"), Prompt)) == 2


def test_the_plain_text_form():
    text = (
        "\ufeffuser:\n<user_query>\nCheck\nuser:\n</user_query>\n\nassistant:\n[Thinking] hm\n\nLooking.\n"
        "[Tool call] Shell\n  command: ls\npwd\n  description: List\n\n[Tool result] Shell\n\nDone."
    )
    found = read("cursor-text", text.replace("\n", "\r\n").encode(), name="s", whole=True, final=True).events
    assert [p.text for p in kept(found, Prompt)] == ["Check\nuser:"]
    assert [(c.target, c.line) for c in kept(found, ToolCall)] == [("ls\npwd", 11)]
    assert [r.text for r in kept(found, Reply)] == ["Looking.", "Done."]
