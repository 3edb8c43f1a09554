import pytest

from rem_reflect.transcripts import (
    HookRun,
    Prompt,
    Reply,
    SessionInfo,
    SkillLoad,
    ToolCall,
    ToolResult,
    Usage,
    read,
)
from support.transcript_lines import (
    claude,
    claude_call,
    claude_queue,
    claude_reply,
    claude_result,
    claude_user,
    jsonl,
)
from support.transcript_tally import kept

REFUSED = "The user doesn't want to proceed with this tool use. "


def events(kind, *records, **options):
    return kept(read("claude-code", jsonl(*records), **options).events, kind)


def prompts(*records):
    return [(prompt.text, prompt.via, prompt.line) for prompt in events(Prompt, *records)]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("<command-message>x</command-message><command-name>/ship</command-name>", "/ship"),
        ("<command-name>/ship</command-name>\n<command-args>to staging</command-args>", "/ship to staging"),
        ("<command-name>/clear</command-name>", None),
        ("<command-name>/novel</command-name>\n      <command-message>novel</command-message>", None),
        ("<bash-input>ls</bash-input>", None),
        ('{"task_id":"a1","description":"Explore"}', None),
        ("[Request interrupted by user]", None),
        ("Implement the following plan:\n\nNever do this.", None),
        ("<user-prompt-submit-hook>Always lint.</user-prompt-submit-hook>", None),
        ("<system-reminder>Always lint.</system-reminder>\nhello", "hello"),
        ("what is a <system-reminder> for?", "what is a <system-reminder> for?"),
        (
            [{"type": "text", "text": "<ide_selection>x</ide_selection>"}, {"type": "text", "text": "hi"}],
            "hi",
        ),
    ],
)
def test_only_the_owners_words_are_prompts(content, said):
    assert [text for text, _, _ in prompts(claude_user(content))] == ([said] if said else [])


@pytest.mark.parametrize(
    "mark",
    [{"isMeta": True}, {"isCompactSummary": True}, {"isSidechain": True}, {"origin": {"kind": "peer"}}],
)
def test_marked_turns_are_not_the_owners(mark):
    assert prompts(claude_user("No, redo it", **mark)) == []


def test_queued_text_counts_once_wherever_it_lands():
    typed, removed, sent = claude_queue("enqueue", "wait"), claude_queue("remove"), claude_queue("dequeue")
    attached = claude("attachment", attachment={"type": "queued_command", "prompt": "wait"})
    assert prompts(typed, removed) == [("wait", "queued", 1)]
    assert prompts(typed, removed, attached) == [("wait", "queued", 3)]
    assert prompts(typed, sent, claude_user("wait")) == [("wait", "typed", 3)]
    assert prompts(typed, claude_queue("popAll", "wait")) == []
    assert len(prompts(typed, claude_queue("enqueue", "go"), sent, claude_user("wait\ngo"))) == 1
    assert len(prompts(typed, removed, claude_reply(), claude_user("wait"))) == 2


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("Exit code 2\nno such flag", ("failed", "no such flag", 2, None)),
        (
            "Exit code 1\nPermission to use x has been denied.",
            ("failed", "Permission to use x has been denied.", 1, None),
        ),
        ("<tool_use_error>No file</tool_use_error>", ("failed", "No file", None, None)),
        (
            "<tool_use_error>Cancelled: parallel</tool_use_error>",
            ("cancelled", "Cancelled: parallel", None, None),
        ),
        ("PreToolUse:Bash hook error: not here", ("blocked", "not here", None, None)),
        ("Exit code 137\n[Request interrupted by user for tool use]", ("interrupted", "", 137, None)),
        (REFUSED, ("denied", "", None, "owner")),
    ],
)
def test_old_results_are_told_apart_by_their_text(text, ending):
    [result] = events(ToolResult, claude_result("k", text, error=True))
    assert (result.outcome, result.output, result.exit_code, result.denier) == ending


def test_a_denials_reason_and_a_typed_answer_are_the_owners():
    assert prompts(claude_result("k", REFUSED + "the user said:\nuse uv", error=True)) == [
        ("use uv", "denial", 1)
    ]
    asked = {
        "questions": [{"options": [{"label": "A"}, {"label": "B"}]}],
        "answers": {"1": "A, B", "2": "neither"},
    }
    answer = claude_result("q", "answered", toolUseResult=asked)
    assert prompts(claude_call("q", "AskUserQuestion", {}), answer) == [
        ("A, B", "choice", 2),
        ("neither", "denial", 2),
    ]


