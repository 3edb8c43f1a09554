"""A hook's time goes on imports, so each loads only what its event needs."""

import json
import sys

import pytest

from rem_reflect.lessons import Signature
from rem_reflect.proposals import LessonDetail
from support.accepted import add_lessons
from support.stories import claude_session

NEVER = {
    *(
        "contextlib",
        "dataclasses",
        "datetime",
        "msgspec",
        "pathlib",
        "signal",
        "sqlite3",
        "tomllib",
        "typing",
    ),
    *("rem_reflect.ingest", "rem_reflect.redaction", "rem_reflect.transcripts"),
}
CHECKS, SHELL, DELIVERY = "rem_reflect.checks", "rem_reflect.shell", "rem_reflect.hooks.delivery"
STEMMER = "Stemmer"
FAILURE = {"tool_name": "Bash", "tool_input": {"command": "tool --old"}, "error": "unknown flag: --old"}
SCRIPT = """
import sys
at_start = set(sys.modules)
from rem_reflect.hooks.dispatch import answer
print(answer(sys.argv[1:]))
print(*set(sys.modules) - at_start)
"""


def fire(machine, event, **fields):
    """The hook's answer, and the modules that it loaded."""
    payload = json.dumps({"session_id": "s", "cwd": "/srv/shop", **fields})
    done = machine.run("-c", SCRIPT, event, "--agent", "claude-code", stdin=payload, program=sys.executable)
    assert done.stderr == ""
    answer, modules = done.stdout.splitlines()
    assert "rem_reflect.recall" in modules.split()
    return answer, set(modules.split())


@pytest.mark.parametrize(
    ("event", "fields", "unneeded"),
    [
        ("session-start", {}, {CHECKS, SHELL, STEMMER}),
        ("prompt", {"prompt": "Please change the webhook fixtures"}, {CHECKS, SHELL}),
        ("tool-failed", FAILURE, {CHECKS, STEMMER}),
    ],
)
def test_a_hook_that_tells_a_lesson(machine, event, fields, unneeded):
    machine.run("collect")
    signature = Signature("k", program=("tool",), wrong=("--old",), error="unknown flag")
    add_lessons(
        machine,
        {"trigger": "changing the webhook fixtures", "advice": "Use `--new`.", "signature": signature},
    )
    answer, modules = fire(machine, event, **fields)
    assert "--new" in answer
    assert not modules & (NEVER | unneeded)


def test_a_call_that_no_check_names(machine):
    add_lessons(machine, {"advice": "Mind it.", "detail": LessonDetail(check="never run `git push`")})
    answer, modules = fire(machine, "before-tool", tool_name="Bash", tool_input={"command": "ls | head"})
    assert answer == ""
    assert CHECKS in modules
    assert not modules & (NEVER | {DELIVERY, STEMMER, "rem_reflect.shell._syntax"})


def test_the_end_of_a_turn_that_nothing_needs(machine):
    machine.run("collect")
    transcript = str(claude_session(machine.home, "/srv/shop"))
    _, at_first_look = fire(machine, "stop", transcript_path=transcript)
    _, modules = fire(machine, "stop", transcript_path=transcript)
    assert "rem_reflect.transcripts" in at_first_look
    assert not modules & (NEVER | {CHECKS, SHELL, DELIVERY, STEMMER})
