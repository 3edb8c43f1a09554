import pytest
from msgspec.structs import replace

from rem_reflect.lessons import Aftermath, Call, Cost, Evidence, cheapness, total_cost


def calls(*commands, seconds=30):
    """A call for each command. One that starts with `!` failed."""
    return tuple(
        Call(2 * n, 1000 + seconds * n, "Bash", "shell", text.lstrip("!"), outcome(text), 2 * n + 1)
        for n, text in enumerate(commands)
    )


def outcome(text):
    return "failed" if text.startswith("!") else "ok"


def cost(made, fix="", responses=()):
    return total_cost([Aftermath(1, tuple(made), responses)], fix)


def test_it_counts_from_the_mistake_up_to_the_fix():
    made = calls("!npm test", "cat package.json", "pnpm test", "git status")
    responses = ((990, 1), (1000, 20), (1030, 300), (1060, 4000))
    assert cost(made, "pnpm test", responses) == Cost(1, 2, 1.0, 4300)


def test_the_same_program_that_works_is_a_fix():
    assert cost(calls("!pytest -q", "ls", "uv run pytest -q")).calls == 2


@pytest.mark.parametrize("between", [["git status"], ["ls"] * 12 + ["make lint"]])
def test_a_mistake_with_no_fix_near_it_has_no_cost(between):
    assert cost(calls("!make lint", *between)) is None


@pytest.mark.parametrize("change", [{"kind": "edit"}, {"outcome": "denied", "denier": "owner"}])
def test_other_work_and_corrections_are_not_counted(change):
    first, second, third = calls("!make lint", "a.py", "make lint")
    assert cost([first, replace(second, **change), third]) is None


def test_a_call_sent_before_the_error_came_back_is_no_fix():
    first, second = calls("!make lint", "make lint")
    assert cost([replace(first, result_line=9), second]) is None


def test_a_pause_is_left_out():
    first, second, third = calls("!make lint", "ls", "make lint")
    made = [first, second, replace(third, at=5000)]
    assert cost(made, responses=((1030, 7), (5000, 900))) == Cost(1, 2, 0.5, 7)


def test_what_was_not_recorded_is_none():
    assert cost(replace(call, at=0) for call in calls("!make lint", "make lint")) == Cost(1, 1, None, None)


def test_failures_on_the_way_to_one_fix_count_once_in_each_session():
    made = calls("!make lint", "!make lint", "make lint")
    aftermaths = [Aftermath(1, made[1:]), Aftermath(1, made), Aftermath(2, made)]
    assert total_cost(aftermaths, "") == Cost(2, 4, 2.0, None)


def test_only_a_cheap_mistake_that_the_owner_did_not_speak_of_is_cheap():
    assert [cheapness(Cost(2, count, None, None), []) for count in (2, 4, 8, 20)] == [1, 0.5, 0, 0]
    assert cheapness(None, []) == 0
    assert cheapness(Cost(1, 1, None, None), [Evidence("codex", "s", "f", 1, "owner", "never", 0)]) == 0