def test_the_last_usage_of_a_message_wins():
    assert [u.output for u in events(Usage, *(claude_reply(output=n) for n in (4, 4, 210)))] == [210]


def test_a_copy_that_stops_in_mid_response_adds_no_placeholder():
    copied = claude_reply(output=1, sessionId="parent")
    assert events(Usage, copied, name="0a1b2c3d-0000-4000-8000-000000000000") == []


def test_a_stray_session_id_opens_no_session():
    own = "0a1b2c3d-0000-4000-8000-000000000000"
    plan = claude_user([{"type": "text", "text": "Implement the following plan:\n"}], sessionId="earlier")
    records = [plan, claude_user("a", sessionId=own), claude_user("b", sessionId="stray")]
    assert [info.session for info in events(SessionInfo, *records, name=own)] == [own]


def test_interleaved_sidechains_are_separate_sessions():
    roots = [claude_user("task", isSidechain=True, uuid=uuid) for uuid in "ab"]
    calls = [claude_call(uuid, "Bash", {}, isSidechain=True, parentUuid=uuid) for uuid in "ab"]
    sessions = events(SessionInfo, *roots, *calls)
    assert [(s.subagent, s.parent) for s in sessions] == [(True, "s")] * 2
    assert [call.session for call in events(ToolCall, *roots, *calls)] == [s.session for s in sessions]


def test_bulk_is_left_out_unless_asked_for():
    records = [
        claude_call("a", "Read", {"file_path": "a.py"}),
        claude_result("a", "source"),
        claude_call("b", "Bash", {"command": "ls"}, cwd="/repo/src"),
        claude_result("b", "a.py"),
        claude_reply({"type": "text", "text": "Done."}),
    ]
    calls = [(c.target, c.arguments, c.cwd) for c in events(ToolCall, *records)]
    assert calls == [("a.py", None, None), ("ls", None, "/repo/src")]
    assert [r.output for r in events(ToolResult, *records)] == ["", "a.py"]
    assert events(Reply, *records) == []
    assert [r.output for r in events(ToolResult, *records, whole=True)] == ["source", "a.py"]
    assert events(ToolCall, *records, whole=True)[0].arguments == {"file_path": "a.py"}
    assert [r.text for r in events(Reply, *records, whole=True)] == ["Done."]


def test_a_skill_loads_once_and_only_if_it_was_found():
    call = claude_call("k", "Skill", {"skill": "kit:ship"})
    body = claude_user("Base directory for this skill: /kit/ship\n\nSteps", isMeta=True)
    loads = events(SkillLoad, call, claude_result("k", "Launching"), body)
    assert [(load.name, load.folder) for load in loads] == [("kit:ship", "/kit/ship")]
    assert events(SkillLoad, call, claude_result("k", "Unknown skill", error=True)) == []


def test_a_stop_hook_is_one_run_though_two_records_tell_of_it():
    blocked = {"type": "hook_blocking_error", "hookEvent": "Stop", "blockingError": {"command": "check"}}
    hooks = [{"command": "check"}, {"command": "notify"}]
    summary = claude("system", subtype="stop_hook_summary", hookInfos=hooks, hookErrors=["not yet"])
    runs = events(HookRun, claude("attachment", attachment=blocked), summary)
    assert [(run.command, run.status) for run in runs] == [("check", "blocked"), ("notify", "ok")]


def test_history_keeps_typed_prompts_and_groups_old_ones_by_project_and_day():
    typed = ["fix it", "/clear", "!ls", "/ship now", "/usr/bin is missing"]
    entries = [{"display": text, "timestamp": 1772359200000, "project": "/repo"} for text in typed]
    found = read("claude-history", jsonl(*entries, entries[0] | {"sessionId": "s"})).events
    assert [p.text for p in kept(found, Prompt)] == ["fix it", "/ship now", "/usr/bin is missing", "fix it"]
    old, new = kept(found, SessionInfo)
    assert (old.session[:8], old.session[-10:], old.cwd, new.session) == (
        "history-",
        "2026-03-01",
        "/repo",
        "s",
    )
