"""What an earlier version left waiting, after an upgrade."""

import time

import pytest

from support.stories import claude_session

RULE = "Never use inline styles."


@pytest.fixture
def drafted(machine):
    """The id of a draft from a session that is older than the window."""
    root = machine.repository("shop", "git@example.com:acme/shop.git")
    claude_session(machine.home, root, ["Fix the header", RULE], at=time.time() - 45 * 86_400)
    machine.run("run", "--since", "all")
    [lesson] = machine.json("queue")
    return lesson["id"]


def status_after_upgrade(machine, proposal):
    machine.rows("DELETE FROM notes WHERE name = 'queue rules'")
    machine.run("run")
    return machine.json("show", proposal)["status"]


def test_a_draft_that_its_sessions_still_give_stays_in_todays_words(machine, drafted):
    machine.rows("UPDATE proposals SET advice = 'Never use inline.'")
    assert status_after_upgrade(machine, drafted) == "pending"
    assert machine.json("show", drafted)["advice"] == RULE


@pytest.mark.parametrize(
    ("verdict", "status"), [(None, "superseded"), ("accept", "accepted"), ("tbd", "tbd")]
)
def test_one_that_they_do_not_give_leaves_unless_it_has_a_verdict(machine, drafted, verdict, status):
    if verdict:
        machine.run(verdict, drafted)
    machine.rows("UPDATE prompts SET text = 'Why is it blue?'")
    assert status_after_upgrade(machine, drafted) == status


def test_one_whose_sessions_are_gone_stays(machine, drafted):
    machine.rows("DELETE FROM prompts")
    assert status_after_upgrade(machine, drafted) == "pending"


def test_a_finding_that_suits_any_project_leaves(machine, drafted):
    machine.rows("UPDATE proposals SET kind = 'finding', source = 'corrections'")
    assert status_after_upgrade(machine, drafted) == "unlisted"


def test_a_rule_whose_key_lacks_its_act_can_still_be_reversed(machine):
    root = machine.repository("shop", "git@example.com:acme/shop.git")
    claude_session(
        machine.home, root, ["Fix it", "Never commit generated proto files."], at=time.time() - 86_400
    )
    machine.run("run")
    [old] = machine.json("queue")
    machine.rows("UPDATE proposals SET signature = replace(signature, '@commit', '')")
    claude_session(machine.home, root, ["Fix it", "Always commit generated proto files."])
    machine.run("run")
    assert [each["advice"] for each in machine.json("queue")] == ["Always commit generated proto files."]
    assert machine.json("show", old["id"])["status"] == "superseded"
