import json

import pytest

from rem_reflect.transcripts import Prompt, SessionInfo, SkillLoad, ToolCall, ToolResult, Usage, read
from support.transcript_lines import (
    AT,
    codex_call,
    codex_event,
    codex_header,
    codex_output,
    codex_ran,
    codex_script,
    codex_tokens,
    jsonl,
)
from support.transcript_tally import kept

DONE = "Script completed\nWall time 1 seconds\nOutput:\n"
FAILED = "Script failed\nWall time 1 seconds\nOutput:\n"


def events(*records):
    return read("codex", jsonl(*records)).events


def story(*records):
    found = events(codex_header(), *records)
    outcomes = {result.key: result.outcome for result in kept(found, ToolResult)}
    return [(call.target or call.tool, outcomes.get(call.key)) for call in kept(found, ToolCall)]


def uuid7(time):
    return f"01900000-{time:04}-7000-8000-000000000000"


@pytest.mark.parametrize(
    ("command", "kind", "target"),
    [
        (["bash", "-lc", "ls | wc"], "shell", "ls | wc"),
        (["python", "-c", "print(1)"], "shell", "python -c 'print(1)'"),
        (["apply_patch", "*** Begin Patch\n*** Update File: a.py\n*** Add File: b.py\n"], "edit", "a.py"),
    ],
)
def test_an_argument_list_becomes_what_a_person_would_type(command, kind, target):
    [call] = kept(
        events(codex_header(), codex_call("k", "shell", command=command, workdir="/repo/")), ToolCall
    )
    assert (call.kind, call.target, call.cwd) == (kind, target, None)


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        (json.dumps({"output": "no", "metadata": {"exit_code": 2}}), ("failed", "no", 2)),
        (
            "failed in sandbox X with execution error: denied, exit code: 1, stdout: , stderr: no",
            ("failed", "no", 1),
        ),
        (
            "Exit code: 0\nWall time: 1\nOutput:\nProcess exited with code 1",
            ("ok", "Process exited with code 1", 0),
        ),
        ("Exit code: 0\nWall time: 1\nOutput:\naborted by user", ("ok", "aborted by user", 0)),
        ("Command blocked by PreToolUse hook: no", ("blocked", "no", None)),
        ("exec command rejected by user", ("denied", "", None)),
    ],
)
def test_outputs_lose_their_wrapping(text, ending):
    [result] = kept(events(codex_call("k", "exec_command", cmd="x"), codex_output("k", text)), ToolResult)
    assert (result.outcome, result.output, result.exit_code) == ending


def test_a_polled_exit_belongs_to_the_command():
    assert story(
        codex_call("a", "exec_command", cmd="make"),
        codex_output("a", "Wall time: 1\nProcess running with session ID 7\nOutput:\n"),
        codex_call("b", "write_stdin", session_id=7),
        codex_output("b", "Wall time: 1\nProcess exited with code 2\nOutput:\nno rule"),
    ) == [("make", "failed"), ("write_stdin", "ok")]


def test_a_script_is_its_calls_and_not_its_strings_or_comments():
    source = r"""
        // tools.commented()
        const patch = `*** Begin Patch\n*** Add File: a.js\n+tools.quoted()`;
        await tools.apply_patch(patch);
        await tools.exec_command({workdir: "/x", 'cmd': 'echo \'hi\''});
    """
    assert story(codex_script("k", source)) == [("a.js", None), ("echo 'hi'", None)]


def test_parallel_items_pair_by_command():
    source = 'await Promise.all([tools.exec_command({cmd: "a"}), tools.exec_command({cmd: "b"})])'
    told = story(codex_script("k", source), codex_ran("b", 1), codex_ran("a", 0), codex_output("k", DONE, ""))
    assert told == [("a", "ok"), ("b", "failed")]


def test_computed_commands_are_taken_from_their_items():
    source = "for (const cmd of list) await tools.exec_command({cmd})"
    told = story(codex_script("k", source), codex_ran("a", 0), codex_ran("b", 1), codex_output("k", DONE, ""))
    assert told == [("a", "ok"), ("b", "failed")]


