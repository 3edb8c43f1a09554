import pytest

from rem_reflect.transcripts import Prompt, Retracted, SessionInfo, SkillLoad, ToolCall, ToolResult, read_rows
from support.session_rows import compacted, hermes_call, hermes_rows


def found(kind, rows, **session):
    events = read_rows("hermes", {"id": "s"} | session, enumerate(rows, 1)).events
    return [event for event in events if isinstance(event, kind)]


def said(rows, **session):
    standing = {}
    for event in found(Prompt | Retracted, rows, **session):
        standing.pop(event.key, None)
        if isinstance(event, Prompt):
            standing[event.key] = event.text
    return list(standing.values())


def test_compaction_doubles_nothing_and_a_real_repeat_counts():
    rows = hermes_rows(["go on", ("make", 2, "no rule"), "go on", "faster"])
    rows += compacted([*rows[:3], {"role": "user", "content": "[CONTEXT COMPACTION] summary"}, *rows[3:]])
    rows += hermes_rows(["go on"])
    assert said(rows) == ["go on", "go on", "faster", "go on"]
    assert [(r.line, r.outcome, r.output) for r in found(ToolResult, rows)] == [(3, "failed", "no rule")]


def test_a_provider_that_reuses_call_ids_loses_no_call():
    rows = [row for _ in range(2) for row in hermes_call("terminal", {"command": "ls"}, "{}", "call_0")]
    keys = [call.key for call in found(ToolCall, rows)]
    assert len(set(keys)) == 2
    assert [result.key for result in found(ToolResult, rows)] == keys


@pytest.mark.parametrize(
    ("content", "outcome", "output"),
    [
        ('{"output": "no", "exit_code": 2, "error": null}\n[Warning: again]', "failed", "no"),
        ('{"content": "", "error": "File not found"}', "failed", "File not found"),
        ('{"success": false}', "failed", '{"success": false}'),
        ('{"exit_code": -1, "error": "BLOCKED: User denied"}', "denied", "BLOCKED: User denied"),
        ("plain words", "ok", "plain words"),
    ],
)
def test_how_a_call_ended(content, outcome, output):
    [result] = found(ToolResult, hermes_call("terminal", {}, content))
    assert (result.outcome, result.output) == (outcome, output)


def test_only_the_owners_words_are_prompts():
    skill = '[IMPORTANT: The user has invoked the "deploy" skill] body'
    rows = hermes_rows(["[System: verify]", skill, '\x00json:[{"type": "text", "text": "look"}]', "oops"])
    rows[-1] |= {"active": 0, "compacted": 0}
    assert said(rows) == ["look"]
    assert said(rows, source="subagent") == []
    assert [load.name for load in found(SkillLoad, rows)] == ["deploy"]


@pytest.mark.parametrize(
    ("source", "prompts", "skipped"),
    [("tool", ["hi"], True), ("cli", ["[sno-oneshot] hi"], True), ("cli", ["hi", "[sno-oneshot]"], False)],
)
def test_one_shot_calls_are_skipped(source, prompts, skipped):
    assert any(info.skip for info in found(SessionInfo, hermes_rows(prompts), source=source)) == skipped
