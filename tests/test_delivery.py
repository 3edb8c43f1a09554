"""Each hook, in each agent's form."""

import json
import sqlite3
import subprocess
from contextlib import closing

import pytest

from rem_reflect.host import hook_log
from rem_reflect.recall import AGENTS, is_withheld
from support.accepted import add_lessons, filler
from support.stories import claude_session, learned

MIGRATIONS = {"trigger": "writing a migration", "advice": "Make every migration reversible."}
FAILURE = 'npm error Missing script: "test"'


def turn(agent, cwd, prompt, first=True):
    """What each agent sends before a turn, and the key under which it reads our text."""
    if agent == "cursor":
        return {"conversation_id": "s", "workspace_roots": [str(cwd)], "prompt": prompt}, "additional_context"
    if agent == "hermes":
        return {
            "session_id": "s",
            "cwd": str(cwd),
            "extra": {"user_message": prompt, "is_first_turn": first},
        }, "context"
    return {"session_id": "s", "cwd": str(cwd), "prompt": prompt}, "context"


def told(machine, agent, prompt, first=True):
    payload, key = turn(agent, machine.home, prompt, first)
    return json.loads(machine.hook("prompt", agent, payload) or "{}").get(key, "")


@pytest.mark.parametrize("agent", ["cursor", "hermes", "pi", "omp"])
def test_the_first_prompt_brings_the_index_once(machine, agent):
    add_lessons(machine, MIGRATIONS)
    assert "reversible" in told(machine, agent, "hello")
    assert told(machine, agent, "add a migration", first=False) == ""


def test_openclaw_is_told_again_on_every_turn_and_that_counts_once(machine):
    add_lessons(machine, MIGRATIONS)
    assert told(machine, "openclaw", "hello") == told(machine, "openclaw", "again") != ""
    assert [lesson["delivered"] for lesson in machine.json("lessons")] == [1]


def test_cursor_is_not_told_twice_and_its_folder_is_noted(machine):
    add_lessons(machine, MIGRATIONS)
    payload, key = turn("cursor", machine.home, "")
    assert "reversible" in json.loads(machine.hook("session-start", "cursor", payload))[key]
    assert machine.hook("prompt", "cursor", payload).strip() == "{}"
    assert machine.context(machine.home, cursor_version="3") == ""
    assert json.loads((machine.store / "cursor" / "s.json").read_text()) == {"project": str(machine.home)}


def test_a_lesson_that_did_not_fit_the_index_comes_with_its_prompt_once(machine):
    add_lessons(machine, MIGRATIONS, *filler(300))
    index = machine.context(machine.home)
    assert 3800 < len(index) <= 4000
    assert f"({301 - index.count(' · ')} more did not fit.)" in index
    assert machine.context(machine.home, "prompt", prompt="Why is the header blue?") == ""
    assert "reversible" in machine.context(machine.home, "prompt", prompt="Add a migration for coupons")
    assert machine.context(machine.home, "prompt", prompt="Add another migration") == ""


def test_the_index_and_a_match_share_one_budget(machine):
    add_lessons(machine, MIGRATIONS, *filler(300))
    text = told(machine, "pi", "Add a migration")
    assert "reversible" in text
    assert len(text) <= 4000


def test_the_budget_never_passes_the_agents_cap_which_codex_counts_in_bytes(machine):
    add_lessons(machine, *({"advice": f"第 {n} 个项目用 pnpm 安装依赖。" * 5} for n in range(300)))
    machine.configure("context_budget = 50000")
    assert 9000 < len(machine.context(machine.home)) <= 10_000
    assert 9000 < len(machine.context(machine.home, agent="codex").encode()) <= 10_000


def test_compaction_brings_the_index_again_and_a_resume_does_not(machine):
    add_lessons(machine, MIGRATIONS)
    said = [machine.context(machine.home, source=source) for source in ("startup", "resume", "compact")]
    assert [bool(text) for text in said] == [True, False, True]


@pytest.mark.parametrize(
    ("agent", "fields"),
    [
        ("claude-code", {"tool_input": {"command": "npm test"}, "error": f"Exit code 1\n{FAILURE}"}),
        ("codex", {"tool_input": {"command": "npm test"}, "tool_response": FAILURE}),
        ("cursor", {"tool_input": {"command": "npm test"}, "tool_output": json.dumps({"stderr": FAILURE})}),
        ("pi", {"command": "npm test", "output": FAILURE}),
    ],
)
def test_a_failed_command_gets_its_lesson_at_once(machine, agent, fields):
    shop, lesson_id = learned(machine)
    payload = turn(agent, shop, "")[0] | fields
    assert lesson_id not in machine.hook("tool-failed", agent, payload)
    machine.run("accept", lesson_id)
    assert "pnpm vitest run" in machine.hook("tool-failed", agent, payload)


