import json

from rem_reflect.transcripts import Prompt, SessionInfo, SkillLoad, ToolCall, ToolResult, read_rows
from support.session_rows import openclaw_call, openclaw_events, openclaw_message


def found(kind, events, **session):
    rows = enumerate({"event_json": json.dumps(event)} for event in events)
    return [
        e for e in read_rows("openclaw", {"session_id": "s"} | session, rows).events if isinstance(e, kind)
    ]


def test_an_exit_code_is_a_failure_whatever_is_error_says():
    results = found(ToolResult, openclaw_events("/shop", [("make", 2, "no rule"), ("ls", 0, "a")]))
    assert [(r.outcome, r.exit_code, r.output) for r in results] == [("failed", 2, "no rule"), ("ok", 0, "a")]
    assert results[0].key != results[1].key


def test_a_nested_call_counts_once_and_fails_as_the_inner_tool_did():
    call, outer = openclaw_call("tool_call", {"id": "exec", "args": {"command": "make"}}, "{}")
    details = {"parentToolCallId": "call_0", "result": {"content": "no rule", "details": {"exitCode": 2}}}
    events = [
        call,
        openclaw_message("custom", "", customType="openclaw.nested-tool.v1", details=details),
        outer,
    ]
    assert [(c.tool, c.kind, c.target) for c in found(ToolCall, events)] == [("exec", "shell", "make")]
    assert [(r.outcome, r.output) for r in found(ToolResult, events)] == [("failed", "no rule")]


def test_only_a_session_in_the_agents_workspace_takes_its_folder_from_a_command():
    def folders(cwd):
        return [i.cwd for i in found(SessionInfo, openclaw_events(cwd, [("ls", 0, "")], workdir="/shop"))]

    assert folders("/home/a/.openclaw/workspace") == [None, "/shop"]
    assert folders("/blog") == ["/blog"]


def test_only_the_owners_words_are_prompts():
    wrapped = 'Sender (untrusted metadata):\n```json\n{"id": 1}\n```\n\n[Mon 2026-02-02 10:00 UTC] Use uv.'
    events = openclaw_events("/shop", [wrapped, "Read HEARTBEAT.md if it exists"])
    events.append(openclaw_message("user", "a task", __openclaw={"senderIsOwner": False}))
    assert [prompt.text for prompt in found(Prompt, events)] == ["Use uv."]
    assert found(Prompt, events, session_key="agent:main:subagent:1") == []


def test_reading_a_skill_file_loads_it_unless_that_fails():
    events = openclaw_call("read", {"path": "/skills/a/deploy/SKILL.md"}, "body")
    events += openclaw_call("read", {"path": "/skills/gone/SKILL.md"}, "ENOENT", isError=True)
    assert [(load.name, load.folder) for load in found(SkillLoad, events)] == [("deploy", "/skills/a/deploy")]


def test_one_shot_calls_are_skipped_by_key_or_by_marker():
    plain, marked = openclaw_events("/shop", ["hi"]), openclaw_events("/shop", ["[sno-oneshot] hi"])
    assert not found(SessionInfo, plain)[-1].skip
    assert found(SessionInfo, marked)[-1].skip
    assert found(SessionInfo, plain, session_key="agent:main:explicit:sno-oneshot-7")[-1].skip