def test_a_script_error_stops_one_call_and_cancels_the_rest():
    source = ";".join(f'await tools.exec_command({{cmd: "{name}"}})' for name in "abc")
    error = codex_output("k", FAILED, "Script error:\nCommand blocked by PreToolUse hook: no")
    told = story(codex_script("k", source), codex_ran("a", 0), error)
    assert told == [("a", "ok"), ("b", "blocked"), ("c", "cancelled")]


def test_without_items_a_printed_exit_code_tells():
    script = codex_script("k", 'text(await tools.exec_command({"cmd": "a"}))')
    assert story(script, codex_output("k", DONE, '{"exit_code": 1, "output": "no"}')) == [("a", "failed")]


def test_a_fork_skips_turns_older_than_itself():
    found = events(
        codex_header(uuid7(5), forked_from_id=uuid7(1)),
        codex_header(uuid7(1)),
        codex_event("task_started", turn_id=uuid7(2)),
        codex_event("user_message", message="old"),
        codex_tokens(10, 10),
        codex_event("task_started", turn_id=uuid7(6)),
        codex_event("user_message", message="new"),
        codex_tokens(10, 10),
        codex_tokens(30, 20),
        codex_tokens(30, 20),
    )
    assert [(p.session, p.text) for p in kept(found, Prompt)] == [(uuid7(5), "new")]
    assert [(u.input, u.cache_read) for u in kept(found, Usage)] == [(10, 10)]


def test_a_copy_without_turn_ids_has_the_keys_of_its_original():
    turn = [codex_event("user_message", message="yes"), codex_tokens(10, 10)]
    found = events(codex_header("a"), *turn)
    found += events(codex_header("b", forked_from_id="a"), codex_header("a"), *turn, turn[0])
    assert [p.session for p in kept(found, Prompt)] == ["a", "b"]
    assert [u.session for u in kept(found, Usage)] == ["a"]


def test_a_prompt_in_two_shapes_is_one_without_the_editors_context():
    text = "# Context from my IDE setup:\n\n## Open tabs:\n- a\n\n## My request for Codex:\nfix it\n"
    item = codex_event("item_completed", item={"type": "UserMessage", "content": [{"text": text}]})
    assert [p.text for p in kept(events(codex_event("user_message", message=text), item), Prompt)] == [
        "fix it"
    ]


def test_files_from_before_envelopes_are_read():
    said = ["<environment_context><cwd>/repo</cwd></environment_context>", "fix it"]
    turns = [{"type": "message", "role": "user", "content": [{"text": text}]} for text in said]
    found = events({"id": "s", "timestamp": AT}, *turns, codex_call("k", "shell", command=["ls"])["payload"])
    assert [(s.session, s.cwd) for s in kept(found, SessionInfo)] == [("s", "/repo")]
    assert [p.text for p in kept(found, Prompt)] == ["fix it"]
    assert [c.target for c in kept(found, ToolCall)] == ["ls"]


def test_reading_a_skill_loads_it_and_editing_it_does_not():
    commands = ["sed -n '1,80p' /k/ship/SKILL.md", "git add /k/a/SKILL.md", "cat > /k/b/SKILL.md"]
    found = events(*(codex_call(command, "exec_command", cmd=command) for command in commands))
    assert [(load.name, load.folder) for load in kept(found, SkillLoad)] == [("ship", "/k/ship")]


@pytest.mark.parametrize(
    ("asked", "escalated"),
    [
        ({}, False),
        ({"sandbox_permissions": "use_default"}, False),
        ({"sandbox_permissions": "require_escalated"}, True),
        ({"sandbox_permissions": "with_additional_permissions"}, True),
        ({"with_escalated_permissions": True}, True),
        ({"with_escalated_permissions": False}, False),
    ],
)
def test_a_call_says_whether_it_asked_for_more_than_the_sandbox_gives(asked, escalated):
    record = codex_call("k", "exec_command", cmd="make", workdir="/repo/web", **asked)
    [call] = kept(events(codex_header(), record), ToolCall)
    assert (call.target, call.cwd, call.escalated) == ("make", "/repo/web", escalated)
