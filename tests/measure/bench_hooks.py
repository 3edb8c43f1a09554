"""Hooks beside a bare interpreter, with many lessons and a run in progress."""

import json
import random
import subprocess
import threading
from contextlib import contextmanager
from itertools import count

from rem_reflect.lessons import Signature
from support.accepted import add_lessons
from support.machine import Machine
from support.stories import claude_session

from .timing import Contender, race

LESSONS, ROUNDS = 1000, 40
_SUBJECTS = "migration invoice webhook cache router schema locale upload session billing search queue".split()  # noqa: SIM905


def lessons():
    dice = random.Random(1)
    for number in range(LESSONS):
        one, other = dice.sample(_SUBJECTS, 2)
        signature = Signature(
            f"k{number}", program=(f"tool{number}",), wrong=("--old",), error="unknown flag"
        )
        yield {
            "trigger": f"changing the {one} tests of service{number}",
            "advice": f"Run `tool{number} --new` after you change the {one}, and check the {other} fixtures.",
            "signature": signature,
            "guard": number % 50 == 0,
            "score": dice.random(),
        }


@contextmanager
def runs_in_progress(machine):
    """Runs that read and draft, one after the other, for as long as the block lasts."""
    over = threading.Event()

    def work():
        while not over.is_set():
            machine.rows(
                "UPDATE sources SET stamp = '', fingerprint = '' WHERE agent = 'codex' AND id % 4 = 0"
            )
            subprocess.run(
                [machine.programs / "rem-reflect", "run"], env=machine.env, stdout=subprocess.DEVNULL
            )

    thread = threading.Thread(target=work)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def measure(machine):
    bare = [[machine.programs / "python", "-c", "pass"]]
    shop, sessions = machine.repository("shop", "git@example.com:acme/shop.git"), count()
    machine.run("collect")
    add_lessons(machine, *lessons())

    def hook(event, expected, **fields):
        contender = Contender(
            f"`{event}`",
            [[machine.programs / "rem-reflect-hook", event, "--agent", "claude-code"]],
            target=3.5,
        )

        def new_session():
            assert expected in (contender.output or expected), contender.output
            contender.stdin = json.dumps(
                {"session_id": f"s{next(sessions)}", "cwd": str(shop), **fields}
            ).encode()

        contender.before = new_session
        return contender

    call = {"tool_name": "Bash", "tool_input": {"command": "cd api && tool50 --old | tail"}}
    hooks = [
        hook("session-start", b"did not fit"),
        hook(
            "prompt",
            b"webhook",
            prompt="The webhook tests fail since I changed the invoice fixtures, please look",
        ),
        hook("before-tool", b"deny", **call),
        hook("tool-failed", b"tool50", error="unknown flag: --old", **call),
    ]
    print(f"## Delivery hooks, with {LESSONS:,} lessons and a run in progress, best of {ROUNDS}\n")
    with runs_in_progress(machine):
        race([Contender("Floor: `python -c pass`", bare), *hooks], machine.env, ROUNDS, memory=False)
    assert all(each.output for each in hooks)
    print(f"## The Stop hook, on a 100 MB session with one new turn, best of {ROUNDS}\n")
    race(
        [Contender("Floor: `python -c pass`", bare), *_stop_hook(machine)], machine.env, ROUNDS, memory=False
    )


def _stop_hook(shared_machine):
    machine = Machine(shared_machine.folder / "long", shared_machine.programs)
    turn = ["Carry on", ("cat notes.txt", 0, "a line of output\n" * 600)]
    path = claude_session(machine.home, "/srv/shop", turn * 9000, name="long")
    machine.run("collect")
    command = [
        "env",
        f"HOME={machine.home}",
        machine.programs / "rem-reflect-hook",
        "stop",
        "--agent",
        "claude-code",
    ]
    payload = json.dumps({"session_id": "long", "transcript_path": str(path), "cwd": "/srv/shop"}).encode()
    yield Contender(
        "`stop`", [command], lambda: claude_session(machine.home, "/srv/shop", turn, name="long"), payload, 8
    )
