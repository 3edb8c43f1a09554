"""Calls that share an id, refusals, and an advisor's tokens."""

import json

import pytest

from rem_reflect.transcripts import State, ToolCall, ToolResult, Usage, read, read_rows
from support import transcript_lines as lines
from support.transcript_tally import kept


def claude_call(command, response):
    block = {"type": "tool_use", "id": "functions.Bash:0", "name": "Bash", "input": {"command": command}}
    return lines.claude_reply(block, id=response)


def claude_result(text):
    return lines.claude_result("functions.Bash:0", text)


def codex_call(command):
    return lines.codex_call("call_0", "exec_command", cmd=command)


def codex_result(text):
    return lines.codex_output("call_0", f"Process exited with code 0\nOutput:\n{text}")


STORIES = {
    "claude-code": [
        *(claude_call("a", "m1"), claude_result("A")),
        claude_call("unanswered", "m2"),
        *(claude_call("b", "m3"), claude_call("c", "m3"), claude_result("B"), claude_result("C")),
        *(claude_call("a", "m4"), claude_result("A again")),
    ],
    "codex": [
        lines.codex_header(),
        *(codex_call("a"), codex_result("A")),
        *(codex_call("unanswered"), lines.codex_event("user_message", message="Go on")),
        *(codex_call("b"), codex_call("c"), codex_result("B"), codex_result("C")),
        *(codex_call("a"), codex_result("A again")),
    ],
}


@pytest.mark.parametrize("agent", STORIES)
def test_calls_that_share_an_id_get_their_own_results_when_read_line_by_line(agent):
    events, state = [], State()
    for record in STORIES[agent]:
        reading = read(agent, lines.jsonl(record), state)
        events, state = events + reading.events, reading.state
    outputs = {result.key: result.output for result in kept(events, ToolResult)}
    got = [(call.target, outputs.get(call.key)) for call in kept(events, ToolCall)]
    assert got == [("a", "A"), ("unanswered", None), ("b", "B"), ("c", "C"), ("a", "A again")]


def test_a_codex_fork_repeats_its_parents_keys_and_another_session_does_not():
    def keys(header):
        events = read("codex", lines.jsonl(header, *STORIES["codex"][1:])).events
        return {call.key for call in kept(events, ToolCall)}

    parent = keys(lines.codex_header("parent"))
    assert keys(lines.codex_header("fork", forked_from_id="parent")) == parent
    assert not keys(lines.codex_header("other")) & parent


@pytest.mark.parametrize(
    ("text", "kind", "ending"),
    [
        ("Permission for this action was denied by the Claude Code auto mode classifier.", None, "rule"),
        ("Permission for this action has been denied. Reason: it deploys", None, "rule"),
        ("Permission for this command was denied by a built-in Claude Code safety check", None, "rule"),
        ("File is in a directory that is denied by your permission settings.", None, "rule"),
        (
            "File is covered by a Read deny rule in your permission settings and cannot be edited.",
            None,
            "rule",
        ),
        ("Output redirection to '/etc/x' was blocked by a deny rule.", None, "rule"),
        ("ls in '/srv' was blocked. For security, Claude Code may only list files in", None, "rule"),
        ("Other words", "automode-blocked", "rule"),
        ("Other words", "automode-parsing-error", "no-approver"),
        ("m is busy, so auto mode cannot determine the safety of Edit right now.", None, "no-approver"),
        ("Permission for this tool use was denied: it requires interactive approval", None, "no-approver"),
        ("Permission for this action was not settled: auto mode flagged it", None, "cancelled"),
        ("Exit code 1\nFile is in a directory that is denied by your permission settings.", None, "failed"),
        ("EACCES: permission denied, open '/etc/x'", None, "failed"),
    ],
)
def test_a_refusal_is_no_failure(text, kind, ending):
    record = lines.claude_result("c", f"<tool_use_error>{text}</tool_use_error>", True, toolDenialKind=kind)
    [result] = kept(read("claude-code", lines.jsonl(record)).events, ToolResult)
    assert (result.denier if result.outcome == "denied" else result.outcome) == ending


def test_each_advisor_counts_once_under_its_own_model():
    advice = {"type": "advisor_message", "model": "big", "input_tokens": 700, "output_tokens": 30}
    steps = [{"type": "message", "input_tokens": 3}, advice, advice | {"cache_read_input_tokens": 8}]
    blocks = [lines.claude_reply() for _ in range(3)]
    for block in blocks[1:]:
        block["message"]["usage"]["iterations"] = steps
    used = kept(read("claude-code", lines.jsonl(*blocks)).events, Usage)
    got = [(each.model, each.input, each.cache_read, each.output) for each in used]
    assert got == [("model", 3, 100, 5), ("big", 700, 0, 30), ("big", 700, 8, 30)]


@pytest.mark.parametrize(("agent", "tool"), [("pi", "bash"), ("openclaw", "exec")])
def test_calls_of_one_response_that_share_an_id_are_answered_in_order(agent, tool):
    def calls(*commands):
        blocks = [
            {"type": "toolCall", "id": "0", "name": tool, "arguments": {"command": c}} for c in commands
        ]
        return {"role": "assistant", "content": blocks}

    def result(text):
        return {"role": "toolResult", "toolCallId": "0", "content": [{"type": "text", "text": text}]}

    messages = [calls("unanswered"), calls("a", "b"), result("A"), result("B")]
    entries = [
        {"type": "message", "id": f"e{number}", "timestamp": lines.AT, "message": message}
        for number, message in enumerate(messages)
    ]
    events = read(agent, lines.jsonl(*entries)).events
    outputs = {each.key: each.output for each in kept(events, ToolResult)}
    assert [outputs.get(call.key) for call in kept(events, ToolCall)] == [None, "A", "B"]


def test_hermes_pairs_calls_that_share_a_long_numbered_id():
    call_id = "functions_terminal_0"
    call = {"id": call_id, "function": {"name": "terminal", "arguments": '{"command": "make"}'}}
    rows = [{"role": "assistant", "tool_calls": json.dumps([call, call])}] + [
        {"role": "tool", "tool_call_id": call_id, "content": json.dumps({"output": "x", "exit_code": code})}
        for code in (2, 0)
    ]
    rows = [(number, row | {"timestamp": 1_780_000_000 + number}) for number, row in enumerate(rows, 1)]
    events = read_rows("hermes", {"id": "s", "source": "cli"}, rows).events
    outcomes = {each.key: each.outcome for each in kept(events, ToolResult)}
    assert [outcomes[each.key] for each in kept(events, ToolCall)] == ["failed", "ok"]
