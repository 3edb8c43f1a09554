"""What a mistake cost, from the transcripts to each view."""

import time

import pytest

from rem_reflect.cli.demo import demo_history


def test_a_failure_shows_its_cost_and_a_rule_has_none(machine):
    demo_history.write(machine.home, time.time())
    line = "Cost: 6 calls, 2 minutes, 2,744 tokens between 3 mistakes and their fixes"
    assert line in machine.run("run", COLUMNS="200").stdout
    drafts = {each["source"]: each for each in machine.json("queue")}
    assert drafts["wrong-guess"]["cost"] == {"mistakes": 3, "calls": 6, "minutes": 2.0, "tokens": 2744}
    assert drafts["owner-rule"]["cost"] is None
    assert line in machine.run("show", drafts["wrong-guess"]["id"], COLUMNS="200").stdout
    with open(machine.json("report")["path"], encoding="utf-8") as page:
        assert line in page.read()
    [of_the_run] = (machine.store / "reports").glob("*.md")
    assert line in of_the_run.read_text("utf-8")


@pytest.fixture
def cost(machine):
    """A function that gives the cost of the demo's wrong guess, after a run."""
    demo_history.write(machine.home, time.time())
    machine.run("run")
    return lambda: next(each["cost"] for each in machine.json("queue") if each["source"] == "wrong-guess")


def test_a_view_takes_the_cost_that_a_run_saved(machine, cost):
    machine.rows("UPDATE costs SET tokens = 7")
    assert cost()["tokens"] == 7


def test_a_cost_goes_with_its_calls(machine, cost):
    machine.rows("DELETE FROM calls")
    assert cost() is None


def test_a_cost_follows_the_fix(machine, cost):
    machine.rows("UPDATE costs SET tokens = 7")
    machine.rows("UPDATE proposals SET signature = json_set(signature, '$.fix', 'another')")
    assert (cost() or {}).get("tokens") != 7


def test_a_cost_comes_with_calls_that_are_read_later(machine, cost):
    machine.rows("DELETE FROM calls")
    machine.run("run")
    machine.rows("UPDATE sources SET stamp = '', fingerprint = '', state = NULL")
    machine.run("collect")
    assert cost()["mistakes"] == 3


def test_a_cost_follows_its_evidence_at_once(machine, cost):
    [(session,)] = machine.rows(
        "SELECT min(session) FROM evidence JOIN proposals ON id = proposal WHERE source = 'wrong-guess'"
    )
    machine.rows(f"DELETE FROM evidence WHERE session = '{session}'")
    assert cost()["mistakes"] == 2


def test_a_lesson_that_no_run_has_rated_has_its_cost_too(machine, cost):
    machine.rows("DELETE FROM costs")
    assert cost() == {"mistakes": 3, "calls": 6, "minutes": 2.0, "tokens": 2744}