def test_a_guard_needs_a_yes_stops_the_bad_command_alone_and_can_be_undone(machine):
    shop, lesson_id = learned(machine)

    def before(command, agent="codex"):
        call = {"session_id": "s", "cwd": str(shop), "tool_input": {"command": command}, "command": command}
        return json.loads(machine.hook("before-tool", agent, call) or "{}")

    machine.run("accept", lesson_id)
    assert "--yes" in machine.run("accept", lesson_id, "--guard", code=1).stderr
    # As a plain check, the lesson gives way to a repeat.
    assert before("npm test") != {}
    assert before("npm test") == {}
    machine.run("accept", lesson_id, "--guard", "--yes")
    answer = before("cd web && npm test")["hookSpecificOutput"]
    assert answer["permissionDecision"] == "deny"
    assert "pnpm vitest run" in answer["permissionDecisionReason"]
    assert before("npm test", "hermes")["decision"] == "block"
    assert "pnpm vitest run" in before("npm test", "pi")["block"]
    assert before("npm install") == {}
    machine.run("undo")
    assert before("npm test") == {}


def test_advice_about_no_command_cannot_be_a_guard(machine):
    add_lessons(machine, MIGRATIONS)
    assert "cannot be a guard" in machine.run("accept", "L-000000", "--guard", "--yes", code=1).stderr


def test_a_trial_keeps_a_lesson_from_some_sessions_on_every_path(machine):
    add_lessons(machine, MIGRATIONS)
    machine.run("accept", "L-000000", "--trial")
    sessions = {is_withheld("L-000000", name): name for name in map(str, range(20))}
    assert machine.context(machine.home, session=sessions[False])
    assert machine.context(machine.home, session=sessions[True]) == ""
    assert machine.context(machine.home, "prompt", session=sessions[True], prompt="add a migration") == ""
    assert [lesson["delivered"] for lesson in machine.json("lessons")] == [1]


def test_injected_text_teaches_nothing_when_it_comes_back(machine):
    add_lessons(machine, {"advice": "Never edit generated files. Always change the template."})
    for _ in range(3):
        claude_session(machine.home, "/srv/shop", [f"{machine.context(machine.home)}\nhello"])
    assert machine.json("run")["proposals"] == []
    assert machine.json("show", "L-000000")["evidence"] == []


def test_hooks_are_silent_inside_our_own_model_calls(machine):
    add_lessons(machine, MIGRATIONS)
    assert machine.hook("session-start", "codex", {"cwd": "/"}, REM_REFLECT_ONESHOT="1") == ""


def test_accept_says_when_no_hook_would_deliver_it(machine):
    assert "rem-reflect setup" in machine.run("accept", learned(machine)[1]).stderr


BAD_INPUT = [
    "",
    "[]",
    "{",
    '{"cwd": 7, "extra": 1, "workspace_roots": [null]}',
    '{"cwd": "/a\\u0000\\ud800"}',
    "[" * 100_000,
]


@pytest.mark.parametrize("agent", AGENTS)
def test_bad_input_gets_an_empty_answer(machine, agent):
    machine.run("collect")
    for text in BAD_INPUT:
        assert machine.run(
            "prompt", "--agent", agent, stdin=text, program="rem-reflect-hook"
        ).stdout.strip() in ("", "{}")


@pytest.mark.parametrize(
    "arguments", [["--agent"], ["nonsense", "--agent", "codex"], ["prompt", "--agent=x", "-z"]]
)
def test_bad_flags_exit_zero_and_are_logged(machine, arguments):
    machine.run("collect")
    assert machine.run(*arguments, program="rem-reflect-hook").stdout == ""
    assert len(hook_log.recent(str(machine.store), 0)) == 1


def test_huge_input_is_refused_quietly(machine):
    add_lessons(machine, MIGRATIONS)
    assert machine.context(machine.home, "prompt", prompt="migration " * 4_000_000) == ""
    assert "reversible" in machine.context(machine.home, "prompt", prompt="migration " * 400_000)


def test_input_that_never_ends_is_given_up_on(machine):
    add_lessons(machine, MIGRATIONS)
    for flags, expected in (([], False), (["--cwd", "/"], True)):
        command = [machine.programs / "rem-reflect-hook", "session-start", "--agent", "codex", *flags]
        with subprocess.Popen(
            command, env=machine.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as hook:
            assert hook.wait(60) == 0
            assert (b"reversible" in hook.stdout.read()) == expected


def test_a_missing_locked_or_corrupt_store_never_blocks(machine):
    assert machine.context(machine.home) == ""
    add_lessons(machine, MIGRATIONS)
    machine.configure("context_budget = [")
    with closing(sqlite3.connect(machine.store / "reflect.db")) as db:
        db.execute("BEGIN EXCLUSIVE")
        assert "reversible" in machine.context(machine.home)
    (machine.store / "reflect.db").write_bytes(b"garbage" * 1000)
    assert machine.context(machine.home) == ""
    assert "not a database" in hook_log.recent(str(machine.store), 0)[0].message
