"""Learned lessons in the queue, from the store to verdicts and hooks."""

from contextlib import closing

import pytest

from rem_reflect.cli.context import Context
from rem_reflect.cli.learning.learned import admit_learned
from rem_reflect.cli.verdicts.review_session import Review
from rem_reflect.learn import LearnedLesson
from rem_reflect.lessons import Evidence
from rem_reflect.store import queue
from support.machine import Machine
from support.stories import learned

PROJECT = "example.com/acme/shop"


def learn(machine, *lessons):
    context = Context(store=machine.store)
    with closing(context.db):
        return [each.proposal for each in admit_learned(context, PROJECT, lessons)]


def rule(advice, quote, line=1, **more):
    evidence = (Evidence("codex", "s", "s.jsonl", line, "owner", quote, 1.0),)
    return LearnedLesson(trigger="opening a pull request", advice=advice, evidence=evidence, **more)


def about_the_failure(machine, draft_id):
    context = Context(store=machine.store)
    with closing(context.db):
        evidence = queue.evidence(context.db, draft_id)[:1]
    return LearnedLesson(trigger="testing", advice="Test with vitest, through pnpm.", evidence=evidence)


def statuses(machine):
    return {each["id"]: each["status"] for each in machine.json("queue", "--status", "all")}


@pytest.fixture
def rivals(machine):
    """An accepted lesson and a pending one that contradicts it."""
    learned(machine)
    [old] = learn(machine, rule("Open it as a draft.", "always as a draft"))
    machine.run("accept", old.id)
    [new] = learn(machine, rule("Open it ready for review.", "no more drafts", 9, conflicts_with=old.id))
    return old.id, new.id


def test_a_lesson_keeps_the_place_of_its_draft_through_later_runs(machine):
    _, draft_id = learned(machine)
    learn(machine, about_the_failure(machine, draft_id))
    before = machine.json("queue")
    machine.run("run")
    [lesson] = machine.json("queue")
    assert [lesson | {"new": True}] == before
    assert (lesson["id"], lesson["source"], lesson["sessions"], lesson["check"]) == (
        draft_id,
        "learned",
        2,
        None,
    )
    assert lesson["advice"] == "Test with vitest, through pnpm."


def test_a_lesson_without_a_draft_gets_a_signature_from_its_quotes(machine):
    _, draft_id = learned(machine)
    from_failure = about_the_failure(machine, draft_id)
    machine.rows("DELETE FROM proposals")
    machine.rows("DELETE FROM evidence")
    failure, spoken = learn(machine, from_failure, rule("Never squash commits.", "never squash my commits"))
    assert failure.signature.program[0] == "npm"
    assert failure.signature.error in from_failure.evidence[0].quote
    assert failure.signature.error
    assert spoken.signature.key.startswith("dont:")
    assert "squash" in spoken.signature.terms


def test_a_check_ranks_and_travels_with_its_lesson(machine, tmp_path):
    _, draft_id = learned(machine)
    [lesson] = learn(
        machine, rule("Open it as a draft.", "always as a draft", check="run `gh pr create` with `--draft`")
    )
    assert [each["id"] for each in machine.json("queue")] == [lesson.id, draft_id]
    machine.run("accept", lesson.id)
    other = Machine(tmp_path / "other")
    other.run("import", "--yes", "-", "--yes", stdin=machine.run("export").stdout)
    assert other.json("show", lesson.id)["check"] == "run `gh pr create` with `--draft`"


def test_a_waiting_learned_lesson_travels_and_still_waits(machine, tmp_path):
    learned(machine)
    [lesson] = learn(machine, rule("Open it as a draft.", "always as a draft", check="never run `git push`"))
    other = Machine(tmp_path / "other")
    other.run("import", "-", stdin=machine.run("export").stdout)
    [arrived] = other.json("queue")
    assert (arrived["id"], arrived["status"], arrived["check"]) == (
        lesson.id,
        "pending",
        "never run `git push`",
    )


def test_a_retired_lesson_is_not_learned_again_in_other_words(machine):
    learned(machine)
    [lesson] = learn(machine, rule("Open it as a draft.", "always as a draft"))
    machine.run("accept", lesson.id)
    machine.run("retire", lesson.id)
    [again] = learn(machine, rule("Leave reviewers unnotified at first.", "always as a draft"))
    assert (again.id, again.status) == (lesson.id, "retired")


def test_lessons_that_contradict_each_other_are_not_accepted_together(machine, rivals):
    machine.run("undo", rivals[0])
    assert "contradicts" in machine.run("accept", *rivals, code=1).stderr
    assert set(statuses(machine).values()) == {"pending"}


def test_a_cue_brings_the_lesson_to_a_prompt(machine):
    shop, _ = learned(machine)
    [lesson] = learn(machine, rule("Open it as a draft.", "always as a draft", cues=("ship upstream", "fix")))
    machine.run("accept", lesson.id)
    for number, (prompt, is_told) in enumerate([("ship it upstream", True), ("fix the ship", False)]):
        assert (
            "as a draft" in machine.context(shop, "prompt", session=f"s{number}", prompt=prompt)
        ) == is_told


def test_a_contradiction_is_shown_from_both_sides(machine, rivals):
    old, new = rivals
    assert f"It contradicts {old} (accepted)" in machine.run("queue").stdout
    assert [each["id"] for each in machine.json("show", old)["conflicts"]] == [new]


@pytest.mark.parametrize("named", [None, 0, 1])
def test_accepting_one_sets_the_other_aside_until_it_is_undone(machine, rivals, named):
    old, new = rivals
    before = statuses(machine)
    assert "would be set aside" in machine.run("accept", new, "--dry-run").stdout
    assert statuses(machine) == before
    assert f"{old} contradicts it" in machine.run("accept", new).stdout
    assert statuses(machine) == before | {old: "rejected", new: "accepted"}
    machine.run("undo", *([] if named is None else [rivals[named]]))
    assert statuses(machine) == before


def test_undo_leaves_a_rival_that_the_owner_rejected(machine, rivals):
    old, new = rivals
    machine.run("reject", old)
    machine.run("accept", new)
    machine.run("undo")
    assert (statuses(machine)[old], statuses(machine)[new]) == ("rejected", "pending")


def test_review_skips_the_lesson_that_was_set_aside(machine, rivals):
    old, new = rivals
    machine.run("undo", old)
    review = Review(Context(store=machine.store), [new, old])
    assert "set aside" in review.decide("accept")
    assert review.current is None
    assert f"{old} is pending again" in review.undo()
