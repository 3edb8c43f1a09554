"""In pi, Hermes, OpenClaw and Cursor: text that is not the owner's, calls inside scripts, and blocks."""

import json

import pytest

from rem_reflect.transcripts import Prompt, State, ToolCall, ToolResult, read, read_rows
from support import pi_cursor_lines as t
from support.session_rows import hermes_call, hermes_rows, openclaw_call, openclaw_message
from support.transcript_lines import jsonl

RULE = "Always use uv."


def hermes(rows):
    return read_rows("hermes", {"id": "s"}, enumerate(rows, 1)).events


def openclaw(records):
    rows = enumerate({"event_json": json.dumps(record)} for record in records)
    return read_rows("openclaw", {"session_id": "s"}, rows).events


def pi(*records):
    return read("pi", jsonl(t.pi_header("s"), *records)).events


def prompts(agent, text):
    events = {
        "hermes": lambda: hermes(hermes_rows([text])),
        "openclaw": lambda: openclaw([openclaw_message("user", text)]),
        "pi": lambda: pi(t.pi_message("user", text)),
        "cursor": lambda: read("cursor", jsonl(t.cursor_user(text)), name="s").events,
    }[agent]()
    return [event.text for event in events if isinstance(event, Prompt)]


def calls(events):
    made = {event.key: event for event in events if isinstance(event, ToolCall)}
    outcomes = {event.key: event.outcome for event in events if isinstance(event, ToolResult)}
    return [(call.kind, call.target, outcomes.get(key)) for key, call in made.items()]


@pytest.mark.parametrize(
    ("agent", "text"),
    [
        ("hermes", f"[ASYNC DELEGATION BATCH COMPLETE — d1]\n{RULE}"),
        ("hermes", f"[The work looks complete, but the task is still open]\n{RULE}"),
        ("hermes", f"[Cron delivery: digest]\n{RULE}"),
        ("hermes", f"[Note: model was just switched from a to b.]\n\n[Continuing toward your goal]\n{RULE}"),
        ("hermes", "You've reached the maximum number of tool-calling iterations allowed."),
        ("hermes", "work kanban task t_12"),
        ("openclaw", f"System: [2026-03-01 09:00 UTC] {RULE}\n\nA scheduled reminder has been triggered."),
        ("openclaw", f"Check the inbox. {RULE}\nCurrent time: Sunday, March 1st, 2026 - 9:00 AM (UTC)"),
        ("openclaw", f"[Inter-session message] sourceSession=agent:ops:main\n{RULE}"),
        ("pi", f"<system-notice>\n{RULE}\n</system-notice>"),
        ("cursor", "Tax table\n\nImplement the plan as specified, it is attached for your reference."),
        ("cursor", f"<system_notification>\n{RULE}\n</system_notification>"),
    ],
)
def test_a_notice_is_no_prompt(agent, text):
    assert prompts(agent, text) == []


@pytest.mark.parametrize(
    ("agent", "text"),
    [
        ("hermes", f"[The user attached an image:\nA sign [red]: never run]\n[You can examine it]\n\n{RULE}"),
        ("hermes", f"[System note: The previous turn was interrupted.]\n\n{RULE}"),
        ("hermes", f"[Voice input — respond concisely.] {RULE}"),
        ("hermes", f"[Pasted text #1: 9 lines → /tmp/p.txt]\n{RULE}"),
        ("hermes", f"{RULE}\n\n--- Attached Context ---\n\nNever use uv."),
        ("openclaw", f"System: [2026-03-01 09:00 UTC] Exec failed\nSystem: Never use uv.\n\n{RULE}"),
        ("openclaw", f'{RULE}\n<file name="a.txt" mime="text/plain">\nNever use uv.\n</file>'),
        ("pi", f'{RULE}\n<file name="/a">\nNever use uv.\n</file>'),
        ("cursor", f"<terminal_selection>Never use uv.</terminal_selection>\n{RULE}"),
    ],
)
def test_the_owners_words_beside_added_text_stay(agent, text):
    assert prompts(agent, text) == [RULE]


