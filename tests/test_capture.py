"""A story over several sessions, with a scripted model."""

import json
from datetime import UTC, datetime

import pytest

from support.model_stand_ins import stand_in
from support.stories import claude_session, stamp

pytestmark = pytest.mark.slow

DAY = 86_400
WEDNESDAY = datetime(2026, 3, 4, 10, tzinfo=UTC).timestamp()
FIRST = ["I prefer npm.", "The Billing API runs on Heroku.", "Later we must rotate the signing key."]
SECOND = [
    "I have switched to pnpm.",
    "billing-svc moved to Fly.",
    "The key is rotated.",
    "We had an outage last Tuesday.",
    "Someday, add dark mode.",
]


def claims(*rows):
    usual = {"kind": "standing", "subject": "owner"}
    return json.dumps(
        {
            "claims": [
                usual | {"line": n, "quote": q, "text": t} | more for n, (q, t, more) in enumerate(rows, 1)
            ]
        }
    )


def answers(**given):
    return json.dumps({"answers": given})


REPLIES = [
    claims(
        ("prefer npm", "The owner prefers npm.", {}),
        ("runs on Heroku", "The Billing API runs on Heroku.", {"subject": "Billing API"}),
        ("rotate the signing key", "Rotate the signing key.", {"todo": "open"}),
    ),
    answers(a1="tooling", a2="hosting"),
    claims(
        ("switched to pnpm", "The owner prefers pnpm.", {"ends_something": True}),
        ("moved to Fly", "billing-svc runs on Fly.", {"subject": "billing-svc"}),
        ("is rotated", "The key was rotated.", {"todo": "done"}),
        (
            "an outage",
            "There was an outage last Tuesday.",
            {"kind": "occurrence", "time_phrase": "last Tuesday"},
        ),
        ("add dark mode", "Add dark mode.", {"todo": "open"}),
    ),
    answers(
        a1="tooling",
        a2="hosting",
        e2="Billing API",
        t3={"action": "complete", "task": "task1"},
        t5={"action": "open_or_refine", "task": None},
        w4={"kind": "weekday", "weekday": 2, "direction": "previous", "precision": "day"},
    ),
    answers(c1=["row1"], c2=["row1"], r1=None, r2=None, r4=None),
]
CURRENT = [
    "The owner prefers pnpm.",
    "billing-svc runs on Fly.",
    "There was an outage last Tuesday. (“last Tuesday” is 2026-03-03)",
]


class Story:
    def __init__(self, machine):
        self.machine, self.root = machine, machine.repository("shop")
        for day, prompts in enumerate((FIRST, SECOND)):
            claude_session(machine.home, self.root, prompts, at=WEDNESDAY + day * DAY)

    def night(self, day, capture, replies=REPLIES, more=""):
        self.machine.configure(f'model_calls = true\n{more}\nmemory.capture = "{capture}"')
        program = stand_in(self.machine, "claude-code", replies)
        self.machine.run("run", "--now", stamp(WEDNESDAY + day * DAY))
        return program

    def texts(self, *command):
        return [each["text"] for each in self.machine.json("memory", *command, cwd=self.root)]

    def proposal(self, words):
        return next(e["id"] for e in self.machine.json("queue", "--status", "all") if words in e["advice"])


@pytest.fixture
def story(machine):
    return Story(machine)


def test_it_ends_with_exactly_the_current_facts_and_a_replay_adds_nothing(machine, story):
    assert story.night(2, "off").calls == []
    assert len(story.night(2, "auto").calls) == 5
    assert (story.texts("list"), story.texts("todos")) == (CURRENT, ["Add dark mode."])
    told = machine.context(story.root)
    assert ("pnpm" in told, "Heroku" in told, "signing" in told) == (True, False, False)
    assert story.texts("recall", "Billing API")[0] == CURRENT[1]
    everything = story.texts("list", "--all")
    assert story.night(3, "auto").calls == []
    machine.rows("DELETE FROM session_versions")
    assert story.night(4, "auto", [REPLIES[0], REPLIES[2]]).calls
    assert story.texts("list", "--all") == everything


def test_a_retirement_can_be_undone(machine, story):
    story.night(2, "auto")
    assert "Current again: The owner prefers npm." in machine.run("undo", story.proposal("pnpm")).stdout
    machine.run("reject", story.proposal("Done:"))
    assert "The owner prefers npm." in story.texts("list")
    assert story.texts("todos") == ["Rotate the signing key.", "Add dark mode."]


@pytest.mark.parametrize("order", [1, -1])
def test_queued_facts_wait_and_the_order_of_verdicts_does_not_matter(machine, story, order):
    story.night(2, "queue")
    assert story.texts("list") == story.texts("recall", "pnpm") == []
    assert (
        "- The owner prefers npm.\n+ The owner prefers pnpm."
        in machine.run("show", story.proposal("pnpm")).stdout
    )
    for each in machine.json("queue")[::order]:
        machine.run("accept", each["id"])
    assert story.texts("list") == CURRENT


def test_an_outage_or_a_spent_budget_leaves_the_session_for_another_night(story):
    assert story.night(2, "auto", more="daily_calls = 4").calls == []
    story.night(2, "auto", [REPLIES[0], {"outage": "limit"}])
    assert story.texts("list", "--all") == []
    story.night(3, "auto")
    assert story.texts("list") == CURRENT


@pytest.mark.parametrize(("calls", "read"), [(40, range(2, 10)), (5, [9])])
def test_a_night_spends_its_calls_on_the_newest_sessions(machine, calls, read):
    root = machine.repository("shop")
    for hour in range(10):
        claude_session(machine.home, root, [f"Topic {hour}."], at=WEDNESDAY + hour * 3600)
    machine.configure(f'model_calls = true\ndaily_calls = {calls}\nmemory.capture = "queue"')
    model = stand_in(machine, "claude-code", [claims()] * 10)
    machine.run("run", "--now", stamp(WEDNESDAY + DAY))
    assert [int(prompt.partition("Topic ")[2][0]) for prompt in model.prompts] == list(read)
