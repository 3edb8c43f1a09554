import json
import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.recall import (
    Lesson,
    Memory,
    Request,
    any_of,
    bearing,
    explaining,
    fitting,
    guarding,
    is_withheld,
    prompt_terms,
    stem,
    terms,
)


def lesson(name, trigger="", advice="", **signature):
    return Lesson(name, trigger, advice, json.dumps(signature))


LESSONS = [
    lesson("npm", "running npm test", "Use `pnpm vitest run` instead of `npm test`."),
    lesson("migration", "writing a migration", "Make every migration reversible."),
    lesson("money", "about to use floats for money", "Store prices as integer cents."),
    lesson("manifest", "editing package.json", "Pin exact versions."),
    lesson("pnpm-zh", "working in this project", "这个项目用 pnpm 安装依赖。"),
    lesson("ja", "working in this project", "本番データベースに接続しないでください。"),
]


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("please run the tests", ["npm"]),
        ("We need database migrations for coupons", ["migration"]),
        ("Show the price in cents, it's money", ["money"]),
        ("bump react in package.json", ["manifest"]),
        ("帮我安装一下项目的依赖", ["pnpm-zh"]),
        ("本番のデータベースを確認して", ["ja"]),
        ("yes, commit", []),
        ("Why is the header blue?", []),
        ("use the other package", []),
        ("这个是什么意思", []),
        ("確認してください", []),
        ("Edit the file and write a summary of the work", []),
        (" ".join(f"topic{chr(97 + n % 26)}{chr(97 + n // 26)}" for n in range(60)) + " run test", []),
    ],
)
def test_a_prompt_gets_what_fits_it_and_otherwise_nothing(prompt, expected):
    assert [each.id for each in fitting(LESSONS, prompt_terms(prompt))] == expected


def test_terms_keep_identifiers_whole_and_split_and_see_through_width_and_tense():
    assert terms("getUserById in package.json") == [
        "get_user_by_id",
        "get",
        "user",
        "id",
        "package_json",
        "packag",
        "json",
    ]
    assert terms("ｕｖ项目") == ["uv", "项目"]
    assert terms("Running queries") == terms("run query")


@given(st.text())
def test_any_text_is_a_valid_query_that_finds_itself(text):
    db = sqlite3.connect(":memory:")
    db.execute("CREATE VIRTUAL TABLE t USING fts5(terms)")
    db.execute("INSERT INTO t VALUES (?)", (" ".join(terms(f"{text} anchor")),))
    assert db.execute(
        "SELECT count(*) FROM t WHERE t MATCH ?", (any_of(terms(f"{text} anchor")),)
    ).fetchone() == (1,)
    db.close()


CALLS = [
    lesson("npm", program=["npm", "test"], wrong=["test"], error="Missing script"),
    lesson("path", path="lib/db", fix="src/db"),
    lesson("glob", error="no matches found"),
    lesson("team", tool="mcp__tracker__create", path="Web", error="Validation Error"),
    lesson("words", terms=["test"]),
]


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (
            Request(command="cd web && npm test 2>&1 | tail", output='npm error Missing script: "test"'),
            ["npm"],
        ),
        (Request(command="npm test", output="1 failing", failed=True), []),
        (Request(command="npm run lint", output="Missing script", failed=True), []),
        (Request(command="cat /repo/lib/db/pool.py", output="No such file or directory"), ["path"]),
        (Request(command="cat lib/db_test.py", output="No such file or directory"), []),
        (Request(command="ls *.x", output="zsh: no matches found: *.x"), ["glob"]),
        (Request(command="cat log", output="no matches found\n" + "line\n" * 500), []),
        (Request(tool="mcp__tracker__create", command="Web", output="Validation Error"), ["team"]),
        (Request(tool="mcp__other__create", command="Web", output="Validation Error"), []),
    ],
)
def test_a_failure_gets_the_lesson_for_that_very_error(call, expected):
    assert [each.id for each in explaining(CALLS, call)] == expected


@pytest.mark.parametrize(
    ("command", "stopped"), [("CI=1 npm test", True), ("echo 'npm test'", False), ("pnpm test", False)]
)
def test_a_guard_stops_the_command_and_not_a_mention_of_it(command, stopped):
    assert bool(guarding(CALLS[:1], command)) == stopped


def test_a_trial_withholds_half_of_the_sessions_and_each_lesson_has_its_own_coin():
    sessions = [f"s{n}" for n in range(2000)]
    assert 900 < sum(is_withheld("L-1", each) for each in sessions) < 1100
    assert 900 < sum(is_withheld("L-1", each) == is_withheld("L-2", each) for each in sessions) < 1100


def test_a_failure_gets_two_lessons_at_most():
    lessons = [lesson(name, error="disk full") for name in "abc"]
    assert [each.id for each in explaining(lessons, Request(output="Disk full", failed=True))] == ["a", "b"]


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("which port does the staging database use", ["db"]),
        ("where is API_TOKEN", ["token"]),
        ("draw the database", []),
    ],
)
def test_a_memory_needs_two_uncommon_words_or_an_identifier(prompt, expected):
    memories = [
        Memory("db", "The staging database is in Oslo.", "fact"),
        Memory("token", "Rotate API_TOKEN.", "fact"),
    ]
    assert [each.id for each in bearing(memories, prompt_terms(prompt))] == expected


@pytest.mark.parametrize(
    ("word", "expected"),
    [("using", "use"), ("strings", "string"), ("wrote", "writ"), ("normalized", "normalis"), ("pass", "pas")],
)
def test_stems_stay_as_they_are_stored(word, expected):
    assert stem(word) == expected
