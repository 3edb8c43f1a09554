import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect import sno
from support.sno_replies import cite, half, judgment, lesson, page, proposal, reading

SKILL = "/home/a/.claude/skills/testing"
CHUNK = (
    "s1.v1 chunk 1 of 1 lines 2-4\n2: user Run the tests\n"
    '3: assistant Bash {"command":"cd web && npm test"}\n'
    "4: user  tool_result Exit code 1\\nMissing script[… 9 characters omitted …]end\n"
)
CALL = {"line_start": 3, "line_end": 4, "tool": "Bash", "failed": True, "command_text": "cd web && npm test"}
TRACE = {"trace_id": "s1.v1", "session_id": "s1", "chunks": [{"text": CHUNK}], "calls": [CALL]}
REQUEST = {
    "halves": [{"sessions": [TRACE]}],
    "catalogue": [{"path": f"{SKILL}/SKILL.md", "skill_md": "text"}],
    "usage_shown": [{"session_id": "s1", "lesson_ids": ["L-p1"]}],
}
LINES = {2: (10, "owner", 1.0), 3: (11, "agent", 2.0), 4: (15, "tool", 3.0)}
PLACES = {"s1.v1": sno.TraceSource("claude-code", "s1", "s1.jsonl", "shop", LINES)}
EMPTY = {"schema_version": 1, "run_id": "r", "history_acknowledged": True, "history_links": [], "halves": []}
LOCAL = {"labeler_input_max_chars": 1, "labeler_event_window_lines": 60, "recall_timeout_ms": 10**9}
FULL = EMPTY | {
    "history_links": [{"kind": "lesson", "local_id": "L-1", "judgment_id": judgment(9)}],
    "settings_version": "1",
    "local": LOCAL,
    "halves": [
        half(pages=[page()], lessons=[lesson()], proposals=[proposal(SKILL)], read_judgments=[reading()])
    ],
}


def checked(body):
    reply = sno.check_reply("r", json.dumps(body).encode())
    return reply.bind(lambda each: sno.check_items(json.dumps(REQUEST).encode(), each, PLACES))


def items(**lists):
    return checked(EMPTY | {"halves": [half(**lists)]}).unwrap()


@pytest.mark.parametrize("stdout", [b"", b"Usage: sno rem judge", b"[]", b"\xff", b"[" * 100_000])
def test_guidance_with_exit_0_is_no_reply(stdout):
    assert "JSON" in sno.check_reply("r", stdout).failure()


@pytest.mark.parametrize(
    "change",
    [
        {"run_id": "x"},
        {"schema_version": 2},
        {"schema_version": True},
        {"halves": {}},
        {"history_links": None},
    ],
)
def test_a_wrong_envelope_is_refused(change):
    assert checked(EMPTY | change).failure()


def test_a_whole_reply_is_read_and_its_settings_are_bounded():
    found = checked(FULL).unwrap()
    assert found.skipped == []
    assert all((found.links, found.pages, found.lessons, found.edits, found.readings))
    assert found.local == LOCAL | {"labeler_input_max_chars": 10_000, "recall_timeout_ms": 5000}


@pytest.mark.parametrize(
    ("citation", "expected"),
    [
        (cite("4: user  tool_result Exit code 1\\nMissing"), [(15, "tool", "Exit code 1\nMissing")]),
        (cite("the tests\n3: assistant Bash", 2, 3), [(10, "owner", "the tests"), (11, "agent", "Bash")]),
        (cite("script[… 9 characters omitted …]end"), [(15, "tool", "script")]),
        (cite("missing script"), []),
        (cite(start=2), []),
        (cite(start=2, end=5), []),
        (cite(start=4, end=2), []),
        (cite("4: user  tool_result"), []),
        (cite(""), []),
        (cite(trace="other.v1"), []),
    ],
)
def test_a_citation_becomes_the_words_that_were_said(citation, expected):
    [found] = items(lessons=[lesson(evidence=[citation])]).lessons
    assert [(each.line, each.speaker, each.quote) for each in found.quotes.evidence] == expected
    assert bool(found.quotes.unproven) == (not expected)


def test_only_a_first_citation_in_a_failed_call_gives_a_signature():
    failed, said = items(lessons=[lesson(), lesson(evidence=[cite("the tests", 2), cite()])]).lessons
    assert (failed.signature.program, failed.signature.error) == (("npm", "test"), "Missing script")
    assert not said.signature.program


@pytest.mark.parametrize("bad", ["--all-projects", "-x", "a b", "a\n", "", "../a", "a" * 101, 7])
def test_a_malformed_id_skips_only_its_item(bad):
    found = items(
        lessons=[lesson() | {"judgment_id": bad}, lesson(lesson_id=bad), lesson(lesson_id="L-good")]
    )
    assert [each.id for each in found.lessons] == ["L-good"]
    assert len(found.skipped) == 2


def test_text_is_redacted_visible_and_capped():
    secret = "ghp_" + "aB3dE6gH9j" * 3 + "kL2mN5"
    given = lesson(advice=f"Use \x1b[2J{secret}\ud800", novel=[f"{secret} " + "word " * 9000], count=99)
    [found] = items(lessons=[given]).lessons
    assert secret not in repr(found)
    assert "\x1b" not in found.advice
    assert len(found.fields["novel"][0]) == 8000
    assert "count" not in found.fields


@pytest.mark.parametrize(
    "lists",
    [
        {"proposals": [proposal(f"{SKILL}/../../../.ssh")]},
        {"proposals": [proposal(SKILL, **{"class": "SKILL_DEFECT"})]},
        {"proposals": [proposal(SKILL, line=" ")]},
        {"proposals": [proposal(SKILL, surprise=1)]},
        {"read_judgments": [reading(lesson_id="L-never-shown")]},
        {"read_judgments": [reading(line=2, quote="never said")]},
        {"pages": None},
    ],
)
def test_what_the_request_does_not_bear_out_is_skipped(lists):
    found = items(**lists)
    assert (found.edits, found.readings, len(found.skipped)) == ([], [], 1)


def paths(value, path=()):
    members = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for name, each in members:
        yield (*path, name)
        yield from paths(each, (*path, name))


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)


@given(st.sampled_from(list(paths(FULL))), ANY_JSON)
def test_no_value_anywhere_raises_or_spoils_another_item(path, value):
    parent = body = json.loads(json.dumps(FULL))
    for name in path[:-1]:
        parent = parent[name]
    parent[path[-1]] = value
    found = checked(body).value_or(None)
    if len(path) > 3:
        assert sum(map(len, (found.pages, found.lessons, found.edits, found.readings))) >= 3
