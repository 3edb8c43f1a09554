import pytest

from rem_reflect.transcripts import Prompt, SkillLoad, ToolResult, read
from support import pi_cursor_lines as t
from support.transcript_lines import jsonl
from support.transcript_tally import kept


def events(*records):
    return read("pi", jsonl(t.pi_header("s"), *records)).events


def test_only_the_owners_words_are_prompts():
    found = events(
        t.pi_message("user", '<file name="/a">\nbody\n</file>\nExplain this'),
        t.pi_entry("custom_message", customType="rem-reflect", content="Use uv", attribution="user"),
        t.pi_message("hookMessage", "Use uv", customType="rem-reflect"),
        t.pi_message("user", "Go on", attribution="agent"),
        t.pi_message("user", '<skill name="ship" location="/k/ship/SKILL.md">\nbody\n</skill>\n\nnow'),
    )
    assert [p.text for p in kept(found, Prompt)] == ["Explain this", "/skill:ship now"]
    assert [(s.name, s.folder) for s in kept(found, SkillLoad)] == [("ship", "/k/ship")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("boom\n\nWall time: 0.1 seconds\n\nCommand exited with code 2", ("failed", "boom", 2)),
        ("so far\n\nCommand aborted", ("interrupted", "", None)),
        ("[git-guard] BLOCKED", ("denied", "[git-guard] BLOCKED", None)),
    ],
)
def test_how_a_call_ended(text, expected):
    (result,) = kept(events(t.pi_call("bash", {"command": "x"}), t.pi_result(text, True)), ToolResult)
    assert (result.outcome, result.output, result.exit_code) == expected


def test_a_call_in_an_aborted_message_never_ran():
    found = events(t.pi_call("bash", {"command": "x"}, "aborted"), t.pi_result("stopped", True))
    assert [r.outcome for r in kept(found, ToolResult)] == ["cancelled"]


def test_a_skill_is_loaded_only_by_a_read_that_worked():
    found = events(
        t.pi_call("read", {"path": "skill://gone"}),
        t.pi_result("Unknown skill", True),
        t.pi_call("read", {"path": "skill://ship"}),
        t.pi_result("body", details={"resolvedPath": "/k/ship/SKILL.md"}),
    )
    assert [(s.name, s.folder) for s in kept(found, SkillLoad)] == [("ship", "/k/ship")]
