"""Cursor and Hermes get the hooks that the checks in force need, and no others."""

import pytest
from ruamel.yaml import YAML

from rem_reflect import wiring

EVERYTHING = ("commands", "edits", "skills", "results", "finishing")


def installed(agent, text, *needs):
    hook = wiring.Hook("/bin/rem-reflect-hook", checks=frozenset(needs))
    return wiring.installed(wiring.AGENTS[agent].files[0], text, hook).unwrap()


def hooks(text):
    return YAML(typ="safe").load(text)["hooks"]


@pytest.mark.parametrize(
    ("agent", "added"),
    [
        ("cursor", {"preToolUse": "Shell|Write|Delete|Read", "stop": None}),
        (
            "hermes",
            dict.fromkeys(("pre_tool_call", "post_tool_call"), "terminal|write_file|patch|skill_view")
            | {"pre_verify": None},
        ),
    ],
)
def test_hooks_come_and_go_with_the_checks(agent, added):
    plain = installed(agent, "")
    full = installed(agent, installed(agent, plain, "commands"), *EVERYTHING)
    assert {
        event: entry.get("matcher") for event, [entry] in hooks(full).items() if event not in hooks(plain)
    } == added
    assert installed(agent, full, *EVERYTHING) == full
    assert hooks(installed(agent, full)) == hooks(plain)


def test_a_wider_matcher_in_hermes_keeps_the_owners_timeout():
    before = installed("hermes", "", "commands").replace("timeout: 10", "timeout: 30")
    [entry] = hooks(installed("hermes", before, "edits"))["pre_tool_call"]
    assert (entry["matcher"], entry["timeout"]) == ("terminal|write_file|patch", 30)
