"""What stays when the budget is short: pins, then the owner's own rules."""

import json

import pytest

from support.accepted import add_lessons, filler

PIN = "UPDATE proposals SET detail = json_set(detail, '$.pinned', json('true')) WHERE advice LIKE ?"


def drafted(count, score=1.0):
    """Lessons that take up room, and are not the owner's own."""
    return [each | {"source": "command-fix"} for each in filler(count, score)]


def test_a_rule_that_the_owner_typed_outlasts_lessons_with_better_scores(machine):
    shop = machine.repository("shop")
    add_lessons(machine, *drafted(300, score=99))
    machine.run("add", "Never deploy on a Friday.", "--when", "releasing", cwd=shop)
    assert "Friday" in machine.context(shop).splitlines()[2]


@pytest.mark.parametrize(("speaker", "stays"), [("owner", True), ("tool", False)])
def test_a_learned_lesson_is_the_owners_if_it_quotes_them(machine, speaker, stays):
    add_lessons(machine, {"advice": "Never deploy on a Friday. " * 9, "source": "model"}, *drafted(300))
    machine.rows(
        "INSERT INTO evidence (proposal, agent, session, file, line, speaker, quote, at)"
        " SELECT id, 'codex', 's', 'f', 1, ?, 'Not on Fridays', 1 FROM proposals WHERE source = 'model'",
        speaker,
    )
    assert ("Friday" in machine.context(machine.home)) == stays


def test_pins_take_the_room_of_memories_and_of_a_prompts_matches(machine):
    pins = [
        {"source": "command-fix", "advice": f"Pinned {number}. " + "Mind the gap. " * 10}
        for number in range(4)
    ]
    match = {"trigger": "writing a migration", "advice": "Make every migration reversible. " * 5}
    add_lessons(machine, *pins, match, *drafted(50))
    machine.run("memory", "remember", "The owner keeps bees.", cwd=machine.home)
    machine.configure("context_budget = 1200")
    assert "bees" in machine.context(machine.home, session="before")
    machine.rows(PIN, "Pinned %")
    turn = {"session_id": "s", "cwd": str(machine.home), "prompt": "Add a migration"}
    for text in (machine.context(machine.home), json.loads(machine.hook("prompt", "pi", turn))["context"]):
        assert text.count("Pinned ") == 4
        assert len(text) <= 1200
    assert machine.json("status", code=None)["pins_left_out"] == []


def test_status_says_when_the_pins_alone_exceed_the_budget(machine):
    add_lessons(machine, *drafted(300))
    machine.rows(PIN, "%")
    assert "Pinned lessons alone exceed the budget" in machine.run("status", code=None).stdout
    assert machine.json("status", code=None)["crowded_out"] == []
