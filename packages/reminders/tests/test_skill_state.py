import pytest

from rem_reflect.reminders import Op, Patch, already_says, is_changed_by_others


@pytest.mark.parametrize(
    ("current", "changed"),
    [("proposed", False), ("second", False), ("earlier", False), ("theirs", True), ("y", True)],
)
def test_only_a_chain_of_our_own_writes_leaves_a_skill_unchanged(current, changed):
    writes = [("first", "second"), ("proposed", "first"), ("earlier", "proposed"), ("x", "y")]
    assert is_changed_by_others(current, ["proposed"], writes) == changed


@pytest.mark.parametrize(
    ("op", "said"),
    [
        (Op("append", text="\nRun  the tests.\n"), True),
        (Op("append", text="Run the tests.\nThen tag."), False),
        (Op("append", text="\n"), False),
        (Op("replace", "# Ship", "Run the tests."), False),
    ],
)
def test_a_patch_that_only_repeats_lines_is_already_said(op, said):
    assert already_says(b"# Ship\n\nRun the tests.\n", Patch((op,))) == said