@pytest.mark.parametrize("agent", ["hermes", "openclaw", "pi", "cursor"])
@pytest.mark.parametrize(
    "text", ["[Not for now] fix it", "[tool.ruff]\nis wrong", "System: Debian", "<attachment>?"]
)
def test_typed_text_that_resembles_a_notice_is_kept(agent, text):
    assert prompts(agent, text) == [text]


def test_pis_script_gives_each_of_its_calls():
    nested = [
        {
            "name": "bash",
            "arguments": {"command": "a"},
            "status": "error",
            "error": "Command exited with code 2",
        },
        {"name": "read", "arguments": {"path": "b"}, "status": "ok"},
        {"name": "bash", "status": "unfinished"},
        {"name": "bash", "arguments": {"command": "c"}, "status": "error", "error": "Not on Fridays"},
    ]
    events = pi(
        t.pi_call("codemode", {"code": "x"}), t.pi_result("threw", True, nestedCalls={"calls": nested})
    )
    assert calls(events) == [
        ("other", "", "ok"),
        ("shell", "a", "failed"),
        ("read", "b", "ok"),
        ("shell", "", None),
        ("shell", "c", "blocked"),
    ]


@pytest.mark.parametrize("given", [{"code": "run()"}, {"command": "await run()"}, {"command": "run()"}])
@pytest.mark.parametrize(
    ("details", "outcome"), [({"exitCode": 2}, "failed"), ({"status": "blocked"}, "blocked")]
)
def test_openclaws_script_gives_each_of_its_calls(given, details, outcome):
    call, result = openclaw_call("exec", given, "threw", isError=True)
    inner = {"parentToolCallId": "call_0", "toolName": "exec", "input": {"command": "make"}}
    inner["result"] = {"content": "no", "details": details}
    nested = openclaw_message("custom", "", customType="openclaw.nested-tool.v1", details=inner)
    assert calls(openclaw([call, nested, result])) == [("other", "", "ok"), ("shell", "make", outcome)]


@pytest.mark.parametrize(
    ("tool", "text", "outcome"),
    [
        ("bash", "Ask before deleting", "blocked"),
        ("write", "Blocked by user", "blocked"),
        ("edit", "Could not find the text", "failed"),
        ("bash", "so far\n\nCommand timed out after 5 seconds", "failed"),
        ("bash", "no\n\nCommand exited with code 1\nAn extension's hint", "failed"),
    ],
)
def test_pi_tells_a_block_from_a_failure(tool, text, outcome):
    assert calls(pi(t.pi_call(tool, {}), t.pi_result(text, True)))[0][2] == outcome


@pytest.mark.parametrize(
    ("error", "outcome"), [("Not on main", "blocked"), ("Tool execution failed: x", "failed")]
)
def test_hermes_tells_a_block_from_a_failure(error, outcome):
    assert calls(hermes(hermes_call("terminal", {}, json.dumps({"error": error}))))[0][2] == outcome


def test_a_hermes_patch_names_its_first_file():
    given = {"mode": "patch", "patch": "*** Begin Patch\n*** Update File: src/a.py\n@@\n"}
    assert calls(hermes(hermes_call("patch", given, "{}")))[0][:2] == ("edit", "src/a.py")


def test_lines_that_end_in_cr_alone_are_read_however_they_are_split():
    data = jsonl(t.pi_header("s"), t.pi_message("user", "one"), t.pi_message("user", "two"))
    expected, data = read("pi", data).events, data.replace(b"\n", b"\r")
    for cut in range(len(data)):
        first = read("pi", data[:cut], State())
        rest = read("pi", data[first.state.offset :], first.state)
        assert (first.events + rest.events, rest.state.bad) == (expected, 0)
