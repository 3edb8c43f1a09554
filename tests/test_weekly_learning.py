"""Learning in the daily run, and the agreement that it needs."""

import json
import time

import pytest

from support.model_stand_ins import stand_in
from support.stories import claude_session, stamp

DAY = 86_400
RULE = "pull requests here are always opened as drafts"
NOTHING = '{"lessons": []}'


@pytest.fixture
def shop(machine):
    root = machine.repository("shop", "git@example.com:acme/shop.git")
    claude_session(machine.home, root, (f"Remember that {RULE}", *prompts("tea", 19)))
    return root


def prompts(goods, number):
    return [f"Count the {goods} on shelf {n} of aisle {n * 7}" for n in range(number)]


def night(machine, day=0, *flags):
    run = machine.json("run", "--trigger", "timer", "--now", stamp(time.time() + day * DAY), *flags)
    return " ".join(run["notices"])


def agree(machine, provider="codex"):
    machine.run("config", "learn_weekly", provider, "--yes")


def answer(machine, project):
    [dossier] = machine.json("learn", "--print", cwd=project)
    evidence = [{"tag": dossier["entries"][0]["tag"], "quote": RULE}]
    lesson = {"trigger": "opening a pull request", "advice": "Open it as a draft.", "evidence": evidence}
    return json.dumps({"dossier": dossier["id"], "lessons": [lesson]})


def test_nothing_goes_before_the_agreement_and_then_each_busy_project_goes_once_a_week(machine, shop):
    claude_session(machine.home, machine.repository("quiet"), prompts("rice", 19))
    night(machine)
    model = stand_in(machine, "codex", [answer(machine, shop), NOTHING])
    night(machine)
    assert model.calls == []

    agree(machine)
    assert "Would send to codex (weekly-learn" in night(machine, 0, "--dry-run")
    assert "read example.com/acme/shop: 1 new lesson" in night(machine)
    assert [each["status"] for each in machine.json("queue") if each["source"] == "learned"] == ["pending"]
    claude_session(machine.home, shop, prompts("jam", 20))
    night(machine, 6)
    assert len(model.calls) == 1
    night(machine, 6.99)
    night(machine, 15)
    assert ["jam" in each for each in model.prompts] == [False, True]


@pytest.mark.parametrize(("reply", "next_day"), [({"outage": "error"}, 1), ("I cannot say.", 7)])
def test_a_failed_call_is_tried_tomorrow_and_a_useless_answer_next_week(machine, shop, reply, next_day):
    model = stand_in(machine, "codex", [reply, NOTHING])
    agree(machine)
    assert "did not finish" in night(machine)
    night(machine, next_day - 1)
    assert len(model.calls) == 1
    night(machine, next_day)
    assert [RULE in each for each in model.prompts] == [True, True]


def test_the_agreement_lapses_with_its_destination_and_status_says_so(machine, shop):
    model = stand_in(machine, "claude-code", [NOTHING])
    machine.run("config", "provider", "openai")
    machine.run("config", "provider_url", "http://127.0.0.1:11434/v1")
    agree(machine, "openai")
    assert machine.json("config", "learn_weekly")["value"] == "openai at 127.0.0.1:11434"
    machine.run("config", "provider", "claude")
    assert "lapsed" in night(machine)
    assert "config learn_weekly claude-code" in machine.run("status", code=1).stdout
    assert machine.rows("SELECT 1 FROM sends") == []
    agree(machine, "claude")
    night(machine)
    assert len(model.calls) == 1


def test_an_agreement_is_given_on_purpose_and_names_a_provider(machine):
    machine.run("config", "learn_weekly", "codex", code=1)
    assert "names a provider" in machine.run("config", "learn_weekly", "true", "--yes", code=1).stderr
    machine.run("setup", "--yes", "--no-schedule", "--model-calls")
    assert machine.json("config", "learn_weekly")["value"] is None
    machine.run("setup", "--yes", "--no-schedule", "--learn-weekly", "codex")
    assert machine.json("config", "learn_weekly")["value"] == "codex"
    machine.run("config", "learn_weekly", "no")
    assert machine.json("config", "learn_weekly")["value"] == "off"


def test_setup_without_a_word_on_model_calls_does_not_void_the_agreement_that_it_records(machine, shop):
    model = stand_in(machine, "codex", [NOTHING])
    machine.run("setup", "--yes", "--no-schedule", "--learn-weekly", "codex")
    night(machine)
    assert machine.rows("SELECT purpose FROM sends") == [("weekly-learn",)]
    assert len(model.calls) == 1
