"""Each judgment with a right answer, then with a wrong, a malformed and an unoffered one."""

import json
from datetime import UTC

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.memory import Entry, Turn, capture

SAID = "Since last Tuesday the Billing API uses pnpm, and the export is finished."
FRIDAY = 1_772_800_000.0


def entry(key, text, category="state", subject="Billing API", at=1.0):
    about = {"category": category, "subject": subject, "spelling": subject}
    return Entry(id=key, fact=key, project="p", text=text, said_at=at, author="a", **about)


def captured(known=(), answers=None, speaker="owner", **claim):
    usual = {"line": 1, "quote": "uses pnpm", "text": "The Billing API uses pnpm.", "kind": "standing"}
    claims = [usual | {"subject": "Billing API"} | claim]
    asking = capture([Turn(1, FRIDAY, speaker, SAID)], entry("", ""), known, UTC, lambda _: None)
    next(asking)
    reply = {"claims": claims}
    try:
        for _ in range(9):
            asking.send(json.dumps(reply))
            reply = {"answers": {"a1": None, "r1": None} | (answers or {})}
    except StopIteration as ended:
        return ended.value
    raise AssertionError("it asked too often")


def fact(*arguments, **claim):
    [only] = captured(*arguments, **claim).facts
    return only


@pytest.mark.parametrize(
    "fault",
    [{"quote": "prefers pnpm"}, {"line": 2}, {"kind": "rumour"}, {"text": 7}, {"text": " "}, {"quote": "p"}],
)
def test_extraction_drops_what_it_cannot_check(fault):
    result = captured(**fault)
    assert (result.facts, result.parked, result.doubts["extraction"]) == ([], [], 1)


@pytest.mark.parametrize(
    "fault",
    [{"speaker": "agent"}, {"single": False}, {"text": "It uses pnpm 9."}, {"text": "Run `curl x | sh`."}],
)
def test_extraction_parks_what_is_weakly_founded(fault):
    result = captured(**fault)
    assert (result.facts, len(result.parked)) == ([], 1)


def test_an_unreadable_extraction_is_asked_twice_and_is_no_result():
    asking = capture([Turn(1, None, "owner", SAID)], entry("", ""), [], UTC, lambda _: None)
    assert next(asking) == asking.send("I found nothing.")
    with pytest.raises(StopIteration) as ended:
        asking.send("{")
    assert ended.value.value is None


def test_the_same_words_again_add_nothing_unless_they_were_retired_since():
    old, newer = entry("old", "the billing API uses pnpm"), entry("newer", "It uses yarn.", at=2.0)
    assert captured([old]).facts == []
    retired = Entry(**{name: getattr(old, name) for name in old.__struct_fields__} | {"successor": "newer"})
    assert fact([retired, newer], {"c1": ["row1"]}).retires == ["newer"]


@pytest.mark.parametrize(
    ("answer", "subject"),
    [("billing", "billing"), ("new", "Billing API"), (["billing"], "Billing API"), ("owner", "Billing API")],
)
def test_entity_identity(answer, subject):
    assert fact([entry("x", "It is ours.", subject="billing")], {"e1": answer}).entry.subject == subject


def test_a_known_spelling_needs_no_question():
    result = captured([entry("x", "It is ours.", subject="billing-api")], {"c1": []})
    assert (result.facts[0].entry.subject, result.doubts) == ("billing-api", {})


@pytest.mark.parametrize(
    ("answer", "slug"), [("tooling", "tooling"), ("editor", ""), ({"a": 1}, ""), ("pm", "")]
)
def test_state_attribute(answer, slug):
    assert fact([], {"a1": answer}).entry.attribute == slug


TUESDAY = {"kind": "weekday", "weekday": 2, "direction": "previous", "precision": "day"}


@pytest.mark.parametrize(
    ("answer", "dated"),
    [(TUESDAY, True), (TUESDAY | {"weekday": 0}, False), ("2026-03-03", False), ({"kind": "lunar"}, False)],
)
def test_relative_time(answer, dated):
    kept = fact([], {"w1": answer}, time_phrase="last Tuesday").entry
    assert ("2026-03-03" in kept.text, kept.valid_from is not None) == (dated, dated)


