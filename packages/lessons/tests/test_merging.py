import pytest

from rem_reflect.lessons import (
    Draft,
    Evidence,
    Instruction,
    Known,
    Signature,
    proven,
    recognise,
    review_instructions,
    score,
)

DAY = 86_400


def said(session, quote="never edit generated files", line=1):
    return Evidence("codex", session, "f", line, "owner", quote, 0.0)


def rule(advice, *evidence, key="new"):
    return Draft("owner-rule", Signature(key), "working", advice, evidence, 0.8)


def fix(**signature):
    return Draft("command-fix", Signature("k", **signature), "working", "Do it the other way.", (), 0.8)


def review(draft, text):
    return review_instructions(
        draft, [Instruction("CLAUDE.md", 1, "# Notes"), Instruction("CLAUDE.md", 7, text)]
    )


KNOWN = [Known("L-1", Signature("old"), "Never edit generated files.", (said("a"), said("b")))]


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        (rule("Anything.", key="old"), "L-1"),
        (rule("Leave the output alone.", said("a"), said("b"), said("c")), "L-1"),
        (rule("Do not edit the generated file.", said("z")), "L-1"),
        (rule("Always edit generated files.", said("z")), None),
        (rule("Sign your commits.", said("a", "sign your commits")), None),
    ],
)
def test_a_repeat_is_known_by_key_evidence_or_words(draft, expected):
    assert recognise([draft], KNOWN) == [expected]


def test_only_verbatim_evidence_survives():
    drafts = [rule("A", said("a"), said("b", "a paraphrase")), rule("B", said("c", "invented"))]
    [kept] = proven(drafts, lambda each: ["Please never edit generated files."])
    assert kept.evidence == (said("a"),)


def test_often_and_recent_ranks_first():
    now = 400 * DAY
    assert score(0.8, [now] * 3, now) > score(0.8, [now], now) > score(0.8, [now - 90 * DAY], now) > 0


@pytest.mark.parametrize(
    ("draft", "text"),
    [
        (fix(program=("npm", "test"), fix="pnpm test"), "- Run `npm test` before a commit"),
        (fix(program=("npm", "test"), fix="pnpm test"), "npm test -- --watch"),
        (fix(path="lib/db.py", fix="src/lib/db.py"), "The queries are in ./lib/db.py."),
    ],
)
def test_a_line_that_holds_the_wrong_way_is_named_as_the_cause(draft, text):
    result = review(draft, text)
    assert not result.written
    assert "CLAUDE.md line 7" in result.advice
    assert text in result.note


@pytest.mark.parametrize(
    ("draft", "text"),
    [
        (fix(program=("npm", "test"), fix="pnpm test"), "Tests: `pnpm test`"),
        (fix(program=("npm", "test"), fix="pnpm test"), "Never run `npm test`."),
        (rule("Never edit generated files."), "Be brief. Don't edit any generated file by hand."),
    ],
)
def test_what_is_written_down_is_reported_as_ignored(draft, text):
    assert review(draft, text).written


@pytest.mark.parametrize(
    ("draft", "text"),
    [
        (fix(path="lib/db.py", fix="src/lib/db.py"), "See vendor/lib/db.py and lib/db.pyi"),
        (fix(path="commands", fix="src/cli"), "Useful commands are listed below."),
        (fix(program=("npm", "test"), fix="pnpm test"), "Install with `npm ci`, then test."),
        (rule("Never edit generated files."), "Generated files are in dist."),
    ],
)
def test_an_unrelated_line_changes_nothing(draft, text):
    result = review(draft, text)
    assert (result.advice, result.note, result.written) == (draft.advice, "", False)
