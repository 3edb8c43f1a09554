"""Gemini CLI's log, in the shapes that version 0.72.0 writes, and its older whole-file sessions."""

import json

import pytest
from hypothesis import given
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

AT = "2026-03-02T09:00:00.000Z"
HEADER = {"sessionId": "s1", "projectHash": "ab", "startTime": AT, "kind": "main"}
TOKENS = {"input": 50, "output": 5, "cached": 10, "thoughts": 2, "tool": 0, "total": 57}
HOOK = "<hook_context>&lt;rem-reflect&gt;Use make.&lt;/rem-reflect&gt;</hook_context>"


def user(id, *texts, **more):
    return {"id": id, "timestamp": AT, "type": "user", "content": [{"text": each} for each in texts], **more}


def reply(id, text, *calls):
    message = {
        "id": id,
        "timestamp": AT,
        "type": "gemini",
        "content": text,
        "tokens": TOKENS,
        "model": "flash",
    }
    return message | {"toolCalls": list(calls)} if calls else message


def copied_reply(id, text):
    return {"id": id, "timestamp": AT, "type": "gemini", "content": [{"text": text}]}


def call(status, name="run_shell_command", args=None, **response):
    made = {"id": "c", "name": name, "args": args or {"command": "make test"}, "status": status}
    return made | {"result": [{"functionResponse": {"response": response}}]} if response else made


def shell_output(text):
    return f"<untrusted_context>\nOutput: {text}\nProcess Group PGID: 24\n</untrusted_context>\n\n{HOOK}"


def log(*records):
    return "".join(json.dumps(each) + "\n" for each in records).encode()


def found(kind, *records):
    return [each for each in read("gemini", log(HEADER, *records)).events if type(each) is kind]


FAILED = call("success", output=shell_output("No rule\nExit Code: 2"))
SESSION = [
    HEADER,
    user("u0", "<session_context>\nThis is the Gemini CLI.\n</session_context>"),
    user("u1", f"{HOOK}\n\nDoes it build? @n.txt", "\n--- Content from referenced files ---", "notes", HOOK),
    {"$set": {"lastUpdated": AT}},
    reply("r1", "Looking."),
    reply("r1", "Looking.", call("scheduled"), call("scheduled")),
    reply("r1", "Looking.", FAILED, call("scheduled")),
    reply("r1", "Looking.", FAILED, call("success", output=shell_output("(empty)"))),
    {"id": "u2", "timestamp": AT, "type": "user", "content": FAILED["result"]},
    reply("r2", "It builds."),
    {"$patch": {"updates": [{"id": "u1", "content": [{"text": "masked"}]}]}},
    {"$rewindTo": "u1"},
]


def test_a_reply_that_is_written_four_times_is_read_once():
    reading = read("gemini", log(*SESSION))
    assert (reading.state.bad, reading.state.unknown) == (0, 0)
    assert [each.text for each in found(Prompt, *SESSION)] == ["Does it build? @n.txt"]
    assert [(each.key, each.target) for each in found(ToolCall, *SESSION)] == [
        ("r1:0", "make test"),
        ("r1:1", "make test"),
    ]
    results = [(each.outcome, each.output, each.exit_code) for each in found(ToolResult, *SESSION)]
    assert results == [("failed", "No rule", 2), ("ok", "", None)]
    used = [(each.input, each.cache_read, each.output, each.thinking) for each in found(Usage, *SESSION)]
    assert used == [(40, 10, 7, 2)] * 2
    assert found(Told, *SESSION)[-1].text == "It builds."


@given(st.lists(st.integers(0, len(log(*SESSION))), max_size=5))
def test_reading_in_pieces_equals_reading_once(cuts):
    data, state, events = log(*SESSION), State(), []
    for cut in [*sorted(cuts), len(data)]:
        reading = read("gemini", data[state.offset : cut], state)
        state, events = reading.state, events + reading.events
    once = read("gemini", data)
    assert (events, state) == (once.events, once.state)


