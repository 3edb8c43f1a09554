import pytest

from rem_reflect.audit import PastSession, Step, replay, summed, to_read_again
from rem_reflect.checks import parse
from rem_reflect.quotes import shorten

DRAFT = "run `gh pr create` with `--draft`"
LINT = "run `make lint` before finishing if `**/*.go` changed"
MINOR = "never write `: minor` in `.changeset/*.md`"
ASK, DONE = Step("prompt", "Go on"), Step("reply", "")
CUT_SHORT = Step("shell", shorten("gh pr create --body '" + "x" * 900 + "' --draft " + "y" * 900, 1000))


def ran(command, outcome="ok", **more):
    return Step("shell", command, outcome=outcome, **more)


def edited(path, outcome="ok", tool="Edit", **more):
    return Step("edit", path, outcome=outcome, tool=tool, **more)


def session(*steps, subagent=()):
    return PastSession("codex", "s", "shop", "/repo", [list(steps), list(subagent)])


def audited(sentence, *steps, subagent=(), since=0, root_of=lambda folder: None):
    return summed(replay([parse(sentence)], session(*steps, subagent=subagent), root_of, since))


def counts(*given, **more):
    found = audited(*given, **more)
    return found.chances, found.breaks, found.left_out


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([edited("a.go"), DONE], (1, 1, 0)),
        ([edited("a.go"), ran("make lint"), DONE], (1, 0, 0)),
        ([edited("a.go"), ran("make lint", "denied"), DONE], (1, 1, 0)),
        ([edited("a.go", "denied"), DONE], (0, 0, 0)),
        ([edited("a.go", "failed"), DONE], (0, 0, 0)),
        ([edited("/elsewhere/a.go"), DONE], (0, 0, 0)),
        ([edited("a.go"), ASK], (0, 0, 0)),
        ([edited("a.go"), DONE, Step("other", ""), ASK], (0, 0, 0)),
        ([edited("a.go"), Step("remark", "and hurry"), ran("make lint"), DONE], (1, 0, 0)),
        ([edited("a.go"), DONE, Step("remark", "more"), edited("a.go"), DONE], (2, 2, 0)),
        ([edited("a.go"), CUT_SHORT, DONE], (0, None, 2)),
        ([CUT_SHORT, edited("a.go"), DONE], (1, 1, 1)),
    ],
)
def test_the_end_of_a_turn(steps, expected):
    assert counts(LINT, ASK, *steps) == expected


@pytest.mark.parametrize(("at", "breaks"), [(1, 1), (3, 0)])
def test_a_subagents_step_counts_in_time_order(at, breaks):
    steps = ASK, edited("a.go", at=2), Step("reply", "", at=4)
    assert audited(LINT, *steps, subagent=[ran("make lint", at=at, subagent="child")]).breaks == breaks


def test_a_refused_call_was_tried_and_a_cancelled_one_was_not():
    calls = [ran("gh pr create", outcome) for outcome in ("denied", "blocked", "cancelled", None)]
    assert counts(DRAFT, *calls) == (3, 3, 0)


def test_what_the_store_lacks_is_asked_for_and_never_guessed():
    note, other = edited(".changeset/a.md"), edited("b.md")
    assert to_read_again([parse(MINOR)], session(note, other), lambda folder: None) == [note]
    assert counts(MINOR, note, other) == (0, None, 1)
    assert counts(DRAFT, CUT_SHORT) == (0, None, 1)
    assert counts("never edit `dist/**`", edited("a", tool="apply_patch")) == (0, None, 1)
    assert counts("never edit `dist/**`", edited("dist/a", tool="apply_patch")) == (1, 1, 0)


@pytest.mark.parametrize(
    "given",
    [
        {"content": "---\nshop: minor\n"},
        {"old_string": "shop: patch", "new_string": "shop: minor"},
        {"old_str": "shop: patch", "new_str": "shop: minor"},
        {"oldString": "shop: patch", "newString": "shop: minor"},
        {"patchText": "*** Begin Patch\n*** Add File: .changeset/a.md\n+shop: minor\n"},
        {"file_text": "shop: minor"},
        {"edits": [{"oldText": "a", "newText": "b"}, {"oldText": "c", "newText": "shop: minor"}]},
        {"input": "*** Begin Patch\n*** Add File: a\n+a\n*** Add File: .changeset/a.md\n+shop: minor\n"},
    ],
)
def test_added_text_in_each_agents_form(given):
    [example] = audited(MINOR, edited(".changeset/a.md", arguments=given)).examples
    assert example.quote == "shop: minor"


def test_paths_start_at_the_checkout_and_counts_at_since():
    assert audited("never edit `repo/a`", edited("a"), root_of={"/repo": "/"}.get).breaks == 1
    steps = edited("a.go", at=1), ran("git push", at=2), ran("git push", at=9)
    assert counts("run `make lint` before `git push` if `*.go` changed", *steps, since=5) == (1, 1, 0)


@pytest.mark.parametrize(("said", "asked"), [("Push it to main.", 1), ("Don't push to main", 0), ("Push", 0)])
def test_a_break_that_the_owner_asked_for(said, asked):
    found = audited("never run `git push origin main`", Step("prompt", said), ran("git push origin main"))
    assert (found.breaks, found.asked_for) == (1, asked)
