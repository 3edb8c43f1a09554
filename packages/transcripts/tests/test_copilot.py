"""The reader for GitHub Copilot CLI, on records shaped like those that 1.0.102 writes."""

import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rem_reflect.transcripts import (
    Prompt,
    SessionInfo,
    SkillLoad,
    State,
    Told,
    ToolCall,
    ToolResult,
    Usage,
    read,
)
from support.damage import damaged

SECRET = "hunter2 é"


def record(kind, agent=None, **data):
    return {"type": kind, "data": data, "timestamp": "2026-03-02T09:00:00.000Z", "agentId": agent}


START = record("session.start", sessionId="s", copilotVersion="1.0.102", context={"cwd": "/code/atlas"})


def call(name, given, agent=None, **more):
    request = {"toolCallId": "c", "name": name, "arguments": given, **more}
    return record("assistant.message", agent, content="", toolRequests=[request])


def result(content, agent=None, **more):
    return record(
        "tool.execution_complete", agent, toolCallId="c", success=True, result={"content": content}, **more
    )


def error(message, code):
    return record(
        "tool.execution_complete", toolCallId="c", success=False, error={"message": message, "code": code}
    )


def shutdown(requests, sent):
    totals = {"requests": {"count": requests}, "usage": {"inputTokens": sent, "outputTokens": requests}}
    return record("session.shutdown", modelMetrics={"m": totals})


def as_file(records):
    lines = (json.dumps({"id": f"e{number}"} | each) for number, each in enumerate(records))
    return "".join(f"{line}\n" for line in lines).encode()


def events(kind, *records):
    reading = read("copilot", as_file([START, *records]), name="events")
    assert (reading.state.bad, reading.state.unknown) == (0, 0)
    return [each for each in reading.events if type(each) is kind]


def test_only_the_owners_messages_are_prompts():
    prompts = events(
        Prompt,
        record("user.message", content="Ship it", transformedContent="Ship it\n<system_reminder>x"),
        record("user.message", content="<skill-context>", source="skill-tidy"),
        record("user.message", content="Go on", isAutopilotContinuation=True),
        record("user.message", "a1", content="Look around"),
        record(
            "hook.end", hookType="agentStop", success=True, output={"decision": "block", "reason": "Test it"}
        ),
        record("user.message", content="Test it", delivery="queued"),
        record("user.message", content="And tag it", delivery="steering"),
    )
    assert [(each.text, each.via) for each in prompts] == [("Ship it", "typed"), ("And tag it", "queued")]


GUIDANCE = '\n\nTool "bash" succeeded. Additional guidance from postToolUse hooks:\nUse make verify'


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        (result("fine\n<shellId: 0 completed with exit code 0>"), ("ok", "fine", None, None)),
        (
            result(f"no rule\n<shellId: 1 completed with exit code 2>{GUIDANCE}"),
            ("failed", "no rule", 2, None),
        ),
        (result("no rule\n<exited with exit code 2>"), ("failed", "no rule", 2, None)),
        (result("cut short", shellExecution={"exitCode": 3}), ("failed", "cut short", 3, None)),
        (error("No match found", "failure"), ("failed", "No match found", None, None)),
    ],
)
def test_a_commands_exit_code_decides_and_a_hooks_words_are_left_out(ending, expected):
    [ended] = events(ToolResult, call("bash", {"command": "make"}), ending)
    assert (ended.outcome, ended.output, ended.exit_code, ended.denier) == expected


@pytest.mark.parametrize(
    ("message", "code", "expected"),
    [
        ("Denied by preToolUse hook: no", "denied", ("blocked", None)),
        (
            "Permission to run this tool was denied due to the following rules: `x`",
            "denied",
            ("denied", "rule"),
        ),
        (
            "Permission denied because no interactive user response was available.",
            "denied",
            ("denied", "no-approver"),
        ),
        ("The user rejected this tool call.", "rejected", ("denied", "owner")),
    ],
)
def test_a_denial_is_no_failure(message, code, expected):
    [ended] = events(ToolResult, call("bash", {"command": "make"}), error(message, code))
    assert (ended.outcome, ended.denier) == expected


def test_a_reason_for_a_denial_and_an_answer_are_the_owners_words():
    prompts = events(
        Prompt,
        call("bash", {"command": "npm i"}),
        error("The user rejected this tool call. User feedback: use pnpm", "rejected"),
        call("ask_user", {"question": "Which?", "choices": ["Red", "Blue"]}),
        result("User selected: Blue"),
    )
    assert [(each.text, each.via) for each in prompts] == [("use pnpm", "denial"), ("Blue", "choice")]


