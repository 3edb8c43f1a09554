"""A guard whose hook an earlier version installed is shown as it is: enforced."""

import json

import pytest

from support.stories import learned

pytestmark = pytest.mark.slow


@pytest.fixture
def guard(machine):
    for folder in (".claude", ".pi/agent"):
        (machine.home / folder).mkdir(parents=True)
    _, lesson = learned(machine)
    machine.run("setup", "--yes", "--no-schedule")
    machine.run("accept", lesson, "--guard", "--yes")
    return lesson


def state(machine, lesson, agent):
    return next(
        each["state"] for each in machine.json("show", lesson)["enforcement"] if each["agent"] == agent
    )


@pytest.mark.parametrize(
    ("matcher", "program", "expected"),
    [
        ("Bash", "bin/rem-reflect-hook", "enforced"),
        ("Edit", "bin/rem-reflect-hook", "not-live"),
        ("Bash", "gone/rem-reflect-hook", "not-live"),
    ],
)
def test_settings_as_the_first_version_wrote_them(machine, guard, matcher, program, expected):
    command = f"{machine.store / program} before-tool --agent claude-code 2>/dev/null || true"
    entry = {"matcher": matcher, "hooks": [{"type": "command", "command": command, "timeout": 10}]}
    (machine.home / ".claude/settings.json").write_text(json.dumps({"hooks": {"PreToolUse": [entry]}}))
    assert state(machine, guard, "claude-code") == expected


@pytest.mark.parametrize(("guards", "expected"), [(True, "enforced"), (False, "not-live")])
def test_a_plugin_as_the_first_version_wrote_it(machine, guard, guards, expected):
    settings = {"agent": "pi", "argv": [str(machine.store / "bin/rem-reflect-hook")], "guards": guards}
    text = f"// Written by `rem-reflect setup`.\nconst {{ agent, argv, guards }} = {json.dumps(settings)};\n"
    (machine.home / ".pi/agent/extensions/rem-reflect.ts").write_text(text)
    assert state(machine, guard, "pi") == expected
