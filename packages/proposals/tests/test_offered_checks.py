import pytest
from msgspec.structs import replace

from rem_reflect.learn import LearnedLesson
from rem_reflect.lessons import Evidence, Instruction, Signature
from rem_reflect.proposals import (
    LessonDetail,
    admit_learned,
    admit_written_checks,
    applied,
    check_of,
    decide,
    detail_of,
    written_rules,
)
from rem_reflect.proposals._checks import drafted_check

DIST, BUILD = "never edit `dist/**`", "never edit `build/**`"


def lines(*texts):
    return [Instruction("CLAUDE.md", number, text) for number, text in enumerate(texts, 1)]


def run(known, *texts):
    changed = admit_written_checks(lines(*texts), "shop", known, [each.id for each in known], 1.0)
    return list({each.id: each for each in [*known, *changed]}.values())


def given(lesson, verdict="accept", **more):
    return applied(lesson, decide(lesson, verdict, 2.0, "terminal", **more).unwrap())


def learn(known, **more):
    quote = Evidence("codex", "s", "s.jsonl", 1, "owner", "leave dist alone", 1.0)
    lesson = LearnedLesson(
        trigger="building", advice="Never edit generated files.", evidence=(quote,), **more
    )
    stored = {each.id: (each, ()) for each in known}
    return admit_learned([lesson], "shop", stored, [], stored, 3.0, lambda _: Signature("k"))[0]


def test_rules_are_orders_and_sentences_outside_fences_and_comments():
    text = [
        "# Always",
        "A shop.",
        "- Never edit `dist/**`.",
        "1. Keep it short.",
        "```",
        BUILD,
        "```",
        "<!--",
        BUILD,
        "-->",
    ]
    assert [(each.line, each.check) for each in written_rules(lines(*text))] == [(3, DIST), (4, None)]


def test_a_line_is_offered_once_whatever_becomes_of_it():
    [offered] = run([], f"- {DIST}", DIST)
    assert (offered.status, check_of(offered)) == ("pending", DIST)
    assert "CLAUDE.md line 1" in offered.note
    for lesson in (offered, given(offered), given(offered, "reject"), given(offered, check="none")):
        assert run([lesson], "", f"* {DIST}.") == [lesson]


def test_a_changed_line_takes_a_new_verdict():
    old, new = run([given(*run([], DIST))], BUILD)
    assert (old.status, check_of(old), new.status, check_of(new)) == ("review", DIST, "pending", BUILD)
    assert detail_of(new, LessonDetail).conflicts_with == old.id
    assert [each.status for each in run([old, new], DIST)] == ["accepted", "superseded"]
    assert run([given(old)], "") == [given(old)]


def test_a_rule_that_learn_made_a_check_of_waits_and_cites_its_line():
    written = lines("- Never edit generated files.")
    lesson = learn([], check=DIST, written=tuple(written)).proposal
    assert (lesson.status, detail_of(lesson, LessonDetail).told_by) == ("pending", "CLAUDE.md")
    assert [(each.check, each.lesson) for each in written_rules(written, [lesson])] == [(DIST, lesson.id)]


def test_a_check_for_an_accepted_lesson_is_offered_beside_it_once():
    accepted = given(learn([]).proposal)
    again = learn([accepted], check=DIST)
    assert again.proposal == accepted
    assert (again.offered.status, check_of(again.offered)) == ("pending", DIST)
    assert learn([accepted, given(again.offered, "reject")], check=DIST).offered is None
    assert check_of(learn([replace(accepted, decided_at=None)], check=DIST).proposal) is None


@pytest.mark.parametrize(
    ("parts", "check"),
    [
        ({"program": ("gh", "pr", "view"), "wrong": ("--diff",)}, "never run `gh pr view` with `--diff`"),
        ({"program": ("cargo", "test"), "missing": ("--offline",)}, "run `cargo test` with `--offline`"),
        ({"program": ("pytest",), "wrong": ("pytest",), "fix": "uv run pytest"}, None),
        ({"program": ("gh",), "wrong": ("*merged*",)}, None),
        ({"program": ("make", "test")}, None),
    ],
)
def test_a_draft_gets_a_check_only_beyond_doubt(parts, check):
    assert drafted_check(Signature("k", **parts)) == check
