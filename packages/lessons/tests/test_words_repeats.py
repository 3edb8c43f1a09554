import pytest

from rem_reflect.lessons._words import restates
from support.owner_words import drafts_of, follow_ups, history, session

MOBILE = (
    ("The cart badge is off by one", "looks good. also bump the build number", "commit and push"),
    ("Add a dark theme to settings using our design tokens", "yes", "you forgot to bump the build number"),
    ("review this branch", "fix 1 and 3", "open a PR against develop"),
    ("Restyle the login sheet using our design tokens", "did you bump the build number?", "commit and push"),
    ("review this branch", "ok go ahead", "please open a PR against develop"),
    ("crash on iPad rotation, can you look?", "redo the toolbar using our design tokens", "commit and push"),
    ("why is the list janky?", "try it", "commit, then create a pull request against develop"),
)
DATA = (
    ("Backfill March orders", "can you regenerate the dbt manifest too?", "show me the row counts"),
    ("Add a churn model, and don't touch the raw schema", "regenerate the manifest please"),
    ("Speed up the revenue rollup but don't touch the raw schema", "show me the row counts"),
    ("Dedupe customers. Please do not touch the raw schema.", "continue", "show me the row counts"),
    ("what feeds the funnel table?", "rename it to funnel_daily and regenerate the dbt manifest"),
)
GAME = (
    ("enemies clip through ramps", "nice, now rebake the navmesh"),
    ("move the bridge north", "rebake the navmesh as well", "make the water darker"),
    ("widen the cave mouth", "ok and rebake the navmesh again", "make the torches brighter"),
)


@pytest.mark.parametrize(
    ("team", "expected"),
    [
        (MOBILE, {"Bump the build number.", "Use our design tokens.", "Open a PR against develop."}),
        (DATA, {"Regenerate the dbt manifest.", "Don't touch the raw schema."}),
        (GAME, {"Rebake the navmesh."}),
    ],
)
def test_a_team_s_own_instructions_are_found_and_its_steering_is_not(team, expected):
    found = history(*team)
    assert {one.advice for one in found} == expected
    assert all(len({each.session for each in one.evidence}) == 3 for one in found)


def test_questions_and_orders_about_one_practice_are_one_lesson():
    [lesson] = follow_ups(
        "is the retry path tested?", "do we have specs for it?", "add tests for the new code"
    )
    assert (lesson.source, lesson.advice) == ("repeated-instruction", "Add tests for the new code.")
    assert len(lesson.evidence) == 3
    assert restates("where are the tests?", lesson.signature)
    assert not restates("no need to add tests", lesson.signature)


def test_failing_checks_are_named_by_the_owner_s_command():
    [lesson] = follow_ups("cargo clippy fails", "cargo clippy is failing again", "did you run the tests?")
    assert "the tests and `cargo clippy`" in lesson.advice


def test_sessions_count_and_lines_do_not():
    assert history(("fix it", "add tests", "add a test please", "do we have tests?")) == []


def test_what_sessions_are_started_for_is_a_task():
    assert history(*[("rotate the staging certificates",), ("add tests for billing",)] * 4) == []


def test_a_filled_in_form_and_what_follows_it_are_not_instructions():
    prompts = [
        f"Port src/{name}.js to TypeScript and keep the snapshots green\nNever call close twice."
        for name in "abcdef"
    ]
    assert history(prompts[:2], prompts[2:4], prompts[4:]) == []


def test_scripts_repeat_nothing():
    runs = (session(number, "triage", "also bump the build number", automated=True) for number in range(6))
    assert drafts_of(*runs) == []


def test_a_later_ban_ends_a_repeated_instruction():
    [ban] = history(*GAME, ("move the tower", "never rebake the navmesh, the build does it"))
    assert ban.advice.startswith("Never rebake the navmesh")
    assert ban.replaces == (history(*GAME)[0].signature.key,)


def test_a_request_restates_a_lesson_only_with_its_qualifier():
    [lesson] = [one for one in history(*MOBILE) if "develop" in one.advice]
    assert restates("ship it. raise the PR against develop", lesson.signature)
    assert not restates("open a PR", lesson.signature)
    assert not restates("don't open a PR against develop", lesson.signature)


def test_asking_for_one_file_s_tests_is_a_task():
    assert (
        follow_ups("add tests to src/cart.py", "write a spec for lib/tax.rb please", "is ui/nav.ts tested?")
        == []
    )