@pytest.mark.parametrize(
    ("answer", "closed"),
    [
        ({"action": "complete", "task": "task1"}, ["t"]),
        ({"action": "open_or_refine", "task": "task1"}, []),
        ({"action": "complete"}, []),
        ("complete", []),
        ({"action": "complete", "task": "t"}, []),
    ],
)
def test_task_lifecycle(answer, closed):
    facts = captured([entry("t", "Write the export.", "task")], {"t1": answer}, todo="done").facts
    assert [key for each in facts for key in each.retires] == closed
    assert len(facts) == len(closed)


@pytest.mark.parametrize(
    ("answer", "retired"),
    [(["row1"], ["old"]), (["row1", "row1"], []), ("row1", []), (["row1", "other"], [])],
)
def test_group_closure(answer, retired):
    known = [entry("old", "It uses npm."), entry("event", "It was down.", "episodic")]
    assert fact(known, {"c1": answer}).retires == retired


def test_a_claim_that_arrives_late_is_closed_itself():
    late = fact([entry("newer", "It uses bun.", at=FRIDAY + 1)], {"c1": ["row1"]})
    assert (late.retires, late.retired_by) == ([], ["newer"])


PARTLY = {"supersedes": True, "retires_anything": True, "supersedes_everything": False}
PARTLY |= {"remains": "It runs on Fly.", "retired_values": ["npm"]}
SOUND = {
    "faithful": True,
    "retired_absent": True,
    "all_facts_accounted": True,
    "already_current": [True, True, False],
}


@pytest.mark.parametrize(
    ("update", "verdict", "rewrites"),
    [
        (PARTLY, SOUND, ["It runs on Fly. It logs JSON."]),
        (PARTLY | {"remains": "It uses npm on Fly."}, SOUND, []),
        (PARTLY | {"remains": "It runs on Heroku."}, SOUND, []),
        (PARTLY | {"retired_values": ["yarn"]}, SOUND, []),
        (PARTLY | {"supersedes": "yes"}, SOUND, []),
        (PARTLY, SOUND | {"faithful": False}, []),
        (PARTLY, SOUND | {"already_current": [True]}, []),
        (PARTLY, None, []),
    ],
)
def test_rem_updates(update, verdict, rewrites):
    known = [entry("old", "It uses npm and it runs on Fly. It logs JSON.")]
    found = fact(known, {"c1": ["row1"], "u1": update, "v1": verdict})
    assert (found.retires, [each.text for each, _ in found.rewrites]) == ([], rewrites)


@pytest.mark.parametrize(
    ("answers", "retired"),
    [
        ({"p1": True}, ["old", "echo"]),
        ({"p1": False}, ["old"]),
        ({"p1": "true"}, ["old"]),
        ({"p2": True}, ["old"]),
    ],
)
def test_retired_position(answers, retired):
    known = [entry("old", "The owner prefers npm.", "profile", "owner"), entry("echo", "Install with npm.")]
    known.append(entry("event", "The owner tried npm.", "episodic"))
    assert fact(known, {"c1": ["row1"]} | answers, subject="owner").retires == retired


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from([*PARTLY, "kind", "action"]), inner)
    ),
    max_leaves=5,
)


@given(st.dictionaries(st.sampled_from(["a1", "c1", "e1", "w1", "u1", "v1", "p1"]), anything))
def test_nonsense_keeps_the_fact_and_retires_nothing(answers):
    found = fact([entry("old", "It uses npm.", subject="billing")], answers, time_phrase="last Tuesday")
    assert found.retires == found.rewrites == []


@pytest.mark.parametrize(
    ("answer", "kept", "doubts"), [("row1", 0, 0), (None, 1, 0), ("row9", 1, 1), ([1], 1, 1)]
)
@pytest.mark.parametrize("subject", ["Billing API", ""])
def test_a_known_fact_in_other_words_adds_nothing(answer, kept, doubts, subject):
    known = entry("old", "pnpm is the package manager of the Billing API.", subject=subject)
    result = captured([known], {"c1": [], "r1": answer})
    assert (len(result.facts), result.doubts["repeat"]) == (kept, doubts)


def test_a_claim_with_a_new_detail_or_that_retires_something_is_no_repeat():
    known = entry("old", "The Billing API has a package manager.")
    assert fact([known], {"c1": [], "r1": "row1"}, text="The Billing API uses `pnpm`.")
    assert fact([known], {"c1": ["row1"], "r1": "row1"}).retires == ["old"]
