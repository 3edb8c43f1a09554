"""Every model call has consent, fits the budget and is on record."""

import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support.model_stand_ins import stand_in
from support.stories import WRONG_THEN_RIGHT, claude_session, codex_session, stamp

pytestmark = pytest.mark.slow

NO_LESSON = '{"lesson": null}'
SECRET = "q7" + "Zx9Lm2Vb" * 2
STEPS = (*WRONG_THEN_RIGHT, f"No, that's wrong. Use DB_PASSWORD={SECRET} for it.")


@pytest.fixture
def models(machine):
    """Three quiet sessions of each of two agents, and their CLIs."""
    for _ in range(3):
        claude_session(machine.home, "/srv/shop", STEPS)
        codex_session(machine.home, "/srv/shop", STEPS)
    return {agent: stand_in(machine, agent, [NO_LESSON]) for agent in ("claude-code", "codex")}


def asked(models):
    return [len(each.prompts) for each in models.values()]


def tomorrow():
    return "--now", stamp(time.time() + 86_400)


def test_with_no_settings_nothing_is_sent_and_the_file_is_named(machine, models):
    said = machine.run("run", SNO_PROFILE_DIR=str(machine.folder / "profile")).stdout
    assert str(machine.folder / "profile" / "settings.json") in said
    assert "setup" in said
    assert asked(models) == [0, 0]
    assert machine.json("sent") == []


def test_invalid_sno_settings_beat_our_own_yes(machine, models):
    machine.configure("model_calls = true")
    (machine.home / ".sno" / "settings.json").write_text('{"mode": "local-first",}')
    assert "settings.json cannot be used" in machine.run("run").stdout
    assert asked(models) == [0, 0]


def test_the_demo_calls_no_model_in_any_mode(machine, models):
    (machine.home / ".sno").mkdir()
    (machine.home / ".sno" / "settings.json").write_text('{"mode": "local-first"}')
    machine.run("demo")
    assert [each.calls for each in models.values()] == [[], []]


def test_each_call_is_listed_with_its_redacted_text_and_a_day_has_one_night(machine, models):
    machine.configure("model_calls = true")
    assert "Made 6 model calls" in machine.run("run").stdout
    sent = machine.json("sent")
    assert {(each["destination"], each["purpose"], each["status"]) for each in sent} == {
        (agent, "lesson", "answered") for agent in models
    }
    assert "DB_PASSWORD=[REDACTED]" in machine.json("sent", sent[0]["id"])["text"]
    assert SECRET not in json.dumps([each.calls for each in models.values()])
    claude_session(machine.home, "/srv/shop", STEPS)
    machine.run("run")
    assert asked(models) == [3, 3]


def test_a_named_provider_gets_every_session(machine, models):
    machine.configure('model_calls = true\nprovider = "claude"')
    machine.run("run")
    assert asked(models) == [6, 0]


@pytest.mark.parametrize(("limit", "calls"), [("daily_calls = 4", 4), ("daily_tokens = 100", 0)])
def test_a_spent_budget_defers_the_rest_until_tomorrow(machine, models, limit, calls):
    machine.configure(f"model_calls = true\n{limit}")
    assert "Today's budget" in machine.run("run").stdout
    assert sum(asked(models)) == calls
    machine.configure("model_calls = true")
    machine.run("run", *tomorrow())
    assert asked(models) == [3, 3]


def test_a_usage_limit_stops_that_provider_alone_and_its_sessions_stay_eligible(machine, models):
    models["codex"] = stand_in(machine, "codex", [{"outage": "limit"}, NO_LESSON])
    machine.configure("model_calls = true")
    result = machine.json("run")
    assert any("codex is left alone until tomorrow" in notice for notice in result["notices"])
    assert result["proposals"]
    assert asked(models) == [3, 1]
    machine.run("run", *tomorrow())
    assert asked(models) == [3, 4]


def test_a_dry_run_writes_what_a_run_then_sends(machine, models):
    machine.configure("model_calls = true")
    previews = machine.json("run", "--dry-run")["would_send"]
    assert [each.calls for each in models.values()] == [[], []]
    machine.run("run")
    sent = [machine.json("sent", each["id"])["text"] for each in machine.json("sent")]
    assert sorted(Path(each["file"]).read_text() for each in previews) == sorted(sent) != []


ASK_FIVE_TIMES = """
from rem_reflect.cli.context import Context
from rem_reflect.cli.models.gateway import Models, Question
models = Models(Context(), run="test")
for _ in range(5):
    models.ask(Question("lesson", frozenset(["codex"]), "system", "prompt"))
"""


def test_concurrent_processes_share_one_budget(machine, models):
    machine.configure("model_calls = true\ndaily_calls = 6")
    machine.run("collect")
    askers = [subprocess.Popen([sys.executable, "-c", ASK_FIVE_TIMES], env=machine.env) for _ in range(4)]
    assert [each.wait() for each in askers] == [0] * 4
    assert len(machine.json("sent")) == 6
