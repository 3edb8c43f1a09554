"""Our plugin in the real Hermes."""

import subprocess

import pytest

from .driver import Shell
from .test_delivery import (
    DONE,
    PROMPT,
    RIGHT,
    WRONG,
    assert_our_words_taught_nothing,
    injected,
    set_up,
    teach,
    without_check,
)

ENABLE = "hermes plugins enable rem-reflect"


@pytest.mark.only("hermes")
def test_once_enabled_the_plugin_brings_the_lesson_for_a_failed_command(agent):
    lesson_id = without_check(agent, teach(agent))
    set_up(agent)
    assert ENABLE in agent.machine.run("setup", "--yes", "--no-schedule").stdout
    with agent.started(["plugins", "enable", "rem-reflect"], stdin=subprocess.DEVNULL) as process:
        assert process.wait(60) == 0
    assert ENABLE not in agent.machine.run("setup", "--yes", "--no-schedule").stdout

    start, after_failure, _ = agent.ask(PROMPT, [Shell(WRONG), Shell(RIGHT), DONE])
    assert len(injected(after_failure)) == len(injected(start)) + 1
    assert RIGHT in injected(after_failure)[-1]
    assert_our_words_taught_nothing(agent.machine, lesson_id)
