"""Running another program leaves nothing of it behind."""

import os
import select
import subprocess
import sys

import pytest

from rem_reflect.host import processes

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses sh and process groups")


def test_large_input_and_both_outputs_are_carried(tmp_path):
    given, argv = b"x" * 1_000_000, ["/bin/sh", "-c", "/bin/cat; echo $WORD >&2; exit 3"]
    done = processes.run(argv, stdin=given, env={"WORD": "hi"}, cwd=tmp_path, timeout=60)
    assert done == processes.Finished(3, given, b"hi\n", False)


@pytest.mark.parametrize("ending", ["exit", "deadline", "interrupt"])
def test_a_stubborn_child_is_ended_with_its_parent(tmp_path, monkeypatch, ending):
    os.mkfifo(tmp_path / "alive")
    alive = os.open(tmp_path / "alive", os.O_RDONLY | os.O_NONBLOCK)
    script = "trap '' TERM; exec 3>alive; sleep 100 & echo up >&3; " + ("" if ending == "exit" else "wait")
    wait = subprocess.Popen.wait

    def once_started(process, timeout=None):
        monkeypatch.undo()
        select.select([alive], [], [], 60)
        if ending == "interrupt":
            raise KeyboardInterrupt
        return wait(process, timeout)

    monkeypatch.setattr(subprocess.Popen, "wait", once_started)
    try:
        done = processes.run(["sh", "-c", script], cwd=tmp_path, timeout=60 if ending == "exit" else 0.05)
        ended = "deadline" if done.timed_out else "exit"
    except KeyboardInterrupt:
        ended = "interrupt"
    assert (ended, os.read(alive, 10)) == (ending, b"up\n")
    # The pipe reaches its end only when every process that holds it is gone.
    assert select.select([alive], [], [], 30)[0]
    assert os.read(alive, 10) == b""
    os.close(alive)
