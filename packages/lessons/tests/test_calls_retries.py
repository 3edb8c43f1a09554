import pytest

from support.calls import drafts, edited, failed, ran

DENIED = failed("git fetch", "error: cannot open '.git/FETCH_HEAD': Operation not permitted")
UNBUILT = failed("mix test", "** (Mix) Can't continue due to errors on dependencies")
PUSH = failed(
    "git push origin trunk", "remote: error: GH006: Protected branch update failed for refs/heads/trunk."
)


def test_a_command_that_works_only_when_escalated():
    (lesson,) = drafts([DENIED, ran("git fetch", escalated=True)], [DENIED])
    assert lesson.advice.startswith("Ask for escalated permissions when you first run `git fetch`.")
    assert len(lesson.evidence) == 2
    assert lesson.signature.error in DENIED.output
    assert not lesson.signature.can_guard


def test_programs_that_the_sandbox_stops_alike_are_one_lesson_under_their_own_names():
    def calls(command):
        return [failed(command, "bind: Operation not permitted"), ran(command, escalated=True)]

    (lesson,) = drafts(calls("bundle exec rspec"), calls("npx jest"))
    assert "`rspec` or `jest`" in lesson.advice


def test_a_plain_retry_teaches_nothing():
    assert drafts(*[[DENIED, ran("git fetch")]] * 3) == []


def test_a_command_that_needs_an_earlier_step():
    calls = [UNBUILT, ran("ls deps"), ran("mix deps.get"), ran("mix test")]
    (lesson,) = drafts(calls, calls)
    assert lesson.advice.startswith("Run `mix deps.get` before `mix test`")
    assert [each.line for each in lesson.evidence] == [2, 2]
    assert drafts(calls) == []


@pytest.mark.parametrize(
    "between",
    [
        [ran("mix format")],
        [ran("brew install jq")],
        [ran("npm ci --force")],
        [edited("a.ex"), ran("mix compile")],
    ],
)
def test_what_prepares_no_checkout_is_no_earlier_step(between):
    assert drafts(*[[UNBUILT, *between, ran("mix test")]] * 3) == []


def test_a_protected_branch_is_a_lesson_until_it_takes_a_push():
    (lesson,) = drafts([PUSH], [PUSH, ran("git push origin topic")])
    assert (
        lesson.advice
        == "`trunk` is protected and rejects a direct push. Push a branch and open a pull request."
    )
    assert drafts([PUSH], [PUSH], [ran(PUSH.target)]) == []


def test_ignored_paths_are_left_out_and_never_forced():
    output = "The following paths are ignored by one of your .gitignore files:\nnotes/a.md\nhint: Use -f"
    calls = [failed("git add notes/a.md", output), ran("git add -f notes/a.md")]
    (lesson,) = drafts(calls, calls)
    assert lesson.advice.startswith("Leave `notes/` out of `git add`.")