@pytest.mark.parametrize(
    ("ended", "expected"),
    [
        (call("error", error="Tool execution blocked: no releases"), ("blocked", "no releases", None)),
        (
            call("cancelled", error="[Operation Cancelled] Reason: User denied execution."),
            ("denied", "", "owner"),
        ),
        (
            call("cancelled", error="[Operation Cancelled] Reason: User cancelled operation"),
            ("cancelled", "", None),
        ),
        (
            call("cancelled", error="[Operation Cancelled] User cancelled tool execution."),
            ("interrupted", "", None),
        ),
        (
            call("error", error="Tool execution denied by policy."),
            ("denied", "Tool execution denied by policy.", "rule"),
        ),
        (call("error", "read_file", error="File not found: a"), ("failed", "File not found: a", None)),
        (
            call("success", output=shell_output("Exit Code: 1\nis what it prints")),
            ("ok", "Exit Code: 1\nis what it prints", None),
        ),
        (call("success", output=shell_output("half\nSignal: 9")), ("failed", "half", None)),
        (
            call(
                "success",
                output="Command: ls\nDirectory: (root)\nOutput: no\nError: (none)\nExit Code: 1\nSignal: (none)",
            ),
            ("failed", "no", None),
        ),
    ],
)
def test_how_a_call_ended(ended, expected):
    [result] = found(ToolResult, reply("r", "", ended))
    assert (result.outcome, result.output, result.denier) == expected


@pytest.mark.parametrize(
    "text", ["[rem-reflect] Run it first.", "Please continue.", "System: Potential loop", HOOK]
)
def test_the_programs_own_messages_are_not_the_owners(text):
    assert found(Prompt, user("u", text, displayContent=[{"text": "Ship it"}])) == []


def test_a_command_is_read_as_it_was_typed():
    [prompt] = found(Prompt, user("u", "Review the diff with care.", displayContent=[{"text": "/review"}]))
    assert (prompt.text, prompt.via) == ("/review", "command")


def test_the_copies_after_a_summary_are_not_counted_and_a_repeated_prompt_is():
    summary = [user("c0", "<state_snapshot>…</state_snapshot>"), copied_reply("c1", "Got it.")]
    copies = [user("c2", "Go on"), copied_reply("c3", "Done."), {"$patch": {"removeIds": ["u1", "r1"]}}]
    records = [user("u1", "Go on"), reply("r1", "Done."), *summary, *copies, user("u2", "Go on")]
    assert [each.key for each in found(Prompt, *records)] == ["u1", "u2"]
    assert [each.text for each in found(Told, *records)] == ["Done."]


def test_a_question_its_answers_a_skill_and_an_interrupt():
    asked = {"questions": [{"question": "Which?", "options": [{"label": "uv"}]}, {"question": "Why?"}]}
    question = call("success", "ask_user", asked, output='{"answers": {"0": "uv", "1": "It is fast"}}')
    skill = call("success", "activate_skill", {"name": "tidy"}, output="Tidy up.")
    records = [reply("r", "", question, skill), {"id": "i", "type": "info", "content": "Request cancelled."}]
    assert [(each.via, each.text) for each in found(Prompt, *records)] == [
        ("choice", "uv"),
        ("denial", "It is fast"),
    ]
    assert [each.kind for each in found(Told, *records)] == ["question", "interrupt"]
    assert [each.name for each in found(SkillLoad, *records)] == ["tidy"]


def test_a_subagents_task_is_no_prompt():
    data = log(HEADER | {"sessionId": "s2", "kind": "subagent"}, user("u", "Look around"))
    assert read("gemini", data, name="s1/s2").events == [SessionInfo("s2", subagent=True, parent="s1")]


def test_an_older_session_gives_the_keys_of_the_log_that_resuming_makes_of_it():
    messages = [user("u", "") | {"content": "Does it build?"}, reply("r", "Looking.", FAILED)]
    data = json.dumps(HEADER | {"messages": [*messages, 7]}, indent=2).encode()
    older, resumed = read("gemini-json", data, final=True), read("gemini", log(HEADER, *messages))
    assert [each.key for each in older.events[1:]] == [each.key for each in resumed.events[1:]]
    assert (len(older.events), older.state.bad) == (6, 1)
    assert read("gemini-json", data).events == []
    assert read("gemini-json", data[:-9], final=True).state.bad == 1
