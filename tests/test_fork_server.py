"""A forked command must be indistinguishable from a new process, or the other tests prove less than they seem to."""

import pytest

from support import fork_server
from support.machine import Machine

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        (["config", "language"], {"REFLECT_LANGUAGE": "ja"}),
        (["no-such-command"], {}),
        (["import", "-"], {"stdin": "не JSON\n"}),
    ],
)
def test_a_forked_command_ends_and_prints_like_a_new_process(tmp_path, arguments, options):
    machine, results = Machine(tmp_path), []
    for real_processes in (False, True):
        machine.real_processes = real_processes
        done = machine.run(*arguments, code=None, **options)
        results.append((done.returncode, done.stdout, done.stderr))
    assert results[0] == results[1]
    assert results[0][1] or results[0][2]


def test_a_variable_does_not_outlive_its_command(machine):
    assert "ja" in machine.run("config", "language", REFLECT_LANGUAGE="ja").stdout
    assert "ja" not in machine.run("config", "language").stdout


@pytest.mark.parametrize("variable", ["PYTHONIOENCODING", "LC_ALL", "LANG"])
def test_a_variable_that_python_reads_at_start_up_needs_a_new_process(machine, variable):
    assert fork_server.can_run(machine.env)
    assert not fork_server.can_run(machine.env | {variable: "C"})