def test_calls_have_their_kind_and_target():
    calls = events(
        ToolCall,
        call("apply_patch", "*** Begin Patch\n*** Update File: src/a.py\n+x\n*** End Patch"),
        call("str_replace_editor", {"command": "view", "path": "/a"}),
        call("docs-find", {"query": "x"}, mcpServerName="docs", mcpToolName="find"),
    )
    assert [(each.tool, each.kind, each.target) for each in calls] == [
        ("apply_patch", "edit", "src/a.py"),
        ("str_replace_editor", "read", "/a"),
        ("mcp__docs__find", "mcp", ""),
    ]
    [skill] = events(SkillLoad, record("skill.invoked", name="tidy", path="/skills/tidy/SKILL.md"))
    assert (skill.name, skill.folder) == ("tidy", "/skills/tidy")


def test_a_subagent_is_a_session_of_its_own_even_with_its_parents_call_id():
    records = [
        record("user.message", content="Check"),
        call("task", {"agent_type": "explore"}),
        call("bash", {"command": "ls"}, "a1"),
        result("<exited with exit code 1>", "a1"),
        record("assistant.message", "a1", content="Nothing there"),
        record("abort", "a1", reason="subagent_cancelled"),
        result("Nothing there"),
        record("assistant.message", content="All clear"),
    ]
    assert [(each.session, each.parent) for each in events(SessionInfo, *records)] == [
        ("s", None),
        ("a1", "s"),
    ]
    assert [(each.session, each.outcome) for each in events(ToolResult, *records)] == [
        ("a1", "failed"),
        ("s", "ok"),
    ]
    assert [each.text for each in events(Told, *records)] == ["All clear"]


REPLY = record("assistant.message", content="Done")
USED = record("session.usage_record", usage={"model": "m", "inputTokens": 100, "cacheReadTokens": 60})


def test_tokens_come_from_each_response_and_the_totals_add_nothing():
    used = events(Usage, USED, REPLY, shutdown(1, 100), USED, REPLY, shutdown(2, 200), USED)
    assert [(each.input, each.cache_read) for each in used] == [(40, 60)] * 3


@pytest.mark.parametrize("second_exit", [shutdown(3, 130), shutdown(1, 30)], ids=["running", "afresh"])
def test_totals_alone_are_counted_once_across_a_resume(second_exit):
    used = events(Usage, REPLY, REPLY, shutdown(2, 100), record("session.resume"), REPLY, second_exit)
    assert [each.input for each in used] == [100, 30]


RECORDS = [
    START,
    record("user.message", content=SECRET),
    record("hook.end", hookType="agentStop", output={"decision": "block", "reason": SECRET}),
    call("bash", {"command": SECRET}),
    call("ask_user", {"question": SECRET}, "a1"),
    result(SECRET),
    error(f"The user rejected this tool call. User feedback: {SECRET}", "rejected"),
    record("abort", reason="user_initiated"),
    REPLY,
    USED,
    shutdown(2, 100),
]


@settings(deadline=None)
@given(data=st.data(), whole=st.booleans())
def test_any_split_reads_as_one(data, whole):
    file = as_file(data.draw(st.lists(st.sampled_from(RECORDS), max_size=25)))
    found, state = [], State()
    for cut in [*sorted(data.draw(st.lists(st.integers(0, len(file))))), None]:
        reading = read("copilot", file[state.offset : cut], state, name="events", whole=whole)
        found += reading.events
        saved = msgspec.json.encode(reading.state)
        assert b"hunter2" not in saved
        state = msgspec.json.decode(saved, type=State)
    once = read("copilot", file, name="events", whole=whole)
    assert (found, state) == (once.events, once.state)


@settings(deadline=None)
@given(data=st.data())
def test_wrong_types_give_only_well_typed_events(data):
    values = st.sampled_from([None, True, -1, 2**70, 1.5, "", "\ud83d", [], [3], {}, {"type": []}])
    file = "".join(json.dumps(damaged(data, each, values)) + "\n" for each in RECORDS).encode()
    reading = read("copilot", file, name="events", whole=True)
    assert reading.state.offset == len(file)
    for event in reading.events:
        assert msgspec.json.decode(msgspec.json.encode(event), type=type(event)) == event


def system_prompt(rest, agent=None):
    return record("system.message", agent, role="system", content=f"You are the GitHub Copilot CLI. {rest}")


UNATTENDED = "You are running in non-interactive mode."


@pytest.mark.parametrize(
    ("records", "marks"),
    [
        ([system_prompt(UNATTENDED)], [(True, False)]),
        ([system_prompt(UNATTENDED), system_prompt("")], [(True, False), (False, True)]),
        ([system_prompt(""), system_prompt(UNATTENDED)], [(False, True)]),
        ([system_prompt(f"\nFrom AGENTS.md: {UNATTENDED}")], [(False, True)]),
        ([system_prompt(UNATTENDED, "a1")], []),
        ([record("system.message", content=UNATTENDED)], []),
    ],
)
def test_the_system_prompt_tells_a_script_from_a_person(records, marks):
    found = [(each.automated, each.attended) for each in events(SessionInfo, *records)]
    assert [each for each in found if any(each)] == marks
