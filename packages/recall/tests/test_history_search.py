import pytest

from rem_reflect.recall.history_search import Call, Query, indexed_terms, mending


def ran(command, outcome="ok"):
    return Call("Bash", "shell", command, outcome, 1)


@pytest.mark.parametrize(
    ("failed", "later", "mends"),
    [
        ("npm test", "yarn test", True),
        ("git push", "git push -u origin main", True),
        ("pytest tests/test_cart.py", "cd api && uv run pytest tests/test_cart.py | tail", True),
        ("bun run test 2>&1", "bun run lint 2>&1", False),
        ("git push", "git status", False),
        ("python build.py", "cat build.py", False),
    ],
)
def test_only_another_try_at_the_same_job_mends_an_error(failed, later, mends):
    assert (mending(ran(failed, "failed"), [ran(later)]) is not None) == mends


def test_a_fix_comes_with_the_steps_that_changed_something():
    later = [ran("ls"), ran("make deps"), ran("make test")]
    assert mending(ran("make test", "failed"), later) == (later[2], [later[1]])


def test_colour_codes_are_neither_searched_nor_shown():
    text = "\x1b[31merror\x1b[0m: disk full"
    assert indexed_terms(text) == indexed_terms("error: disk full")
    assert Query("disk").excerpt(text, 80) == "error: disk full"
