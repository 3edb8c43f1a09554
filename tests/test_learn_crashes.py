"""`learn`, killed at seeded points: the history is never marked as read without its lessons."""

import json
import random
import shutil
import subprocess
import sys
import time

import pytest

from rem_reflect.cli.demo import demo_history
from support import crashing
from support.demo_answer import demo_answer
from support.model_stand_ins import stand_in

pytestmark = pytest.mark.slow

POINTS = 15
LESSONS = (
    'SELECT id, status, source, "trigger", advice, sessions FROM proposals',
    "SELECT proposal, session, line, quote FROM evidence",
)
READ = "SELECT project, key, cited FROM read_entries ORDER BY key"


def lessons(machine):
    return [sorted(machine.rows(sql)) for sql in LESSONS]


def through_a_provider(machine, answer):
    stand_in(machine, "codex", [answer])
    return ["learn", "--project", "bookshop", "--provider", "codex", "--yes"]


def from_a_file(machine, answer):
    (path := machine.folder / "answer.json").write_text(answer)
    return ["learn", "--project", "bookshop", "--answer", str(path)]


@pytest.mark.parametrize("way", [through_a_provider, from_a_file])
def test_a_kill_loses_no_lesson_and_the_next_try_finishes(machine, way):
    demo_history.write(machine.home, time.time())
    machine.run("run")
    arguments = way(machine, demo_answer(machine))
    shutil.copytree(machine.store, start := machine.folder / "start")
    command, pipe = [sys.executable, "-P", crashing.__file__], subprocess.PIPE
    with subprocess.Popen(
        command, env=machine.env, cwd=machine.folder, stdin=pipe, stdout=pipe, text=True
    ) as server:

        def learn(point=10**9):
            print(
                json.dumps({"arguments": arguments, "point": point, "fault": "kill"}),
                file=server.stdin,
                flush=True,
            )
            return json.loads(server.stdout.readline())

        code, writes, said = learn()
        assert code == 0, said
        expected, read = lessons(machine), machine.rows(READ)
        assert read
        assert sum(source == "learned" for _, _, source, *_ in expected[0]) == 3
        # The last writes are always tried, since the answer is stored there.
        for point in {*random.Random(7).sample(range(1, writes + 1), POINTS), *range(writes - 2, writes + 1)}:
            shutil.rmtree(machine.store)
            shutil.copytree(start, machine.store)
            assert learn(point)[0] == -9, point
            if marked := machine.rows(READ):
                assert (marked, lessons(machine)) == (read, expected), point
            code, _, said = learn()
            assert code == 0, (point, said)
            assert (machine.rows(READ), lessons(machine)) == (read, expected), point
            assert machine.rows("PRAGMA integrity_check") == [("ok",)]
