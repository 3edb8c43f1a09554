import pytest

from rem_reflect.projects import NO_PROJECT, Checkout, Start, follow_remotes, from_folder, locate, settle

OLD, NEW = "example.com/acme/shop", "example.com/acme/store"


def test_a_changed_remote_moves_the_project_and_changing_it_back_moves_it_back():
    before, after = Checkout("/w/shop", "b", OLD), Checkout("/w/shop", "b", NEW)
    moves = follow_remotes({}, [(before, after)])
    assert moves == {OLD: NEW}
    assert follow_remotes(moves, [(after, before)]) == {NEW: OLD}


def test_another_repository_in_the_same_folder_is_no_move():
    assert follow_remotes({}, [(Checkout("/w/tmp", "b1", OLD), Checkout("/w/tmp", "b2", NEW))]) == {}


def test_settings_beat_certainty_which_beats_inference():
    starts = [Start("/w/a/src", OLD, None, 1), Start("/w/b", OLD, None, 1), Start("/w/c", None, None, 1)]
    settlement = settle(
        [*starts, Start(None, None, None, 1)], {"/w/b": "x", "/w/c": "y"}, {}, {"/w/a": "mine"}
    )
    assert [project for _, project in settlement.changed] == ["mine", OLD, "y", NO_PROJECT]


def test_lessons_follow_only_a_project_that_lost_all_its_sessions():
    starts = [Start("/w/a", None, "dir:1", 2), Start("/w/b", OLD, OLD, 1), Start("/w/c", OLD, OLD, 1)]
    assert settle(starts, {"/w/a": OLD}, {}, {"/w/b": "mine"}).followed == {"dir:1": OLD}


PLACES = {
    "/gone/shop": (OLD, False),
    "/plain": ("dir:9", False),
    "/named": ("mine", True),
    "example.com/acme/renamed": (OLD, False),
}


@pytest.mark.parametrize(
    ("cwd", "checkout", "remembered", "expected"),
    [
        ("/gone/shop/src", None, None, OLD),
        ("/plain", None, None, "dir:9"),
        ("/plain/other", None, None, from_folder("/plain/other")),
        ("/named/x", Checkout("/named/x", "b", NEW), None, "mine"),
        ("/elsewhere/worktree", Checkout("/named/x", "b", NEW), None, "mine"),
        ("/gone/shop", Checkout("/gone/shop", "b", NEW), None, NEW),
        ("/gone/shop", Checkout("/gone/shop", "b", "dir:5"), None, OLD),
        ("/w", Checkout("/w", "b", NEW), Checkout("/w", "b", OLD), OLD),
        ("/w", Checkout("/w", "b2", NEW), Checkout("/w", "b", OLD), NEW),
        ("/w", Checkout("/w", "b", "example.com/acme/renamed"), None, OLD),
    ],
)
def test_a_hook_finds_its_project(cwd, checkout, remembered, expected):
    assert locate(cwd, checkout, remembered, PLACES.get) == expected
