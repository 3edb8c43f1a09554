"""A turn that the owner cut short during the agent's words owes nothing in the replay of checks."""

import pytest

from support import transcript_lines as lines

CHECK = "run `make test` before finishing"
PATCH = "*** Begin Patch\n*** Add File: a.py\n+a\n*** End Patch"


def claude(cut):
    return ".claude/projects/slug/s.jsonl", [
        lines.claude_user("Add it"),
        lines.claude_call("c", "Write", {"file_path": "a.py", "content": "a"}),
        lines.claude_result("c", "Written"),
        lines.claude_reply({"type": "text", "text": "It is added, and"}),
        *([lines.claude_user("[Request interrupted by user]")] if cut else []),
    ]


def codex(cut):
    words = [{"type": "output_text", "text": "It is added, and"}]
    return ".codex/sessions/rollout-s.jsonl", [
        lines.codex_header(),
        lines.codex_event("user_message", message="Add it"),
        lines.codex("response_item", type="custom_tool_call", call_id="c", name="apply_patch", input=PATCH),
        lines.codex_output("c", "Success. Updated the following files:\nA a.py"),
        lines.codex("response_item", type="message", role="assistant", content=words),
        lines.codex_event("turn_aborted" if cut else "task_complete"),
    ]


def pi(cut):
    call = {"type": "toolCall", "id": "c", "name": "write", "arguments": {"path": "a.py", "content": "a"}}
    messages = [
        {"role": "user", "content": "Add it"},
        {"role": "assistant", "content": [call], "stopReason": "toolUse"},
        {"role": "toolResult", "toolCallId": "c", "toolName": "write", "content": []},
        {"role": "assistant", "content": "It is added, and", "stopReason": "aborted" if cut else "stop"},
    ]
    at = {"timestamp": "2026-03-01T10:00:00Z"}
    return ".pi/agent/sessions/slug/s.jsonl", [
        {"type": "session", "version": 3, "id": "s", "cwd": "/shop"} | at,
        *({"type": "message", "id": f"m{n}", "message": each} | at for n, each in enumerate(messages)),
    ]


@pytest.mark.parametrize("session", [claude, codex, pi])
@pytest.mark.parametrize(("cut", "breaks"), [(False, 1), (True, 0)])
def test_only_a_finished_turn_can_break_a_check(machine, session, cut, breaks):
    name, records = session(cut)
    transcript = machine.home / name
    transcript.parent.mkdir(parents=True)
    transcript.write_bytes(lines.jsonl(*records))
    [found] = machine.json("audit", "--check", CHECK)
    assert found["breaks"] == breaks
