"""Hooks beside a bare interpreter, with many lessons and a run in progress."""

import json
import random
import subprocess
import threading
from contextlib import closing, contextmanager
from itertools import count
from uuid import UUID

from rem_reflect.lessons import Signature
from rem_reflect.memory import SLOTS, Entry, Slot
from rem_reflect.store import database, memories, slots
from support.accepted import add_lessons
from support.machine import Machine
from support.stories import claude_session

from .retrieval import PAIRS
from .timing import Contender, race

LESSONS, MEMORIES, ROUNDS = 1000, 10_000, 40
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


def add_memories_and_slots(machine):
    dice, words = random.Random(2), " ".join(fact for fact, _ in PAIRS).split()
    with closing(database.connect(str(machine.store))) as db, database.transaction(db):
        for number in range(MEMORIES):
            key, text = str(UUID(int=number)), " ".join([dice.choice(_SUBJECTS), *dice.sample(words, 12)])
            memories.save(
                db, Entry(id=key, fact=key, project="p", scope="all", text=text, said_at=number, author="")
            )
        for name in SLOTS:
            slots.save(db, Slot("", name, "- a line of notes to keep in mind\n" * 25))
    machine.env["REFLECT_SLOTS"] = "1"


@contextmanager
def runs_in_progress(machine):
    """Keeps starting `rem-reflect run`, each time with files to read again, until the block ends."""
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
    add_memories_and_slots(machine)

    def hook(event, expected, **fields):
        contender = Contender(
            f"`{event}`",
            [[machine.programs / "rem-reflect-hook", event, "--agent", "claude-code"]],
            target=3.5,
        )

        def new_session():
            if contender.output:
                assert expected in contender.output, contender.output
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
    print(
        f"## Delivery hooks, with {LESSONS:,} lessons, {MEMORIES:,} memories and a run going, best of {ROUNDS}\n"
    )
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
    hook = [machine.programs / "rem-reflect-hook", "stop", "--agent", "claude-code"]
    payload = json.dumps({"session_id": "long", "transcript_path": str(path), "cwd": "/srv/shop"}).encode()
    for name, on, target in (("`stop`", 0, 3.5), ("`stop`, with slots", 1, None)):
        command = ["env", f"HOME={machine.home}", f"REFLECT_SLOTS={on}", *hook]
        yield Contender(
            name,
            [command],
            lambda: claude_session(machine.home, "/srv/shop", turn, name="long"),
            payload,
            target,
        )
