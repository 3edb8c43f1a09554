import pytest

from rem_reflect.lessons import Signature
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
        "is the retry path tested?", "do we have specs for it?", "add tests for the new code", "is it tested?"
    )
    assert (lesson.source, lesson.signature.key) == ("repeated-instruction", "practice:add-tests")
    assert len(lesson.evidence) == 4
    assert restates("where are the tests?", lesson.signature)
    assert not restates("no need to add tests", lesson.signature)


def test_failing_checks_are_named_by_the_owner_s_command():
    [lesson] = follow_ups("cargo clippy fails", "cargo clippy is failing again", "did you run the tests?")
    assert "Run `cargo clippy` and" in lesson.advice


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


@pytest.mark.parametrize(
    "said",
    [
        ("also bump the build number",) * 2,
        ("the build fails", "lint is failing", "did you run the tests?"),
        ("update the docs", "please update the documentation", "the docs are stale"),
        ("also create a new branch",) * 4,
        ("also push with --no-verify",) * 4,
        ("請幫我提交並推送",) * 4,
    ],
)
def test_a_repeat_that_is_rare_vague_unsafe_or_a_task_is_no_lesson(said):
    assert follow_ups(*said) == []


@pytest.mark.parametrize("rider", ["完成後請重新產生資料庫圖表", "Ejecuta el generador de diagramas."])
def test_a_sentence_added_to_three_requests_is_a_lesson_in_any_language(rider):
    tasks = ("the cart is empty", "why does login hang on Safari?", "split orders by month")
    assert [one.advice for one in follow_ups(*(f"{task}\n{rider}" for task in tasks))] == [rider]


def test_instructions_that_are_given_together_are_one_lesson():
    steps = "\nrebake the navmesh\nregenerate the lightmap atlas"
    [lesson] = follow_ups(
        *(task + steps for task in ("move the bridge", "ramps are too steep", "add a cave"))
    )
    assert lesson.advice == "Rebake the navmesh. Regenerate the lightmap atlas."


def test_a_rule_about_a_practice_takes_in_the_requests_for_it():
    [lesson] = follow_ups("Always write tests with fixtures", *["is it tested?"] * 4)
    assert (lesson.advice, len(lesson.evidence)) == ("Always write tests with fixtures.", 5)


def test_a_stored_practice_that_is_not_listed_is_known_by_its_terms():
    stored = Signature("practice:remove-debugging", terms=("debug", "output", "remov"))
    assert restates("remove the debugging output", stored)
    assert not restates("rename the helper", stored)
